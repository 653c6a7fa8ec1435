"""Fits a Gaussian mixture with one shared covariance, and chooses the number of components.

It starts with too many components, and merges a few at a time, refitting after each merge. That
takes about a hundred fits, for which scikit-learn's GaussianMixture is too slow.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.spatial.distance import cdist

MAX_COMPONENTS, ROWS_PER_COMPONENT = 96, 12  # in the first fit
COLUMN_STRETCH, MAX_STRETCHED_COLUMNS = 5, 3  # for the restarts in `best_mixture`
MERGE_FRACTION = 0.12  # of the components, merged away between two fits
MAX_ITERATIONS, TOLERANCE = 60, 2e-4  # a fit ends when the mean log-likelihood gains less
MIN_VARIANCE = 1e-6  # keeps the covariance invertible when columns repeat each other


@dataclass(frozen=True)
class Mixture:
    sizes: np.ndarray  # how many rows each component holds
    centres: np.ndarray  # [component, column]
    covariance: np.ndarray  # shared by all components

    @cached_property
    def whitening(self) -> np.ndarray:
        """The matrix that maps points to a space in which the covariance is the identity."""
        return np.asarray(np.linalg.inv(np.linalg.cholesky(self.covariance)).T)

    @cached_property
    def gaps(self) -> np.ndarray:
        """The Mahalanobis distance between each two centres."""
        return np.asarray(cdist(*[self.centres @ self.whitening] * 2))

    def nearest(self, points: np.ndarray) -> np.ndarray:
        """Return the most likely component of each point."""
        return np.asarray(self._scores(points @ self.whitening).argmax(0))

    def _scores(self, whitened: np.ndarray) -> np.ndarray:
        """Return the log densities [component, point], without the terms common to all."""
        centres = self.centres @ self.whitening
        scores = centres @ whitened.T
        scores += (np.log(self.sizes) - (centres**2).sum(1) / 2)[:, None]
        return np.asarray(scores)

    def e_step(self, points: np.ndarray) -> tuple[np.ndarray, float]:
        """Return the posteriors [component, point], and the mean log-likelihood plus a constant."""
        whitened = points @ self.whitening
        scores = self._scores(whitened)
        top = scores.max(0)
        scores -= top
        # Single precision is faster, and the clip keeps it from underflowing.
        posteriors = np.exp(scores.astype(np.float32).clip(-40))
        total = posteriors.sum(0)
        posteriors /= total
        each = top + np.log(total) - (whitened**2).sum(1) / 2
        return posteriors, float(each.mean() + np.log(self.whitening.diagonal()).sum())


def best_mixture(points: np.ndarray) -> Mixture:
    """Return the best mixture for standardised points by the Bayesian information criterion."""
    count, columns = points.shape
    penalty = (columns + 1) * np.log(count) / 2 / count  # for each component, per row
    # Standardising flattens clusters that lie in a long row, and the first partition may then cut
    # across several. So the search restarts with each column stretched in turn.
    starts = [points]
    if 1 < columns <= MAX_STRETCHED_COLUMNS:
        starts += [points * np.where(one, COLUMN_STRETCH, 1) for one in np.eye(columns)]
    fits = (fit for start in starts for fit in _successive_fits(points, _initial_partition(start)))
    return max(fits, key=lambda fit: fit[1] - penalty * len(fit[0].sizes))[0]


def _successive_fits(points: np.ndarray, posteriors: np.ndarray) -> Iterator[tuple[Mixture, float]]:
    """Yield mixtures with fewer and fewer components, each with its mean log-likelihood."""
    while True:
        mixture, posteriors, likelihood = _fit(points, posteriors)
        yield mixture, likelihood
        if len(posteriors) == 1:
            return
        posteriors = _merged(mixture, posteriors, max(int(MERGE_FRACTION * len(posteriors)), 1))


def _initial_partition(points: np.ndarray) -> np.ndarray:
    """Keep halving the piece with the most scatter. Return the memberships [piece, point]."""
    labels, scatters = np.zeros(len(points), int), [points.var(0) * len(points)]
    for new in range(1, min(MAX_COMPONENTS, len(points) // ROWS_PER_COMPONENT)):
        old, axis = divmod(int(np.argmax(scatters)), points.shape[1])
        rows = np.flatnonzero(labels == old)
        labels[rows[points[rows, axis] > points[rows, axis].mean()]] = new
        halves = points[labels == old], points[labels == new]
        scatters[old], scatter = (half.var(0) * len(half) for half in halves)
        scatters.append(scatter)
    return np.asarray(labels == np.arange(len(scatters))[:, None], float)


def _fit(points: np.ndarray, posteriors: np.ndarray) -> tuple[Mixture, np.ndarray, float]:
    """Run expectation-maximisation from the given posteriors."""
    before, scatter, floor = -np.inf, points.T @ points, MIN_VARIANCE * np.eye(points.shape[1])
    for _ in range(MAX_ITERATIONS):
        posteriors = posteriors.astype(float)
        sizes = posteriors.sum(1)
        centres = posteriors @ points / sizes[:, None]
        covariance = (scatter - (centres.T * sizes) @ centres) / len(points) + floor
        mixture = Mixture(sizes, centres, covariance)
        posteriors, likelihood = mixture.e_step(points)
        if likelihood - before < TOLERANCE:
            break
        before = likelihood
    return mixture, posteriors, likelihood


def _merged(mixture: Mixture, posteriors: np.ndarray, count: int) -> np.ndarray:
    """Merge the `count` pairs of components that add least to the scatter (Ward's criterion)."""
    first, second = np.triu_indices(len(posteriors), 1)
    costs = mixture.gaps[first, second] ** 2
    costs /= 1 / mixture.sizes[first] + 1 / mixture.sizes[second]
    removed = []
    for _ in range(count):
        pair = first[costs.argmin()], second[costs.argmin()]
        costs[np.isin(first, pair) | np.isin(second, pair)] = np.inf
        posteriors[pair[0]] += posteriors[pair[1]]
        removed.append(pair[1])
    return np.delete(posteriors, removed, 0)
