"""Where a curve bends."""

import itertools

import numpy as np

CANDIDATES = 60
DIGITS = 9  # kept before a comparison, since in floating point 1.6 − 1.2 is not 0.4
EDGE = 0.08  # share of the curve at either end in which no knee is sought


def knees(x: np.ndarray, y: np.ndarray, count: int) -> np.ndarray:
    """The x of the joints of `count` + 1 straight pieces that fit best. x is evenly spread."""
    along = (x - x[0]) / (x[-1] - x[0])
    places = np.linspace(EDGE, 1 - EDGE, CANDIDATES)
    terms = np.vstack([np.ones(len(x)), along, np.maximum(along - places[:, None], 0)])
    joints = np.array(list(itertools.combinations(range(CANDIDATES), count)))
    joints = joints[(np.diff(places[joints]) >= EDGE).all(1)]
    used = np.column_stack([np.tile([0, 1], (len(joints), 1)), joints + 2])
    grams = (terms @ terms.T)[used[:, :, None], used[:, None]] + 1e-9 * np.eye(count + 2)
    moments = (terms @ (y - y.mean()))[used]
    explained = (np.linalg.solve(grams, moments[..., None])[..., 0] * moments).sum(1)
    return np.asarray(x[0] + places[joints[explained.argmax()]] * (x[-1] - x[0]))


def last_rise_through(x: np.ndarray, y: np.ndarray, level: float) -> float | None:
    y, level = y.round(DIGITS), round(level, DIGITS)
    rises = np.flatnonzero((y[:-1] < level) & (y[1:] >= level))
    if not len(rises):
        return None
    pair = slice(rises[-1], rises[-1] + 2)
    return float(np.interp(level, y[pair], x[pair]))
