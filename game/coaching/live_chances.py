"""Everyone's chances at any moment of a simulated race, as the agent has learned them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from game.racing.branch import snapshot_at
from game.racing.pilots import HUMAN, PLAN, RIVAL, SHIPPED_AGENT, STYLED, shipped_agent
from game.recordings.replay import Header, Replay
from game.rink.skill import Skill

if TYPE_CHECKING:
    from game.rink.race import Snapshot


def has_chances(header: Header) -> bool:
    """They were learned among simulated skaters who waver. A real race's bodies were fitted with
    hindsight, and so would give its result away."""
    wavering = all(entry.body.unevenness for entry in header.entries)
    return header.origin is None and len(header.entries) > 1 and wavering


def _skill(pilot: str, temperature: float) -> Skill:
    if pilot == SHIPPED_AGENT:
        return Skill.LESSER_AGENT if temperature else Skill.AGENT
    if pilot in (*STYLED, PLAN):
        return Skill.LESSER_AGENT
    return Skill.ORDINARY if pilot == RIVAL or HUMAN in pilot else Skill.UNKNOWN


def skills_of(seats: Iterable[tuple[str, float]]) -> np.ndarray:
    """From each seat's pilot and temperature."""
    return np.array([_skill(*seat) for seat in seats])


class LearnedChances:
    def __init__(self) -> None:
        self._agent = shipped_agent()

    def of_races(self, races: Snapshot, skills: np.ndarray) -> np.ndarray:
        """[race, seat, n]: of finishing among the first n + 1."""
        from game.rink.race import Races  # brings in numba

        skills = np.broadcast_to(skills, races.skaters.shape)
        return self._agent.chances(Races.from_snapshot(races), skills)

    def skills_at(self, replay: Replay, ticks: np.ndarray | list[int]) -> np.ndarray:
        """[tick, seat]"""
        skills = skills_of((entry.pilot, entry.temperature) for entry in replay.header.entries)
        return np.where(replay.by_hand[ticks], Skill.ORDINARY, skills)

    def of_replay(self, replay: Replay, ticks: np.ndarray | list[int]) -> np.ndarray:
        """[tick, seat, n]"""
        return self.of_races(snapshot_at(replay, ticks), self.skills_at(replay, ticks))

    def chances(self, replay: Replay, ticks: np.ndarray | list[int]) -> np.ndarray:
        """[tick, seat]: of winning, or where the race is for more places, of taking one."""
        places = min(replay.header.places_raced_for, len(replay.header.entries) - 1)
        return self.of_replay(replay, ticks)[..., max(places - 1, 0)]


def chances_through(replay: Replay) -> np.ndarray | None:
    if not has_chances(replay.header):
        return None
    return LearnedChances().chances(replay, np.arange(len(replay.states)))
