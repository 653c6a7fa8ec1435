"""Finds round groups that touch, whose valleys are too shallow to be sure of one at a time.

Gaussians are fitted to the rows, and neighbours with no valley between them are joined. Any crowd
can be tiled with Gaussians, so the result counts only if the valleys, taken together, are sure.
"""

import itertools
import math
from dataclasses import dataclass

import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from game.athletes.anxiety.mixture import Mixture, best_mixture

LEAST_ROWS, LEAST_PER_COLUMN = 100, 20  # with fewer, chance shapes the Gaussians
MOST_FITTED, MOST_COLUMNS = 6000, 20  # for speed
LEAST_GROUP, LEAST_FAR_GROUP = 15, 3  # rows; a Gaussian with fewer holds only strays
FRINGE = 0.5  # share of a near neighbour's rows under which a Gaussian is only its fringe
NEAR, FAR = 2.9, 7.0  # standard deviations between two centres
BETWEEN = 1.3  # times a pair's squared gap; a third centre's two add up to less if it is between
WINDOW = 1 / 8  # of the gap, on each side of a centre or of the middle
SHALLOW = 0.85  # share of the peaks over which the middle is no valley
DEEP, SURE = 0.55, 5.0  # for all valleys together: that share, and standard errors under the peaks


@dataclass(frozen=True)
class _Border:
    """Between two neighbouring Gaussians, with the rows counted in three windows of one width."""

    pair: tuple[int, int]
    gap: float  # standard deviations
    lower: int
    higher: int
    middle: int

    @property
    def parts(self) -> bool:
        # In a Gaussian or a level crowd the middle is not under the ends' geometric mean.
        return self.gap >= NEAR and self.middle < SHALLOW * math.sqrt(self.lower * self.higher)


def part_touching(points: np.ndarray, steps: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """New labels for standardised points, or `labels` if those hide no groups."""
    columns = points.shape[1]
    if columns > MOST_COLUMNS or len(points) < max(LEAST_ROWS, LEAST_PER_COLUMN * columns):
        return labels
    random = np.random.default_rng(0)
    rows = random.permutation(np.lexsort(points.T))[:MOST_FITTED]  # sorted, so in any order alike
    # Spread over each step of a scale, since the steps are not groups.
    sample = points[rows] + steps * random.uniform(-0.5, 0.5, points[rows].shape)
    mixture = _without_strays(best_mixture(sample))
    borders = _borders(mixture, sample)
    joined = np.zeros((len(mixture.sizes),) * 2, bool)
    for border in borders:
        joined[border.pair] = not border.parts
    count, groups = connected_components(joined, directed=False)
    # A wide gap that is known already says nothing of the valleys within the groups it parts.
    known = labels[rows[cdist(mixture.centres, sample).argmin(1)]]
    telling = [b for b in borders if b.gap < FAR or known[b.pair[0]] == known[b.pair[1]]]
    if not _sure(telling) or count <= labels.max():
        return labels
    return np.asarray(groups[mixture.nearest(points)])


def _without_strays(mixture: Mixture) -> Mixture:
    """A small Gaussian in the valley between two groups would join them."""
    sizes, gaps = mixture.sizes, mixture.gaps + np.diag(np.full(len(mixture.sizes), np.inf))
    kept = sizes >= np.where(gaps.min(1) < FAR, LEAST_GROUP, LEAST_FAR_GROUP - 0.5)
    kept &= ~((gaps < NEAR) & (sizes[:, None] < FRINGE * sizes)).any(1)
    kept[sizes.argmax()] = True
    return Mixture(sizes[kept], mixture.centres[kept], mixture.shape)


def _borders(mixture: Mixture, points: np.ndarray) -> list[_Border]:
    nearest, squares, borders = mixture.nearest(points), mixture.gaps**2, []
    points, centres = points @ mixture.rounding, mixture.centres @ mixture.rounding
    for a, b in itertools.combinations(range(len(centres)), 2):
        if (np.delete(squares[a] + squares[b], [a, b]) < BETWEEN * squares[a, b]).any():
            continue
        own = points[(nearest == a) | (nearest == b)]
        along = (own - centres[a]) @ (centres[b] - centres[a]) / max(squares[a, b], 1e-12)
        first, middle, last = (int((abs(along - at) < WINDOW).sum()) for at in (0, 0.5, 1))
        gap = float(mixture.gaps[a, b])
        borders.append(_Border((a, b), gap, min(first, last), max(first, last), middle))
    return borders


def _sure(borders: list[_Border]) -> bool:
    peaks, middles = sum(b.lower for b in borders), sum(b.middle for b in borders)
    return middles < DEEP * peaks and peaks - middles > SURE * math.sqrt(peaks + middles)
