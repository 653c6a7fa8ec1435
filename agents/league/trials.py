"""Learning from the search. At some of the agent's choices, a few others are tried in copies of the
race. All have the same luck, so their scores differ only by what the choices did."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from agents.ddqn.layers import Layer
from agents.ddqn.replay_buffer import Batch
from agents.league.fields import Fields
from agents.league.reward import SOLO_REWARD
from agents.tactics.features import ORDER_COUNT
from agents.tactics.ordered import action_of
from agents.tactics.pilot import advantages_of, advantages_of_pairs
from agents.tactics.trials import (
    SCORED_AFTER,
    Trials,
    Worth,
    is_worth_trying,
    skate_trials,
    trouble_in,
    try_out,
)
from game.rink.observation import Observations, RinkPilot
from game.rink.pacing import finishing_times
from game.rink.piloted import PilotedRaces
from game.rink.race import Races, Snapshot
from game.rink.race_kind import kind_of
from game.rink.state import Phase
from game.settings.league import League, LeagueReward

CANDIDATES = 5  # the network's best choice, and others that differ in the order or the cornering
CURIOSITY = 0.015  # a candidate that seems worse by this much is tried e times less often
RAREST = 3.0  # but never more than e to this power less often
# Share of the way from the network's own advantage to a trial's score that it is asked to go. One
# trial is mostly luck, and is blind to what the network has learned about the rest of the race.
STEP = 0.5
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
    """Keeps a `share` of the choices that it is shown."""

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
        batches = np.array_split(np.arange(len(seats)), -(-len(seats) // CHOICES_AT_ONCE))
        return [
            SampledChoices(races.pick(batch), origins[batch], seats[batch]) for batch in batches
        ]


def tried_at(
    sampled: SampledChoices,
    fields: Fields,
    skills: np.ndarray,
    networks: tuple[list[Layer], list[Layer]],
    pilots_for: Callable[[np.ndarray], Sequence[RinkPilot]],
    settings: League,
    random: np.random.Generator,
) -> Batch:
    """`networks` are the policy and the chances. `pilots_for` makes the batch's pilots for races
    with those places to race for. Where trials are no guide, the network is asked to keep to what
    it believes, or else the trials of other moments would slowly carry it away."""
    every, places = np.arange(len(sampled.seats)), (fields.places + fields.by_time)[sampled.origins]
    view = Observations(Races.from_snapshot(sampled.races), every, sampled.seats)
    features, advantages = advantages_of(networks[0], view, places)
    orders, cornering = _candidates(advantages, random)
    values = advantages_of_pairs(advantages, orders, cornering)

    alone = (sampled.races.skaters["phase"] != Phase.ABSENT).sum(1) == 1
    in_a_field = is_worth_trying(view, settings.tried_within)
    for tried, scores_of in ((in_a_field, _scores_in_a_field), (alone, _scores_alone)):
        if tried.any():
            copies = every[tried].repeat(CANDIDATES)
            origins, seats, goals = sampled.origins[copies], sampled.seats[copies], places[copies]
            piloted = PilotedRaces.from_snapshot(
                sampled.races.pick(copies), pilots_for(goals), fields.seating[origins]
            )
            choices = orders[tried].ravel(), cornering[tried].ravel()
            trials = Trials(piloted, skills[origins], seats, goals, *choices)
            scores = scores_of(trials, networks[1], settings.reward)
            values[tried] += STEP * (scores - values[tried])
    return {
        "features": features.astype(np.float16),
        "actions": action_of(orders, cornering).astype(np.int8),
        "values": values.astype(np.float32),
    }


def _scores_in_a_field(trials: Trials, layers: list[Layer], weights: LeagueReward) -> np.ndarray:
    """[choice, candidate]. `layers` are the chances'. In a sprint the time counts too."""
    scores = try_out(trials, layers, _worth(weights)).values.reshape(-1, CANDIDATES)
    if kind_of(trials.piloted.races.heats["length"][0]).against_the_clock:
        scores -= weights.clock * _times(trials)[1]
    return scores


def _scores_alone(trials: Trials, layers: list[Layer], weights: LeagueReward) -> np.ndarray:
    ticks = skate_trials(trials)
    trouble = [trouble_in(trials, _worth(weights)) for tick in ticks if tick in SCORED_AFTER]
    fastest, lost = _times(trials)
    return np.asarray(-np.mean(trouble, 0).reshape(lost.shape) - SOLO_REWARD * lost / fastest)


def _worth(weights: LeagueReward) -> Worth:
    return Worth(weights.goal, weights.beaten, weights.penalty, weights.fall)


def _times(trials: Trials) -> tuple[np.ndarray, np.ndarray]:
    """Estimated s at the finish: the fastest candidate's, and what each loses to that."""
    races, own = trials.piloted.races, trials.own
    times = finishing_times(races.heats, races.skaters[own], races.bodies[own], races.conditions)
    times = times.reshape(-1, CANDIDATES)
    fastest = times.min(1, keepdims=True)
    return fastest, np.minimum(times - fastest, SLOWEST)


def _candidates(
    advantages: np.ndarray, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The Order and the Cornering [row, candidate], drawn without repeats by Gumbel's trick."""
    parts = np.hsplit(advantages, [ORDER_COUNT])
    order, way = (part.argmax(1, keepdims=True) for part in parts)
    losses = np.hstack([part - part.max(1, keepdims=True) for part in parts])
    keys = np.maximum(losses / CURIOSITY, -RAREST) + random.gumbel(size=losses.shape)
    keys[np.isinf(losses)] = -np.inf
    np.put_along_axis(keys, np.hstack([order, ORDER_COUNT + way]), -np.inf, 1)
    others = np.argsort(-keys)[:, : CANDIDATES - 1]
    orders = np.hstack([order, np.where(others < ORDER_COUNT, others, order)])
    return orders + 1, np.hstack([way, np.where(others < ORDER_COUNT, way, others - ORDER_COUNT)])
