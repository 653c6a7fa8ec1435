"""A trial: a copy of a race in which one skater is given an order, and all skate on for a few
seconds. The search chooses by trials, and the league learns from them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from agents.ddqn.layers import Layer
from agents.tactics.chances import contenders, log_odds_of, shared_out, with_search_edge
from agents.tactics.ordered import enter_stretches, give_orders
from game.recordings.thoughts import PATH_STEP
from game.rink.observation import Observations
from game.rink.piloted import PilotedRaces
from game.rink.results import is_down
from game.rink.skill import Skill
from game.rink.state import Foul, Phase

# Ticks after which a trial is scored. The mean of the scores evens out the network's errors.
SCORED_AFTER = 30, 40, 50
# m from the finish. Earlier than this a trial sees the place that an effort gains, but hardly what
# the effort will cost, and an agent that believed it would race from the gun.
TRIED_WITHIN = 700.0


class Trials(NamedTuple):
    """One for each of the races."""

    piloted: PilotedRaces
    skills: np.ndarray  # Skill [race, seat]
    seats: np.ndarray  # of the skater who is given the order
    places: np.ndarray  # that they race for
    orders: np.ndarray
    cornering: np.ndarray

    @property
    def own(self) -> tuple[np.ndarray, np.ndarray]:
        """The index [race, seat] of each skater who is given an order."""
        return np.arange(len(self.seats)), self.seats


class Worth(NamedTuple):
    """The weights of a trial's score, as in the league's reward."""

    goal: float
    beaten: float
    penalty: float
    fall: float


class Scores(NamedTuple):
    values: np.ndarray
    chances: np.ndarray  # of the goal
    paths: np.ndarray  # [trial, point], as in `Options`


def is_worth_trying(observations: Observations, within: float = TRIED_WITHIN) -> np.ndarray:
    """[row]: whether the finish is near enough, and the skater has a rival to race for a place."""
    races, own = observations.races, (observations.race, observations.seat)
    racing = contenders(races)
    to_go = races.heats["length"][observations.race] - races.skaters["progress"][own]
    return np.asarray(racing[own] & (racing.sum(1)[observations.race] > 1) & (to_go < within))


def skate_trials(trials: Trials) -> Iterator[int]:
    """Yield the count of ticks after each. The order lasts for its stretch, and the seat's own
    pilot carries on from there."""
    piloted = trials.piloted
    view = Observations(piloted.races, *trials.own, piloted.pilot_states)
    enter_stretches(view)
    give_orders(view, trials.orders, trials.cornering)
    for tick in range(1, max(SCORED_AFTER) + 1):
        piloted.step()
        yield tick


def try_out(trials: Trials, chance_layers: list[Layer], worth: Worth) -> Scores:
    """A value is what the network alone would make of the trial. The chances are for showing, so
    they also count the edge of a skater who will go on looking ahead."""
    races, skills, own = trials.piloted.races, trials.skills, trials.own
    values, chances, path = [], [], [_positions(trials)]
    for tick in skate_trials(trials):
        if tick % PATH_STEP == 0:
            path.append(_positions(trials))
        if tick in SCORED_AFTER:
            log_odds = log_odds_of(chance_layers, races, skills)
            placed = shared_out(log_odds, races)[own]
            values.append(_values(trials, placed, worth))
            if (skills == Skill.SEARCHER).any():
                placed = shared_out(with_search_edge(log_odds, races, skills), races)[own]
            chances.append(_goal_chances(trials, placed))
    return Scores(np.mean(values, 0), np.mean(chances, 0), np.transpose(path))


def _positions(trials: Trials) -> np.ndarray:
    skaters = trials.piloted.races.skaters
    return np.asarray(skaters["x"][trials.own] + 1j * skaters["y"][trials.own])


def _goal_chances(trials: Trials, placed: np.ndarray) -> np.ndarray:
    """`placed` [race, n] is the skater's chance of the first n + 1 places."""
    first = 1 + np.arange(placed.shape[1])
    places = np.minimum(trials.places, first[-1])[:, None]
    return np.asarray((placed * np.maximum(1 - abs(first - places), 0)).sum(1))


def _values(trials: Trials, placed: np.ndarray, worth: Worth) -> np.ndarray:
    rivals = (trials.piloted.races.skaters["phase"] != Phase.ABSENT).sum(1) - 1
    beaten = (placed * (np.arange(placed.shape[1]) < rivals[:, None])).sum(1) / rivals.clip(1)
    reward = worth.goal * _goal_chances(trials, placed) + worth.beaten * beaten
    return np.asarray(reward - trouble_in(trials, worth))


def trouble_in(trials: Trials, worth: Worth) -> np.ndarray:
    """What the skater's penalty or fall costs in each trial, as it now stands."""
    own = trials.piloted.races.skaters[trials.own]
    return np.asarray(worth.penalty * (own["foul"] != Foul.NONE) + worth.fall * is_down(own))
