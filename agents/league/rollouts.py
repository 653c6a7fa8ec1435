"""Skates a batch of training races to the end, and keeps what there is to learn from them."""

from dataclasses import dataclass

import numpy as np

from agents.ddqn.layers import Layer
from agents.ddqn.replay_buffer import Batch
from agents.ddqn.training import Rollout
from agents.league.fields import AGENT, FIRST_MEMBER, Fields
from agents.league.moments import ChanceMoments, KindMoments
from agents.league.pool import Record
from agents.league.reward import rewards_of
from agents.league.trials import TRIAL_PREFIX, ChoiceSampler, tried_at
from agents.tactics.guessing import kind_of_pilot
from agents.tactics.ordered import OrderedPilot, action_mask, action_of
from agents.tactics.pilot import Choices, TacticalPilot, choices_of
from game.racing.skills import skill_of
from game.rink.model import MAX_SKATERS
from game.rink.observation import Observations, RinkPilot
from game.rink.orders import Order
from game.rink.piloted import PilotedRaces
from game.rink.race_kind import kind_of
from game.rink.results import final_places, is_down
from game.rink.skill import Skill
from game.rink.state import Phase
from game.settings.league import League

FALL_CHECK_EVERY = 12  # ticks; more often than anyone gets up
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
        self.sampler: ChoiceSampler | None = None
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
    settings: League,
) -> LeagueRollout:
    races, skills, weights = fields.races, _skills(fields, members), settings.reward
    learners = {
        "agent": _ExploringPilot(agent.layers, fields),
        "exploiter": _ExploringPilot(exploiter, fields),
    }
    piloted = PilotedRaces(races, [*learners.values(), *members], fields.seating)
    tick = int(races.heats["seed"][0])  # so that moments fall anywhere in a race
    random = np.random.default_rng(tick)
    sampler = learners["agent"].sampler = ChoiceSampler(settings.trial_share, random)
    kinds = np.array([kind_of_pilot(name) for name in (*learners, *fields.members)])
    moments: dict[str, ChanceMoments | KindMoments] = {
        "chances": ChanceMoments(races, skills, agent.chance_layers),
        "kinds": KindMoments(races, kinds[fields.seating]),
    }
    fell = np.zeros(races.skaters.shape, bool)
    while races.racing.any():
        if tick % FALL_CHECK_EVERY == 0:
            fell |= is_down(races.skaters)
        for each in moments.values():
            each.note(tick)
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

    networks = agent.layers, agent.chance_layers
    tried = [
        tried_at(each, fields, skills, networks, pilots_for, settings, random)
        for each in sampler.batches()
    ]
    for name in tried[0] if tried else ():
        batches["agent"][TRIAL_PREFIX + name] = np.concatenate([each[name] for each in tried])
    batches |= {name: each.batch() for name, each in moments.items()}
    own = (fields.seating == AGENT) & (races.skaters["phase"] != Phase.ABSENT)
    outcomes = np.stack([rewards[own], races.skaters["fitness"][own]], 1)
    steps = sum(map(len, learners["agent"].skaters))
    return LeagueRollout(batches, steps, len(places), _records(fields, places), outcomes)


def _skill_of(member: RinkPilot) -> Skill:
    return Skill.LESSER_AGENT if isinstance(member, TacticalPilot) else skill_of(member.name)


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
