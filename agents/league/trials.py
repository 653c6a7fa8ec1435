"""Learning from the search. At some of the agent's choices, a few others are tried in copies of the
race. All have the same luck, so their scores differ only by what the choices did."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from agents.ddqn.layers import Layer, apply_layers
from agents.ddqn.replay_buffer import Batch
from agents.league.fields import Fields
from agents.tactics.features import ORDER_COUNT, features_of, possible_orders
from agents.tactics.ordered import action_of
from agents.tactics.trials import Trials, is_at_stake, try_out
from game.rink.observation import Observations, RinkPilot
from game.rink.piloted import PilotedRaces
from game.rink.race import Races, Snapshot

CANDIDATES = 5  # the network's best choice, and others that differ in the order or the cornering
CURIOSITY = 0.015  # a candidate that seems worse by this much is tried e times less often
RAREST = 3.0  # but never more than e to this power less often
CHOICES_AT_ONCE = 300
TRIAL_PREFIX = "trial/"  # of the trials' columns, among the agent's transitions
SLOWEST = 1.0  # s lost, as in a fall, beyond which the clock costs a trial no more


@dataclass(frozen=True)
class SampledChoices:
    """Copies of races at which a skater was about to choose."""

    races: Snapshot
    origins: np.ndarray  # the race of the batch that each is a copy of
    seats: np.ndarray


class ChoiceSampler:
    """Keeps a `share` of the choices that it is shown, where a place was at stake."""

    def __init__(self, share: float, random: np.random.Generator) -> None:
        self.share, self.random = share, random
        self._kept: list[SampledChoices] = []

    def note(self, observations: Observations) -> None:
        drawn = observations.subset(self.random.random(len(observations.race)) < self.share)
        if len(drawn.race):
            copies = drawn.races.snapshot(drawn.race)
            copies.pilot_states[:] = drawn.pilot_states[drawn.race]
            self._kept.append(SampledChoices(copies, drawn.race, drawn.seat))

    def batches(self) -> list[SampledChoices]:
        if not self._kept:
            return []
        races = Snapshot.joined([each.races for each in self._kept])
        origins = np.concatenate([each.origins for each in self._kept])
        seats = np.concatenate([each.seats for each in self._kept])
        rows = np.flatnonzero(is_at_stake(races.skaters, seats))
        batches = (rows[n : n + CHOICES_AT_ONCE] for n in range(0, len(rows), CHOICES_AT_ONCE))
        return [
            SampledChoices(races.pick(batch), origins[batch], seats[batch]) for batch in batches
        ]


def tried_at(
    sampled: SampledChoices,
    fields: Fields,
    skills: np.ndarray,
    networks: tuple[list[Layer], list[Layer]],
    pilots_for: Callable[[np.ndarray], Sequence[RinkPilot]],
    clock: float,
    random: np.random.Generator,
) -> Batch:
    """`networks` are the policy and the chances. `pilots_for` makes the batch's pilots for races
    with those places to race for, and `clock` is the reward for each second saved."""
    every, places = np.arange(len(sampled.seats)), (fields.places + fields.by_time)[sampled.origins]
    view = Observations(Races.from_snapshot(sampled.races), every, sampled.seats)
    features = features_of(view, places)
    orders, cornering = _candidates(
        apply_layers(networks[0], features), possible_orders(view), random
    )

    copies = every.repeat(CANDIDATES)
    origins, places = sampled.origins[copies], places[copies]
    piloted = PilotedRaces.from_snapshot(
        sampled.races.pick(copies), pilots_for(places), fields.seating[origins]
    )
    trials = Trials(
        piloted, skills[origins], sampled.seats[copies], places, orders.ravel(), cornering.ravel()
    )
    values, _, times = (each.reshape(orders.shape) for each in try_out(trials, networks[1]))
    values -= clock * np.minimum(times - times.min(1, keepdims=True), SLOWEST)
    return {
        "features": features.astype(np.float16),
        "actions": action_of(orders, cornering).astype(np.int8),
        "values": values.astype(np.float32),
    }


def _candidates(
    advantages: np.ndarray, possible: np.ndarray, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The Order and the Cornering [row, candidate], drawn without repeats by Gumbel's trick."""
    of_orders = np.where(possible, advantages[:, :ORDER_COUNT], -np.inf)
    parts = of_orders, advantages[:, ORDER_COUNT:]
    order, way = (part.argmax(1, keepdims=True) for part in parts)
    losses = np.hstack([part - part.max(1, keepdims=True) for part in parts])
    keys = np.maximum(losses / CURIOSITY, -RAREST) + random.gumbel(size=losses.shape)
    keys[np.isinf(losses)] = -np.inf
    np.put_along_axis(keys, np.hstack([order, ORDER_COUNT + way]), -np.inf, 1)
    others = np.argsort(-keys)[:, : CANDIDATES - 1]
    orders = np.hstack([order, np.where(others < ORDER_COUNT, others, order)])
    return orders + 1, np.hstack([way, np.where(others < ORDER_COUNT, way, others - ORDER_COUNT)])
