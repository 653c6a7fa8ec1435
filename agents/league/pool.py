"""The opponent pool. The agent meets a member more often the greater its threat, which is the
member's recent wins against the agent as a multiple of its fair share."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from agents.ddqn.layers import Layer, checked_layers, named_arrays
from agents.ddqn.run import State, part_of_state
from agents.tactics.features import FEATURE_COUNT
from agents.tactics.pilot import OUTPUT_COUNT, TacticalPilot
from game.racing.pilots import load_pilot
from game.rink.observation import RinkPilot
from game.rink.race_kind import LONGEST_SPRINT

MAX_TRAINED = 8  # earlier selves and exploiters; beyond that the least threatening leaves
THREAT_MEMORY = 150.0  # wins expected of a member, after which its older results count a third
THREAT_EXPONENT = 5  # a member is drawn by its threat to this power
LEAST_WEIGHT = 0.04  # so that a beaten member is still met
TRAINED_WEIGHT = 0.3  # they are drawn less, since self-play is much like meeting them
# m, the longest sprint and middle distance. A member has a threat for each class of distance.
CLASS_LIMITS = LONGEST_SPRINT, 1200


class Record(NamedTuple):
    """A member's results in a batch of races against a learner."""

    name: str
    distance: float  # m
    wins: float
    fair_share: float  # the wins that it would have if all were equal


def _distance_class(distance: float) -> int:
    return int(np.searchsorted(CLASS_LIMITS, distance))


class Pool:
    def __init__(self, names: tuple[str, ...]) -> None:
        self.pilots: dict[str, RinkPilot] = {name: load_pilot(name) for name in names}
        self._listings = Counter(names)  # a member who is listed twice is drawn twice as often
        self.trained: dict[str, list[Layer]] = {}
        self.threats = {name: np.ones(len(CLASS_LIMITS) + 1) for name in names}

    def add(self, name: str, layers: list[Layer], threat: np.ndarray | float = 1.0) -> None:
        if len(self.trained) == MAX_TRAINED:
            harmless = min(self.trained, key=lambda each: self.threats[each].max())
            del self.trained[harmless], self.pilots[harmless], self.threats[harmless]
        self.trained[name], self.threats[name] = layers, threat * np.ones(len(CLASS_LIMITS) + 1)
        self.pilots[name] = TacticalPilot(layers, [], name)

    def draw(self, count: int, distance: float, random: np.random.Generator) -> list[str]:
        names = sorted(self.threats)
        threats = np.array([self.threats[name][_distance_class(distance)] for name in names])
        weights = LEAST_WEIGHT + threats**THREAT_EXPONENT
        weights *= [self._listings.get(name, 1) for name in names]
        weights[np.isin(names, list(self.trained))] *= TRAINED_WEIGHT
        return list(random.choice(names, count, p=weights / weights.sum()).tolist())

    def note(self, record: Record) -> None:
        name, distance, wins, fair_share = record
        if fair_share and name in self.threats:
            weight = 1 - np.exp(-fair_share / THREAT_MEMORY)
            threats, kind = self.threats[name], _distance_class(distance)
            threats[kind] += weight * (wins / fair_share - threats[kind])

    def state(self) -> State:
        state = {f"threat/{name}": threat for name, threat in self.threats.items()}
        for name, layers in self.trained.items():
            state |= named_arrays(layers, f"member/{name}/")
        return state

    def load_state(self, state: State, path: Path) -> None:
        for name, threat in sorted(part_of_state(state, "threat").items()):
            if name in self.threats:
                self.threats[name][:] = threat
            elif f"member/{name}/weights0" in state:
                layers = checked_layers(
                    state, (FEATURE_COUNT,), OUTPUT_COUNT, path, f"member/{name}/"
                )
                self.add(name, layers, threat)
