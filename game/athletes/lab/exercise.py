"""The working part of a test: smoothed, without rest and recovery, and laid along the pulse."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.ndimage import median_filter
from scipy.optimize import isotonic_regression

from game.athletes.lab.channels import LAP_TIME, PACE
from game.athletes.lab.reader import MEASURED, Recorded
from game.errors import Unusable

MOST_STAGES = 60  # rows; more are breaths or seconds
LEAST_STAGES = 3
STRAY_BREATHS, SMOOTHED_OVER, USUAL_BREATH = 7, 30.0, 2.0  # breaths, s and s
RESTING = 0.12  # share of its whole rise within which the pulse is still at rest
LEAST_RISE = 15  # bpm


@dataclass(frozen=True)
class Exercise:
    record: Recorded
    values: dict[str, np.ndarray]  # [row], by channel; "effort" is the intensity, made to rise
    unit: str  # of the intensity
    resting_lactate: float | None
    by_breath: bool
    remarks: tuple[str, ...]

    def pairs(self, first: str, second: str) -> tuple[np.ndarray, np.ndarray]:
        """Of the rows that have both."""
        if first not in self.values or second not in self.values:
            return np.zeros(0), np.zeros(0)
        both = np.isfinite(self.values[first] + self.values[second])
        return self.values[first][both], self.values[second][both]

    @cached_property
    def pulses(self) -> np.ndarray:
        """Each whole bpm that the test passed through."""
        measured = self.pairs("pulse", "pulse")[0]
        if len(measured) < LEAST_STAGES:
            raise Unusable("the pulse is missing, or 0 throughout")
        if np.ptp(measured) < LEAST_RISE:
            raise Unusable(f"the pulse rises by less than {LEAST_RISE} bpm")
        return np.arange(np.ceil(measured[0] - 1e-6), measured[-1] + 1e-6)

    def along_pulse(self, key: str) -> np.ndarray | None:
        """A value for each of `pulses`, and NaN beyond where it was measured."""
        pulses, values = _averaged(*self.pairs("pulse", key))
        if len(pulses) < LEAST_STAGES or np.ptp(pulses) < LEAST_RISE:
            return None
        return np.asarray(np.interp(self.pulses, pulses, values, np.nan, np.nan))

    def at(self, key: str, value: float, wanted: str) -> float | None:
        """`wanted` where `key`, which rises, has that value."""
        known, values = _averaged(*self.pairs(key, wanted))
        within = len(known) > 1 and known[0] - 1e-6 <= value <= known[-1] + 1e-6
        return float(np.interp(value, known, values)) if within else None

    def intensity(self, effort: float | None) -> float | None:
        """In the file's own unit."""
        return 1 / effort if effort and self.unit in (LAP_TIME, PACE) else effort


def _averaged(keys: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    distinct, which = np.unique(keys, return_inverse=True)
    return distinct, np.bincount(which, values) / np.bincount(which)


def exercise_of(record: Recorded) -> Exercise:
    values = {key: record.values[key] for key in MEASURED if key in record.values}
    unit, resting = "", record.idling == "rest"
    if record.intensity:
        given, unit = record.values[record.intensity], record.units[record.intensity]
        timed = unit in (LAP_TIME, PACE)
        values["effort"] = np.divide(1, given, where=timed & (given > 0), out=given.copy())
    working, by_breath = record.idling == "", len(record.rows) > MOST_STAGES
    if by_breath:
        values = _smoothed(values, record.values.get("time"))
        rows = _rising_breaths(values, np.flatnonzero(working))
    else:
        rows = _stages(values, np.flatnonzero(working), record.rows)
    if len(rows) < LEAST_STAGES:
        raise Unusable(f"it has {len(rows)} stages of exercise, and {LEAST_STAGES} are needed")

    order = np.arange(len(resting)) * (1 if rows[-1] > rows[0] else -1)
    resting |= working & (order < order[rows[0]])
    at_rest = values.get("lactate", np.full(len(resting), np.nan))[resting]
    at_rest = at_rest[np.isfinite(at_rest)]
    after = order[working & (order > order[rows[-1]])]
    recovers = len(after) > by_breath * SMOOTHED_OVER / USUAL_BREATH
    remarks = ["What follows the top of the test is taken for recovery"] * recovers
    values = {key: own[rows] for key, own in values.items()}
    for key in values.keys() & {"pulse", "effort"}:
        known = np.isfinite(values[key])
        values[key][known] = isotonic_regression(values[key][known]).x
    lactate = float(at_rest.mean()) if len(at_rest) else None
    return Exercise(record, values, unit, lactate, by_breath, tuple(remarks))


def _stages(values: dict[str, np.ndarray], rows: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """Up to the top one. They must rise, so that two tests are never read as one."""
    leading = values.get("effort", values.get("pulse"))
    if leading is None:
        raise Unusable("it has neither an intensity nor a pulse")
    gaps = rows[np.isnan(leading[rows])]
    rows = np.extract(leading[rows] > 0, rows)
    if len(rows) < LEAST_STAGES:
        return rows
    if len(within := gaps[(gaps > rows[0]) & (gaps < rows[-1])]) and "effort" in values:
        raise Unusable(f"row {numbers[within[0]]} has no intensity")
    if (np.diff(leading[rows]) <= 0).all():  # listed from the top stage down
        rows = rows[::-1]
    own = leading[rows]
    top = len(own) - 1 - int(own[::-1].argmax())
    slack = 0 if "effort" in values else LEAST_RISE  # a pulse wavers
    astray = np.diff(own) * np.where(np.arange(len(own) - 1) < top, 1, -1) < -slack
    if astray.any():
        raise Unusable(
            f"the stages are out of order at row {numbers[rows[astray.argmax() + 1]]}; "
            "tell several tests apart by a column 'test'"
        )
    return rows[: top + 1]


def _smoothed(values: dict[str, np.ndarray], times: np.ndarray | None) -> dict[str, np.ndarray]:
    """A running median takes out coughs and swallows, and then a running mean the rest."""
    count = len(next(iter(values.values())))
    if times is None or not (np.diff(times) >= 0).all() or np.ptp(times) < 4 * SMOOTHED_OVER:
        times = np.arange(count) * USUAL_BREATH
    smooth = {}
    for key, own in values.items():
        known, smooth[key] = np.isfinite(own), own.copy()
        if key != "lactate" and known.any():
            at, level = times[known], median_filter(own[known], STRAY_BREATHS, mode="nearest")
            first = np.searchsorted(at, at - SMOOTHED_OVER / 2)
            last = np.searchsorted(at, at + SMOOTHED_OVER / 2, "right")
            sums = np.append(0, level.cumsum())
            smooth[key][known] = ((sums[last] - sums[first]) / (last - first)).round(9)
    return smooth


def _rising_breaths(values: dict[str, np.ndarray], rows: np.ndarray) -> np.ndarray:
    """From where the pulse last leaves its rest to where the work peaks."""
    if "pulse" not in values:
        raise Unusable("the pulse is missing, or 0 throughout")
    rows = np.extract(np.isfinite(values["pulse"][rows]), rows)
    if len(rows) < LEAST_STAGES:
        return rows
    pulse = values["pulse"][rows]
    top = int(pulse.argmax())
    if "vo2" in values:  # the pulse goes on rising for a while after the work has stopped
        uptake = np.nan_to_num(values["vo2"][rows[: top + 1]])
        top = int(np.flatnonzero(uptake >= 0.93 * uptake.max())[-1])
    low = pulse[: top + 1].min()
    start = np.flatnonzero(pulse[: top + 1] <= low + RESTING * (pulse[top] - low))[-1]
    return rows[start : top + 1]
