"""Which Skill the learned chances are told that each pilot has."""

from collections.abc import Iterable

import numpy as np

from game.racing.pilots import FORMER_AGENT, HUMAN, LOOKAHEAD, PLAN, RIVAL, SHIPPED_AGENT, STYLED
from game.rink.skill import Skill


def skill_of(pilot: str, temperature: float = 0.0) -> Skill:
    if pilot == LOOKAHEAD:
        return Skill.SEARCHER
    if pilot == SHIPPED_AGENT:
        return Skill.LESSER_AGENT if temperature else Skill.AGENT
    if pilot in (*STYLED, PLAN, FORMER_AGENT):
        return Skill.LESSER_AGENT
    return Skill.ORDINARY if pilot == RIVAL or HUMAN in pilot else Skill.UNKNOWN


def skills_of(seats: Iterable[tuple[str, float]]) -> np.ndarray:
    """Return each seat's Skill, given its pilot's name and temperature."""
    return np.array([skill_of(*seat) for seat in seats])
