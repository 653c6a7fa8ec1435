"""Separates overlapping clusters, whose valleys are too shallow to be significant one by one.

A Gaussian mixture is fitted, and neighbouring components with no valley between them are joined. A
mixture fits any data, so the result is used only if its valleys are significant taken together.
"""

import itertools
import math
from dataclasses import dataclass

import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from game.athletes.anxiety.mixture import Mixture, best_mixture

MIN_ROWS, MIN_ROWS_PER_COLUMN = 100, 20  # with fewer, the mixture would fit noise
MAX_SAMPLE, MAX_COLUMNS = 6000, 20  # for speed
MIN_SIZE, MIN_SIZE_IF_FAR = 15, 3  # rows; a smaller component holds only outliers
FRINGE_RATIO = 0.5  # a component this much smaller than a near neighbour is only its fringe
NEAR, FAR = 2.9, 7.0  # standard deviations between two centres
BETWEEN_RATIO = 1.3  # centre C lies between A and B if AC² + BC² is less than this times AB²
WINDOW = 1 / 8  # half the width in which rows are counted, as a fraction of the gap
VALLEY_RATIO = 0.85  # midpoint count / peak count, below which one border is a valley
TOTAL_RATIO, TOTAL_Z = 0.55, 5.0  # the same for all borders together, and their lowest z-score


@dataclass(frozen=True)
class _Border:
    """Two neighbouring components, with the rows counted at their centres and at the midpoint."""

    pair: tuple[int, int]
    gap: float  # standard deviations
    lower_peak: int
    higher_peak: int
    middle: int

    @property
    def is_valley(self) -> bool:
        # In one Gaussian or uniform cluster, the midpoint is not below the peaks' geometric mean.
        peak = math.sqrt(self.lower_peak * self.higher_peak)
        return self.gap >= NEAR and self.middle < VALLEY_RATIO * peak


def split_overlapping(points: np.ndarray, steps: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return finer labels for standardised points, or `labels`. `steps` is each column's unit."""
    columns = points.shape[1]
    if columns > MAX_COLUMNS or len(points) < max(MIN_ROWS, MIN_ROWS_PER_COLUMN * columns):
        return labels
    random = np.random.default_rng(0)
    rows = random.permutation(np.lexsort(points.T))[:MAX_SAMPLE]  # so the rows' order is no factor
    # Jitter the points, so that the steps of a discrete scale do not look like clusters.
    sample = points[rows] + steps * random.uniform(-0.5, 0.5, points[rows].shape)
    mixture = _without_small_components(best_mixture(sample))
    borders = _borders(mixture, sample)
    joined = np.zeros((len(mixture.sizes),) * 2, bool)
    for border in borders:
        joined[border.pair] = not border.is_valley
    count, groups = connected_components(joined, directed=False)
    # A wide gap between two known clusters is no evidence of valleys within them.
    known = labels[rows[cdist(mixture.centres, sample).argmin(1)]]
    informative = [b for b in borders if b.gap < FAR or known[b.pair[0]] == known[b.pair[1]]]
    if not _are_significant(informative) or count <= labels.max():
        return labels
    return np.asarray(groups[mixture.nearest(points)])


def _without_small_components(mixture: Mixture) -> Mixture:
    """Drop small components, since one in the valley between two clusters would join them."""
    sizes, gaps = mixture.sizes, mixture.gaps + np.diag(np.full(len(mixture.sizes), np.inf))
    kept = sizes >= np.where(gaps.min(1) < FAR, MIN_SIZE, MIN_SIZE_IF_FAR - 0.5)
    kept &= ~((gaps < NEAR) & (sizes[:, None] < FRINGE_RATIO * sizes)).any(1)
    kept[sizes.argmax()] = True
    return Mixture(sizes[kept], mixture.centres[kept], mixture.covariance)


def _borders(mixture: Mixture, points: np.ndarray) -> list[_Border]:
    nearest, squares, borders = mixture.nearest(points), mixture.gaps**2, []
    points, centres = points @ mixture.whitening, mixture.centres @ mixture.whitening
    for a, b in itertools.combinations(range(len(centres)), 2):
        if (np.delete(squares[a] + squares[b], [a, b]) < BETWEEN_RATIO * squares[a, b]).any():
            continue
        own = points[(nearest == a) | (nearest == b)]
        along = (own - centres[a]) @ (centres[b] - centres[a]) / max(squares[a, b], 1e-12)
        first, middle, last = (int((abs(along - at) < WINDOW).sum()) for at in (0, 0.5, 1))
        gap = float(mixture.gaps[a, b])
        borders.append(_Border((a, b), gap, min(first, last), max(first, last), middle))
    return borders


def _are_significant(borders: list[_Border]) -> bool:
    peaks, middles = sum(b.lower_peak for b in borders), sum(b.middle for b in borders)
    return middles < TOTAL_RATIO * peaks and peaks - middles > TOTAL_Z * math.sqrt(peaks + middles)
