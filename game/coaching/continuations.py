"""Many races skated on, on all cores."""

from collections.abc import Callable
from contextlib import closing
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from game.racing.branch import set_free
from game.rink.model import SEED_LIMIT, Conditions
from game.rink.observation import RinkPilot, choose_actions
from game.rink.race import Races, Snapshot
from game.rink.state import Foul, Phase
from game.support.parallel import WORKERS, Progress, in_parallel

RACES_AT_ONCE = 600
TICKS_AT_ONCE = 10  # between looks at which races are decided

Decided = Callable[[np.ndarray], np.ndarray]  # of SKATER [race, seat]


def is_over_for(seat: int) -> Decided:
    def decided(skaters: np.ndarray) -> np.ndarray:
        own = skaters[:, seat]
        return np.asarray((own["phase"] != Phase.RACING) | (own["foul"] != Foul.NONE))

    return decided


def draw_seeds(count: int, random: np.random.Generator) -> np.ndarray:
    return random.integers(SEED_LIMIT, size=count)


def form_factors(seed: int, seats: int, form_spread: float) -> np.ndarray:
    return np.random.default_rng(seed).lognormal(0.0, form_spread, seats)


def with_seeds(start: Snapshot, seeds: np.ndarray, form_spread: float = 0.0) -> Snapshot:
    """Each race once for every seed, which decides the luck and the scripts' temperaments.
    `form_spread` varies each skater's power, as a share."""
    many = start.pick(np.repeat(np.arange(len(start.heats)), len(seeds)))
    many.heats["seed"] = np.tile(seeds, len(start.heats))
    factors = [form_factors(seed, start.skaters.shape[1], form_spread) for seed in seeds]
    many.skaters["form"] *= np.tile(factors, (len(start.heats), 1))
    set_free(many.skaters)
    return many


def skate_out(
    conditions: Conditions,
    start: Snapshot,
    pilots: list[RinkPilot],
    seating: np.ndarray,
    decided: Decided,
    progress: Progress,
    most_ticks: int | None = None,
) -> Snapshot:
    """Each race from soon after it was decided, or else after `most_ticks`."""
    seating, ends = (
        np.broadcast_to(seating, start.skaters.shape),
        start.pick(range(len(start.heats))),
    )
    count = WORKERS * -(-len(ends.heats) // (WORKERS * RACES_AT_ONCE))
    batches, finished = np.array_split(np.arange(len(ends.heats)), count), 0

    def skate(rows: np.ndarray) -> None:
        races, skated = Races.from_snapshot(conditions, start.pick(rows)), 0
        while len(rows):
            progress(finished / len(batches))  # which is also where the work is cancelled
            for _ in range(TICKS_AT_ONCE):
                races.step(choose_actions(races, pilots, seating[rows]))
            skated += TICKS_AT_ONCE
            over = decided(races.skaters) | (most_ticks is not None and skated >= most_ticks)
            if over.any():
                ends.skaters[rows[over]], ends.heats[rows[over]] = (
                    races.skaters[over],
                    races.heats[over],
                )
                rows = rows[~over]
                races.restore(races.snapshot().pick(~over))

    with threadpool_limits(1), closing(in_parallel(partial(skate, b) for b in batches)) as done:
        for _ in done:
            finished += 1
    return ends
