"""The paper's four tactics, and the label that a skater earns for each stage of a lap."""

from enum import IntEnum

import numpy as np

from game.rink.state import Phase

HARD = 0.85  # mean exertion from which a stage is all out
PRESSING = 0.6  # mean exertion from which closing on a rival is an attack, and nobody is idle
SHELTERED = 0.05  # mean share of drag saved from which a skater sits on another
ON_THE_HEELS = 2.5  # m behind a rival within which closing on them is an attack
CLOSING = 0.4  # m gained on that rival in a stage
EASING = 0.3  # m/s lost in a stage from which an unhurried leader is saving


class Tactic(IntEnum):
    IDLE = 0
    FOLLOWING = 1
    LEADING = 2
    FULL_SPEED = 3

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


def stage_of(skaters: np.ndarray) -> np.ndarray:
    """0 to 5: a straight, the way in to the apex and the way out, and the same again."""
    half, turned = np.divmod(skaters["tangent"], np.pi)
    return np.asarray(3 * half + np.ceil(turned / (np.pi / 2)), np.int64) % 6


def label_stage(states: np.ndarray, seat: int) -> Tactic:
    """The tactic that `seat` skated over `states` [tick, seat], from the tick before a stage on."""
    own = states[1:, seat]
    exertion = own["exertion"].mean()
    leads = states["progress"][[0, -1]] - states["progress"][[0, -1], seat][:, None]
    ahead = (leads[0] > 0) & (states["phase"][0] == Phase.RACING)
    closed_in = ahead & (leads[1] < ON_THE_HEELS) & (leads[0] - leads[1] > CLOSING)
    if exertion >= PRESSING and (closed_in | (ahead & (leads[1] < 0))).any():
        return Tactic.LEADING
    if exertion >= HARD and own["shelter"].mean() < SHELTERED * 2:
        return Tactic.FULL_SPEED
    holds_lead = not ahead.any() and own["speed"][0] - own["speed"][-1] < EASING
    keeps_up = exertion >= PRESSING or own["shelter"].mean() >= SHELTERED
    if holds_lead or keeps_up:
        return Tactic.FOLLOWING
    return Tactic.IDLE
