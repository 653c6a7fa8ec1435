"""Skating many copies of a race to their end, on all cores."""

import math
from contextlib import closing
from functools import partial

import numpy as np

from game.rink.model import SEED_LIMIT
from game.rink.observation import RinkPilot
from game.rink.piloted import IsDecided, skate_on
from game.rink.race import Snapshot
from game.rink.state import NOBODY, Foul, Phase
from game.support.parallel import WORKERS, Progress, in_parallel, one_blas_thread

RACES_AT_ONCE = 600


def is_over_for(seat: int) -> IsDecided:
    def decided(skaters: np.ndarray) -> np.ndarray:
        own = skaters[:, seat]
        return np.asarray((own["phase"] != Phase.RACING) | (own["foul"] != Foul.NONE))

    return decided


def draw_seeds(count: int, random: np.random.Generator) -> np.ndarray:
    return random.integers(SEED_LIMIT, size=count)


def form_factors(seed: int, seats: int, form_spread: float) -> np.ndarray:
    return np.random.default_rng(seed).lognormal(0.0, form_spread, seats)


def with_seeds(start: Snapshot, seeds: np.ndarray, form_spread: float = 0.0) -> Snapshot:
    """Copy each race once for every seed, which decides the luck and how scripted rivals behave.
    `form_spread` is the share by which each skater's power varies."""
    many = start.pick(np.repeat(np.arange(len(start.heats)), len(seeds)))
    many.heats["seed"] = np.tile(seeds, len(start.heats))
    factors = [form_factors(seed, start.skaters.shape[1], form_spread) for seed in seeds]
    many.skaters["form"] *= np.tile(factors, (len(start.heats), 1))
    many.skaters["path"] = NOBODY  # replayed skaters now skate for themselves
    return many


def skate_out(
    start: Snapshot,
    pilots: list[RinkPilot],
    seating: np.ndarray,
    is_decided: IsDecided,
    progress: Progress,
    most_ticks: int | None = None,
) -> Snapshot:
    """Do what `skate_on` does, in batches that are shared out among the cores."""
    every_race = np.arange(len(start.heats))
    seating = np.broadcast_to(seating, start.skaters.shape)
    rounds = math.ceil(len(every_race) / (WORKERS * RACES_AT_ONCE))
    batches = np.array_split(every_race, rounds * WORKERS)
    finished = 0
    ends = start.pick(every_race)

    def report_and_decide(skaters: np.ndarray) -> np.ndarray:
        progress(finished / len(batches))  # which is also where the work is cancelled
        return is_decided(skaters)

    def skate(rows: np.ndarray) -> None:
        batch = start.pick(rows)
        ends.put(rows, skate_on(batch, pilots, seating[rows], report_and_decide, most_ticks))

    with one_blas_thread(), closing(in_parallel(partial(skate, b) for b in batches)) as done:
        for _ in done:
            finished += 1
    return ends
