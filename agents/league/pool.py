"""Whom the agent races in training. It meets those it loses to more often."""

from pathlib import Path

import numpy as np

from agents.ddqn.layers import Layer, checked_layers, named_arrays
from agents.ddqn.run import part_of_state
from agents.tactics.features import FEATURE_COUNT
from agents.tactics.pilot import PART_COUNT, TacticalPilot
from game.racing.pilots import load_pilot
from game.rink.observation import RinkPilot

MOST_TRAINED = 8  # earlier selves and exploiters; beyond that the most harmless leaves
REMEMBERED = 150.0  # wins due to a member after which its older results count a third
LEAST_WEIGHT = 0.06  # so that a beaten member is still met
TRAINED_WEIGHT = 0.3  # self-play is much like meeting them


class Pool:
    def __init__(self, names: tuple[str, ...]) -> None:
        self.pilots: dict[str, RinkPilot] = {name: load_pilot(name) for name in names}
        self.trained: dict[str, list[Layer]] = {}
        # Each member's wins of late against the agent, as a multiple of its fair share.
        self.threats = dict.fromkeys(names, 1.0)

    def add(self, name: str, layers: list[Layer], threat: float = 1.0) -> None:
        if len(self.trained) == MOST_TRAINED:
            harmless = min(self.trained, key=self.threats.__getitem__)
            del self.trained[harmless], self.pilots[harmless], self.threats[harmless]
        self.trained[name], self.threats[name] = layers, threat
        self.pilots[name] = TacticalPilot(layers, [], name)

    def draw(self, count: int, random: np.random.Generator) -> list[str]:
        names = sorted(self.threats)
        weights = LEAST_WEIGHT + np.array([self.threats[name] for name in names]) ** 3
        weights[np.isin(names, list(self.trained))] *= TRAINED_WEIGHT
        return list(random.choice(names, count, p=weights / weights.sum()).tolist())

    def note(self, name: str, wins: float, fair_share: float) -> None:
        if fair_share and name in self.threats:
            weight = 1 - np.exp(-fair_share / REMEMBERED)
            self.threats[name] += float(weight * (wins / fair_share - self.threats[name]))

    def state(self) -> dict[str, np.ndarray]:
        state = {f"threat/{name}": np.array([threat]) for name, threat in self.threats.items()}
        for name, layers in self.trained.items():
            state |= named_arrays(layers, f"member/{name}/")
        return state

    def load_state(self, state: dict[str, np.ndarray], path: Path) -> None:
        for name, (threat,) in sorted(part_of_state(state, "threat").items()):
            if name in self.threats:
                self.threats[name] = float(threat)
            elif f"member/{name}/weights0" in state:
                layers = checked_layers(
                    state, (FEATURE_COUNT,), PART_COUNT, path, f"member/{name}/"
                )
                self.add(name, layers, float(threat))
