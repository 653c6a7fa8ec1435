"""The standard lactate threshold methods, which work on the curve of lactate against intensity."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.polynomial import Polynomial

from game.athletes.lab.exercise import Exercise
from game.athletes.lab.knees import DIGITS, knees, last_rise_through
from game.support.errors import Unusable

MIN_SAMPLES = 4  # needed to fit a cubic
FIRST_RISE = 0.4  # mmol/L or more from one stage to the next, at which modified Dmax begins
AEROBIC_RISE = 0.5  # mmol/L above the lowest value, which shows that the threshold was passed
ANAEROBIC_PEAK, ANAEROBIC_RISE = 3.5, 1.5  # mmol/L: the peak, and the rise, that show the same
POINTS = 400


def why_not_reached(lactate: np.ndarray, anaerobic: bool) -> str | None:
    top, rise = lactate.max(), round(lactate[lactate.argmin() :].max() - lactate.min(), DIGITS)
    least_rise = ANAEROBIC_RISE if anaerobic else AEROBIC_RISE
    if rise < least_rise or (anaerobic and top < ANAEROBIC_PEAK):
        return f"not reached: lactate rose by {rise:.1f}, to {top:.1f} mmol/L"
    return None


class LactateCurve:
    """Each method returns the effort at its threshold, or raises Unusable with the reason."""

    def __init__(self, exercise: Exercise) -> None:
        self.efforts, self.lactate = efforts, lactate = exercise.pairs("effort", "lactate")
        stages = np.unique(efforts)
        if len(stages) < MIN_SAMPLES:
            raise Unusable(f"it needs lactate and an intensity for {MIN_SAMPLES} stages")
        self.baseline = exercise.resting_lactate or float(lactate.min())
        if exercise.resting_lactate:  # rest counts as a stage, one step below the first
            efforts = np.append(max(2 * stages[0] - stages[1], stages[0] / 4), efforts)
            lactate = np.append(self.baseline, lactate)
        self.with_rest = efforts, lactate
        self.cubic = Polynomial.fit(efforts, lactate, 3)
        self.grid = np.linspace(stages[0], stages[-1], POINTS)

    def fixed(self, level: float) -> float:
        if self.lactate.max() < level:
            raise Unusable(f"not reached: lactate stayed below {level:.1f} mmol/L")
        effort = last_rise_through(self.grid, self.cubic(self.grid), level)
        if effort is None:
            raise Unusable(f"the fitted curve does not rise through {level:.1f} mmol/L")
        return effort

    def above_baseline(self, rise: float) -> float:
        return self.fixed(round(self.baseline + rise, DIGITS))

    def dmax(self, modified: bool) -> float:
        self._check_reached(anaerobic=True)
        rises = np.diff(self.lactate).round(DIGITS) >= FIRST_RISE
        if modified and not rises.any():
            raise Unusable(f"lactate never rises by {FIRST_RISE} mmol/L from one stage to the next")
        first = int(rises.argmax()) if modified else 0
        grid = self.grid[self.grid >= self.efforts[first]]
        ends = [first, -1]
        below = np.interp(grid, self.efforts[ends], self.lactate[ends]) - self.cubic(grid)
        if not 0 < below.argmax() < len(grid) - 1:
            raise Unusable("the curve does not bend upward")
        return float(grid[below.argmax()])

    def loglog(self) -> float:
        self._check_reached(anaerobic=False)
        efforts, lactate = np.log(self.with_rest)
        grid = np.linspace(efforts[0], efforts[-1], POINTS)
        return self._within_test(np.exp(knees(grid, np.interp(grid, efforts, lactate), 1)[0]))

    def turning_point(self, second: bool) -> float:
        self._check_reached(anaerobic=second)
        grid = np.linspace(self.with_rest[0][0], self.grid[-1], POINTS)
        return self._within_test(knees(grid, np.interp(grid, *self.with_rest), 2)[int(second)])

    def _check_reached(self, anaerobic: bool) -> None:
        if reason := why_not_reached(self.lactate, anaerobic):
            raise Unusable(reason)

    def _within_test(self, effort: float) -> float:
        if effort < self.grid[0]:
            raise Unusable("it lies below the first stage")
        return float(effort)


Method = tuple[str, str, Callable[[LactateCurve], float]]  # title, threshold and function
METHODS: dict[str, Method] = {
    "loglog": ("log-log", "aerobic", LactateCurve.loglog),
    "obla2": ("OBLA 2", "aerobic", partial(LactateCurve.fixed, level=2.0)),
    "obla4": ("OBLA 4", "anaerobic", partial(LactateCurve.fixed, level=4.0)),
    "baseline0.5": ("baseline + 0.5", "aerobic", partial(LactateCurve.above_baseline, rise=0.5)),
    "baseline1.0": ("baseline + 1.0", "aerobic", partial(LactateCurve.above_baseline, rise=1.0)),
    "dmax": ("Dmax", "anaerobic", partial(LactateCurve.dmax, modified=False)),
    "moddmax": ("modified Dmax", "anaerobic", partial(LactateCurve.dmax, modified=True)),
    "ltp1": ("LTP1", "aerobic", partial(LactateCurve.turning_point, second=False)),
    "ltp2": ("LTP2", "anaerobic", partial(LactateCurve.turning_point, second=True)),
}
