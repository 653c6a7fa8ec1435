"""Divide-and-merge clustering, which finds the number of groups itself.

Rows are divided along axes, at valleys of their histograms. Pieces with no valley between them are
merged, from the leaves of the tree of cuts up. Last, each row goes to the nearest group's centre.
One missed valley makes a wide group that swallows others, so `touching` then looks within them.
"""

import itertools

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.distance import cdist

from game.athletes.anxiety.touching import part_touching

Rows = np.ndarray  # indices
BINS = 128
LEAST_PIECE, MOST_PIECES, MOST_DEPTH = 3, 200, 30
SMOOTHING = 0.7  # times the spread, and less by the fifth root of the count
CUTTING, PARTING = 0.85, 0.6  # share of the lower peak under which a valley cuts, and keeps apart
SURE = 1.3  # standard errors by which a valley must lie under that peak, to keep apart
TAIL = 0.05  # share of a neighbour's rows under which a group may be only its thin tail
SURE_OF_TAIL, COMPACT = 2.4, 6.0  # it is not with so sure a valley, or so many own spreads away
NEIGHBOURS = 6  # nearest pieces that each is tried with
POLISHING = 3  # rounds of halving groups, reassigning rows and merging again


def cluster(rows: np.ndarray) -> np.ndarray:
    """A label for each row, from 0 for the largest group."""
    points = rows[:, np.ptp(rows, 0) > 0]
    if not points.size:
        return np.zeros(len(rows), int)
    points = (points - points.mean(0)) / points.std(0)
    search = _Search(points)
    groups = search.divide_and_merge(np.arange(len(points)), MOST_PIECES, 0)
    for _ in range(POLISHING):
        groups = search.merge(search.reassign(search.halve(groups)))
    labels = np.zeros(len(points), int)
    for label, group in enumerate(search.join_tails(search.reassign(groups))):
        labels[group] = label
    return _by_size(part_touching(points, search.steps, labels))


def _by_size(labels: np.ndarray) -> np.ndarray:
    _, firsts, groups, sizes = np.unique(
        labels, return_index=True, return_inverse=True, return_counts=True
    )
    return np.asarray(np.lexsort((firsts, -sizes)).argsort()[groups])


def _histogram(values: np.ndarray, width: float) -> tuple[np.ndarray, np.ndarray]:
    """Bins' centres, and the count of rows within about `width` of each."""
    low, high = values.min() - 2 * width, values.max() + 2 * width
    counts, edges = np.histogram(values, BINS, (low, high))
    spread = max(width * BINS / (high - low), 0.5)
    smooth = gaussian_filter1d(counts.astype(float), spread, mode="constant")
    return (edges[1:] + edges[:-1]) / 2, smooth * spread * 2 * np.sqrt(np.pi)


def _lower_peaks(heights: np.ndarray) -> np.ndarray:
    before, after = np.maximum.accumulate(heights), np.maximum.accumulate(heights[::-1])[::-1]
    return np.asarray(np.minimum(before, after).clip(1e-9))


class _Search:
    def __init__(self, points: np.ndarray) -> None:
        self.points = points
        # Answers come in whole steps, and the gap between two steps is no valley.
        self.steps = np.array([np.median(np.diff(np.unique(axis))) for axis in points.T])

    def divide_and_merge(self, rows: Rows, room: int, depth: int) -> list[Rows]:
        """`room` is how many pieces the rows may become."""
        lower = self._cut(rows) if room > 1 and depth < MOST_DEPTH else None
        if lower is None:
            return [rows]
        share = min(max(round(room * lower.mean()), 1), room - 1)
        pieces = self.divide_and_merge(rows[lower], share, depth + 1)
        return self.merge(pieces + self.divide_and_merge(rows[~lower], room - share, depth + 1))

    def _cut(self, rows: Rows) -> np.ndarray | None:
        """Which rows lie below the deepest valley. Groups may hide each other along every axis,
        so a large piece without one is halved; merging mends that if it was needless."""
        points, best, deepest = self.points[rows], None, 0.0
        if len(rows) < 2 * LEAST_PIECE:
            return None
        for values, step in zip(points.T, self.steps, strict=True):
            width = max(SMOOTHING / 2 * values.std() * len(rows) ** -0.2, 0.6 * step)
            places, heights = _histogram(values, width)
            peaks = _lower_peaks(heights)
            depths = np.where(heights < CUTTING * peaks, np.sqrt(peaks) - np.sqrt(heights), 0)
            lower = values <= places[depths.argmax()]
            if depths.max() > deepest and LEAST_PIECE <= lower.sum() <= len(rows) - LEAST_PIECE:
                best, deepest = lower, depths.max()
        if best is None and len(rows) > len(self.points) / 16:
            widest = points[:, points.std(0).argmax()]
            best = widest <= widest.mean()
        return best if best is not None and 0 < best.sum() < len(rows) else None

    def _valley(self, first: Rows, second: Rows, sure: float = SURE) -> float:
        """Between two pieces, on the line through their centres: the histogram's lowest point as
        a share of the lower peak, raised by its doubt. Under 1 it keeps them apart."""
        way = self.points[second].mean(0) - self.points[first].mean(0)
        way /= max(float(np.linalg.norm(way)), 1e-12)
        low, high = self.points[first] @ way, self.points[second] @ way
        count = len(low) + len(high)
        spread = np.sqrt((low.var() * len(low) + high.var() * len(high)) / count)
        width = max(2 * SMOOTHING * spread * count**-0.2, 0.6 * abs(way * self.steps).max(), 1e-9)
        places, heights = _histogram(np.append(low, high), width)
        between, peaks = (places >= low.mean()) & (places <= high.mean()), _lower_peaks(heights)
        doubt = sure * np.sqrt(peaks + heights) / (peaks - heights).clip(1e-9)
        return float(np.maximum(heights / peaks / PARTING, doubt)[between].min(initial=np.inf))

    def merge(self, pieces: list[Rows]) -> list[Rows]:
        """The nearest pair without a valley first."""
        alive, names = dict(enumerate(pieces)), itertools.count(len(pieces))
        centres = {name: self.points[rows].mean(0) for name, rows in alive.items()}
        apart: set[tuple[int, int]] = set()
        while len(alive) > 1:
            keys = list(alive)
            gaps = cdist(*[[centres[key] for key in keys]] * 2)
            near = np.argsort(gaps, kind="stable")[:, : NEIGHBOURS + 1]
            pairs = {
                (gaps[a, b], *sorted((keys[a], keys[b]))) for a, bs in enumerate(near) for b in bs
            }
            for _, first, second in sorted(pairs):
                if first != second and (first, second) not in apart:
                    if self._valley(alive[first], alive[second]) >= 1:
                        break
                    apart.add((first, second))
            else:
                break
            name = next(names)
            alive[name] = np.append(alive.pop(first), alive.pop(second))
            centres[name] = self.points[alive[name]].mean(0)
        return list(alive.values())

    def halve(self, groups: list[Rows]) -> list[Rows]:
        """Each along its longest spread, since a valley need not lie across an axis."""
        halves: list[Rows] = []
        for rows in groups:
            points = self.points[rows] - self.points[rows].mean(0)
            lower = points @ np.linalg.eigh(points.T @ points)[1][:, -1] <= 0
            parts = [rows[lower], rows[~lower]]
            apart = min(map(len, parts)) >= LEAST_PIECE and self._valley(*parts) < 1
            halves += parts if apart else [rows]
        return halves

    def join_tails(self, groups: list[Rows]) -> list[Rows]:
        """A long tail has gaps by chance, and the rows beyond one are no group."""
        kept: list[Rows] = []
        for rows in sorted(groups, key=len, reverse=True):
            own = self.points[rows]
            ways = [own.mean(0) - self.points[other].mean(0) for other in kept]
            if ways:
                near = int(np.linalg.norm(ways, axis=1).argmin())
                if (
                    len(rows) < TAIL * len(kept[near])
                    and ways[near] @ ways[near] < COMPACT * (own @ ways[near]).std()
                    and self._valley(kept[near], rows, SURE_OF_TAIL) >= 1
                ):
                    kept[near] = np.append(kept[near], rows)
                    continue
            kept.append(rows)
        return kept

    def reassign(self, groups: list[Rows]) -> list[Rows]:
        nearest = cdist(self.points, [self.points[group].mean(0) for group in groups]).argmin(1)
        return [np.flatnonzero(nearest == label) for label in np.unique(nearest)]
