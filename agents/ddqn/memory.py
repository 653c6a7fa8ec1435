"""Experience from many races stepped together, sampled as n-step transitions."""

from typing import NamedTuple

import numpy as np


class Situation(NamedTuple):
    """What the learner faces in each race."""

    features: np.ndarray  # [race, ...]
    allowed: np.ndarray  # [race, action]


class Outcome(NamedTuple):
    """What an action in each race led to."""

    following: Situation
    rewards: np.ndarray
    ended: np.ndarray


class Batch(NamedTuple):
    """All but `features` have a row for each action taken, and then one for each twin."""

    features: np.ndarray
    actions: np.ndarray
    rewards: np.ndarray  # discounted sum over the n steps
    later_features: np.ndarray
    later_allowed: np.ndarray
    later_weight: np.ndarray  # discount on the later value; 0 if the race ended first


class _Ring:
    """Situations, actions, rewards and endings [step, race]."""

    def __init__(self, length: int, example: Situation) -> None:
        shape = length, len(example.features)
        self.features = np.zeros((length, *example.features.shape), example.features.dtype)
        self.allowed = np.zeros((length, *example.allowed.shape), bool)
        self.actions = np.zeros(shape, np.int64)
        self.rewards = np.zeros(shape, np.float32)
        self.ended = np.zeros(shape, bool)

    def put(self, slot: int, situation: Situation, actions: np.ndarray, outcome: Outcome) -> None:
        self.features[slot], self.allowed[slot] = situation
        self.actions[slot] = actions
        self.rewards[slot], self.ended[slot] = outcome.rewards, outcome.ended


class Memory:
    """A race that ends is followed by the next one's start. A twin is another action, tried from
    the same situation for one step. With `ramped`, a race's last reward is spread over its steps,
    rising evenly to the last, and only races that have ended are sampled."""

    def __init__(
        self,
        capacity: int,
        example: Situation,
        steps: int,
        discount: float,
        twins: bool = False,
        ramped: bool = False,
    ) -> None:
        self.steps, self.discount = steps, discount
        self.races = len(example.features)
        self.length = max(capacity // self.races, steps + 1)
        self.taken = _Ring(self.length, example)  # with the situation before each action
        self.twins = _Ring(self.length, example) if twins else None  # with the one after
        self.added, self.ramped = 0, ramped
        self._began = np.zeros(self.races, int)  # the first step of each race

    def __len__(self) -> int:
        return len(self._settled) * self.races

    @property
    def _settled(self) -> range:
        """The steps whose rewards and later situation are known."""
        known = int(self._began.min()) if self.ramped else self.added
        return range(max(self.added - self.length, 0), known - self.steps)

    def add_twins(self, actions: np.ndarray, outcome: Outcome) -> None:
        """Of the step that is added next."""
        assert self.twins
        self.twins.put(self.added % self.length, outcome.following, actions, outcome)

    def add(self, situation: Situation, actions: np.ndarray, outcome: Outcome) -> None:
        self.taken.put(self.added % self.length, situation, actions, outcome)
        self.added += 1
        for race in np.flatnonzero(outcome.ended) if self.ramped else ():
            steps = np.arange(self._began[race], self.added)
            ramp = np.arange(1, len(steps) + 1) / len(steps)
            self.taken.rewards[steps % self.length, race] = outcome.rewards[race] * ramp
            self._began[race] = self.added

    def sample(self, size: int, random: np.random.Generator) -> Batch:
        taken, twins = self.taken, self.twins
        first = random.integers(self._settled.start, self._settled.stop, size)
        race = random.integers(self.races, size=size)
        slots = (first + np.arange(self.steps + 1)[:, None]) % self.length
        weights = np.ones(slots.shape, np.float32)
        np.cumprod(np.where(taken.ended[slots[:-1], race], 0, self.discount), 0, out=weights[1:])
        now, later = (slots[0], race), (slots[-1], race)
        rewards = (weights[:-1] * taken.rewards[slots[:-1], race]).sum(0)
        parts = [
            taken.actions[now],
            rewards,
            taken.features[later],
            taken.allowed[later],
            weights[-1],
        ]
        if twins:
            columns = twins.actions, twins.rewards, twins.features, twins.allowed
            more = [column[now] for column in columns]
            more.append(~twins.ended[now] * np.float32(self.discount))
            parts = [np.concatenate(pair) for pair in zip(parts, more, strict=True)]
        return Batch(taken.features[now], *parts)
