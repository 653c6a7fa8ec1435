"""The working part of a test: smoothed, without rest and recovery, and laid along the pulse.

A test without a pulse is laid along its intensity, in steps of about a heartbeat's size.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.ndimage import median_filter
from scipy.optimize import isotonic_regression

from game.readers.lab.channels import LAP_TIME, LEAST_STAGES, MEASURED, MOST_STAGES, PACE
from game.readers.lab.reader import Recorded
from game.support.errors import Unusable

STRAY_BREATHS, SMOOTHED_OVER, USUAL_BREATH = 7, 30.0, 2.0  # breaths, s and s
RESTING = 0.12  # share of its whole rise within which the pulse is still at rest
LEAST_RISE = 15  # bpm
# bpm that the pulse usually rises by, in a step test and in a ramp from rest. The criteria's widths
# are in bpm, so an intensity that stands in for the pulse is given this many steps.
STAGED_RISE, RAMPED_RISE = 70, 100
NO_GUIDE = "the pulse is missing, or 0 throughout, and no intensity can stand in for it"


@dataclass(frozen=True)
class Exercise:
    record: Recorded
    # [row], by channel. "effort" is the intensity, made to rise; "level" the pulse or its stand-in
    values: dict[str, np.ndarray]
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

    @property
    def has_pulse(self) -> bool:
        return "pulse" in self.values

    @cached_property
    def levels(self) -> np.ndarray:
        """Each whole bpm that the test passed through, or each step of its stand-in."""
        measured = self.pairs("level", "level")[0]
        if np.ptp(measured) < LEAST_RISE:
            raise Unusable(f"the pulse rises by less than {LEAST_RISE} bpm")
        if (count := len(np.unique(measured))) < LEAST_STAGES:
            raise _too_short(count)
        return np.arange(np.ceil(measured[0] - 1e-6), measured[-1] + 1e-6)

    def along_levels(self, key: str) -> np.ndarray | None:
        """A value for each of `levels`, and NaN beyond where it was measured."""
        levels, values = _averaged(*self.pairs("level", key))
        if len(levels) < LEAST_STAGES or np.ptp(levels) < LEAST_RISE:
            return None
        return np.asarray(np.interp(self.levels, levels, values, np.nan, np.nan))

    def shown(self, levels: np.ndarray) -> np.ndarray:
        """In bpm, or without a pulse in the intensity's unit."""
        if self.has_pulse:
            return levels
        efforts = np.interp(levels, *self.pairs("level", "effort"))
        return np.asarray(1 / efforts if self.unit in (LAP_TIME, PACE) else efforts)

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


def _too_short(stages: int) -> Unusable:
    return Unusable(
        f"the test is too short: it needs {LEAST_STAGES} rising stages, and has {stages}"
    )


def exercise_of(record: Recorded) -> Exercise:
    values = {key: record.values[key] for key in MEASURED if key in record.values}
    if np.isfinite(values.get("pulse", np.nan)).sum() < min(LEAST_STAGES, len(record.rows)):
        values.pop("pulse", None)
    unit, resting = "", record.idling == "rest"
    if record.intensity:
        given, unit = record.values[record.intensity], record.units[record.intensity]
        timed = unit in (LAP_TIME, PACE)
        values["effort"] = np.divide(1, given, where=timed & (given > 0), out=given.copy())
    if values.keys().isdisjoint(("pulse", "effort")):
        raise Unusable(NO_GUIDE)
    working, by_breath = record.idling == "", len(record.rows) > MOST_STAGES
    if by_breath:
        values = _smoothed(values, record.values.get("time"))
        rows = _rising_breaths(values, np.flatnonzero(working))
    else:
        rows = _stages(values, np.flatnonzero(working), record.rows)
    if len(rows) < LEAST_STAGES:
        raise _too_short(len(rows))

    order = np.arange(len(resting)) * (1 if rows[-1] > rows[0] else -1)
    resting |= working & (order < order[rows[0]])
    at_rest = values.get("lactate", np.full(len(resting), np.nan))[resting]
    at_rest = at_rest[np.isfinite(at_rest)]
    after = order[working & (order > order[rows[-1]])]
    recovers = len(after) > by_breath * SMOOTHED_OVER / USUAL_BREATH
    remarks = ["What follows the top of the test is taken for recovery"] if recovers else []
    values = {key: own[rows] for key, own in values.items()}
    pulses = values.get("pulse", np.zeros(0))
    pulses = pulses[np.isfinite(pulses)]
    if len(pulses) < LEAST_STAGES:
        values.pop("pulse", None)
    elif pulses[-1] < pulses[0] - LEAST_RISE:
        raise Unusable("the pulse falls as the intensity rises, as if a speed were read as a pace")
    for key in values.keys() & {"pulse", "effort"}:
        known = np.isfinite(values[key])
        values[key][known] = isotonic_regression(values[key][known]).x.round(12)
    if "pulse" in values:
        values["level"] = values["pulse"]
    else:
        values["level"] = _stand_in(values.get("effort"), RAMPED_RISE if by_breath else STAGED_RISE)
        remarks.append("The test has no pulse, so its thresholds are found along the intensity")
    lactate = float(at_rest.mean()) if len(at_rest) else None
    return Exercise(record, values, unit, lactate, by_breath, tuple(remarks))


def _stand_in(efforts: np.ndarray | None, rise: int) -> np.ndarray:
    if efforts is None or not np.ptp(efforts):
        raise Unusable(NO_GUIDE)
    return np.asarray(rise * (efforts - efforts[0]) / np.ptp(efforts)).round(9)


def _stages(values: dict[str, np.ndarray], rows: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """Up to the top one. They must rise, so that two tests are never read as one."""
    leading = values["effort" if "effort" in values else "pulse"]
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
    """From where the pulse, or else the intensity, last leaves its rest to where the work peaks."""
    leading = values["pulse" if "pulse" in values else "effort"]
    rows = np.extract(leading[rows] > 0, rows)
    if len(rows) < LEAST_STAGES:
        return rows
    own = leading[rows]
    top = int(own.argmax())
    if "vo2" in values:  # the pulse goes on rising for a while after the work has stopped
        uptake = np.nan_to_num(values["vo2"][rows[: top + 1]])
        top = int(np.flatnonzero(uptake >= 0.93 * uptake.max())[-1])
    low = own[: top + 1].min()
    start = np.flatnonzero(own[: top + 1] <= low + RESTING * (own[top] - low))[-1]
    return rows[start : top + 1]
