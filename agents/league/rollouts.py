"""Skates a batch of training races to the end, and keeps what there is to learn from them."""

from dataclasses import dataclass

import numpy as np

from agents.ddqn.layers import Layer
from agents.ddqn.replay_buffer import Batch
from agents.ddqn.training import Rollout
from agents.league.fields import AGENT, FIRST_MEMBER, Fields
from agents.league.pool import Record
from agents.league.reward import rewards_of
from agents.league.trials import TRIAL_PREFIX, MomentSampler, tried_at
from agents.tactics.chances import chance_inputs, contenders, placed_within
from agents.tactics.guessing import AGENT_KIND, clues_of, kind_of_pilot
from agents.tactics.ordered import OrderedPilot, action_mask, action_of
from agents.tactics.pilot import Choices, TacticalPilot, choices_of
from game.racing.pilots import RIVAL
from game.rink.model import MAX_SKATERS
from game.rink.observation import Observations, RinkPilot
from game.rink.orders import Order
from game.rink.piloted import PilotedRaces
from game.rink.race import Races
from game.rink.race_kind import kind_of
from game.rink.results import final_places, is_down
from game.rink.skill import Skill
from game.rink.state import Phase
from game.settings.league import LeagueReward

# Ticks between the moments from which the chances are learned.
MOMENT_EVERY, LATE_MOMENT_EVERY = 72, 12
CLUE_EVERY, RACES_PER_AGENT_CLUE = 31, 6  # ticks and races, for learning the kinds of skater
LATE = 80.0  # m from the finish, where chances change fastest
WAITING_UNTIL = 700.0  # m from the finish, until which exploration is biased towards waiting
WAITING = np.isin(list(Order), (Order.REST, Order.EASY))  # [Order]


@dataclass(frozen=True)
class LeagueRollout(Rollout):
    records: list[Record]
    outcomes: np.ndarray  # [row, 2]: the reward and the fitness left in each of the agent's seats


class _ExploringPilot(OrderedPilot):
    """A learner's seats. It draws its orders at each race's temperature, and keeps every choice."""

    name = "exploring"

    def __init__(self, layers: list[Layer], fields: Fields) -> None:
        self.layers, self.fields = layers, fields
        self.sampler: MomentSampler | None = None
        self.skaters: list[np.ndarray] = []  # race × MAX_SKATERS + seat, of each choice
        self.choices: list[Choices] = []

    def choose(self, observations: Observations) -> tuple[np.ndarray, np.ndarray]:
        fields, race = self.fields, observations.race
        if self.sampler:
            self.sampler.note(observations)
        progress = fields.races.skaters["progress"][race, observations.seat]
        early = fields.races.heats["length"][race] - progress > WAITING_UNTIL
        order_bias = np.outer(fields.waiting_bias[race] * early, WAITING)
        places, temperatures = fields.places[race] + fields.by_time[race], fields.temperatures[race]
        choices = choices_of(self.layers, observations, places, temperatures, order_bias)
        self.skaters.append(race * MAX_SKATERS + observations.seat)
        self.choices.append(choices)
        return choices.orders, choices.cornering

    def transitions(self, rewards: np.ndarray) -> Batch:
        """One skater's through the race, and then the next's. `rewards` is [race, seat]."""
        by_skater = np.concatenate(self.skaters).argsort(kind="stable")
        skaters = np.concatenate(self.skaters)[by_skater]
        chosen = Choices(*(np.concatenate(c)[by_skater] for c in zip(*self.choices, strict=True)))
        ended = np.diff(skaters, append=-1) != 0
        return {
            "features": np.hstack([chosen.features, chosen.probabilities], dtype=np.float16),
            "allowed": action_mask(chosen.possible),
            "actions": action_of(chosen.orders, chosen.cornering).astype(np.int8),
            "rewards": rewards.ravel()[skaters] * ended,
            "ended": ended,
        }


@dataclass(frozen=True)
class _BestChoicePilot(OrderedPilot):
    """A learner's seats in trials, where each race has its own `places` to race for."""

    layers: list[Layer]
    places: np.ndarray
    name: str = "in a trial"

    def choose(self, observations: Observations) -> tuple[np.ndarray, np.ndarray]:
        places = self.places[observations.race]
        choices = choices_of(self.layers, observations, places, np.zeros(len(places)))
        return choices.orders, choices.cornering


def collect_rollout(
    fields: Fields,
    agent: TacticalPilot,
    exploiter: list[Layer],
    members: list[RinkPilot],
    weights: LeagueReward,
    trial_share: float = 0.0,
) -> LeagueRollout:
    races, skills = fields.races, _skills(fields, members)
    learners = {
        "agent": _ExploringPilot(agent.layers, fields),
        "exploiter": _ExploringPilot(exploiter, fields),
    }
    piloted = PilotedRaces(races, [*learners.values(), *members], fields.seating)
    tick = int(races.heats["seed"][0])  # so that moments fall anywhere in a race
    random = np.random.default_rng(tick)
    sampler = learners["agent"].sampler = MomentSampler(trial_share, random)
    fell, moments, clues = np.zeros(races.skaters.shape, bool), [], []
    kinds = np.array([kind_of_pilot(name) for name in (*learners, *fields.members)])[fields.seating]
    while races.racing.any():
        if tick % LATE_MOMENT_EVERY == 0:  # more often than anyone gets up
            fell |= is_down(races.skaters)
            seen = _contenders_at(races, tick)
            if len(seen.race):
                inputs = chance_inputs(seen, skills).astype(np.float16)
                moments.append((seen.race, seen.seat, inputs))
        if tick % CLUE_EVERY == 0:
            race, seat = _skaters_to_tell_apart(races, kinds, tick)
            clues.append((clues_of(races, race, seat).astype(np.float16), kinds[race, seat]))
        piloted.step()
        tick += 1

    sprint = kind_of(races.heats["length"][0]).against_the_clock
    rewards = rewards_of(
        races.skaters, fell, fields.places, fields.solo_times, sprint, weights, fields.by_time
    )
    places = final_places(races.skaters)
    batches = {name: each.transitions(rewards) for name, each in learners.items() if each.choices}

    def pilots_for(places: np.ndarray) -> list[RinkPilot]:
        return [*(_BestChoicePilot(each.layers, places) for each in learners.values()), *members]

    networks, clock = (agent.layers, agent.chance_layers), weights.clock * sprint
    tried = [
        tried_at(each, fields, skills, networks, pilots_for, clock, random)
        for each in sampler.batches()
    ]
    for name in tried[0] if tried else ():
        batches["agent"][TRIAL_PREFIX + name] = np.concatenate([each[name] for each in tried])
    if moments:
        race, seat, inputs = map(np.concatenate, zip(*moments, strict=True))
        batches["chances"] = {"features": inputs, "placed": placed_within(places[race, seat])}
    features, labels = map(np.concatenate, zip(*clues, strict=True))
    batches["kinds"] = {"features": features, "kinds": labels.astype(np.int8)}
    own = (fields.seating == AGENT) & (races.skaters["phase"] != Phase.ABSENT)
    outcomes = np.stack([rewards[own], races.skaters["fitness"][own]], 1)
    steps = sum(map(len, learners["agent"].skaters))
    return LeagueRollout(batches, steps, len(places), _records(fields, places), outcomes)


def _contenders_at(races: Races, tick: int) -> Observations:
    """In the races for which this tick is a moment to learn the chances from."""
    late = races.skaters["progress"].max(1) > races.heats["length"] - LATE
    race, seat = np.nonzero(contenders(races) & (late | (tick % MOMENT_EVERY == 0))[:, None])
    return Observations(races, race.copy(), seat.copy())


def _skaters_to_tell_apart(
    races: Races, kinds: np.ndarray, tick: int
) -> tuple[np.ndarray, np.ndarray]:
    """Most skaters are agents, so only those of every few races are taken."""
    in_turn = (races.heats["seed"] + tick) % RACES_PER_AGENT_CLUE == 0
    race, seat = np.nonzero(races.racing & ((kinds != AGENT_KIND) | in_turn[:, None]))
    return race.copy(), seat.copy()


def _skill_of(member: RinkPilot) -> Skill:
    if isinstance(member, TacticalPilot):
        return Skill.LESSER_AGENT
    return Skill.ORDINARY if member.name == RIVAL else Skill.UNKNOWN


def _skills(fields: Fields, members: list[RinkPilot]) -> np.ndarray:
    """[race, seat]. The agent counts as its true self only at temperature 0."""
    skills = np.array([Skill.AGENT, Skill.LESSER_AGENT, *map(_skill_of, members)])[fields.seating]
    skills[(skills == Skill.AGENT) & (fields.temperatures > 0)[:, None]] = Skill.LESSER_AGENT
    return np.asarray(skills)


def _records(fields: Fields, places: np.ndarray) -> list[Record]:
    """Each member's wins, in the races that it did not have all to itself."""
    present, records = fields.races.skaters["phase"] != Phase.ABSENT, []
    for index, name in enumerate(fields.members, FIRST_MEMBER):
        own = present & (fields.seating == index)
        own &= (own != present).any(1, keepdims=True)
        wins, fair_share = (places[own] == 1).sum(), (own.sum(1) / present.sum(1)).sum()
        records.append(Record(name, fields.races.heats["length"][0], wins, fair_share))
    return records
