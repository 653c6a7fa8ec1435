"""Divide-and-merge clustering, which finds the number of clusters itself.

Rows are split recursively along one axis at a time, at a valley of their histogram. Pieces with no
valley between them are merged again, and each row then goes to the nearest centre. A missed valley
leaves several clusters as one, so `split_overlapping` searches the result again.
"""

import itertools

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.distance import cdist

from game.athletes.anxiety.overlapping import split_overlapping

Rows = np.ndarray  # indices of rows
BINS = 128
MIN_PIECE_ROWS, MAX_PIECES, MAX_DEPTH = 3, 200, 30
BANDWIDTH = 0.7  # of the histogram's smoothing, in standard deviations / count^(1/5)
CUT_RATIO, SEPARATE_RATIO = 0.85, 0.6  # valley / lower peak, below which we cut, and do not merge
MIN_Z, MIN_TAIL_Z = 1.3, 2.4  # standard errors by which a valley must lie below its lower peak
TAIL_RATIO = 0.05  # a cluster this much smaller than its neighbour may be only its tail
MAX_TAIL_DISTANCE = 6.0  # from the neighbour's centre, in the small cluster's standard deviations
NEIGHBOURS = 6  # how many of the nearest pieces each one may merge with
REFINEMENTS = 3  # rounds of halving clusters, reassigning rows and merging again


def cluster(rows: np.ndarray) -> np.ndarray:
    """Return a cluster label for each row. The largest cluster is 0."""
    points = rows[:, np.ptp(rows, 0) > 0]
    if not points.size:
        return np.zeros(len(rows), int)
    points = (points - points.mean(0)) / points.std(0)
    search = _Search(points)
    groups = search.divide_and_merge(np.arange(len(points)), MAX_PIECES, 0)
    for _ in range(REFINEMENTS):
        groups = search.merge(search.reassign(search.halve(groups)))
    labels = np.zeros(len(points), int)
    for label, group in enumerate(search.join_tails(search.reassign(groups))):
        labels[group] = label
    return _relabel_by_size(split_overlapping(points, search.steps, labels))


def _relabel_by_size(labels: np.ndarray) -> np.ndarray:
    _, firsts, groups, sizes = np.unique(
        labels, return_index=True, return_inverse=True, return_counts=True
    )
    return np.asarray(np.lexsort((firsts, -sizes)).argsort()[groups])


def _histogram(values: np.ndarray, width: float) -> tuple[np.ndarray, np.ndarray]:
    """Return the bins' centres, and a smoothed count of the values within about `width` of each."""
    low, high = values.min() - 2 * width, values.max() + 2 * width
    counts, edges = np.histogram(values, BINS, (low, high))
    spread = max(width * BINS / (high - low), 0.5)
    smooth = gaussian_filter1d(counts.astype(float), spread, mode="constant")
    return (edges[1:] + edges[:-1]) / 2, smooth * spread * 2 * np.sqrt(np.pi)


def _lower_peaks(heights: np.ndarray) -> np.ndarray:
    """For each bin, return the lower of the highest peak to its left and that to its right."""
    before, after = np.maximum.accumulate(heights), np.maximum.accumulate(heights[::-1])[::-1]
    return np.asarray(np.minimum(before, after).clip(1e-9))


class _Search:
    def __init__(self, points: np.ndarray) -> None:
        self.points = points
        # Answers lie on a discrete scale, and the gap between two of its steps is not a valley.
        self.steps = np.array([np.median(np.diff(np.unique(axis))) for axis in points.T])

    def divide_and_merge(self, rows: Rows, budget: int, depth: int) -> list[Rows]:
        """Cluster `rows` recursively, into no more than `budget` pieces."""
        lower = self._cut(rows) if budget > 1 and depth < MAX_DEPTH else None
        if lower is None:
            return [rows]
        share = min(max(round(budget * lower.mean()), 1), budget - 1)
        pieces = self.divide_and_merge(rows[lower], share, depth + 1)
        return self.merge(pieces + self.divide_and_merge(rows[~lower], budget - share, depth + 1))

    def _cut(self, rows: Rows) -> np.ndarray | None:
        """Return a mask of the rows below the deepest valley on any axis, or None. Clusters can
        hide each other on every axis, so a large piece without a valley is simply halved."""
        points, best, deepest = self.points[rows], None, 0.0
        if len(rows) < 2 * MIN_PIECE_ROWS:
            return None
        for values, step in zip(points.T, self.steps, strict=True):
            width = max(BANDWIDTH / 2 * values.std() * len(rows) ** -0.2, 0.6 * step)
            bin_centres, heights = _histogram(values, width)
            peaks = _lower_peaks(heights)
            depths = np.where(heights < CUT_RATIO * peaks, np.sqrt(peaks) - np.sqrt(heights), 0)
            lower = values <= bin_centres[depths.argmax()]
            if depths.max() > deepest and min(lower.sum(), (~lower).sum()) >= MIN_PIECE_ROWS:
                best, deepest = lower, depths.max()
        if best is None and len(rows) > len(self.points) / 16:
            widest = points[:, points.std(0).argmax()]
            best = widest <= widest.mean()
        return best if best is not None and 0 < best.sum() < len(rows) else None

    def _valley_score(self, first: Rows, second: Rows, min_z: float = MIN_Z) -> float:
        """Score the valley on the line between two pieces' centres. A score below 1 means that it
        is both deep enough and significant, so that the pieces stay separate."""
        direction = self.points[second].mean(0) - self.points[first].mean(0)
        direction /= max(float(np.linalg.norm(direction)), 1e-12)
        low, high = self.points[first] @ direction, self.points[second] @ direction
        count = len(low) + len(high)
        spread = np.sqrt((low.var() * len(low) + high.var() * len(high)) / count)
        step = abs(direction * self.steps).max()
        width = max(2 * BANDWIDTH * spread * count**-0.2, 0.6 * step, 1e-9)
        bin_centres, heights = _histogram(np.append(low, high), width)
        between = (bin_centres >= low.mean()) & (bin_centres <= high.mean())
        peaks = _lower_peaks(heights)
        noise = min_z * np.sqrt(peaks + heights) / (peaks - heights).clip(1e-9)
        scores = np.maximum(heights / peaks / SEPARATE_RATIO, noise)
        return float(scores[between].min(initial=np.inf))

    def merge(self, pieces: list[Rows]) -> list[Rows]:
        """Keep merging the nearest two pieces that have no valley between them."""
        active, names = dict(enumerate(pieces)), itertools.count(len(pieces))
        centres = {name: self.points[rows].mean(0) for name, rows in active.items()}
        apart: set[tuple[int, int]] = set()
        while len(active) > 1:
            keys = list(active)
            gaps = cdist(*[[centres[key] for key in keys]] * 2)
            near = np.argsort(gaps, kind="stable")[:, : NEIGHBOURS + 1]
            pairs = {
                (gaps[a, b], *sorted((keys[a], keys[b]))) for a, bs in enumerate(near) for b in bs
            }
            for _, first, second in sorted(pairs):
                if first != second and (first, second) not in apart:
                    if self._valley_score(active[first], active[second]) >= 1:
                        break
                    apart.add((first, second))
            else:
                break
            name = next(names)
            active[name] = np.append(active.pop(first), active.pop(second))
            centres[name] = self.points[active[name]].mean(0)
        return list(active.values())

    def halve(self, groups: list[Rows]) -> list[Rows]:
        """Split each cluster across its first principal axis, if there is a valley there."""
        halves: list[Rows] = []
        for rows in groups:
            points = self.points[rows] - self.points[rows].mean(0)
            lower = points @ np.linalg.eigh(points.T @ points)[1][:, -1] <= 0
            parts = [rows[lower], rows[~lower]]
            apart = min(map(len, parts)) >= MIN_PIECE_ROWS and self._valley_score(*parts) < 1
            halves += parts if apart else [rows]
        return halves

    def join_tails(self, groups: list[Rows]) -> list[Rows]:
        """Merge small clusters that are only the tail of a large one, cut off by a chance gap."""
        kept: list[Rows] = []
        for rows in sorted(groups, key=len, reverse=True):
            own = self.points[rows]
            offsets = [own.mean(0) - self.points[other].mean(0) for other in kept]
            if offsets:
                near = int(np.linalg.norm(offsets, axis=1).argmin())
                offset = offsets[near]
                if (
                    len(rows) < TAIL_RATIO * len(kept[near])
                    and offset @ offset < MAX_TAIL_DISTANCE * (own @ offset).std()
                    and self._valley_score(kept[near], rows, MIN_TAIL_Z) >= 1
                ):
                    kept[near] = np.append(kept[near], rows)
                    continue
            kept.append(rows)
        return kept

    def reassign(self, groups: list[Rows]) -> list[Rows]:
        nearest = cdist(self.points, [self.points[group].mean(0) for group in groups]).argmin(1)
        return [np.flatnonzero(nearest == label) for label in np.unique(nearest)]
