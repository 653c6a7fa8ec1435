"""Writes a sheet's races to a folder, among those of other sheets and of earlier imports."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Literal

from game.readers.sheets.races import why_not_rebuilt
from game.readers.skipped import Skipped, parted
from game.rebuild.importing import Found
from game.rebuild.matching import earlier_imports, imports_by_title
from game.rebuild.rebuild import rebuild
from game.recordings.header import timestamp
from game.recordings.library import Recording, recordings
from game.recordings.markings import Note, Spotlight
from game.recordings.replay import Header, Replay, stored_results
from game.recordings.replay_file import SUFFIX, load_header, save_replay
from game.settings.config import Config
from game.sport.athlete import name_key
from game.sport.race import Race
from game.support.files import editing, free_name, slug
from game.support.parallel import in_parallel

LONGEST_STEM = 55  # characters, of up to four bytes each
LONGEST_SHEET = 24  # characters of them
KEPT = "id", "name", "created", "arrows", "lines", "video"  # by a race that is corrected


@dataclass(frozen=True)
class Imported:
    id: str
    path: Path
    header: Header
    change: Literal["new", "unchanged", "corrected"]


def write_races(
    races: Sequence[Found | Skipped],
    sheet: str,
    folder: Path,
    config: Config,
    afresh: bool = False,
    by_title: bool = False,
) -> Generator[Imported | Skipped, None, None]:
    """A race that the folder has is left as it is, unless it differs or `afresh` is asked for.
    Either way it keeps its file, its name and its notes. `sheet` is the file's stem. With
    `by_title`, sheet and title alone say which race it is, whatever its times."""
    sheet, created = sheet[:200], timestamp()

    def write(number: int, race: Found | Skipped, earlier: Recording | None) -> Imported | Skipped:
        if isinstance(race, Skipped):
            return race
        old = earlier.header if earlier else None
        unchanged = isinstance(old, Header) and _is_unchanged(race.race, sheet, old, config)
        if earlier and isinstance(old, Header) and unchanged and not afresh:
            return Imported(race.id, earlier.path, old, "unchanged")
        replay = race.replay()
        if isinstance(replay, Skipped):
            return replay
        replay = _from_sheet(replay, sheet, created)
        if earlier:
            header = _replace(earlier.path, replay)
            return Imported(
                race.id, earlier.path, header, "unchanged" if unchanged else "corrected"
            )
        path = free_name(folder, _stem(sheet, number, len(races), race.id), SUFFIX)
        save_replay(replay, path)
        return Imported(race.id, path, replay.header, "new")

    with editing(folder):  # or two imports of one sheet would both find its races new
        found = [each.race for each in parted(races)[0]]
        find = imports_by_title if by_title else earlier_imports
        matches = iter(find(found, sheet, recordings(folder)))
        yield from in_parallel(
            partial(write, n, race, next(matches) if isinstance(race, Found) else None)
            for n, race in enumerate(races, 1)
        )


def filed(
    race: Race, sheet: str, folder: Path, config: Config, by_title: bool = False
) -> Imported | Skipped:
    """One race that was read earlier, rebuilt unless the folder has it."""
    if fault := why_not_rebuilt(race):
        return Skipped(race.title, fault, race)
    if race.distance and not config.track.fits(race.distance):
        return Skipped(race.title, "it was skated on another track", race)
    found = Found(race, partial(rebuild, race, config))
    return list(write_races([found], sheet, folder, config, by_title=by_title)).pop()


def _stem(sheet: str, number: int, count: int, title: str) -> str:
    name, half = slug(sheet), LONGEST_SHEET // 2
    if len(name) > LONGEST_SHEET:  # its end often tells one day from the next
        name = f"{name[:half].rstrip('-')}-{name[-half:].lstrip('-')}"
    return f"{name}_{number:0{len(str(count))}}_{slug(title)}"[:LONGEST_STEM]


def _from_sheet(replay: Replay, sheet: str, created: datetime) -> Replay:
    """With one time for all, so that the library lists them in the sheet's order."""
    assert replay.header.origin
    origin = replay.header.origin.model_copy(update={"sheet": sheet})
    header = replay.header.model_copy(update={"origin": origin, "created": created})
    return replace(replay, header=header)


def _is_unchanged(race: Race, sheet: str, header: Header, config: Config) -> bool:
    origin = header.origin
    assert origin
    if (race.distance, config.track) != (header.distance, header.conditions.track):
        return False
    new, old = (sorted(own, key=lambda r: r.lane) for own in (stored_results(race), header.results))
    if sheet != origin.sheet:  # another sheet may only know less of the same race
        marks = all(a.mark in (None, b.mark) for a, b in zip(new, old, strict=False))
        new_rows, old_rows = (
            [r.model_dump(exclude={"athlete", "mark"}) for r in own] for own in (new, old)
        )
        return marks and new_rows == old_rows and (bool(origin.sheet) or new == old)
    remarked = origin.remarks[: len(race.remarks)] == race.remarks
    return remarked and (new, race.facts, race.title) == (old, origin.facts, origin.title)


def _replace(path: Path, replay: Replay) -> Header:
    with editing(path):
        old = load_header(path)  # afresh, with any note of the last moments
        assert isinstance(old, Header)
        kept = {name: getattr(old, name) for name in KEPT}
        for name in ("notes", "spotlights"):
            kept[name] = tuple(_moved(each, old, replay.header) for each in getattr(old, name))
        header = replay.header.model_copy(update=kept)
        save_replay(replace(replay, header=header), path, overwrite=True)
    return header


def _moved(note: Note | Spotlight, old: Header, new: Header) -> Note | Spotlight:
    """A note goes with its skater to a corrected lane. If someone else has taken their place, it
    becomes the coach's, so that it never reaches the wrong athlete."""
    names = {name_key(result.name) for result in old.results if result.lane == note.lane}
    lanes = [result.lane for result in new.results if name_key(result.name) in names]
    lane = note.lane if note.lane in lanes else next(iter(lanes), None)
    return note.model_copy(update={"lane": lane})
