"""Computes the exact chances of beating the random rival, by backward induction from the finish."""

from functools import lru_cache

import numpy as np

from game.road.rules import PLAYER, RIVAL, Move, RoadRules
from game.support.errors import UserError

MAX_STATES = 60_000_000  # 4 bytes each

FixedPolicy = tuple[float, ...]  # the chance of each move, whatever the situation
ALWAYS_SPRINT: FixedPolicy = (1, 0, 0, 0)


class Solution:
    """The chance of winning from every state, for a fixed `policy` or else for perfect play."""

    def __init__(self, rules: RoadRules, policy: FixedPolicy | None = None) -> None:
        if rules.duel:
            raise UserError("the exact solver needs the random rival, so it cannot help in a duel")
        self.rules, self.policy = rules, policy
        rival_energies = min(rules.rival_energy, rules.useful_energy) + 1
        shape = (
            rules.columns,
            rules.useful_energy + 1,
            rules.rows + 1,
            rules.columns,
            rival_energies,
        )
        if np.prod(shape) * (rules.rows + 1) > MAX_STATES:
            raise UserError(
                f"this road has over {MAX_STATES:,} states, too many for the exact solver; "
                "use fewer rows or columns"
            )
        self._grid = np.ix_(*map(np.arange, shape))
        # The chances after the player's move but before the rival's, indexed by the player's row,
        # column and energy, and then by the rival's.
        self._half_moved = np.zeros((rules.rows + 1, *shape), np.float32)
        for row in range(rules.rows, 0, -1):
            self._half_moved[row] = self._over_rivals_moves(self._after_moves(row))

    def chances(self, riders: np.ndarray) -> np.ndarray:
        """Return the chance of winning [race, move], from the RIDER records of unfinished races."""
        own, rival = riders[:, PLAYER], riders[:, RIVAL]
        energies = np.minimum(riders["energy"], self.rules.useful_energy).T
        rival_state = rival["row"], rival["column"], energies[RIVAL]
        return self._by_move(own["row"], own["column"], energies[PLAYER], rival_state).T

    @property
    def win_rate(self) -> float:
        """The chance of winning from the start, averaged over all pairs of starting columns."""
        most, rules = self.rules.useful_energy, self.rules
        at_start = self._at_turn(0)[:, min(rules.energy, most), 0, :, min(rules.rival_energy, most)]
        return float(at_start.mean(dtype=float))

    def _by_move(
        self, row: np.ndarray | int, column: np.ndarray, energy: np.ndarray, rival: tuple = ()
    ) -> np.ndarray:
        chances = []
        for move in Move:
            sprints, across = self.rules.moved(PLAYER, column, energy, move)
            chances.append(self._half_moved[row + 1 + sprints, across, energy - sprints, *rival])
        return np.array(chances)

    def _at_turn(self, row: int) -> np.ndarray:
        column, energy = (axis[..., 0, 0, 0] for axis in self._grid[:2])
        by_move = self._by_move(row, column, energy)
        if self.policy is None:
            return np.asarray(by_move.max(0))
        return np.asarray(np.average(by_move, 0, self.policy))

    def _after_moves(self, row: int) -> np.ndarray:
        """Return the chances once both have moved, before the slipstream gives any energy."""
        rules, (column, energy, rival_row, rival_column, _) = self.rules, self._grid
        won = np.broadcast_to(rules.result(row - rival_row) > 0, self._half_moved.shape[1:])
        if row >= rules.finish:
            return won
        energy = energy + rules.regained(PLAYER, rival_row - row, rival_column - column)
        state = column, energy.clip(max=rules.useful_energy), rival_row, rival_column
        going_on = self._at_turn(row)[tuple(axis[..., 0] for axis in state)]
        return np.where(rival_row >= rules.finish, won, going_on)

    def _over_rivals_moves(self, after: np.ndarray) -> np.ndarray:
        row, column, energy = (axis[0, 0] for axis in self._grid[2:])
        total = np.zeros(after.shape, np.float32)
        for move in Move:
            sprints, across = self.rules.moved(RIVAL, column, energy, move)
            ahead = np.minimum(row + 1 + sprints, self.rules.rows)
            total += after[:, :, ahead, across, energy - sprints]
        return total / len(Move)


@lru_cache(maxsize=1)
def best_play(rules: RoadRules) -> Solution:
    return Solution(rules)
