"""Running estimates of each skater, updated race by race: from places, and from times."""

import math
from collections.abc import Sequence

Estimate = list[float]  # its mean, its variance, and the ordinal of the day of its last race


def variance_on(estimate: Estimate, day: int, drift: float, widest: float) -> float:
    """Returns the estimate's variance on `day`. Each year adds `drift`, up to `widest`."""
    return min(estimate[1] + drift * max(day - estimate[2], 0) / 365, max(widest, estimate[1]))


def order_derivatives(strengths: Sequence[float]) -> list[tuple[float, float]]:
    """Returns the gradient and the curvature of the Plackett-Luce log-likelihood for each of the
    skaters, who are given in order of finishing."""
    top = max(strengths)
    weights = [math.exp(max(strength - top, -50)) for strength in strengths]
    derivatives, first, second = [], 0.0, 0.0
    for n, weight in enumerate(weights):
        left = sum(weights[n:])
        first, second = first + 1 / left, second + 1 / left**2
        derivatives.append((1 - weight * first, weight * first - weight**2 * second))
    return derivatives


def update_times(
    estimates: Sequence[Estimate], seen: Sequence[float], noise: float, shared: float
) -> None:
    """Takes a Kalman step with the logarithms of one race's times. Each is the skater's level, plus
    an effect of the whole race (variance `shared`), plus noise (variance `noise`). So a slow,
    tactical race says little of anyone's level, but still says who was faster."""
    spreads = [estimate[1] + noise for estimate in estimates]
    errors = [value - estimate[0] for value, estimate in zip(seen, estimates, strict=True)]
    precision = 1 / shared + sum(1 / spread for spread in spreads)
    common = sum(error / spread for error, spread in zip(errors, spreads, strict=True)) / precision
    for estimate, error, spread in zip(estimates, errors, spreads, strict=True):
        gain = estimate[1] / spread
        limit = 2.5 * math.sqrt(spread)  # a stumble must not count in full
        estimate[0] += gain * max(min(error - common, limit), -limit)
        estimate[1] = estimate[1] * (1 - gain) + gain**2 / precision
