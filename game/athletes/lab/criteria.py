"""The 13 criteria by which experts place the aerobic and anaerobic thresholds.

Each is a fuzzy membership: for every heart rate, a grade from 0 to 1 of how well it fits there.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.athletes.lab.exercise import MIN_RISE, Exercise
from game.athletes.lab.knees import knees, last_rise_through

MAXIMUM_SD, LACTATE_SD, BREATHING_SD = 10.0, 6.0, 8.0  # bpm, the widths of the Gaussians
FIRST_LACTATE_RISE = 0.3  # mmol/L above the lowest value
RATIOS = {
    "o2_share": ("vo2", "ve"),
    "ve_vo2": ("ve", "vo2"),
    "ve_vco2": ("ve", "vco2"),
    "lactate_vo2": ("lactate", "vo2"),
}
Membership = Callable[[np.ndarray, np.ndarray], np.ndarray]  # takes heart rates and a curve


def curves_of(exercise: Exercise, maximum: float | None) -> dict[str, np.ndarray]:
    """Return each curve that the test can supply, as a function of the heart rate."""
    found = {key: exercise.along_levels(key) for key in ("lactate", "ve", "vo2", "vco2")}
    curves = {key: curve for key, curve in found.items() if curve is not None}
    for key, (numerator, denominator) in RATIOS.items():
        if {numerator, denominator} <= curves.keys():
            ratio = curves[numerator] / curves[denominator]
            if np.isfinite(ratio).sum() >= MIN_RISE:
                curves[key] = ratio
    return curves | ({"headroom": maximum - exercise.levels} if maximum else {})


def _gaussian(distance: np.ndarray, width: float) -> np.ndarray:
    return np.asarray(np.exp(-0.5 * (distance / width) ** 2))


def _below_maximum(beats: float) -> Membership:
    return lambda _, headroom: _gaussian(headroom - beats, MAXIMUM_SD)


def _trapezoid(*corners: float) -> Membership:
    return lambda _, curve: np.interp(curve, corners, (0, 1, 1, 0))


def _extreme(pick: Callable[[np.ndarray], float], reach: float) -> Membership:
    """Grade 1 at the curve's extreme, falling to 0 at the fraction `reach` away from it."""
    return lambda _, curve: np.maximum(1 - abs(curve / pick(curve) - 1) / reach, 0)


def _knee(which: int, width: float) -> Membership:
    return lambda levels, curve: _gaussian(levels - knees(levels, curve, 2)[which], width)


def _first_rise(heart_rates: np.ndarray, lactate: np.ndarray) -> np.ndarray:
    rise = last_rise_through(heart_rates, lactate, lactate.min() + FIRST_LACTATE_RISE)
    return _gaussian(heart_rates - (np.inf if rise is None else rise), LACTATE_SD)


class Criterion(NamedTuple):
    title: str
    curve: str
    membership: Membership


CRITERIA = {
    "aerobic": (
        Criterion("pulse 40 below maximum", "headroom", _below_maximum(40)),
        Criterion("lactate begins to rise", "lactate", _first_rise),
        Criterion("lactate 1.0 to 2.5", "lactate", _trapezoid(0.3, 1.0, 2.5, 3.2)),
        Criterion("ventilation begins to rise", "ve", _knee(0, BREATHING_SD)),
        Criterion("oxygen share highest", "o2_share", _extreme(np.max, 0.15)),
        Criterion("VE/VO2 lowest", "ve_vo2", _extreme(np.min, 0.15)),
        Criterion("lactate/VO2 lowest", "lactate_vo2", _extreme(np.min, 0.5)),
    ),
    "anaerobic": (
        Criterion("pulse 15 below maximum", "headroom", _below_maximum(15)),
        Criterion("lactate 2.5 to 4.0", "lactate", _trapezoid(1.5, 2.5, 4.0, 5.0)),
        Criterion("lactate rises steeply", "lactate", _knee(1, LACTATE_SD)),
        Criterion("VE/VCO2 turns", "ve_vco2", _knee(1, BREATHING_SD)),
        Criterion("VE/VO2 rises steeply", "ve_vo2", _knee(1, BREATHING_SD)),
        Criterion("oxygen share drops", "o2_share", _knee(1, BREATHING_SD)),
    ),
}


def memberships(
    threshold: str, heart_rates: np.ndarray, curves: dict[str, np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """Return the grades [criterion, heart rate], and which criteria the test has data for."""
    criteria = CRITERIA[threshold]
    grades = np.zeros((len(criteria), len(heart_rates)))
    used = np.array([criterion.curve in curves for criterion in criteria])
    for n in np.flatnonzero(used):
        curve = curves[criteria[n].curve]
        known = np.isfinite(curve)
        grades[n, known] = criteria[n].membership(heart_rates[known], curve[known])
    return grades, used
