"""The source's reward for the road: a race's result spread over its moves, rising to the last."""

import numpy as np

from agents.ddqn.replay_buffer import Batch


class RewardRamp:
    """It holds back each step of the races until all that were in it have ended."""

    def __init__(self, races: int) -> None:
        self._held: list[Batch] = []
        self._moves = np.zeros(races, int)  # made in each race so far

    def settled(self, step: Batch) -> Batch:
        """Take one more step, and return those whose rewards are now known."""
        self._held.append(step)
        self._moves += 1
        for race in np.flatnonzero(step["ended"]):
            result, moves = step["rewards"][race], self._moves[race]
            for move, held in enumerate(self._held[-moves:], 1):
                held["rewards"][race] = result * move / moves
            self._moves[race] = 0
        count = len(self._held) - self._moves.max()
        known, self._held = self._held[:count], self._held[count:]
        return {
            name: np.concatenate([column[:0], *(held[name] for held in known)])
            for name, column in step.items()
        }
