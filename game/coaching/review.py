"""A skater's race reviewed: everyone's chances through it, and where it could have gone better."""

from dataclasses import dataclass

import numpy as np

from game.coaching.chances import CONTINUATIONS, chances_at, graph_ticks
from game.coaching.continuations import draw_seeds
from game.coaching.moments import Moment, Search
from game.parallel import Progress, part_of
from game.records.lineup import PilotLoader, stand_in
from game.records.replay import Replay
from game.rink.state import TICK


@dataclass(frozen=True, eq=False)
class Review:
    seat: int
    times: np.ndarray  # s
    chances: np.ndarray  # of winning [time, seat]
    moments: list[Moment]
    basis: str  # what it all rests on

    @property
    def summary(self) -> str:
        counts = ("No", "At one moment an", "At two moments an", "At three moments an")
        return (
            f"{counts[len(self.moments)]}{' ' * (not self.moments)}other choice was clearly better."
        )


def review(
    replay: Replay,
    seat: int,
    load_pilot: PilotLoader,
    seed: int = 0,
    progress: Progress = lambda _: None,
) -> Review:
    for_graph, for_search = np.random.default_rng(seed).spawn(2)
    ticks, seeds = graph_ticks(replay), draw_seeds(CONTINUATIONS, for_graph)
    chances = chances_at(replay, ticks, seeds, load_pilot, part_of(progress, 0, 0.45))
    search = Search(replay, seat, load_pilot)
    moments = search.moments(for_search, part_of(progress, 0.45, 1))
    return Review(seat, ticks * TICK, chances, moments, _basis(replay, search.by_lap))


def _basis(replay: Replay, by_lap: bool) -> str:
    header = replay.header
    basis = (
        "A gain compares two simulated finishes, with the choice and without, so its figures "
        "and its ghost may differ from the chart and from the real finish."
    )
    if any(stand_in(entry) != entry.pilot for entry in header.entries):
        basis += " A computer skater finishes for each person."
    if by_lap:
        basis += " Only this race's splits are known, so advice is by lap and rests on estimates."
    elif header.origin:
        basis += " The skaters' bodies and fitness are estimates."
    return basis
