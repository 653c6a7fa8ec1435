"""Every skater's chances at any tick of a simulated race, as the agent's network estimates them."""

from functools import cached_property

import numpy as np

from game.racing.agent import TeamAgent
from game.racing.branch import snapshot_at
from game.racing.pilots import (
    shipped_agent,
    shipped_team,
)
from game.racing.skills import skills_of
from game.recordings.replay import Header, Replay
from game.rink.race import Races, Snapshot
from game.rink.skill import Skill


def has_learned_chances(header: Header) -> bool:
    """Whether the network's estimate applies. It was trained on simulated skaters whose effort
    varies. A real race's bodies were fitted to its result, and so would give that away."""
    uneven = all(entry.body.unevenness for entry in header.entries)
    return header.origin is None and len(header.entries) > 1 and uneven


class LearnedChances:
    def __init__(self) -> None:
        self._agent = shipped_agent()

    @cached_property
    def _team(self) -> TeamAgent:
        return shipped_team()

    def of_races(self, races: Snapshot, skills: np.ndarray) -> np.ndarray:
        """Return the chances [race, seat, n] of finishing among the first n + 1."""
        skills = np.broadcast_to(skills, races.skaters.shape)
        return (self._team if races.relays else self._agent).chances(
            Races.from_snapshot(races), skills
        )

    def skills_at(self, replay: Replay, ticks: np.ndarray | list[int]) -> np.ndarray:
        """Return Skill [tick, seat]. A seat that the keyboard is skating counts as ordinary."""
        skills = skills_of((entry.pilot, entry.temperature) for entry in replay.header.entries)
        return np.where(replay.by_hand[ticks], Skill.ORDINARY, skills)

    def of_replay(self, replay: Replay, ticks: np.ndarray | list[int]) -> np.ndarray:
        """Return the chances [tick, seat, n] of finishing among the first n + 1."""
        return self.of_races(snapshot_at(replay, ticks), self.skills_at(replay, ticks))

    def chances(self, replay: Replay, ticks: np.ndarray | list[int]) -> np.ndarray:
        """Return the chances [tick, seat] of qualifying, or of winning if nobody qualifies."""
        places = min(replay.header.places_raced_for, len(replay.header.entries) - 1)
        return self.of_replay(replay, ticks)[..., 0 if replay.relay else max(places - 1, 0)]


def chances_by_tick(replay: Replay) -> np.ndarray | None:
    if not has_learned_chances(replay.header):
        return None
    return LearnedChances().chances(replay, np.arange(len(replay.states)))
