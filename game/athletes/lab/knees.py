"""Finds the breakpoints ("knees") of a curve, and where it crosses a level."""

import itertools

import numpy as np

CANDIDATES = 60
DIGITS = 9  # decimals kept in comparisons, since in floating point 1.6 − 1.2 is not 0.4
EDGE = 0.08  # fraction of the curve at each end, and between two knees, that has no knee


def knees(x: np.ndarray, y: np.ndarray, count: int) -> np.ndarray:
    """Fit `count` + 1 joined lines to y over evenly spaced x, and return the x of each joint."""
    along = (x - x[0]) / (x[-1] - x[0])
    candidates = np.linspace(EDGE, 1 - EDGE, CANDIDATES)
    terms = np.vstack([np.ones(len(x)), along, np.maximum(along - candidates[:, None], 0)])
    joints = np.array(list(itertools.combinations(range(CANDIDATES), count)))
    joints = joints[(np.diff(candidates[joints]) >= EDGE).all(1)]
    used = np.column_stack([np.tile([0, 1], (len(joints), 1)), joints + 2])
    grams = (terms @ terms.T)[used[:, :, None], used[:, None]] + 1e-9 * np.eye(count + 2)
    moments = (terms @ (y - y.mean()))[used]
    explained = (np.linalg.solve(grams, moments[..., None])[..., 0] * moments).sum(1)
    return np.asarray(x[0] + candidates[joints[explained.argmax()]] * (x[-1] - x[0]))


def last_rise_through(x: np.ndarray, y: np.ndarray, level: float) -> float | None:
    y, level = y.round(DIGITS), round(level, DIGITS)
    rises = np.flatnonzero((y[:-1] < level) & (y[1:] >= level))
    if not len(rises):
        return None
    pair = slice(rises[-1], rises[-1] + 2)
    return float(np.interp(level, y[pair], x[pair]))
