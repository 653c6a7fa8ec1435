"""Races with their pilots. The pilots read a race, keep a state beside it, and return actions."""

from collections.abc import Callable, Iterator, Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from game.rink.observation import Observations, RinkPilot
from game.rink.orders import PILOT_STATE
from game.rink.race import Races, Snapshot
from game.rink.state import NOBODY
from game.support.errors import UserError

TICKS_AT_ONCE = 10  # between two checks of which races are decided

# Given SKATER [race, seat], it marks the races that need not be skated any further.
IsDecided = Callable[[np.ndarray], np.ndarray]


class PilotedRaces:
    """Races and the pilots who skate them. `seating` [race, seat], or anything that broadcasts to
    it, holds each seat's pilot's index. A seat with any other number is left to the caller."""

    def __init__(self, races: Races, pilots: Sequence[RinkPilot], seating: ArrayLike = 0) -> None:
        self.races, self.pilots, self.seating = races, pilots, np.asarray(seating)
        self.pilot_states = np.zeros(races.skaters.shape, PILOT_STATE)

    @classmethod
    def from_snapshot(
        cls, start: Snapshot, pilots: Sequence[RinkPilot], seating: ArrayLike = 0
    ) -> Self:
        """Return a copy that carries on exactly as the races would have, given the same pilots."""
        piloted = cls(Races.from_snapshot(start), pilots, seating)
        piloted.pilot_states[:] = start.pilot_states
        return piloted

    def snapshot(self) -> Snapshot:
        snapshot = self.races.snapshot()
        snapshot.pilot_states[:] = self.pilot_states
        return snapshot

    def views(self, skipped: np.ndarray | None = None) -> Iterator[tuple[RinkPilot, Observations]]:
        """Yield each pilot who has seats to decide for, except in the races that are `skipped`
        [race]. No pilot is asked about a seat that follows a recorded path."""
        races = self.races
        deciding = races.racing & (races.skaters["path"] == NOBODY)
        if skipped is not None:
            deciding[skipped] = False
        for index, pilot in enumerate(self.pilots):
            race, seat = np.nonzero(deciding & (self.seating == index))
            if len(race):
                yield pilot, Observations(races, race.copy(), seat.copy(), self.pilot_states)

    def choose_actions(self, skipped: np.ndarray | None = None) -> np.ndarray:
        """Return the pilots' actions [race, seat], except in the races that are `skipped`."""
        actions = np.zeros(self.races.skaters.shape, np.int64)
        for pilot, seen in self.views(skipped):
            actions[seen.race, seen.seat] = _checked(np.asarray(pilot.act(seen)), seen, pilot)
        return actions

    def step(self) -> None:
        self.races.step(self.choose_actions())

    def ticks(self) -> Iterator[np.ndarray]:
        """Step until nobody is racing, and yield SKATER [race, seat] after each tick."""
        while self.races.racing.any():
            self.step()
            yield self.races.skaters


def skate_on(
    start: Snapshot,
    pilots: Sequence[RinkPilot],
    seating: ArrayLike,
    is_decided: IsDecided,
    most_ticks: int | None = None,
) -> Snapshot:
    """Skate a copy of the races, and return each as it stood soon after it was decided, or else
    after `most_ticks`. `start` stays as it is."""
    rows, skated = np.arange(len(start.heats)), 0
    seating, ends = np.broadcast_to(seating, start.skaters.shape), start.pick(rows)
    piloted = PilotedRaces.from_snapshot(start, pilots, seating)
    while len(rows):
        for _ in range(TICKS_AT_ONCE):
            piloted.step()
        skated += TICKS_AT_ONCE
        over = is_decided(piloted.races.skaters) | (most_ticks is not None and skated >= most_ticks)
        if over.any():
            now = piloted.snapshot()
            ends.put(rows[over], now.pick(over))
            rows = rows[~over]
            piloted = PilotedRaces.from_snapshot(now.pick(~over), pilots, seating[rows])
    return ends


def _checked(actions: np.ndarray, seen: Observations, pilot: RinkPilot) -> np.ndarray:
    """Check what a pilot returned, since it may be a user's own class."""
    rows, count = len(seen.race), seen.races.action_count
    fits = actions.dtype.kind in "biuf" and actions.shape in ((), (1,), (rows,))
    if not (fits and actions.min() >= 0 and actions.max() < count):
        raise UserError(
            f"pilot '{type(pilot).__name__}': act must return an action from 0 to "
            f"{count - 1} for each of the {rows} rows that it was shown"
        )
    return actions
