"""Chance as a pure function of the race's seed, so a snapshot needs no generator state."""

import math
from enum import IntEnum

import numpy as np

from game.support.compiler import compiled


class Draw(IntEnum):
    """What a random number is for. Each purpose has its own stream of numbers."""

    REACTION = 0
    FORM = 1
    STRENGTH = 2
    BURST = 3
    GRIP = 4
    POWER = 5
    EDGE = 6
    GETTING_UP = 7
    PILOT = 8  # pilots number their own draws from here


@compiled
def _scramble(bits: np.uint64) -> np.uint64:
    """SplitMix64's output function."""
    bits += np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@compiled
def uniform(seed: int, seat: int, draw: int, occasion: int) -> float:
    """A number in [0, 1) that depends on all four arguments and nothing else."""
    key = np.uint64((occasion << 16) + (draw << 4) + seat)
    bits = _scramble(_scramble(np.uint64(seed)) ^ key)
    return float(bits >> np.uint64(11)) / 2.0**53


@compiled
def bell(seed: int, seat: int, draw: int, occasion: int) -> float:
    """Bell-shaped with mean 0 and deviation 1, and never beyond ±3."""
    total = 0.0
    for part in range(3):
        total += uniform(seed, seat, draw, 3 * occasion + part) - 0.5
    return total * math.sqrt(12 / 3)
