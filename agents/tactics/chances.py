"""Everyone's chance of finishing in the first so many places, from any moment of a race."""

import numpy as np

from agents.ddqn.layers import Layer, apply_layers
from agents.tactics.features import FEATURE_COUNT, features_of
from game.rink.model import CHANCE_PLACES
from game.rink.observation import Observations
from game.rink.race import Races
from game.rink.results import UNPLACED, final_places
from game.rink.skill import Skill
from game.rink.state import Foul

LEARNED_SKILLS = Skill.AGENT + 1  # The search is too slow to take part in the training races.
INPUT_COUNT = FEATURE_COUNT + 3 * LEARNED_SKILLS
# So it counts as the agent, with these log-odds added at these metres to go. They were fitted to
# its races among `rival` and `ddqn_2`.
SEARCH_EDGE = (0, 100, 500, 1000), (0, 2.2, 2.3, 2.5)
WIDEST_SHIFT = 30.0  # in log-odds, of the bisection that makes the chances add up
HALVINGS = 16


def contenders(races: Races) -> np.ndarray:
    """[race, seat]: who is still racing for a place."""
    return np.asarray(races.racing & (races.skaters["foul"] == Foul.NONE))


def chance_inputs(observations: Observations, skills: np.ndarray) -> np.ndarray:
    """The tactical features, and the Skill [race, seat] of the skater, of the rivals together and
    of the foremost of them."""
    races, race, seat = observations.races, observations.race, observations.seat
    learned = np.minimum(skills[race], Skill.AGENT)
    rows, kinds = np.arange(len(race)), np.eye(LEARNED_SKILLS, dtype=np.float32)[learned]
    rivals = contenders(races)[race]
    rivals[rows, seat] = False
    together = (kinds * rivals[..., None]).sum(1) / np.maximum(rivals.sum(1), 1)[:, None]
    foremost = np.where(rivals, races.skaters["progress"][race], -np.inf).argmax(1)
    features = features_of(observations, np.ones_like(race))
    return np.hstack([features, kinds[rows, seat], together, kinds[rows, foremost]], dtype="f")


def placed_within(places: np.ndarray) -> np.ndarray:
    """[..., n]: whether each of `places` is among the first n + 1."""
    return np.asarray(
        (places != UNPLACED)[..., None] & (places[..., None] <= 1 + np.arange(CHANCE_PLACES))
    )


def chances_of(layers: list[Layer], races: Races, skills: np.ndarray) -> np.ndarray:
    """[race, seat, n]: the chance of finishing among the first n + 1."""
    return shared_out(with_search_edge(log_odds_of(layers, races, skills), races, skills), races)


def log_odds_of(layers: list[Layer], races: Races, skills: np.ndarray) -> np.ndarray:
    """[row, n]: the network's estimates for the contenders, as if none of them looked ahead."""
    race, seat = np.nonzero(contenders(races))
    if not len(race):
        return np.empty((0, CHANCE_PLACES))
    return apply_layers(
        layers, chance_inputs(Observations(races, race.copy(), seat.copy()), skills)
    )


def with_search_edge(log_odds: np.ndarray, races: Races, skills: np.ndarray) -> np.ndarray:
    race, seat = np.nonzero(contenders(races))
    to_go = races.heats["length"][race] - races.skaters["progress"][race, seat]
    edges = np.interp(to_go, *SEARCH_EDGE) * (skills[race, seat] == Skill.SEARCHER)
    return np.asarray(log_odds + edges[:, None])


def shared_out(estimates: np.ndarray, races: Races) -> np.ndarray:
    """The chances [race, seat, n], from the log-odds [row, n] of those still racing. These are all
    moved alike, so that their chances add up to the places that are left."""
    open_seats, settled = contenders(races), placed_within(final_places(races.skaters))
    log_odds = np.full(settled.shape, -np.inf)
    log_odds[open_seats] = estimates
    left = 1 + np.arange(CHANCE_PLACES) - settled.sum(1, keepdims=True)
    shift = np.zeros(left.shape)
    for step in WIDEST_SHIFT / 2 ** np.arange(1, HALVINGS + 1):
        shift += step * np.sign(left - _sigmoid(log_odds + shift).sum(1, keepdims=True))
    # With a place for everyone there is nothing to share out: only a penalty can lose it.
    shift[left >= open_seats.sum(1)[:, None, None]] = 0
    chances = np.where(left > 0, _sigmoid(log_odds + shift), 0) + settled
    return np.maximum.accumulate(chances, -1)


def _sigmoid(log_odds: np.ndarray) -> np.ndarray:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)
