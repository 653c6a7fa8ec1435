"""Splits that are numbered by the laps to go, as the board at the rink shows them."""

import itertools
import math
import statistics
from collections.abc import Iterable

LEAST_STEP = 4.4  # s; elapsed times grow by more each lap, and lap times only at a fall


def begin_with_the_start(series: Iterable[list[float | None]]) -> bool:
    """Whether times under falling numbers run from the start, and are not just newest first.
    Elapsed times then grow. Among lap times, the opening lap is least like its neighbour."""
    votes = []
    for cells in series:
        if len(times := [time for time in cells if time]) < 3:
            continue
        step = statistics.median(b - a for a, b in itertools.pairwise(times))
        if abs(step) > LEAST_STEP:
            votes.append(step > 0)
        else:
            votes.append(abs(math.log(times[0] / times[1])) > abs(math.log(times[-1] / times[-2])))
    return 2 * sum(votes) > len(votes)
