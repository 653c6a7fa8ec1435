"""A sheet's races, for fitting bodies to them without importing them."""

from collections.abc import Callable
from pathlib import Path

from game.readers.skipped import Skipped, parted
from game.readers.source import open_source
from game.rebuild.importing import nothing_usable, races_in
from game.recordings.replay import Header, Replay
from game.settings.config import Config
from game.sport.athlete import Athlete
from game.sport.namesakes import sharing_a_name
from game.support.parallel import in_parallel


def sheet_races(
    sheet: Path, config: Config, distance: int | None = None, who: Athlete | None = None
) -> list[tuple[Header, Callable[[], Replay]]]:
    """Every race that can be rebuilt, or only those with `who` or a namesake. Just the headers are
    kept, each with the way to rebuild its race again."""
    found, skipped = parted(races_in(open_source(sheet), config, distance).races)
    wanted = [
        each
        for each in found
        if who is None or sharing_a_name(who, (result.who for result in each.race.results))
    ]
    races = []
    for each, replay in zip(wanted, in_parallel(each.replay for each in wanted), strict=True):
        if isinstance(replay, Skipped):
            skipped.append(replay)
        else:
            races.append((replay.header, each.build))
    if not races and (wanted or not found):
        raise nothing_usable(str(sheet), skipped)
    return races
