"""Choices in a race of which only the splits are known. Splits show just a lap's time and places,
so the agent skates the lap twice: with orders that fit what happened, and with the alternative."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

import numpy as np

from game.coaching.advice_words import lap_words, name_of
from game.coaching.chances import splits_of
from game.coaching.choices import Choice, Choices, Field, Outcomes, shifted_chances
from game.coaching.order_biases import (
    BY_SIDE,
    FREE,
    HOLDING,
    IN_FRONT,
    MOVING_UP,
    bias_towards,
    biased_agent,
    place_and_progress,
)
from game.racing.branch import snapshot_at
from game.racing.penalties import carry_penalties
from game.rink.observation import Observations, RinkPilot
from game.rink.orders import Order
from game.rink.race import Snapshot
from game.rink.race_kind import kind_of
from game.rink.state import TICK
from game.sport.laps import lost_laps, places_by_crossing

WITHIN_REACH = 0.6  # s to the skater ahead or behind, for there to be a choice about them
EARLY_LAPS_TO_GO = 4  # laps to go beyond which leading a long race may be a waste
COVERING = bias_towards(Order.COVER, Order.PRESS)
OWN_PACE = bias_towards(Order.SAVE, Order.EVEN)
EASING_OFF = bias_towards(Order.REST, Order.EASY)


@dataclass(frozen=True)
class _LapBias:
    """The agent's bias towards some orders for one lap. It changes once a place has been gained."""

    until: float  # m of progress at which the lap ends
    place: int  # in which the lap begins
    bias: np.ndarray  # [Order]
    bias_after_a_pass: np.ndarray

    def __call__(self, observations: Observations) -> np.ndarray:
        places = place_and_progress(observations)[0]
        return np.where((places >= self.place)[:, None], self.bias, self.bias_after_a_pass)


@dataclass
class _OneLapPilot:
    """Skates as `during` until the lap ends, and then as `after`."""

    lap: _LapBias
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
    def worth_simulating(self) -> list[Choice]:
        self._laps = dict(self._choices())
        return list(self._laps)

    def _choices(self) -> Iterator[tuple[Choice, list[_LapBias]]]:
        """Yield each choice with the biases for the advised lap and for the actual one. The opening
        lap gets no choice, because splits say the least about it."""
        header, replay, lane = self.header, self.replay, self.header.lanes[self.seat]
        splits, places = splits_of(header), places_by_crossing(header.race).get(lane, [])
        own_splits, crossings = splits[self.seat], header.crossings
        laps_with_falls = [lap for lap, _ in lost_laps(header.race).get(lane, ())]
        for n in range(min([len(own_splits), *laps_with_falls]) - 1):
            timed = (seat for seat, times in enumerate(splits) if len(times) > n)
            gaps = {seat: splits[seat][n] - own_splits[n] for seat in timed if seat != self.seat}
            near_ahead = (seat for seat, gap in gaps.items() if -WITHIN_REACH < gap < 0)
            ahead = max(near_ahead, key=gaps.__getitem__, default=None)
            behind = (seat for seat, gap in gaps.items() if 0 < gap < WITHIN_REACH)
            passers = [
                s for s in behind if own_splits[n + 1] > min(splits[s][n + 1 :], default=inf)
            ]
            to_go, place, until = len(crossings) - 1 - n, places[n], float(crossings[n + 1])
            leads_early = place == places[n + 1] == 1 and to_go > EARLY_LAPS_TO_GO
            options: dict[str, tuple[np.ndarray, np.ndarray]] = {}  # the two biases, by the advice
            if places[n + 1] < place and ahead is not None:
                advice = f"stay behind {name_of(header, ahead)}, and save the pass for later"
                options[advice] = HOLDING, MOVING_UP
            elif ahead is not None:
                for side, bias in BY_SIDE.items():
                    options[f"move up on the {side} of {name_of(header, ahead)}"] = bias, HOLDING
            elif leads_early and kind_of(header.distance).pack_waits:
                options["ease off, and let someone else lead"] = EASING_OFF, IN_FRONT
            if passers and places[n + 1] > place:
                open_door = OWN_PACE if ahead is None else bias_towards(Order.FOLLOW)
                options[f"cover the move of {name_of(header, passers[0])}"] = COVERING, open_door
            for words, biases in options.items():
                tick, end = (replay.tick_at(split)[0] for split in own_splits[n : n + 2])
                after_a_pass = HOLDING if place > 2 else FREE  # a pass from second takes the lead
                laps = [_LapBias(until, place, bias, after_a_pass) for bias in biases]
                yield Choice(tick, end, f"{lap_words(to_go)}: {words}"), laps

    def starting_points(
        self, choices: list[Choice], field: Field
    ) -> tuple[Snapshot, list[RinkPilot], np.ndarray]:
        ticks = np.array([choice.tick for choice in choices] * 2)
        start, seating = snapshot_at(self.replay, ticks), np.tile(field.seating, (len(ticks), 1))
        carry_penalties(start.skaters, self.replay, self.seat, ticks * TICK)
        laps = [self._laps[choice][side] for side in (0, 1) for choice in choices]
        after = field.pilots[field.seating[self.seat]]
        for_lap = [
            _OneLapPilot(lap, biased_agent(lap, self.chances.races_for), after) for lap in laps
        ]
        seating[:, self.seat] = len(field.pilots) + np.arange(len(for_lap))
        return start, [*field.pilots, *for_lap], seating

    def chances_to_show(self, choice: Choice, outcomes: Outcomes) -> tuple[float, float]:
        return shifted_chances(self.chances.at((choice.tick + 1) * TICK)[self.seat], outcomes)

    def lead_in(self, choice: Choice) -> Snapshot:
        with_and_without, _, _ = self.starting_points([choice], self.fields.as_raced)
        return with_and_without.pick([0])
