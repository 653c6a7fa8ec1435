"""Extracts the exercise phase of a lab test: smoothed, and without rest and recovery.

Its curves are functions of a "level", which is the heart rate. In a test that has none, the level
is the intensity, rescaled so that one unit is about as large as one beat a minute.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.ndimage import median_filter
from scipy.optimize import isotonic_regression

from game.readers.lab.channels import LAP_TIME, LEAST_STAGES, MEASURED, MOST_STAGES, PACE
from game.readers.lab.reader import LabTest
from game.support.errors import Unusable

MEDIAN_BREATHS, MEAN_SECONDS = 7, 30.0  # the windows of the two smoothing filters
USUAL_BREATH = 2.0  # s, assumed where the file has no usable times
REST_FRACTION = 0.12  # of the heart rate's whole rise, within which the athlete is still resting
MIN_RISE = 15  # bpm by which the heart rate must rise
STEP_TEST_RISE, RAMP_TEST_RISE = 70, 100  # usual rise in bpm, to which an intensity is rescaled
Quantities = dict[str, np.ndarray]  # by name, a value for each row
NO_HEART_RATE = "the pulse is missing, or 0 throughout, and no intensity can stand in for it"


@dataclass(frozen=True)
class Exercise:
    # "effort" is the intensity, inverted if it is a pace or a lap time, so that it rises.
    values: Quantities
    unit: str  # of the intensity
    resting_lactate: float | None
    by_breath: bool  # whether a row is a breath, and not a stage of a step test
    remarks: tuple[str, ...]

    def pairs(self, first: str, second: str) -> tuple[np.ndarray, np.ndarray]:
        """Return the values of two quantities, from the rows that have both."""
        if first not in self.values or second not in self.values:
            return np.zeros(0), np.zeros(0)
        both = np.isfinite(self.values[first] + self.values[second])
        return self.values[first][both], self.values[second][both]

    @property
    def has_pulse(self) -> bool:
        return "pulse" in self.values

    @cached_property
    def levels(self) -> np.ndarray:
        """Each whole number of the level that the test passed through."""
        measured = self.pairs("level", "level")[0]
        if np.ptp(measured) < MIN_RISE:
            raise Unusable(f"the pulse rises by less than {MIN_RISE} bpm")
        if (count := len(np.unique(measured))) < LEAST_STAGES:
            raise _too_short(count)
        return np.arange(np.ceil(measured[0] - 1e-6), measured[-1] + 1e-6)

    def along_levels(self, key: str) -> np.ndarray | None:
        """Interpolate a quantity at `levels`. It is NaN outside the range that was measured."""
        levels, values = _averaged(*self.pairs("level", key))
        if len(levels) < LEAST_STAGES or np.ptp(levels) < MIN_RISE:
            return None
        return np.asarray(np.interp(self.levels, levels, values, np.nan, np.nan))

    def shown(self, levels: np.ndarray) -> np.ndarray:
        """Convert levels to what a chart shows: bpm, or else the intensity in its own unit."""
        if self.has_pulse:
            return levels
        efforts = np.interp(levels, *self.pairs("level", "effort"))
        return np.asarray(1 / efforts if self.unit in (LAP_TIME, PACE) else efforts)

    def at(self, key: str, value: float, wanted: str) -> float | None:
        """Interpolate the quantity `wanted` where the rising quantity `key` equals `value`."""
        known, values = _averaged(*self.pairs(key, wanted))
        within = len(known) > 1 and known[0] - 1e-6 <= value <= known[-1] + 1e-6
        return float(np.interp(value, known, values)) if within else None

    def intensity(self, effort: float | None) -> float | None:
        """Convert an effort back to the file's own unit."""
        return 1 / effort if effort and self.unit in (LAP_TIME, PACE) else effort


def _averaged(keys: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    distinct, which = np.unique(keys, return_inverse=True)
    return distinct, np.bincount(which, values) / np.bincount(which)


def _too_short(stages: int) -> Unusable:
    return Unusable(
        f"the test is too short: it needs {LEAST_STAGES} rising stages, and has {stages}"
    )


def exercise_of(record: LabTest) -> Exercise:
    """Select the rows of rising work, and make their heart rate and effort never fall."""
    values = {key: record.values[key] for key in MEASURED if key in record.values}
    if np.isfinite(values.get("pulse", np.nan)).sum() < min(LEAST_STAGES, len(record.rows)):
        values.pop("pulse", None)
    unit, resting = "", record.rest_phases == "rest"
    if record.intensity:
        given, unit = record.values[record.intensity], record.units[record.intensity]
        timed = unit in (LAP_TIME, PACE)
        values["effort"] = np.divide(1, given, where=timed & (given > 0), out=given.copy())
    if values.keys().isdisjoint(("pulse", "effort")):
        raise Unusable(NO_HEART_RATE)
    working, by_breath = record.rest_phases == "", len(record.rows) > MOST_STAGES
    if by_breath:
        values = _smoothed(values, record.values.get("time"))
        rows = _rising_breaths(values, np.flatnonzero(working))
    else:
        rows = _rising_stages(values, np.flatnonzero(working), record.rows)
    if len(rows) < LEAST_STAGES:
        raise _too_short(len(rows))

    # The rows before those count as rest, and the rows after them as recovery.
    order = np.arange(len(resting)) * (1 if rows[-1] > rows[0] else -1)
    resting |= working & (order < order[rows[0]])
    at_rest = values.get("lactate", np.full(len(resting), np.nan))[resting]
    at_rest = at_rest[np.isfinite(at_rest)]
    after = order[working & (order > order[rows[-1]])]
    recovers = len(after) > (MEAN_SECONDS / USUAL_BREATH if by_breath else 0)
    remarks = ["What follows the top of the test is taken for recovery"] if recovers else []
    values = {key: series[rows] for key, series in values.items()}
    pulses = values.get("pulse", np.zeros(0))
    pulses = pulses[np.isfinite(pulses)]
    if len(pulses) < LEAST_STAGES:
        values.pop("pulse", None)
    elif pulses[-1] < pulses[0] - MIN_RISE:
        raise Unusable("the pulse falls as the intensity rises, as if a speed were read as a pace")
    for key in values.keys() & {"pulse", "effort"}:
        known = np.isfinite(values[key])
        values[key][known] = isotonic_regression(values[key][known]).x.round(12)
    if "pulse" in values:
        values["level"] = values["pulse"]
    else:
        usual_rise = RAMP_TEST_RISE if by_breath else STEP_TEST_RISE
        values["level"] = _rescaled_intensity(values.get("effort"), usual_rise)
        remarks.append("The test has no pulse, so its thresholds are found along the intensity")
    lactate = float(at_rest.mean()) if len(at_rest) else None
    return Exercise(values, unit, lactate, by_breath, tuple(remarks))


def _rescaled_intensity(efforts: np.ndarray | None, rise: int) -> np.ndarray:
    if efforts is None or not np.ptp(efforts):
        raise Unusable(NO_HEART_RATE)
    return np.asarray(rise * (efforts - efforts[0]) / np.ptp(efforts)).round(9)


def _rising_stages(values: Quantities, rows: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """Return the rows up to the hardest stage. They must rise, or else they may be two tests."""
    progression = values["effort" if "effort" in values else "pulse"]
    gaps = rows[np.isnan(progression[rows])]
    rows = np.extract(progression[rows] > 0, rows)
    if len(rows) < LEAST_STAGES:
        return rows
    if len(within := gaps[(gaps > rows[0]) & (gaps < rows[-1])]) and "effort" in values:
        raise Unusable(f"row {numbers[within[0]]} has no intensity")
    if (np.diff(progression[rows]) <= 0).all():  # listed from the top stage down
        rows = rows[::-1]
    series = progression[rows]
    top = len(series) - 1 - int(series[::-1].argmax())
    tolerance = 0 if "effort" in values else MIN_RISE  # a heart rate fluctuates
    out_of_order = np.diff(series) * np.where(np.arange(len(series) - 1) < top, 1, -1) < -tolerance
    if out_of_order.any():
        raise Unusable(
            f"the stages are out of order at row {numbers[rows[out_of_order.argmax() + 1]]}; "
            "tell several tests apart by a column 'test'"
        )
    return rows[: top + 1]


def _smoothed(values: Quantities, times: np.ndarray | None) -> Quantities:
    """Remove coughs and swallows with a running median, and other noise with a running mean."""
    count = len(next(iter(values.values())))
    if times is None or not (np.diff(times) >= 0).all() or np.ptp(times) < 4 * MEAN_SECONDS:
        times = np.arange(count) * USUAL_BREATH
    smooth = {}
    for key, series in values.items():
        known, smooth[key] = np.isfinite(series), series.copy()
        if key != "lactate" and known.any():
            at, median = times[known], median_filter(series[known], MEDIAN_BREATHS, mode="nearest")
            first = np.searchsorted(at, at - MEAN_SECONDS / 2)
            last = np.searchsorted(at, at + MEAN_SECONDS / 2, "right")
            sums = np.append(0, median.cumsum())
            smooth[key][known] = ((sums[last] - sums[first]) / (last - first)).round(9)
    return smooth


def _rising_breaths(values: Quantities, rows: np.ndarray) -> np.ndarray:
    """Return the rows from the end of rest to the peak of the work, in breath-by-breath data."""
    progression = values["pulse" if "pulse" in values else "effort"]
    rows = np.extract(progression[rows] > 0, rows)
    if len(rows) < LEAST_STAGES:
        return rows
    series = progression[rows]
    top = int(series.argmax())
    if "vo2" in values:  # the pulse goes on rising for a while after the work has stopped
        uptake = np.nan_to_num(values["vo2"][rows[: top + 1]])
        top = int(np.flatnonzero(uptake >= 0.93 * uptake.max())[-1])
    low = series[: top + 1].min()
    start = np.flatnonzero(series[: top + 1] <= low + REST_FRACTION * (series[top] - low))[-1]
    return rows[start : top + 1]
