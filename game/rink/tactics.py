"""The tactic that a skater is credited with for each stage of a lap."""

import numpy as np

from game.rink.results import stage_of
from game.rink.skater import WALKING_SPEED
from game.rink.state import Phase, Tactic
from game.support.compiler import compiled

ALL_OUT = 0.85  # mean exertion from which a stage is all out
PRESSING = 0.6  # mean exertion from which closing on a rival is an attack, and nobody is idle
SHELTERED = 0.05  # mean share of drag saved from which a skater sits on another
ON_THE_HEELS = 2.5  # m behind a rival within which closing on them is an attack
CLOSING = 0.4  # m gained on that rival in a stage
EASING = 0.3  # m/s lost in a stage from which an unhurried leader is saving


@compiled
def label_stage(states: np.ndarray, seat: int) -> int:
    """The tactic that `seat` skated over `states` [tick, seat], from the tick before a stage on."""
    exertion = shelter = 0.0
    for tick in range(1, len(states)):
        exertion += states[tick, seat].exertion / (len(states) - 1)
        shelter += states[tick, seat].shelter / (len(states) - 1)
    first, last = states[0], states[-1]
    in_front, attacks = True, False
    for other in range(len(first)):
        before = first[other].progress - first[seat].progress
        after = last[other].progress - last[seat].progress
        if before > 0 and first[other].phase == Phase.RACING:
            in_front = False
            attacks |= after < 0 or (after < ON_THE_HEELS and before - after > CLOSING)
    if attacks and exertion >= PRESSING:
        return Tactic.LEADING.value
    if exertion >= ALL_OUT and shelter < SHELTERED * 2:
        return Tactic.FULL_SPEED.value
    holds_lead = in_front and last[seat].speed > max(first[seat].speed - EASING, WALKING_SPEED)
    keeps_up = exertion >= PRESSING or shelter >= SHELTERED
    return Tactic.FOLLOWING.value if holds_lead or keeps_up else Tactic.IDLE.value


class StageLabels:
    """Tactic [tick, seat], for a race that may still be going on.

    A stage is labelled once it is skated, and until then shows the label of the one before. The
    first stage has none before it, so it is labelled as it goes.
    """

    def __init__(self, shape: tuple[int, ...], earlier: np.ndarray | None = None) -> None:
        """`earlier` are the labels of the ticks before a branch."""
        self.tactics = np.full(shape, Tactic.IDLE, np.int8)
        self._tick = 0 if earlier is None else len(earlier) - 1  # the last that has a label
        self._starts = np.full(shape[1], self._tick)  # the tick before each seat's stage began
        if earlier is not None:
            self.tactics[: len(earlier)] = earlier

    def follow(self, states: np.ndarray) -> np.ndarray:
        """The labels for `states` [tick, seat], which is the race so far."""
        stages = stage_of(states[self._tick :])
        _label_ticks(states, stages[1:] != stages[:-1], self._starts, self.tactics)
        self._tick = len(states) - 1
        return self.tactics[: len(states)]


def label_race(states: np.ndarray) -> np.ndarray:
    return StageLabels(states.shape).follow(states)


@compiled
def _label_ticks(
    states: np.ndarray, new_stage: np.ndarray, starts: np.ndarray, tactics: np.ndarray
) -> None:
    """`new_stage` [tick, seat] is for the last ticks of `states`, which have no label yet."""
    first = len(states) - len(new_stage)
    for tick in range(first, len(states)):
        for seat in range(states.shape[1]):
            if states[tick - 1, seat].phase != Phase.RACING:
                continue
            tactics[tick, seat] = tactics[tick - 1, seat]
            start = starts[seat]
            closed = new_stage[tick - first, seat] or states[tick, seat].phase != Phase.RACING
            if closed or start == 0:
                tactic = label_stage(states[start : tick + 1], seat)
                for earlier in range(start + 1, tick + 1):
                    tactics[earlier, seat] = tactic
            if closed:
                starts[seat] = tick
