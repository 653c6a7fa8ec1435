"""The tactic that a skater is credited with for each stage of a lap."""

import numpy as np

from game.rink.skater import WALKING_SPEED
from game.rink.state import Phase, Tactic
from game.support.compiler import compiled

HARD = 0.85  # mean exertion from which a stage is all out
PRESSING = 0.6  # mean exertion from which closing on a rival is an attack, and nobody is idle
SHELTERED = 0.05  # mean share of drag saved from which a skater sits on another
ON_THE_HEELS = 2.5  # m behind a rival within which closing on them is an attack
CLOSING = 0.4  # m gained on that rival in a stage
EASING = 0.3  # m/s lost in a stage from which an unhurried leader is saving


def stage_of(skaters: np.ndarray) -> np.ndarray:
    """0 to 5: a straight, the way in to the apex and the way out, and the same again."""
    half, turned = np.divmod(skaters["tangent"], np.pi)
    return np.asarray(3 * half + np.ceil(turned / (np.pi / 2)), np.int64) % 6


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
    if exertion >= HARD and shelter < SHELTERED * 2:
        return Tactic.FULL_SPEED.value
    holds_lead = in_front and last[seat].speed > max(first[seat].speed - EASING, WALKING_SPEED)
    keeps_up = exertion >= PRESSING or shelter >= SHELTERED
    return Tactic.FOLLOWING.value if holds_lead or keeps_up else Tactic.IDLE.value


def label_race(states: np.ndarray) -> np.ndarray:
    """Tactic [tick, seat] for a whole race."""
    return _label_stages(states, stage_of(states))


@compiled
def _label_stages(states: np.ndarray, stages: np.ndarray) -> np.ndarray:
    tactics = np.zeros(states.shape, np.int8)
    for seat in range(states.shape[1]):
        start = 0
        for tick in range(1, len(states)):
            over = states[tick, seat].phase != Phase.RACING or tick == len(states) - 1
            if over or stages[tick, seat] != stages[tick - 1, seat]:
                tactics[start + 1 : tick + 1, seat] = label_stage(states[start : tick + 1], seat)
                start = tick
            if over:
                break
    return tactics
