"""Each skater's chance of winning, from many continuations of the race."""

import numpy as np

from game.coaching.continuations import doubt_about, has_a_winner, skate_out, stand_ins, with_seeds
from game.racing.branch import snapshot_at
from game.racing.penalties import carry_penalties
from game.recordings.replay import Header, Replay
from game.rink.results import final_places
from game.sport.words import winners
from game.support.parallel import Progress

POINTS, CONTINUATIONS = 36, 100  # of a race's graph, and for each point


def graph_ticks(replay: Replay) -> np.ndarray:
    last = replay.tick_at(replay.finish)[0]
    return np.unique(np.linspace(0, last, POINTS).round().astype(int))


def winner_is_absent(header: Header) -> bool:
    """Whether somebody won who is not on the ice: their row is missing, or has no splits."""
    placed = any(result.place for result in header.results)
    return placed and not any(winner.lane in header.lanes for winner in winners(header.results))


def chances_at(
    replay: Replay,
    ticks: np.ndarray,
    seeds: np.ndarray,
    progress: Progress,
    own: int | None = None,
) -> np.ndarray:
    """[tick, seat]. Every tick gets the same seeds, so that luck does not shake the graph. From
    the finish on, it is the result. Until then the seat `own` races without a real penalty."""
    header = replay.header
    start = with_seeds(snapshot_at(replay, ticks), seeds, doubt_about(header))
    carry_penalties(start.skaters, replay, own, 0.0)
    finals = skate_out(header.conditions, start, *stand_ins(header), has_a_winner, progress)
    chances = np.asarray((final_places(finals) == 1).reshape(len(ticks), len(seeds), -1).mean(1))
    won = np.isin(header.lanes, [winner.lane for winner in winners(header.results)])
    if header.complete or won.any():
        chances[ticks >= replay.tick_at(replay.finish)[0]] = won
    return chances
