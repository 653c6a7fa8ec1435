"""The rules of the road race, a turn-based game on a grid. Methods take arrays that broadcast."""

from enum import IntEnum
from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from game.support.checked import Checked

PLAYER, RIVAL = SEATS = 0, 1


class Move(IntEnum):
    SPRINT = 0
    LEFT = 1
    STRAIGHT = 2
    RIGHT = 3

    @property
    def label(self) -> str:
        return self.name.lower()


class Course(Checked):
    """The road and the riders' abilities. config.yaml explains each field."""

    rows: int = Field(ge=8, le=64)
    columns: int = Field(ge=5, le=16)
    energy: int = Field(ge=0, le=32)
    rival_energy: int = Field(ge=0, le=32)
    energy_lot: int = Field(ge=0, le=16)
    sidestep: int = Field(ge=1, le=4)
    rival_sidestep: int = Field(ge=1, le=4)
    slipstream: tuple[Annotated[int, Field(ge=0, le=9)], ...] = Field(max_length=6)
    slipstream_width: int = Field(ge=0, le=15)

    def rules(self, duel: bool = False) -> "RoadRules":
        changes = {"energy_lot": 0}
        if duel:
            changes = {"rival_energy": self.energy, "rival_sidestep": self.sidestep}
            changes["energy_lot"] = min(self.energy_lot, self.energy)
        return RoadRules.model_validate(self.model_dump() | changes | {"duel": duel})


class RoadRules(Course):
    duel: bool  # whether the rival drafts too

    @property
    def finish(self) -> int:
        """The row that ends the race, which is also the most turns that it can take."""
        return self.rows - 1

    @property
    def useful_energy(self) -> int:
        """The energy that it takes to sprint all the way. More is of no use."""
        return self.rows // 2

    def moved(
        self, seat: int, column: ArrayLike, energy: ArrayLike, move: ArrayLike
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return whether a move is a sprint (2 rows for 1 energy), and the column it ends in."""
        sidestep = (self.sidestep, self.rival_sidestep)[seat]
        across = sidestep * (1 * np.equal(move, Move.RIGHT) - np.equal(move, Move.LEFT))
        sprints = np.equal(move, Move.SPRINT) & np.greater(energy, 0)
        return sprints, np.clip(column + across, 0, self.columns - 1)

    def regained(self, seat: int, behind: ArrayLike, aside: ArrayLike) -> np.ndarray:
        """Return the energy for ending a turn `behind` rows back and `aside` columns across."""
        by_rows = np.array([0, *self.slipstream, 0]) * (seat == PLAYER or self.duel)
        in_line = np.abs(aside) <= self.slipstream_width
        return np.asarray(by_rows[np.clip(behind, 0, len(by_rows) - 1)] * in_line)

    def result(self, lead: ArrayLike) -> np.ndarray:
        """Return 1 if a player who ends `lead` rows ahead wins, -1 for a loss and 0 for a dead
        heat. Only a duel has dead heats. Otherwise being level is a loss."""
        return np.where(np.equal(lead, 0), 0 if self.duel else -1, np.sign(lead))
