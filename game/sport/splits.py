"""Checks a finisher's splits against their result, whether one sheet gave both or two did."""

import itertools
from collections.abc import Iterable, Sequence

from game.sport.remarks import Kind, Remark

TIMING_TOLERANCE = 0.05  # s by which the line's timing may differ from the photo finish
MAX_MISMATCH = 1.5  # s; splits that miss the result by more are not of that race
SHORTEST_LAP = 4.0  # s, on any club's oval
FASTEST_RACE = 13.5  # m/s from a standing start; the world records lie below 13
NO_TIME_CODE = 599.9  # s; 9:59.99 is what some programs write for no time
SHORTEST_RACE = 5.0  # s; not even half a lap takes less


def lap_times(splits: Iterable[float]) -> list[float]:
    return [later - earlier for earlier, later in itertools.pairwise((0.0, *splits))]


def is_possible(time: float, distance: int | None, slowest_pace: float) -> bool:
    """Whether anybody could finish in that time [s]. A child who falls twice may take twice as long
    as the simulator's `slowest_pace` [m/s] allows."""
    if NO_TIME_CODE <= time < NO_TIME_CODE + 0.1:
        return False
    if distance is None:
        return time >= SHORTEST_RACE
    return distance / FASTEST_RACE <= time <= 2 * distance / slowest_pace


def fit_to_result(
    time: float,
    splits: Sequence[float],
    crossings: int,
    skater: str,
    remarks: list[Remark],
    rounding: float = 0.0,
) -> tuple[float, ...]:
    """Returns a split for each of `crossings`, the last being the result `time` [s], or none if the
    splits cannot belong to that result. `rounding` is the step of their last digit [s]."""
    difference = time - splits[-1]
    if len(splits) < crossings - 1:
        remarks.append(Kind.MISSING_SPLIT.of(len(splits) + 1, skater=skater))
        return ()
    if len(splits) < crossings:
        if difference < SHORTEST_LAP:
            remarks.append(Kind.LAP_EARLY.of(skater=skater))
            return ()
        remarks.append(Kind.WORKED_OUT.of(crossings, skater=skater))
        return (*splits, time)
    if abs(difference) > MAX_MISMATCH:
        remarks.append(Kind.SPLITS_MISS_RESULT.of(splits[-1], time, skater=skater))
        return ()
    if abs(difference) > max(rounding, TIMING_TOLERANCE) + 1e-6:
        remarks.append(Kind.RESULT_STANDS.of(splits[-1], time, skater=skater))
    return (*splits[:-1], time)
