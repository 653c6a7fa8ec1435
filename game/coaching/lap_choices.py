"""Choices in a race of which only the splits are known.

They show no more of a lap than its time and places. So a lap is skated twice, by the same hand:
once to the order that fits what happened, and once to another.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from game.coaching.chances import splits_of
from game.coaching.choices import Choice, Choices, Field, Outcomes, moved_alike
from game.coaching.order_biases import (
    BY_SIDE,
    FREE,
    HOLDING,
    IN_FRONT,
    MOVING_UP,
    biased_agent,
    standing,
    towards,
)
from game.coaching.words import lap_words, named
from game.racing.branch import snapshot_at
from game.racing.penalties import carry_penalties
from game.rink.observation import Observations, RinkPilot
from game.rink.orders import Order
from game.rink.race import Snapshot
from game.rink.race_kind import kind_of
from game.rink.state import TICK
from game.sport.laps import lost_laps, places_by_crossing

WITHIN_REACH = 0.6  # s to the skater ahead or behind, for there to be a choice about them
EARLY = 4  # laps to go beyond which leading a long race may be a waste
COVERING, OWN_PACE = towards(Order.COVER, Order.PRESS), towards(Order.SAVE, Order.EVEN)


@dataclass(frozen=True)
class _Lap:
    """How to skate until the next crossing: one way while no better than `place`, then another."""

    until: float  # m of progress
    place: int
    first: np.ndarray  # [Order]
    then: np.ndarray

    def __call__(self, observations: Observations) -> np.ndarray:
        places = standing(observations)[0]
        return np.where((places >= self.place)[:, None], self.first, self.then)


@dataclass
class _ForALap:
    lap: _Lap
    during: RinkPilot
    after: RinkPilot
    name: str = "for a lap"

    def act(self, observations: Observations) -> np.ndarray:
        races, race, seat = observations.races, observations.race, observations.seat
        within = races.skaters["progress"][race, seat] < self.lap.until
        actions = np.zeros_like(race)
        for pilot, rows in ((self.during, within), (self.after, ~within)):
            if rows.any():
                actions[rows] = pilot.act(observations.subset(rows))
        return actions


class LapChoices(Choices):
    def promising(self) -> list[Choice]:
        self._laps = dict(self._choices())
        return list(self._laps)

    def _choices(self) -> Iterator[tuple[Choice, tuple[_Lap, _Lap]]]:
        """Each with the lap that it is, and the lap as it went. The opening lap has none: it is the
        least known part."""
        header, replay, lane = self.header, self.replay, self.header.lanes[self.seat]
        splits, places = splits_of(header), places_by_crossing(header.race).get(lane, [])
        own, lines = splits[self.seat], header.conditions.track.line_crossings(header.distance)
        fell = min((lap for lap, _ in lost_laps(header.race).get(lane, ())), default=len(own))
        for n in range(min(len(own), fell) - 1):
            gaps = {
                seat: s[n] - own[n]
                for seat, s in enumerate(splits)
                if len(s) > n and seat != self.seat
            }
            ahead = max(
                (seat for seat, gap in gaps.items() if -WITHIN_REACH < gap < 0),
                key=gaps.__getitem__,
                default=None,
            )
            passers = [
                s
                for s, gap in gaps.items()
                if 0 < gap < WITHIN_REACH and own[n + 1] > min(splits[s][n + 1 :], default=np.inf)
            ]
            to_go, place, until = len(lines) - 1 - n, places[n], float(lines[n + 1])
            ways: dict[str, tuple[np.ndarray, np.ndarray]] = {}  # with the order that fits
            if places[n + 1] < place and ahead is not None:
                ways[f"stay behind {named(header, ahead)}, and save the pass for later"] = (
                    HOLDING,
                    MOVING_UP,
                )
            elif ahead is not None:
                for side, bias in BY_SIDE.items():
                    ways[f"move up on the {side} of {named(header, ahead)}"] = bias, HOLDING
            elif (
                place == places[n + 1] == 1
                and to_go > EARLY
                and kind_of(header.distance).pack_waits
            ):
                ways["ease off, and let someone else lead"] = (
                    towards(Order.REST, Order.EASY),
                    IN_FRONT,
                )
            if passers and places[n + 1] > place:
                open_door = OWN_PACE if ahead is None else towards(Order.FOLLOW)
                ways[f"cover the move of {named(header, passers[0])}"] = COVERING, open_door
            for words, (better, usual) in ways.items():
                tick, end = (replay.tick_at(split)[0] for split in own[n : n + 2])
                choice = Choice(tick, end, f"{lap_words(to_go)}: {words}")
                then = HOLDING if place > 2 else FREE
                yield choice, (_Lap(until, place, better, then), _Lap(until, place, usual, then))

    def starts(
        self, choices: list[Choice], field: Field
    ) -> tuple[Snapshot, list[RinkPilot], np.ndarray]:
        ticks = np.array([choice.tick for choice in choices] * 2)
        start, seating = snapshot_at(self.replay, ticks), np.tile(field.seating, (len(ticks), 1))
        carry_penalties(start.skaters, self.replay, self.seat, ticks * TICK)
        laps = [self._laps[choice][side] for side in (0, 1) for choice in choices]
        after = field.pilots[field.seating[self.seat]]
        own = [_ForALap(lap, biased_agent(lap, self.chances.places), after) for lap in laps]
        seating[:, self.seat] = len(field.pilots) + np.arange(len(own))
        return start, [*field.pilots, *own], seating

    def stated(self, choice: Choice, outcomes: Outcomes) -> tuple[float, float]:
        return moved_alike(self.chances.at((choice.tick + 1) * TICK)[self.seat], outcomes)

    def lead_in(self, choice: Choice) -> Snapshot:
        return self.starts([choice], self.fields[0])[0].pick([0])
