"""Steps a batch of road races: one for the window, or hundreds for training."""

import numpy as np
from numpy.typing import ArrayLike

from game.road.rules import PLAYER, RIVAL, SEATS, Move, RoadRules

# `move` is the rider's last move, and `regained` is the energy that the slipstream then gave.
RIDER = np.dtype([(name, np.int16) for name in ("row", "column", "energy", "move", "regained")])


def least_energy(rules: RoadRules, history: np.ndarray) -> np.ndarray:
    """Return the least energy that a rider can have after each turn, as far as the other can tell
    from their sprints and drafting. `history` is the rider's RIDER records [..., turn]."""
    change = history["energy"] - history["energy"][..., :1]
    spent = -np.minimum.accumulate(change - history["regained"], axis=-1)
    return np.asarray(np.maximum(rules.energy - rules.energy_lot, spent) + change)


class RoadRaces:
    def __init__(self, rules: RoadRules, count: int) -> None:
        self.rules = rules
        self.every_race = np.arange(count)
        self.riders = np.zeros((count, len(SEATS)), RIDER)
        self.history = np.zeros((count, rules.rows, len(SEATS)), RIDER)  # [race, turn, seat]
        self.turns = np.zeros(count, int)

    def start(self, which: np.ndarray, random: np.random.Generator) -> None:
        """Put the races with the indices `which` on the line, each rider in a random column."""
        riders = np.zeros((len(which), len(SEATS)), RIDER)
        riders["column"] = random.integers(self.rules.columns, size=riders.shape)
        riders["energy"] = self.rules.energy, self.rules.rival_energy
        if lot := self.rules.energy_lot:
            riders["energy"] += random.integers(-lot, lot + 1, riders.shape, np.int16)
        riders["move"] = Move.STRAIGHT
        self.riders[which] = self.history[which, 0] = riders
        self.turns[which] = 0

    def step(self, moves: ArrayLike) -> None:
        """Make `moves` [race, seat], both at once, in each race that is not over."""
        moves = np.asarray(moves)
        if moves.shape != self.riders.shape or moves.min() < 0 or moves.max() >= len(Move):
            raise ValueError(f"expected {self.riders.shape} moves from 0 to {len(Move) - 1}")
        going = np.flatnonzero(~self.over)
        riders = self.riders[going]
        riders["move"] = moves[going]
        for seat in SEATS:
            own = riders[:, seat]
            sprints, own["column"] = self.rules.moved(
                seat, own["column"], own["energy"], own["move"]
            )
            own["row"] += 1 + sprints
            own["energy"] -= sprints
        for seat in SEATS:
            own, other = riders[:, seat], riders[:, 1 - seat]
            behind, aside = other["row"] - own["row"], other["column"] - own["column"]
            own["regained"] = self.rules.regained(seat, behind, aside)
            own["energy"] += own["regained"]
        self.turns[going] += 1
        self.riders[going] = self.history[going, self.turns[going]] = riders

    @property
    def over(self) -> np.ndarray:
        return np.asarray((self.riders["row"] >= self.rules.finish).any(1))

    @property
    def results(self) -> np.ndarray:
        """The player's result in each race: 1 for a win, -1 for a loss, and otherwise 0."""
        rows = self.riders["row"]
        return np.asarray(self.rules.result(rows[:, PLAYER] - rows[:, RIVAL]) * self.over)
