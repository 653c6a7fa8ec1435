"""A second race, kept in step with the one that it is shown beside."""

from dataclasses import dataclass

import numpy as np

from game.recordings.replay import Replay
from game.rink.results import passing_times
from game.rink.state import TICK


@dataclass(frozen=True, eq=False)
class Beside:
    replay: Replay
    seat: int  # who is compared with the first race's skater
    by_place: bool = False  # on the track; otherwise by the clock

    def time_for(self, first: Replay, seat: int, time: float) -> float:
        """Its own time [s] while `first` is at `time`. Places count back from the finish, so that
        races of two distances share their last laps."""
        if not self.by_place or time <= 0:
            return min(time, self.replay.duration)
        own = np.maximum.accumulate(first.states["progress"][:, seat])
        reached = np.interp(time / TICK, np.arange(len(own)), own)
        mark = np.array([reached + _length(self.replay) - _length(first)])
        passed = passing_times(self.replay.states["progress"][:, self.seat], mark)[0]
        return self.replay.duration if np.isnan(passed) else float(passed)


def _length(replay: Replay) -> float:
    return float(replay.header.conditions.track.line_crossings(replay.header.distance)[-1])
