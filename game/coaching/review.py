"""A skater's race reviewed: everyone's chances through it, and where it could have gone better."""

from dataclasses import dataclass

import numpy as np

from game.coaching.chances import CONTINUATIONS, chances_at, graph_ticks, winner_is_absent
from game.coaching.continuations import draw_seeds
from game.coaching.moments import Moment, Search
from game.racing.lineup import stand_in
from game.racing.penalties import judged_seats, penalty_remarks
from game.rebuild.equivalent import ready_to_skate_on
from game.recordings.replay import Replay
from game.rink.state import TICK, Foul
from game.sport.words import outcome, possessive
from game.support.parallel import Progress, part_of


@dataclass(frozen=True, eq=False)
class Review:
    seat: int
    times: np.ndarray  # s
    chances: np.ndarray  # of winning [time, seat]
    moments: list[Moment]
    outcome: str  # the skater's result, in words
    remarks: list[str]  # where the chances and the result part ways
    method: str

    @property
    def summary(self) -> str:
        if not self.moments:
            return "No other choice was clearly better."
        count = ("one moment", "two moments", "three moments")[len(self.moments) - 1]
        return f"At {count} another choice was clearly better."

    @property
    def basis(self) -> str:
        """What it all rests on."""
        return ". ".join([*self.remarks, self.method])


def review(
    replay: Replay,
    seat: int,
    seed: int = 0,
    progress: Progress = lambda _: None,
) -> Review:
    replay = ready_to_skate_on(replay)  # the better lines are new replays
    for_graph, for_search = np.random.default_rng(seed).spawn(2)
    ticks, seeds = graph_ticks(replay), draw_seeds(CONTINUATIONS, for_graph)
    chances = chances_at(replay, ticks, seeds, part_of(progress, 0, 0.45), seat)
    search = Search(replay, seat)
    moments = search.moments(for_search, part_of(progress, 0.45, 1))
    result = replay.header.result_of(seat)
    words = outcome(result, replay.header.results) if result else "no result"
    remarks, method = _remarks(replay, seat), _method(replay, search.by_lap)
    return Review(seat, ticks * TICK, chances, moments, words, remarks, method)


def _remarks(replay: Replay, seat: int) -> list[str]:
    remarks = penalty_remarks(replay, seat)
    for entry, skater in zip(replay.header.entries, replay.states[-1], strict=True):
        if skater["foul"] not in (Foul.NONE, Foul.JUDGED):
            whose = possessive(entry.name)
            remarks.append(
                f"{whose[0].upper()}{whose[1:]} penalty stands from {skater['foul_time']:.1f} s"
            )
    lane = replay.header.lanes[seat]
    remarks += [i.words for i in replay.header.incidents if i.kind == "fall" and i.lanes[0] == lane]
    if absent := winner_is_absent(replay.header):
        remarks.append("The winner is not on the ice here, so a chance is of being first of these")
    if absent or seat in judged_seats(replay):
        remarks.append("The chart ends on the official result")
    return remarks


def _method(replay: Replay, by_lap: bool) -> str:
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
