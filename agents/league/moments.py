"""The moments of training races from which the chances, and the kinds of skater, are learned."""

import numpy as np

from agents.ddqn.layers import Layer, apply_layers
from agents.ddqn.replay_buffer import Batch
from agents.tactics.chances import chance_inputs, contenders, placed_within, shared_out
from agents.tactics.guessing import AGENT_KIND, clues_of
from game.rink.observation import Observations
from game.rink.race import Races
from game.rink.results import final_places

MOMENT_EVERY = 19  # ticks; no simple share of a lap
# A moment's target is the next moment's estimate, and by this share that moment's own target (λ).
# The result alone would be right on average too, but it is mostly later luck.
TRACE = 0.8
CLUE_EVERY, RACES_PER_AGENT_CLUE = 31, 6  # ticks, and races


class ChanceMoments:
    def __init__(self, races: Races, skills: np.ndarray, layers: list[Layer]) -> None:
        self.races, self.skills, self.layers = races, skills, layers
        self._open: list[np.ndarray] = []  # [race, seat]: who was still racing for a place
        self._inputs: list[np.ndarray] = []
        self._estimates: list[np.ndarray] = []

    def note(self, tick: int) -> None:
        if tick % MOMENT_EVERY == 0 and (open_seats := contenders(self.races)).any():
            race, seat = np.nonzero(open_seats)
            inputs = chance_inputs(Observations(self.races, race.copy(), seat.copy()), self.skills)
            self._open.append(open_seats)
            self._inputs.append(inputs.astype(np.float16))
            self._estimates.append(shared_out(apply_layers(self.layers, inputs), self.races))

    def batch(self) -> Batch:
        """Call it when the races are over."""
        later = placed_within(final_places(self.races.skaters)).astype(float)
        targets = []
        for open_seats, estimate in zip(self._open[::-1], self._estimates[::-1], strict=True):
            targets.append(later[open_seats])
            later = np.where(open_seats[..., None], estimate + TRACE * (later - estimate), later)
        placed = np.concatenate(targets[::-1], dtype=np.float16)
        return {"features": np.concatenate(self._inputs), "placed": placed}


class KindMoments:
    def __init__(self, races: Races, kinds: np.ndarray) -> None:
        """`kinds` [race, seat] are indices of KINDS."""
        self.races, self.kinds = races, kinds
        self._clues: list[np.ndarray] = []
        self._labels: list[np.ndarray] = []

    def note(self, tick: int) -> None:
        """Most skaters are agents, so only those of every few races are taken."""
        if tick % CLUE_EVERY == 0:
            in_turn = (self.races.heats["seed"] + tick) % RACES_PER_AGENT_CLUE == 0
            taken = self.races.racing & ((self.kinds != AGENT_KIND) | in_turn[:, None])
            race, seat = np.nonzero(taken)
            self._clues.append(clues_of(self.races, race.copy(), seat.copy()).astype(np.float16))
            self._labels.append(self.kinds[taken].astype(np.int8))

    def batch(self) -> Batch:
        return {"features": np.concatenate(self._clues), "kinds": np.concatenate(self._labels)}
