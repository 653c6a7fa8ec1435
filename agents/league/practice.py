"""Skates a batch of training races to the end, and keeps what there is to learn from them."""

from typing import NamedTuple

import numpy as np

from agents.ddqn.layers import Layer
from agents.league.fields import AGENT, FIRST_MEMBER, Fields
from agents.league.memory import Decisions, Moments
from agents.league.pool import Record
from agents.league.reward import rewards_of
from agents.tactics.chances import chance_inputs, contenders, placed_within
from agents.tactics.ordered import OrderedPilot
from agents.tactics.pilot import PART_COUNT, Choices, TacticalPilot, choices_of
from game.racing.pilots import RIVAL
from game.rink.model import MAX_SKATERS
from game.rink.observation import Observations, RinkPilot, choose_actions
from game.rink.orders import Order
from game.rink.race_kind import kind_of
from game.rink.results import final_places
from game.rink.skill import Skill
from game.rink.state import Phase
from game.settings.league import LeagueReward

MOMENT_EVERY, LATE_MOMENT_EVERY = 72, 12  # ticks
LATE = 80.0  # m from the finish, where chances change fastest
WAITING_UNTIL = 700.0  # m from the finish
WAITING = np.isin(np.arange(PART_COUNT) + 1, (Order.REST, Order.EASY))  # [part]


class Lessons(NamedTuple):
    decisions: list[Decisions | None]  # of each learner that raced
    moments: Moments | None
    records: list[Record]
    races: int
    outcomes: np.ndarray  # [row, 2]: the reward and the fitness left in each of the agent's seats


class _Pupil(OrderedPilot):
    """A learner's seats. It notes every choice."""

    name = "pupil"

    def __init__(self, layers: list[Layer], fields: Fields) -> None:
        self.layers, self.fields = layers, fields
        self.noted: list[tuple[np.ndarray, Choices]] = []

    def choose(self, observations: Observations) -> tuple[np.ndarray, np.ndarray]:
        fields, race = self.fields, observations.race
        progress = fields.races.skaters["progress"][race, observations.seat]
        early = fields.races.heats["length"][race] - progress > WAITING_UNTIL
        leanings = np.outer(fields.patience[race] * early, WAITING)
        choices = choices_of(
            self.layers, observations, fields.places[race], fields.temperatures[race], leanings
        )
        self.noted.append((race * MAX_SKATERS + observations.seat, choices))
        return choices.orders

    def decisions(self, rewards: np.ndarray) -> Decisions | None:
        if not self.noted:
            return None
        skaters, choices = zip(*self.noted, strict=True)
        order = np.concatenate(skaters).argsort(kind="stable")
        who = np.concatenate(skaters)[order]
        features, possible, shares, parts = zip(*choices, strict=True)
        kept = (features, np.float16), (possible, bool), (shares, np.float16), (parts, np.int8)
        columns: list[np.ndarray] = [np.concatenate(rows, dtype=kind)[order] for rows, kind in kept]
        ended = np.diff(who, append=-1) != 0
        return Decisions._make([*columns, rewards.ravel()[who], ended])


def practise(
    fields: Fields, learners: list[list[Layer]], members: list[RinkPilot], weights: LeagueReward
) -> Lessons:
    races, pupils = fields.races, [_Pupil(layers, fields) for layers in learners]
    skills, seen = _skills(fields, members), []
    tick = int(races.heats["seed"][0])  # so that moments fall anywhere in a race
    fell = np.zeros(races.skaters.shape, bool)
    while races.racing.any():
        if tick % LATE_MOMENT_EVERY == 0:  # more often than anyone gets up
            fell |= races.racing & (races.skaters["down"] > 0)
            late = races.skaters["progress"].max(1) > races.heats["length"] - LATE
            race, seat = np.nonzero(
                contenders(races) & (late | (tick % MOMENT_EVERY == 0))[:, None]
            )
            if len(race):
                inputs = chance_inputs(Observations(races, race.copy(), seat.copy()), skills)
                seen.append((race, seat, inputs.astype(np.float16)))
        races.step(choose_actions(races, [*pupils, *members], fields.seating))
        tick += 1

    sprint = kind_of(races.heats["length"][0]).against_the_clock
    rewards = rewards_of(races.skaters, fell, fields.places, fields.estimates, sprint, weights)
    places, moments = final_places(races.skaters), None
    if seen:
        race, seat, inputs = map(np.concatenate, zip(*seen, strict=True))
        moments = Moments(inputs, placed_within(places[race, seat]))
    decisions = [pupil.decisions(rewards) for pupil in pupils]
    own = (fields.seating == AGENT) & (races.skaters["phase"] != Phase.ABSENT)
    outcomes = np.stack([rewards[own], races.skaters["fitness"][own]], 1)
    return Lessons(decisions, moments, _records(fields, places), len(places), outcomes)


def _skills(fields: Fields, members: list[RinkPilot]) -> np.ndarray:
    by_member = [
        Skill.LESSER_AGENT if isinstance(pilot, TacticalPilot) else Skill(pilot.name == RIVAL)
        for pilot in members
    ]
    skills = np.array([Skill.AGENT, Skill.LESSER_AGENT, *by_member])[fields.seating]
    skills[(skills == Skill.AGENT) & (fields.temperatures > 0)[:, None]] = Skill.LESSER_AGENT
    return np.asarray(skills)


def _records(fields: Fields, places: np.ndarray) -> list[Record]:
    present, records = fields.races.skaters["phase"] != Phase.ABSENT, []
    for index, name in enumerate(fields.members, FIRST_MEMBER):
        own = present & (fields.seating == index)
        own &= (own != present).any(1, keepdims=True)
        wins, fair_share = (places[own] == 1).sum(), (own.sum(1) / present.sum(1)).sum()
        records.append(Record(name, fields.races.heats["length"][0], wins, fair_share))
    return records
