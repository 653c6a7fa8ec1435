"""Many races skated on to their end, on all cores."""

from collections.abc import Callable
from contextlib import closing
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from game.racing.branch import set_free
from game.racing.lineup import stand_in
from game.racing.pilots import seated
from game.recordings.replay import Header
from game.rink.model import SEED_LIMIT, Conditions
from game.rink.observation import RinkPilot, choose_actions
from game.rink.race import Races, Snapshot
from game.rink.results import clean_finish
from game.rink.state import Phase
from game.support.parallel import Progress, in_parallel

RACES_AT_ONCE = 400
TICKS_AT_ONCE = 10  # between looks at which races are decided

Decided = Callable[[np.ndarray], np.ndarray]  # of SKATER [race, seat]


def has_a_winner(skaters: np.ndarray) -> np.ndarray:
    return np.asarray(clean_finish(skaters).any(1) | (skaters["phase"] != Phase.RACING).all(1))


def is_over_for(seat: int) -> Decided:
    return lambda skaters: np.asarray(skaters["phase"][:, seat] != Phase.RACING)


def stand_ins(header: Header) -> tuple[list[RinkPilot], np.ndarray]:
    """The pilots who skate a race on, and the index of each seat's."""
    return seated((stand_in(entry), entry.places, entry.doubt) for entry in header.entries)


def draw_seeds(count: int, random: np.random.Generator) -> np.ndarray:
    return random.integers(SEED_LIMIT, size=count)


def doubt_about(header: Header) -> float:
    """A real race's bodies are estimates, so they are varied as form is from day to day."""
    return header.conditions.rules.form_spread if header.origin else 0.0


def form_factors(seed: int, seats: int, doubt: float) -> np.ndarray:
    return np.random.default_rng(seed).lognormal(0.0, doubt, seats)


def with_seeds(start: Snapshot, seeds: np.ndarray, doubt: float = 0.0) -> Snapshot:
    """Each race once for every seed, which decides the scripts' temperaments and urges."""
    many = start.pick(np.repeat(np.arange(len(start.heats)), len(seeds)))
    many.heats["seed"] = np.tile(seeds, len(start.heats))
    factors = [form_factors(seed, start.skaters.shape[1], doubt) for seed in seeds]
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
) -> np.ndarray:
    """SKATER [race, seat], each from soon after its race was decided."""
    seating = np.broadcast_to(seating, start.skaters.shape)
    finals = start.skaters.copy()

    def skate(rows: np.ndarray) -> None:
        races = Races.from_snapshot(conditions, start.pick(rows))
        while len(rows):
            for _ in range(TICKS_AT_ONCE):
                races.step(choose_actions(races, pilots, seating[rows]))
            if (over := decided(races.skaters)).any():
                finals[rows[over]], rows = races.skaters[over], rows[~over]
                races.restore(races.snapshot().pick(~over))

    batches = np.array_split(np.arange(len(finals)), 2 * -(-len(finals) // (2 * RACES_AT_ONCE)))
    with threadpool_limits(1), closing(in_parallel(partial(skate, b) for b in batches)) as done:
        for n, _ in enumerate(done, 1):
            progress(n / len(batches))
    return finals
