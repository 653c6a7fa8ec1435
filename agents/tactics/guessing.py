"""Guessing what kind of skater a rival is, from how they are skating at this moment."""

import numpy as np

from agents.tactics.features import FEATURE_COUNT, features_of
from game.rink.actions import DIRECTION_COUNT, EFFORT_COUNT
from game.rink.observation import Observations
from game.rink.race import Races
from game.rink.sight import as_seen

AGENT_KIND = 0  # any pilot that is not named below counts as an agent
# Pilots' names, in the order of the network's outputs.
KINDS = (
    "agent",
    "rival",
    "scripted",
    "full_speed",
    "time_trial",
    "sit_and_sprint",
    "brake_checker",
    "weaver",
    "shover",
    "erratic",
)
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
