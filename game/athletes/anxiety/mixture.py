"""Gaussians of one shared shape, as many as the rows support.

The rows are divided into too many pieces, which are merged a few at a time and refitted. The
fitting is our own, since a search is some hundred fits and scikit-learn loops over the Gaussians.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.spatial.distance import cdist

MOST_PIECES, PIECE_ROWS = 96, 12  # to begin with
FINER, MOST_FLATTENED = 5, 3  # times; and the most columns for which that is tried
MERGED = 0.12  # share of the Gaussians that goes between two fits
MOST_ROUNDS, SETTLED = 60, 2e-4  # of a fit; and the gain in a row's log-likelihood that ends it
LEAST_VARIANCE = 1e-6  # of a column's, so that columns may repeat each other


@dataclass(frozen=True)
class Mixture:
    sizes: np.ndarray  # [Gaussian]: rows
    centres: np.ndarray  # [Gaussian, column]
    shape: np.ndarray  # their covariance

    @cached_property
    def rounding(self) -> np.ndarray:
        """Points times this lie where each Gaussian is round, with a standard deviation of 1."""
        return np.asarray(np.linalg.inv(np.linalg.cholesky(self.shape)).T)

    @cached_property
    def gaps(self) -> np.ndarray:
        """[Gaussian, Gaussian]: standard deviations between centres."""
        return np.asarray(cdist(*[self.centres @ self.rounding] * 2))

    def nearest(self, points: np.ndarray) -> np.ndarray:
        """Each point's likeliest Gaussian."""
        return np.asarray(self._scores(points @ self.rounding).argmax(0))

    def _scores(self, rounded: np.ndarray) -> np.ndarray:
        """[Gaussian, point]: log density, less the terms that all Gaussians share."""
        centres = self.centres @ self.rounding
        scores = centres @ rounded.T
        scores += (np.log(self.sizes) - (centres**2).sum(1) / 2)[:, None]
        return np.asarray(scores)

    def belonging(self, points: np.ndarray) -> tuple[np.ndarray, float]:
        """[Gaussian, point]: chances; and a point's mean log-likelihood, less a constant."""
        rounded = points @ self.rounding
        scores = self._scores(rounded)
        top = scores.max(0)
        scores -= top
        # Single precision, kept from underflow, for speed.
        chances = np.exp(scores.astype(np.float32).clip(-40))
        total = chances.sum(0)
        chances /= total
        each = top + np.log(total) - (rounded**2).sum(1) / 2
        return chances, float(each.mean() + np.log(self.rounding.diagonal()).sum())


def best_mixture(points: np.ndarray) -> Mixture:
    """For standardised points, by the Bayesian information criterion."""
    count, columns = points.shape
    price = (columns + 1) * np.log(count) / 2 / count  # of a Gaussian, in a row's log-likelihood
    # Standardising flattens the groups of a long layout, and pieces that lie across several of
    # them stay so. Each further start cuts one column finer.
    starts = [points]
    if 1 < columns <= MOST_FLATTENED:
        starts += [points * np.where(one, FINER, 1) for one in np.eye(columns)]
    fits = (fit for start in starts for fit in _fits(points, _pieces(start)))
    return max(fits, key=lambda fit: fit[1] - price * len(fit[0].sizes))[0]


def _fits(points: np.ndarray, chances: np.ndarray) -> Iterator[tuple[Mixture, float]]:
    """With ever fewer Gaussians, down to one; and the likelihood of each."""
    while True:
        mixture, chances, likelihood = _fit(points, chances)
        yield mixture, likelihood
        if len(chances) == 1:
            return
        chances = _merged(mixture, chances, max(int(MERGED * len(chances)), 1))


def _pieces(points: np.ndarray) -> np.ndarray:
    """[piece, point]: 1 where it belongs. The most scattered piece is halved, again and again."""
    labels, scatters = np.zeros(len(points), int), [points.var(0) * len(points)]
    for new in range(1, min(MOST_PIECES, len(points) // PIECE_ROWS)):
        old, axis = divmod(int(np.argmax(scatters)), points.shape[1])
        rows = np.flatnonzero(labels == old)
        labels[rows[points[rows, axis] > points[rows, axis].mean()]] = new
        halves = points[labels == old], points[labels == new]
        scatters[old], scatter = (half.var(0) * len(half) for half in halves)
        scatters.append(scatter)
    return np.asarray(labels == np.arange(len(scatters))[:, None], float)


def _fit(points: np.ndarray, chances: np.ndarray) -> tuple[Mixture, np.ndarray, float]:
    """Expectation and maximisation."""
    before, scatter, floor = -np.inf, points.T @ points, LEAST_VARIANCE * np.eye(points.shape[1])
    for _ in range(MOST_ROUNDS):
        chances = chances.astype(float)
        sizes = chances.sum(1)
        centres = chances @ points / sizes[:, None]
        shape = (scatter - (centres.T * sizes) @ centres) / len(points) + floor
        mixture = Mixture(sizes, centres, shape)
        chances, likelihood = mixture.belonging(points)
        if likelihood - before < SETTLED:
            break
        before = likelihood
    return mixture, chances, likelihood


def _merged(mixture: Mixture, chances: np.ndarray, count: int) -> np.ndarray:
    """With `count` pairs made one: those that add least to the scatter (Ward's rule)."""
    first, second = np.triu_indices(len(chances), 1)
    costs = mixture.gaps[first, second] ** 2
    costs /= 1 / mixture.sizes[first] + 1 / mixture.sizes[second]
    gone = []
    for _ in range(count):
        pair = first[costs.argmin()], second[costs.argmin()]
        costs[np.isin(first, pair) | np.isin(second, pair)] = np.inf
        chances[pair[0]] += chances[pair[1]]
        gone.append(pair[1])
    return np.delete(chances, gone, 0)
