"""A user's sheet as replays: the races that it holds, and writing them to a folder."""

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from game.config import Config
from game.errors import Unusable, UserError
from game.files import check_free, free_name, slug
from game.parallel import in_parallel
from game.readers.formats import read_tables
from game.readers.sheets.reader import races_of
from game.readers.tables import Table
from game.records.header import timestamp
from game.records.library import Recording
from game.records.rebuild.rebuild import rebuild
from game.records.rebuild.trajectories import rebuild_measured, trajectories_in
from game.records.replay import Header, Replay
from game.records.replay_file import SUFFIX, save_replay
from game.records.timed import Skipped

Race = TypeVar("Race")

MOST_AT_ONCE = 200  # races that are held in memory
LONGEST_STEM = 50  # characters, of up to four bytes each


@dataclass(frozen=True)
class Found:
    """A race of a sheet, which is rebuilt only when it is needed."""

    id: str
    distance: int | None  # m; None until measured positions have been followed
    build: Callable[[], Replay]

    def replay(self) -> Replay | Skipped:
        try:
            return self.build()
        except Unusable as fault:
            return Skipped(self.id, str(fault))


@dataclass(frozen=True)
class Imported:
    id: str
    path: Path
    header: Header
    again: bool = False  # it was there already


def races_in(
    tables: list[Table], source: str, config: Config, distance: int | None = None
) -> list[Found | Skipped]:
    """`distance` [m] is for races that give none."""
    found: list[Found | Skipped] = []
    sheets = []
    for table in tables:
        if skaters := trajectories_in(table, source):
            name = table.name or f"Race {len(found) + 1}"
            found.append(
                Found(name, distance, partial(rebuild_measured, name, skaters, distance, config))
            )
        else:
            sheets.append(table)
    if found:
        return found
    return [
        race
        if isinstance(race, Skipped)
        else Found(race.id, race.distance, partial(rebuild, race, config))
        for race in races_of(sheets, source, config.conditions, distance)
    ]


def parted(outcomes: Iterable[Race | Skipped]) -> tuple[list[Race], list[Skipped]]:
    outcomes = list(outcomes)
    races = [race for race in outcomes if not isinstance(race, Skipped)]
    return races, [race for race in outcomes if isinstance(race, Skipped)]


def replays_in(sheet: Path, config: Config, distance: int | None = None) -> list[Replay]:
    """The first MOST_AT_ONCE races that can be rebuilt, without writing them."""
    found, skipped = parted(races_in(read_tables(sheet), str(sheet), config, distance))
    replays, failed = parted(in_parallel(race.replay for race in found[:MOST_AT_ONCE]))
    if not replays:
        raise nothing_usable(str(sheet), skipped + failed)
    return replays


def file_names(races: list[Found | Skipped], sheet: str, folder: Path) -> list[Path]:
    digits = len(str(len(races)))
    stems = (f"{slug(sheet)[:20]}_{n:0{digits}}_{slug(race.id)}" for n, race in enumerate(races, 1))
    return [folder / (stem[:LONGEST_STEM] + SUFFIX) for stem in stems]


def unused(paths: list[Path]) -> list[Path]:
    return [free_name(path.parent, path.stem, SUFFIX) for path in paths]


def _substance(header: Header) -> str:
    return header.model_dump_json(include={"conditions", "entries", "results", "origin"})


def write_races(
    races: list[Found | Skipped],
    paths: list[Path],
    overwrite: bool = False,
    library: Iterable[Recording] = (),
) -> Generator[Imported | Skipped, None, None]:
    """A race that `library` has, perhaps with notes, is not written again."""
    known = {_substance(r.header): r.path for r in library if isinstance(r.header, Header)}
    for race, path in zip(races, paths, strict=True):
        if isinstance(race, Found):
            check_free(path, overwrite)

    created = timestamp()

    def write(race: Found | Skipped, path: Path) -> Imported | Skipped:
        replay = race.replay() if isinstance(race, Found) else race
        if isinstance(replay, Skipped):
            return replay
        if earlier := known.get(_substance(replay.header)):
            return Imported(race.id, earlier, replay.header, again=True)
        # One time for all, so that the library lists them in the sheet's order.
        replay = replace(replay, header=replay.header.model_copy(update={"created": created}))
        save_replay(replay, path, overwrite)
        return Imported(race.id, path, replay.header)

    yield from in_parallel(partial(write, *pair) for pair in zip(races, paths, strict=True))


def nothing_usable(source: str, skipped: list[Skipped]) -> UserError:
    more = f" (and {len(skipped) - 3} more)" if len(skipped) > 3 else ""
    reasons = "; ".join(f"{race.id}: {race.reason}" for race in skipped[:3])
    return UserError(f"{source}: no race could be used. {reasons}{more}")
