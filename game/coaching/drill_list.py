"""The built-in drills, and how to find each one's starting situation in a race."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from game.rink.results import running_places

LOOK_AHEAD = 15  # ticks after the apex at which the leader's line is measured
OPEN_DOOR = 1.5  # m from the blocks beyond which the leader leaves room on the inside
SHUT_DOOR = 0.8  # m from the blocks within which they leave none
CLOSE_BEHIND = 2.6  # m
INSIDE, OUTSIDE = -1, 1
SAVED_DRILL_TEXT = "Gain all the places that you can in a lap."

# Given SKATER [tick, seat], a seat and its metres to go [tick], it marks the ticks that fit.
Situation = Callable[[np.ndarray, int, np.ndarray], np.ndarray]


def _gap_to_place(states: np.ndarray, seat: int, place: int) -> np.ndarray:
    return np.asarray(abs(np.sort(states["progress"])[:, -place] - states["progress"][:, seat]))


def _behind_leader(
    states: np.ndarray, seat: int, to_go: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Mark where the skater is a close second at an apex. Add the leader's offset soon after."""
    second = running_places(states)[:, seat] == 2
    second &= _gap_to_place(states, seat, 1) < CLOSE_BEHIND
    at_apex = np.diff(1 * (states["tangent"][:, seat] % np.pi > np.pi / 2), prepend=0) > 0
    later = np.minimum(np.arange(len(states)) + LOOK_AHEAD, len(states) - 1)
    door = states["offset"][later, states["progress"].argmax(1)]
    return second & at_apex & (to_go > 120) & (to_go < 400), door  # not on the first or last lap


def _open_door(states: np.ndarray, seat: int, to_go: np.ndarray) -> np.ndarray:
    ready, door = _behind_leader(states, seat, to_go)
    return np.asarray(ready & (door > OPEN_DOOR))


def _shut_door(states: np.ndarray, seat: int, to_go: np.ndarray) -> np.ndarray:
    ready, door = _behind_leader(states, seat, to_go)
    return np.asarray(ready & (door < SHUT_DOOR))


def _leading_at_the_bell(states: np.ndarray, seat: int, to_go: np.ndarray) -> np.ndarray:
    leads = (running_places(states)[:, seat] == 1) & (_gap_to_place(states, seat, 2) < CLOSE_BEHIND)
    return np.asarray(leads & (abs(to_go - 111) < 1))  # a lap is 111 m


@dataclass(frozen=True)
class BuiltInDrill:
    name: str
    about: str
    lane: int
    situation: Situation | None  # None begins at the gun
    laps: float  # for which it lasts
    side: int = 0  # INSIDE or OUTSIDE, if the pass must be made there
    equal_rivals: bool = False  # whether the rivals are as strong as you, whatever the difficulty


BUILT_IN_DRILLS = (
    BuiltInDrill(
        "First corner from lane 4",
        "Wait for Go. Leave the corner as far up as you can.",
        4,
        None,
        0.5,
    ),
    BuiltInDrill(
        "Inside pass", "The leader runs wide. Go by inside, within a lap.", 3, _open_door, 1, INSIDE
    ),
    BuiltInDrill(
        "Outside pass", "The door is shut. Go by outside, within a lap.", 3, _shut_door, 1, OUTSIDE
    ),
    BuiltInDrill(
        "Defend the last lap",
        "An equal is on your heels. Keep the lead.",
        1,
        _leading_at_the_bell,
        1,
        equal_rivals=True,
    ),
)
