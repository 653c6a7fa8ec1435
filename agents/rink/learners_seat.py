"""What the rink's environments share: a learner's view, its actions, and a record to draw from."""

from typing import Any

import numpy as np
from gymnasium.spaces import Box

from game.racing.verdict import judged
from game.recordings.replay import Entry, Header, Replay
from game.rink.actions import ACTION_COUNT, DIRECTION_OF, EFFORT_OF
from game.rink.bodies import as_body
from game.rink.observation import FEATURE_COUNT, Observations
from game.rink.race import Races
from game.rink.results import final_places
from game.rink.tactics import label_race

FEATURE_LIMIT = 20.0

# [wanted, other]: how unlike two actions are. A step of direction counts as three of effort.
_UNLIKE = abs(EFFORT_OF[:, None] - EFFORT_OF) + 3 * abs(DIRECTION_OF[:, None] - DIRECTION_OF)


def feature_space() -> Box[np.float32]:
    return Box(-FEATURE_LIMIT, FEATURE_LIMIT, (FEATURE_COUNT,), np.float32)


def checked_actions(actions: np.ndarray, allowed: np.ndarray | None) -> np.ndarray:
    """Given `allowed` [row, action], one outside it becomes the nearest one inside."""
    if not ((actions >= 0) & (actions < ACTION_COUNT)).all():
        raise ValueError(f"an action is a number from 0 to {ACTION_COUNT - 1}")
    return actions if allowed is None else np.where(allowed, _UNLIKE[actions], np.inf).argmin(1)


def seen_from(
    races: Races, race: np.ndarray, seat: np.ndarray
) -> tuple[np.ndarray, np.ndarray, dict[str, Any]]:
    """For each pair of a race and a seat: the features, whether its race is over, and the info."""
    seen, skaters, own = Observations(races, race, seat), races.skaters, (race, seat)
    ended = ~races.racing[own] | (skaters["foul"][own] != 0)
    places = final_places(skaters)[own] if ended.any() else np.zeros(len(ended), int)
    info = {"action_mask": seen.allowed, "place": places, "time": skaters["end_time"][own]}
    return seen.features.clip(-FEATURE_LIMIT, FEATURE_LIMIT), ended, info


class Recording:
    """One race of a batch, from the gun. The learner has `seat`, or else every seat."""

    def __init__(self, races: Races, race: int, distance: int, seat: int | None = None) -> None:
        self.races, self.race, self._rows = races, race, [races.skaters[race].copy()]
        entries = [
            Entry(
                lane=n + 1,
                name="Learner" if n == seat else f"Lane {n + 1}",
                pilot="learner" if seat in (n, None) else "rival",
                role="agent" if n == seat else "rival",
                body=as_body(body),
            )
            for n, body in enumerate(races.bodies[race])
        ]
        seed = int(races.heats["seed"][race])
        self.header = Header.now(
            distance=distance, seed=seed, conditions=races.conditions, entries=entries
        )

    def add_tick(self) -> None:
        self._rows.append(self.races.skaters[self.race].copy())

    def replay(self) -> Replay:
        states = np.array(self._rows)
        by_hand = np.zeros(states.shape, bool)
        header = judged(self.header, states)
        return Replay(header, states, label_race(states), by_hand, self.races.paths)
