"""Guessing what kind of skater a rival is, from how they are skating at this moment."""

import numpy as np

from agents.ddqn.layers import Layer, apply_layers
from agents.tactics.features import FEATURE_COUNT, features_of
from game.rink.actions import DIRECTION_COUNT, EFFORT_COUNT
from game.rink.observation import Observations
from game.rink.race import Races
from game.rink.sight import as_seen

AGENT_KIND = 0  # any pilot that is not named below counts as this one
# Pilots' names, in the order of the network's outputs.
KINDS = (
    "ddqn",
    "rival",
    "ddqn_2",
    "scripted",
    "full_speed",
    "time_trial",
    "sit_and_sprint",
    "brake_checker",
    "weaver",
    "shover",
    "erratic",
)
# How often a field is of each kind, before anything has been seen of it.
USUAL = np.array([0.3, 0.3, *[0.05] * (len(KINDS) - 2)])
EXCEPTIONS = 0.15  # share of skaters who are not of their field's kind
CLUE_COUNT = FEATURE_COUNT + EFFORT_COUNT + DIRECTION_COUNT


def kind_of_pilot(name: str) -> int:
    return KINDS.index(name) if name in KINDS else AGENT_KIND


def clues_of(races: Races, race: np.ndarray, seat: np.ndarray) -> np.ndarray:
    """[row, clue]: a skater's features as a spectator sees them, and their last action."""
    seen = Races.from_snapshot(as_seen(races, np.arange(len(races.heats))))
    features = features_of(Observations(seen, race, seat), np.ones(len(race)))
    effort, direction = np.divmod(races.skaters["action"][race, seat], DIRECTION_COUNT)
    action = np.eye(EFFORT_COUNT)[effort], np.eye(DIRECTION_COUNT)[direction]
    return np.hstack([features, *action], dtype=np.float32)


def kind_chances(layers: list[Layer], races: Races, watchers: np.ndarray) -> np.ndarray:
    """[race, seat, kind], for the rivals of the skater in `watchers` [race]. One moment says little
    about one skater, but most fields are of one kind, so each is also evidence of the rest."""
    rivals = races.racing & (np.arange(races.skaters.shape[1]) != watchers[:, None])
    race, seat = np.nonzero(rivals)
    evidence = np.zeros((*rivals.shape, len(KINDS)))
    if len(race):
        evidence[race, seat] = apply_layers(layers, clues_of(races, race.copy(), seat.copy()))
    own = np.exp(evidence - evidence.max(-1, keepdims=True))
    # How well each kind of field explains each rival, who may also be an exception to it.
    fits = (1 - EXCEPTIONS) * own + EXCEPTIONS * (own * USUAL).sum(-1, keepdims=True)
    field = USUAL * fits.prod(1, keepdims=True) / fits
    field /= field.sum(-1, keepdims=True)
    chances = own * ((1 - EXCEPTIONS) * field + EXCEPTIONS * USUAL)
    return np.asarray(chances / chances.sum(-1, keepdims=True))
