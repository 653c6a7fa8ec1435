"""The set drills, and how to tell their situations in a race."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from game.rink.results import running_places

LOOK_AHEAD = 15  # ticks
OPEN_DOOR, SHUT_DOOR = 1.5, 0.8  # m of the leader's distance from the blocks, out of a corner
ON_THE_HEELS = 2.6  # m
INSIDE, OUTSIDE = -1, 1
SAVED_ABOUT = "Gain all the places that you can in a lap."

# Of SKATER [tick, seat], a seat and the metres left [tick]: the ticks at which a drill may begin.
Situation = Callable[[np.ndarray, int, np.ndarray], np.ndarray]


def _gap_to_place(states: np.ndarray, seat: int, place: int) -> np.ndarray:
    return np.asarray(abs(np.sort(states["progress"])[:, -place] - states["progress"][:, seat]))


def _behind_leader(
    states: np.ndarray, seat: int, to_go: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """When the skater is a close second at an apex; and the leader's offset soon after."""
    second = (running_places(states)[:, seat] == 2) & (
        _gap_to_place(states, seat, 1) < ON_THE_HEELS
    )
    at_apex = np.diff(1 * (states["tangent"][:, seat] % np.pi > np.pi / 2), prepend=0) > 0
    later = np.minimum(np.arange(len(states)) + LOOK_AHEAD, len(states) - 1)
    door = states["offset"][later, states["progress"].argmax(1)]
    return second & at_apex & (to_go > 120) & (to_go < 400), door


def _open_door(states: np.ndarray, seat: int, to_go: np.ndarray) -> np.ndarray:
    ready, door = _behind_leader(states, seat, to_go)
    return np.asarray(ready & (door > OPEN_DOOR))


def _shut_door(states: np.ndarray, seat: int, to_go: np.ndarray) -> np.ndarray:
    ready, door = _behind_leader(states, seat, to_go)
    return np.asarray(ready & (door < SHUT_DOOR))


def _hunted(states: np.ndarray, seat: int, to_go: np.ndarray) -> np.ndarray:
    leads = (running_places(states)[:, seat] == 1) & (_gap_to_place(states, seat, 2) < ON_THE_HEELS)
    return np.asarray(leads & (abs(to_go - 111) < 1))


@dataclass(frozen=True)
class SetDrill:
    name: str
    about: str
    lane: int
    situation: Situation | None  # None begins at the gun
    laps: float
    side: int = 0
    equals: bool = False  # whether the rivals are as strong as you, whatever the difficulty


SET_DRILLS = (
    SetDrill(
        "First corner from lane 4",
        "Wait for Go. Leave the corner as far up as you can.",
        4,
        None,
        0.5,
    ),
    SetDrill(
        "Inside pass", "The leader runs wide. Go by inside, within a lap.", 3, _open_door, 1, INSIDE
    ),
    SetDrill(
        "Outside pass", "The door is shut. Go by outside, within a lap.", 3, _shut_door, 1, OUTSIDE
    ),
    SetDrill(
        "Defend the last lap",
        "An equal is on your heels. Keep the lead.",
        1,
        _hunted,
        1,
        equals=True,
    ),
)
