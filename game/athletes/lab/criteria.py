"""The experts' 13 criteria, each as a membership from 0 to 1 along the pulse."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.athletes.lab.exercise import LEAST_RISE, Exercise
from game.athletes.lab.knees import knees, last_rise_through

BY_MAXIMUM, BY_LACTATE, BY_BREATHING = 10.0, 6.0, 8.0  # bpm: standard deviations of the Gaussians
BEGINS_TO_RISE = 0.3  # mmol/L over the lowest
RATIOS = {
    "o2_share": ("vo2", "ve"),
    "ve_vo2": ("ve", "vo2"),
    "ve_vco2": ("ve", "vco2"),
    "lactate_vo2": ("lactate", "vo2"),
}
Shape = Callable[[np.ndarray, np.ndarray], np.ndarray]  # of pulses, and a curve along them


def curves_of(exercise: Exercise, maximum: float | None) -> dict[str, np.ndarray]:
    """Along the pulse, those that the test has."""
    found = {key: exercise.along_levels(key) for key in ("lactate", "ve", "vo2", "vco2")}
    curves = {key: curve for key, curve in found.items() if curve is not None}
    for key, (above, below) in RATIOS.items():
        if {above, below} <= curves.keys():
            ratio = curves[above] / curves[below]
            curves |= {key: ratio} if np.isfinite(ratio).sum() >= LEAST_RISE else {}
    return curves | ({"headroom": maximum - exercise.levels} if maximum else {})


def _gaussian(distance: np.ndarray, width: float) -> np.ndarray:
    return np.asarray(np.exp(-0.5 * (distance / width) ** 2))


def _below_maximum(beats: float) -> Shape:
    return lambda _, headroom: _gaussian(headroom - beats, BY_MAXIMUM)


def _trapezoid(*corners: float) -> Shape:
    return lambda _, curve: np.interp(curve, corners, (0, 1, 1, 0))


def _extreme(pick: Callable[[np.ndarray], float], reach: float) -> Shape:
    """A triangle that falls to 0 where the curve is the share `reach` from its extreme."""
    return lambda _, curve: np.maximum(1 - abs(curve / pick(curve) - 1) / reach, 0)


def _knee(which: int, width: float) -> Shape:
    return lambda pulses, curve: _gaussian(pulses - knees(pulses, curve, 2)[which], width)


def _first_rise(pulses: np.ndarray, lactate: np.ndarray) -> np.ndarray:
    rise = last_rise_through(pulses, lactate, lactate.min() + BEGINS_TO_RISE)
    return _gaussian(pulses - (np.inf if rise is None else rise), BY_LACTATE)


class Criterion(NamedTuple):
    title: str
    curve: str
    shape: Shape


CRITERIA = {
    "aerobic": (
        Criterion("pulse 40 below maximum", "headroom", _below_maximum(40)),
        Criterion("lactate begins to rise", "lactate", _first_rise),
        Criterion("lactate 1.0 to 2.5", "lactate", _trapezoid(0.3, 1.0, 2.5, 3.2)),
        Criterion("ventilation begins to rise", "ve", _knee(0, BY_BREATHING)),
        Criterion("oxygen share highest", "o2_share", _extreme(np.max, 0.15)),
        Criterion("VE/VO2 lowest", "ve_vo2", _extreme(np.min, 0.15)),
        Criterion("lactate/VO2 lowest", "lactate_vo2", _extreme(np.min, 0.5)),
    ),
    "anaerobic": (
        Criterion("pulse 15 below maximum", "headroom", _below_maximum(15)),
        Criterion("lactate 2.5 to 4.0", "lactate", _trapezoid(1.5, 2.5, 4.0, 5.0)),
        Criterion("lactate rises steeply", "lactate", _knee(1, BY_LACTATE)),
        Criterion("VE/VCO2 turns", "ve_vco2", _knee(1, BY_BREATHING)),
        Criterion("VE/VO2 rises steeply", "ve_vo2", _knee(1, BY_BREATHING)),
        Criterion("oxygen share drops", "o2_share", _knee(1, BY_BREATHING)),
    ),
}


def memberships(
    threshold: str, pulses: np.ndarray, curves: dict[str, np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """[criterion, pulse], and whether the test has what each criterion needs."""
    criteria = CRITERIA[threshold]
    grades = np.zeros((len(criteria), len(pulses)))
    used = np.array([criterion.curve in curves for criterion in criteria])
    for n in np.flatnonzero(used):
        curve = curves[criteria[n].curve]
        known = np.isfinite(curve)
        grades[n, known] = criteria[n].shape(pulses[known], curve[known])
    return grades, used
