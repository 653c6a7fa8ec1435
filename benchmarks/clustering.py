"""Measures the clustering on generated sets: `python -m benchmarks.clustering [PART ...]`."""

import argparse
import time
from collections.abc import Iterator

import numpy as np
from sklearn.metrics import adjusted_rand_score
from threadpoolctl import threadpool_limits

from benchmarks.clustering_sets import CROWDS, KINDS, Kind, round_groups, squad
from game.athletes.anxiety.clustering import cluster

FRESH = 1000  # the first seed; the constants were chosen on lower ones
CROWD_SIZES = 20, 50, 150, 500, 3000, 100_000
SQUAD_SIZES = 12, 20, 30, 60, 150


def touching(seeds: range) -> Iterator[list[str]]:
    yield ["round groups", "adjusted Rand", "lowest", "by the true centres", "right count"]
    for number, (name, kind) in enumerate(KINDS.items()):
        own, best, right = [], [], 0
        for seed in seeds:
            rows, known, nearest = round_groups(kind, np.random.default_rng([seed, number]))
            labels = cluster(rows)
            own.append(adjusted_rand_score(known, labels))
            best.append(adjusted_rand_score(known, nearest))
            right += labels.max() == known.max()
        figures = np.mean(own), min(own), np.mean(best)
        yield [name, *(f"{figure:.3f}" for figure in figures), f"{right} of {len(seeds)}"]


def crowds(seeds: range) -> Iterator[list[str]]:
    """With 1, 2, 3 and 5 columns in turn."""
    yield ["crowds split, by rows", *(f"{size:,}" for size in CROWD_SIZES)]
    for name, draw in CROWDS.items():
        cells = []
        for size in CROWD_SIZES:
            used = seeds if size < 10_000 else seeds[:4]
            sets = (
                draw(np.random.default_rng([n, size]), (size, (1, 2, 3, 5)[n % 4])) for n in used
            )
            cells.append(f"{sum(cluster(rows).any() for rows in sets)} of {len(used)}")
        yield [name, *cells]


def squads(seeds: range) -> Iterator[list[str]]:
    yield ["three groups: adjusted Rand, by athletes", *map(str, SQUAD_SIZES)]
    for lift in (1.2, 1.5, 1.9):
        cells = []
        for size in SQUAD_SIZES:
            sets = (squad(size, lift, np.random.default_rng([seed, size])) for seed in seeds)
            scores = [adjusted_rand_score(known, cluster(rows)) for rows, known in sets]
            cells.append(f"{np.mean(scores):.3f}")
        yield [f"one factor {lift} points higher", *cells]


def speed(seeds: range) -> Iterator[list[str]]:
    yield ["100,000 rows", "processor seconds", "groups found"]
    random = np.random.default_rng(seeds[0])
    for name, rows in {
        "20 groups, 2 columns": round_groups(Kind(count=20, size=5000), random)[0],
        "20 groups, 5 columns": round_groups(Kind(columns=5, count=20, size=5000), random)[0],
        "uniform, 2 columns": CROWDS["uniform"](random, (100_000, 2)),
        "factor scores": CROWDS["factor scores"](random, (100_000, 3)),
    }.items():
        start = time.process_time()
        count = cluster(rows).max() + 1
        yield [name, f"{time.process_time() - start:.1f}", str(count)]


def main() -> None:
    parts = {part.__name__: part for part in (touching, crowds, squads, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--seed", type=int, default=FRESH, help="the first")
    parser.add_argument("--sets", type=int, default=20, help="for each figure")
    given = parser.parse_args()
    if set(given.parts) - set(parts) or given.sets < 1 or given.seed < 0:
        parser.error(f"give parts among {', '.join(parts)}, a seed from 0 and at least one set")
    with threadpool_limits(1):
        for name in given.parts or parts:
            for cells in parts[name](range(given.seed, given.seed + given.sets)):
                print("|", " | ".join(cells), "|", flush=True)
            print()


if __name__ == "__main__":
    main()
