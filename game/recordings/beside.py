"""A second race, kept in step with the one that it is shown beside."""

from dataclasses import dataclass

import numpy as np

from game.recordings.replay import Replay
from game.rink.results import passing_times
from game.rink.state import TICK


@dataclass(frozen=True, eq=False)
class SecondReplay:
    replay: Replay
    seat: int  # the skater who is compared with the first race's
    by_place: bool = False  # whether the two are matched by position on the track, and not by time

    def time_for(self, first: Replay, seat: int, time: float) -> float:
        """Return this race's time [s] while `first` is at `time`. Positions count back from the
        finish, so that races of two distances share their last laps."""
        if not self.by_place or time <= 0:
            return min(time, self.replay.duration)
        own = np.maximum.accumulate(first.states["progress"][:, seat])
        reached = np.interp(time / TICK, np.arange(len(own)), own)
        mark = np.array([reached + self.replay.header.length - first.header.length])
        passed = passing_times(self.replay.states["progress"][:, self.seat], mark)[0]
        return self.replay.duration if np.isnan(passed) else float(passed)
