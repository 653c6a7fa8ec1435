"""A race of an environment, recorded so that it can be drawn."""

import numpy as np

from game.racing.verdict import with_results
from game.recordings.replay import Header, Replay
from game.recordings.simulation import Entry
from game.rink.bodies import as_body
from game.rink.piloted import PilotedRaces
from game.rink.tactics import label_race


class Recording:
    """One race of a batch, from the gun. The learner has `seat`, or else every seat."""

    def __init__(
        self, piloted: PilotedRaces, race: int, distance: int, seat: int | None = None
    ) -> None:
        self.piloted, self.race, races = piloted, race, piloted.races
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
        self._states: list[np.ndarray] = []
        self._pilot_states: list[np.ndarray] = []
        self.catch_up()

    def catch_up(self) -> None:
        """Add the race's present tick, unless it is there already."""
        races = self.piloted.races
        if races.heats["tick"][self.race] == len(self._states):
            self._states.append(races.skaters[self.race].copy())
            self._pilot_states.append(self.piloted.pilot_states[self.race].copy())

    def replay(self) -> Replay:
        states, pilot_states = np.array(self._states), np.array(self._pilot_states)
        header, by_hand = with_results(self.header, states), np.zeros(states.shape, bool)
        paths = self.piloted.races.paths
        return Replay(header, states, label_race(states), by_hand, pilot_states, paths)
