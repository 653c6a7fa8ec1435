"""Tries candidates in imagined races, and scores how each race then stands."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from agents.lookahead.candidates import Candidates
from agents.lookahead.imagining import Imagined
from agents.tactics.guessing import AGENT_KIND, KINDS
from agents.tactics.ordered import enter_stretches, give_orders
from agents.tactics.pilot import TacticalPilot
from game.racing.pilots import RIVAL
from game.rink.observation import Observations, RinkPilot
from game.rink.piloted import skate_on
from game.rink.race import Races
from game.rink.results import is_down
from game.rink.skill import Skill
from game.rink.state import Foul, Phase

# Ticks between the moments at which a trial is scored. Their mean evens out the network's errors.
LEGS = 40, 10
# What a race is worth, as in the league's reward.
GOAL, BEATEN, PENALTY, FALL = 0.75, 0.25, 0.3, 0.2
_SKILLS = {KINDS[AGENT_KIND]: Skill.AGENT, RIVAL: Skill.ORDINARY}
SKILL_OF_KIND = np.array([_SKILLS.get(kind, Skill.UNKNOWN) for kind in KINDS])


class Scores(NamedTuple):
    """Each is [row, candidate, guess]."""

    values: np.ndarray
    chances: np.ndarray  # of the goal


def try_out(
    agent: TacticalPilot, kinds: Sequence[RinkPilot], imagined: Imagined, candidates: Candidates
) -> Scores:
    """Each candidate is skated for its stretch in each of its row's imagined races, and `agent`
    carries on from there. `kinds` holds a pilot for each kind of rival."""
    rows, tried = candidates.orders.shape
    guesses = len(imagined.seats) // rows
    which = np.arange(rows * guesses).reshape(rows, 1, guesses).repeat(tried, 1).ravel()
    ends, seats = imagined.races.pick(which), imagined.seats[which]
    every = np.arange(len(which))
    own = Observations(Races.from_snapshot(ends), every, seats, ends.pilot_states)
    enter_stretches(own)
    give_orders(own, *(column.repeat(guesses) for column in candidates[:2]))

    guessed, seating = np.unique(imagined.kinds[which], return_inverse=True)
    pilots, scores = [kinds[kind] for kind in guessed], []
    skills = SKILL_OF_KIND[imagined.kinds[which]]
    if agent.order_bias:  # which is its own, and not that of the agents among its rivals
        seating[every, seats] = len(pilots)
        pilots.append(agent)
    for ticks in LEGS:
        ends = skate_on(ends, pilots, seating, _is_over, ticks)
        chances = agent.chances(Races.from_snapshot(ends), skills)
        scores.append(_scores(ends.skaters, seats, chances[every, seats], agent.places))
    return Scores(*np.mean(scores, 0).reshape(2, rows, tried, guesses))


def _is_over(skaters: np.ndarray) -> np.ndarray:
    return np.asarray((skaters["phase"] != Phase.RACING).all(1))


def _scores(skaters: np.ndarray, seats: np.ndarray, chances: np.ndarray, places: float) -> Scores:
    """`chances` [race, n] are the skater's, of the first n + 1 places."""
    own, ranks = skaters[np.arange(len(seats)), seats], np.arange(chances.shape[1])
    goal = chances @ np.maximum(1 - abs(ranks + 1 - min(places, len(ranks))), 0)
    rivals = (skaters["phase"] != Phase.ABSENT).sum(1) - 1
    beaten = (chances * (ranks < rivals[:, None])).sum(1) / rivals
    trouble = PENALTY * (own["foul"] != Foul.NONE) + FALL * is_down(own)
    return Scores(GOAL * goal + BEATEN * beaten - trouble, goal)
