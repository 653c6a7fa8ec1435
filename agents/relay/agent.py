"""The relay's Double DQN as a pilot."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from agents.ddqn.layers import Layer, apply_layers, checked_layers, named_arrays
from agents.ddqn.tensor_file import save_tensors
from agents.model_note import ModelNote, open_model
from agents.relay.choices import PARTS, SHAPE, SUMS, allowed_choices, half_laps, parts_of
from agents.relay.features import (
    CHANCE_INPUTS,
    FEATURE_COUNT,
    FEATURE_SET,
    chance_inputs,
    features_of,
)
from agents.relay.skating import carry_out
from agents.relay.weighing import OPTIONS, tried_options
from game.racing.agent import Options
from game.racing.pilots import SHIPPED_AGENT
from game.rink.actions import ACTION_COUNT
from game.rink.chance import Draw, uniform
from game.rink.observation import Observations, Rows
from game.rink.orders import Order
from game.rink.race import Races
from game.rink.results import final_places
from game.rink.skill import Skill
from game.rink.state import Foul
from game.support.compiler import compiled
from game.support.errors import UserError

SCENE, CHANCE_PREFIX = "relay", "chance_"
ADVANTAGE_SCALE = 0.1  # of the network's outputs, since one half lap changes little
CHOICE = Draw.PILOT.value + 13


@dataclass(frozen=True)
class RelayAgent:
    layers: list[Layer]  # from the features to the advantages of a choice's parts
    chance_layers: list[Layer]
    name: str = SHIPPED_AGENT
    temperature: float = 0.0

    @classmethod
    def load(cls, path: Path, name: str) -> Self:
        arrays, note = open_model(path, SCENE)
        if note.features != FEATURE_SET:
            raise UserError(f"{path}: trained on other inputs than this Inside Line has")
        layers = checked_layers(arrays, (FEATURE_COUNT,), PARTS, path)
        return cls(layers, checked_layers(arrays, (CHANCE_INPUTS,), 1, path, CHANCE_PREFIX), name)

    def save(self, path: Path) -> None:
        arrays = named_arrays(self.layers) | named_arrays(self.chance_layers, CHANCE_PREFIX)
        save_tensors(path, arrays, ModelNote(scene=SCENE, features=FEATURE_SET))

    def act(self, observations: Observations) -> np.ndarray:
        states, own = observations.pilot_states, (observations.race, observations.seat)
        now, calls = half_laps(observations), np.zeros(len(observations.race), np.int64)
        due = (states["order"][own] == Order.NONE) | (states["stretch"][own] != now)
        if due.any():
            seen = observations.subset(due)
            chosen, choosing = self.choose(seen), (seen.race, seen.seat)
            states["order"][choosing], states["cornering"][choosing], calls[due] = parts_of(chosen)
            states["stretch"][choosing] = now[due]
        actions = carry_out(observations)
        return np.asarray(actions + ACTION_COUNT * calls * (actions < ACTION_COUNT))

    def advantages(self, features: np.ndarray) -> np.ndarray:
        """[row, choice]"""
        return np.asarray(ADVANTAGE_SCALE * apply_layers(self.layers, features) @ SUMS)

    def choose(self, observations: Observations) -> np.ndarray:
        return self.drawn(observations, features_of(observations), allowed_choices(observations))

    def drawn(self, seen: Observations, features: np.ndarray, allowed: np.ndarray) -> np.ndarray:
        """The best choice for each row, or above temperature 0 one drawn by the race's seed."""
        values = np.where(allowed, self.advantages(features), -np.inf)
        if not self.temperature:
            return np.asarray(values.argmax(1))
        ends = np.exp((values - values.max(1, keepdims=True)) / self.temperature).cumsum(1)
        draws = np.empty(len(ends))
        _fill_draws(seen.rows, draws)
        return np.asarray((ends > draws[:, None] * ends[:, -1:]).argmax(1))

    def racing_for(self, places: float, temperature: float = 0.0) -> Self:
        return replace(self, temperature=temperature)

    def chances(self, races: Races, skills: np.ndarray) -> np.ndarray:
        """The chances to win, as [race, seat, 1]."""
        skaters = races.skaters
        race, seat = np.indices(skaters.shape).reshape(2, -1)
        inputs = chance_inputs(Observations(races, race, seat), skills)
        logits = apply_layers(self.chance_layers, inputs).reshape(skaters.shape)
        chances = (1 + np.tanh(logits / 2) + 1e-6) * (races.racing & (skaters["foul"] == Foul.NONE))
        won = final_places(skaters) == 1
        chances = np.where(won.any(1, keepdims=True), won, chances)
        return np.asarray(chances / chances.sum(1, keepdims=True).clip(1e-9))[..., None]

    def weigh(
        self,
        observations: Observations,
        given: tuple[np.ndarray, np.ndarray] | None = None,
        skill: Skill = Skill.AGENT,
    ) -> Options:
        """The network's best few orders, each on its best line. The engine gives their chances."""
        values = self.advantages(features_of(observations)).reshape(-1, *SHAPE)[..., 0]
        best = np.argsort(-values.max(2), kind="stable")[:, :OPTIONS]
        lines = np.take_along_axis(values.argmax(2), best, 1)
        orders, cornering, _ = parts_of(np.ravel_multi_index((best, lines, 0), SHAPE))
        if given:
            others = np.argsort(orders == given[0][:, None], kind="stable")[:, :-1]
            orders, cornering = (
                np.column_stack([first, np.take_along_axis(column, others, 1)])
                for first, column in zip(given, (orders, cornering), strict=True)
            )
        return tried_options(self, observations, orders, cornering, skill)


@compiled
def _fill_draws(rows: Rows, draws: np.ndarray) -> None:
    for row in range(len(draws)):
        heat = rows.heats[rows.race[row]]
        draws[row] = uniform(heat.seed, rows.seat[row], CHOICE, heat.tick)
