"""Stronger and weaker relatives of a body, and fields drawn from them."""

import statistics
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from game.rink.chance import Draw, bell
from game.rink.model import BODY, Body, Spread
from game.rink.state import blank
from game.support.compiler import compiled

WEAKEST, STRONGEST = 0.06, 1.6  # strengths between which a relative is a possible body
# How much stronger an ordinary skater is than a perfect one who takes the same time. In invented
# races the median is 1.10 to 1.15, by distance.
ORDINARY_STRENGTH = 1.14
BEST_DRAWN = 1.06  # the greatest strength drawn, which makes an elite body world class
WHOLE_FIELD = 15  # no seat has this number, so its draws stand for the whole heat


@compiled
def scale(body: Body, usual: Body, strength: float, burst: float) -> None:
    """Make `body` a relative of `usual`. `strength` is a factor on peak power, which the other
    traits follow as they do from club to world class. `burst` trades reserve for a quick start."""
    record: np.recarray = body  # type: ignore[assignment]
    record.mass, record.height, record.unevenness = usual.mass, usual.height, usual.unevenness
    record.peak_power = usual.peak_power * strength * burst
    record.aerobic_power = usual.aerobic_power * strength**0.67
    record.reserve = usual.reserve * strength**0.75 / burst
    record.grip = usual.grip * strength**0.5
    record.push = usual.push * strength**0.56 * burst
    record.top_speed = usual.top_speed * strength**0.31


def as_body(record: np.void) -> Body:
    """The nearest body within the limits of the settings."""
    traits = {}
    for name, field in Body.model_fields.items():
        low, high = field.metadata
        traits[name] = float(f"{min(max(record[name], low.ge), high.le):.5g}")
    traits["peak_power"] = max(traits["peak_power"], traits["aerobic_power"] + 1)
    return Body(**traits)


def relative(usual: Body, strength: float, burst: float = 1.0) -> Body:
    body = blank(BODY)
    scale(body, usual.record(), strength, burst)
    return as_body(body)


def drawn_bodies(usual: Body, spread: Spread, seeds: ArrayLike, seats: int) -> np.ndarray:
    """BODY [race, seat], which depend on each race's seed alone."""
    seeds = np.asarray(seeds, np.int64)
    bodies = np.zeros((len(seeds), seats), BODY)
    _draw(bodies, usual.record(), spread.record(), seeds)
    return bodies


@compiled
def _draw(bodies: np.ndarray, usual: Body, spread: Spread, seeds: np.ndarray) -> None:
    for race, seed in enumerate(seeds):
        heat = spread.heat * bell(seed, WHOLE_FIELD, Draw.STRENGTH.value, 0)
        for seat in range(bodies.shape[1]):
            strength = np.exp(heat + spread.strength * bell(seed, seat, Draw.STRENGTH.value, 0))
            burst = np.exp(spread.burst * bell(seed, seat, Draw.BURST.value, 0))
            scale(bodies[race, seat], usual, min(strength, BEST_DRAWN), burst)


def median_body(bodies: Sequence[Body]) -> Body:
    traits = {name: [getattr(body, name) for body in bodies] for name in Body.model_fields}
    return Body(**{name: statistics.median(values) for name, values in traits.items()})
