"""A sheet's races, for fitting bodies to them without importing them."""

from collections.abc import Callable
from pathlib import Path

from game.config import Config
from game.parallel import in_parallel
from game.readers.formats import read_tables
from game.records.importing import nothing_usable, parted, races_in
from game.records.replay import Header, Replay
from game.records.timed import Skipped
from game.sport.athlete import Athlete
from game.sport.namesakes import sharing_a_name


def sheet_races(
    sheet: Path, config: Config, distance: int | None = None, who: Athlete | None = None
) -> list[tuple[Header, Callable[[], Replay]]]:
    """Every race that can be rebuilt, or only those with `who` or a namesake. Just the headers are
    kept, each with the way to rebuild its race again."""
    found, skipped = parted(races_in(read_tables(sheet), str(sheet), config, distance))
    races, usable = [], False
    for race, replay in zip(found, in_parallel(race.replay for race in found), strict=True):
        if isinstance(replay, Skipped):
            skipped.append(replay)
            continue
        usable = True
        if who is None or sharing_a_name(who, (result.who for result in replay.header.results)):
            races.append((replay.header, race.build))
    if not usable:
        raise nothing_usable(str(sheet), skipped)
    return races
