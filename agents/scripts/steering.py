"""Turns the effort and heading that a pilot wants into the nearest safe action."""

from typing import NamedTuple, Self

import numpy as np

from game.rink.actions import ACTION_COUNT, DIRECTION_OF
from game.rink.line import nearest_action
from game.rink.observation import Observations, Rows
from game.rink.safety import EVERY_DIRECTION, SCRATCH, mark_allowed
from game.support.compiler import compiled


class Plans(NamedTuple):
    """For each row of the observations."""

    efforts: np.ndarray
    headings: np.ndarray  # rad
    heedful: np.ndarray  # whether to make room for rivals

    @classmethod
    def blank(cls, observations: Observations) -> Self:
        count = len(observations.race)
        return cls(np.empty(count, np.int64), np.empty(count), np.ones(count, bool))


def safe_actions(observations: Observations, plans: Plans, steadiness: float) -> np.ndarray:
    """`steadiness` is the steering error [rad] that is accepted to avoid a change of direction."""
    actions, allowed = np.empty_like(plans.efforts), np.empty(ACTION_COUNT, bool)
    rows = observations.rows_on_the_ice
    _safe_actions(rows, plans, steadiness, np.empty(SCRATCH), allowed, actions)
    return actions


@compiled
def _safe_actions(
    rows: Rows,
    plans: Plans,
    steadiness: float,
    scratch: np.ndarray,
    allowed: np.ndarray,
    actions: np.ndarray,
) -> None:
    """The wanted action is usually safe, so its direction is checked first, and the others only if
    it is not. `allowed` [action] is scratch space too."""
    for row in range(len(rows.race)):
        race, seat, track, physics = rows.race[row], rows.seat[row], rows.track, rows.physics
        field, body, heedful = rows.skaters[race], rows.bodies[race, seat], plans.heedful[row]
        heading, effort = plans.headings[row], plans.efforts[row]
        for each in range(ACTION_COUNT):
            allowed[each] = True
        for checks in range(3):
            action = nearest_action(field[seat], body, track, heading, effort, allowed, steadiness)
            actions[row] = action
            if checks == 2:
                break
            own = DIRECTION_OF[action]
            directions = EVERY_DIRECTION if checks else (own, own + 1)
            danger = mark_allowed(
                field, seat, body, heedful, directions, track, physics, scratch, allowed
            )
            if not checks and not danger and allowed[action]:
                break
