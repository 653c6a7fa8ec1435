"""Generated rows whose groups are known. Distances are in a group's standard deviations."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist


@dataclass(frozen=True)
class Kind:
    """Of a set of 10 to 35 round Gaussian groups, with 50 to 300 rows each."""

    gaps: tuple[float, float] = (3.5, 6)  # least and most, between nearest centres
    grid: bool = False
    columns: int = 2
    stretched: bool = False  # a layout five times as long as wide, and columns in unlike units
    mixed_sizes: bool = False
    widths: tuple[float, float] = (1, 1)
    count: int | None = None  # of groups
    size: int | None = None  # of each


KINDS = {
    "20 groups of 150, at random": Kind(count=20, size=150),
    "at random": Kind(),
    "at random, unequal axes": Kind(stretched=True),
    "at random, mixed sizes": Kind(mixed_sizes=True),
    "at random, widths 0.75 to 1.25": Kind(widths=(0.75, 1.25)),
    "at random, 3 columns": Kind(columns=3),
    "at random, 5 columns": Kind(columns=5),
    "grid, 3.5 to 4 apart": Kind((3.5, 4), grid=True),
    "grid, 4 to 4.5 apart": Kind((4, 4.5), grid=True),
    "grid, 4.5 to 6 apart": Kind((4.5, 6), grid=True),
    "grid, 4.5 to 6 apart, unequal axes": Kind((4.5, 6), grid=True, stretched=True),
}


def round_groups(kind: Kind, random: Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Rows, the group that each was drawn from, and the true centre that it lies nearest to."""
    count = kind.count or int(random.integers(10, 36))
    centres = (_grid if kind.grid else _scattered)(kind, count, random)
    sizes = kind.size or random.integers(50, 301, count if kind.mixed_sizes else None)
    known = random.permutation(np.repeat(np.arange(count), sizes))
    widths = random.uniform(*kind.widths, (count, 1))
    rows = centres[known] + widths[known] * random.normal(size=(len(known), kind.columns))
    units = 10 ** random.uniform(-2, 2, kind.columns) if kind.stretched else 1
    return rows * units, known, cdist(rows, centres).argmin(1)


def _grid(kind: Kind, count: int, random: Generator) -> np.ndarray:
    across = round(np.sqrt(count / (5 if kind.stretched else 1)))
    places = np.column_stack(np.divmod(np.arange(count), across))
    return np.asarray(places * random.uniform(*kind.gaps))


def _scattered(kind: Kind, count: int, random: Generator) -> np.ndarray:
    """Each centre lies a drawn gap from an earlier one, and no nearer to any other."""
    centres = np.zeros((1, kind.columns))
    half_width = np.sqrt(count / 5) * np.mean(kind.gaps) / 2 if kind.stretched else np.inf
    while len(centres) < count:
        gap, ways = random.uniform(*kind.gaps), random.normal(size=(200, kind.columns))
        ways /= np.linalg.norm(ways, axis=1, keepdims=True)
        tried = random.choice(centres, len(ways)) + gap * ways
        free = (cdist(tried, centres).min(1) > gap - 1e-9) & (abs(tried[:, -1]) < half_width)
        centres = np.vstack([centres, tried[free][:1]])
    return centres


def _scores(random: Generator, shape: tuple[int, int], questions: int, mean: float) -> np.ndarray:
    """Means of answers from 1 to 5, which share an athlete's own level."""
    level = mean + random.normal(0, 0.5, (shape[0], 1)) + random.normal(0, 0.4, shape)
    return np.asarray(random.normal(level, 0.65, (questions, *shape)).round().clip(1, 5).mean(0))


CROWDS: dict[str, Callable[[Generator, tuple[int, int]], np.ndarray]] = {
    "Gaussian": lambda random, shape: random.normal(size=shape),
    "elongated": lambda random, shape: random.normal(random.normal(0, 5, (shape[0], 1)), 1, shape),
    "uniform": lambda random, shape: random.random(shape),
    "exponential": lambda random, shape: random.exponential(size=shape),
    "log-normal": lambda random, shape: random.lognormal(0, 0.75, shape),
    "heavy-tailed": lambda random, shape: random.standard_t(3, shape),
    "whole answers": lambda random, shape: _scores(random, shape, 1, 3),
    "even answers": lambda random, shape: random.integers(1, 6, shape).astype(float),
    "factor scores": lambda random, shape: _scores(random, shape, 4, 3),
    "low factor scores": lambda random, shape: _scores(random, shape, 4, 1.8),
}


def squad(count: int, lift: float, random: Generator) -> tuple[np.ndarray, np.ndarray]:
    """Three factor scores, of which each athlete has one raised by `lift` points; and which."""
    known = np.arange(count) % 3
    level = 2 + lift * np.eye(3)[known] + random.normal(0, 0.25, (count, 3))
    return random.normal(level, 0.65, (4, count, 3)).round().clip(1, 5).mean(0), known
