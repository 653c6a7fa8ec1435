"""A recorded road race."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from pydantic import Field

from game.recordings.header import BaseHeader
from game.road.race import least_energy
from game.road.rules import PLAYER, RIVAL
from game.settings.stored import StoredRoadRules
from game.support.checked import Checked, Label


class RoadEntry(Checked):
    name: Label
    pilot: Label


class RoadHeader(BaseHeader):
    scene: Literal["road"] = "road"
    rules: StoredRoadRules
    turn_time: float = Field(ge=0.1, le=5)  # s
    entries: tuple[RoadEntry, RoadEntry]  # the player, then the rival
    lead: int = 0  # rows by which the player was ahead at the end
    hinted: bool = False  # whether a human was shown the solver's chances

    @property
    def title(self) -> str:
        return "Duel" if self.rules.duel else "Road"

    @property
    def winner(self) -> RoadEntry | None:
        result = int(self.rules.result(self.lead)) if self.complete else 0
        return self.entries[PLAYER if result > 0 else RIVAL] if result else None

    @property
    def verdict(self) -> str:
        if self.winner is None:
            return "Dead heat" if self.complete else "Broken off"
        if not self.lead:
            return f"Level on the line, which goes to {self.winner.name}"
        margin = "1 row" if abs(self.lead) == 1 else f"{abs(self.lead)} rows"
        return f"{self.winner.name} won by {margin}"


@dataclass(frozen=True)
class RoadReplay:
    """Row 0 is the start. A later row holds the moves that led to it."""

    header: RoadHeader
    states: np.ndarray  # RIDER [turn, seat]

    @property
    def finish(self) -> float:
        return (len(self.states) - 1) * self.header.turn_time

    @property
    def duration(self) -> float:
        """One turn longer than the race, so that a GIF pauses on the finish."""
        return self.finish + self.header.turn_time

    @property
    def hides_energy(self) -> bool:
        """Whether the rival's energy is hidden from a human player, as it is until the finish."""
        header = self.header
        playing = header.entries[PLAYER].pilot == "human"
        return playing and bool(header.rules.energy_lot) and not header.complete

    def as_seen(self) -> "RoadReplay":
        """Return the race as the player sees it: hidden energy is the least that it could be."""
        if not self.hides_energy:
            return self
        states = self.states.copy()
        states["energy"][:, RIVAL] = least_energy(self.header.rules, states[:, RIVAL])
        return RoadReplay(self.header, states)

    def turns_at(self, time: float) -> float:
        return min(max(time / self.header.turn_time + 1e-6, 0.0), len(self.states) - 1)

    def sprinted(self, seat: int) -> np.ndarray:
        """Return whether the seat sprinted in each turn. A sprint without energy does not count."""
        return np.diff(self.states["row"][:, seat], prepend=0) > 1
