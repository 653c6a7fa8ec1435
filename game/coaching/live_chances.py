"""Everyone's chance on each tick of a simulated race, as the agent has learned them."""

from typing import Any

import numpy as np

from game.racing.branch import snapshot_at
from game.racing.pilots import HUMAN, RIVAL, SHIPPED_AGENT, STYLED, load_pilot
from game.recordings.replay import Header, Replay
from game.rink.skill import Skill


def has_chances(header: Header) -> bool:
    """They were learned among simulated skaters who waver. A real race's bodies were fitted with
    hindsight, and so would give its result away."""
    wavering = all(entry.body.unevenness for entry in header.entries)
    return header.origin is None and len(header.entries) > 1 and wavering


def _skill(pilot: str, doubt: float) -> Skill:
    if pilot == SHIPPED_AGENT:
        return Skill.LESSER_AGENT if doubt else Skill.AGENT
    if pilot in STYLED:
        return Skill.LESSER_AGENT
    return Skill.ORDINARY if pilot == RIVAL or HUMAN in pilot else Skill.UNKNOWN


class Forecaster:
    def __init__(self) -> None:
        self._agent: Any = load_pilot(SHIPPED_AGENT)

    def chances(self, replay: Replay, ticks: np.ndarray | list[int]) -> np.ndarray:
        """[tick, seat]: of winning, or where the race is for more places, of taking one."""
        from game.rink.race import Races  # brings in numba

        header = replay.header
        races = Races.from_snapshot(header.conditions, snapshot_at(replay, ticks))
        skills = np.array([_skill(entry.pilot, entry.doubt) for entry in header.entries])
        skills = np.where(replay.by_hand[ticks], Skill.ORDINARY, skills)
        places = min(header.places_raced_for, len(header.entries) - 1)
        return np.asarray(self._agent.chances(races, skills)[..., max(places - 1, 0)])


def chances_through(replay: Replay) -> np.ndarray | None:
    if not has_chances(replay.header):
        return None
    return Forecaster().chances(replay, np.arange(len(replay.states)))
