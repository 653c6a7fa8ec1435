"""Each skater's chance of winning, from many continuations of the race."""

import numpy as np

from game.coaching.continuations import doubt_about, has_a_winner, skate_out, stand_ins, with_seeds
from game.parallel import Progress
from game.records.branch import snapshot_at
from game.records.lineup import PilotLoader
from game.records.replay import Replay
from game.rink.results import final_places

POINTS, CONTINUATIONS = 36, 100  # of a race's graph, and for each point


def graph_ticks(replay: Replay) -> np.ndarray:
    last = replay.tick_at(replay.finish)[0]
    return np.unique(np.linspace(0, last, POINTS).round().astype(int))


def chances_at(
    replay: Replay,
    ticks: np.ndarray,
    seeds: np.ndarray,
    load_pilot: PilotLoader,
    progress: Progress,
) -> np.ndarray:
    """[tick, seat]. Every tick gets the same seeds, so that luck does not shake the graph."""
    header = replay.header
    start = with_seeds(snapshot_at(replay, ticks), seeds, doubt_about(header))
    finals = skate_out(
        header.conditions, start, *stand_ins(header, load_pilot), has_a_winner, progress
    )
    return np.asarray((final_places(finals) == 1).reshape(len(ticks), len(seeds), -1).mean(1))
