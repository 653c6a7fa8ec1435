"""Synthesises every sound effect from sine waves and filtered noise. Samples lie within ±1."""

from collections.abc import Callable
from functools import cache

import numpy as np

RATE = 22_050  # samples a second
CROWD_LOOP = 6.0  # s
BELL_NOTE = 1180.0  # Hz
# A hand bell's partials. Each has a multiple of the note, a strength, and a fade time in s.
_PARTIALS = (1, 1, 0.7), (2.0, 0.5, 0.45), (2.42, 0.45, 0.3), (3.02, 0.3, 0.2), (4.2, 0.2, 0.1)


def _times(seconds: float) -> np.ndarray:
    return np.arange(round(seconds * RATE)) / RATE


def _noise(seconds: float, low: float, high: float) -> np.ndarray:
    """Return noise that lies mostly between `low` and `high` Hz, and that loops without a click."""
    white = np.random.default_rng(round(low)).normal(size=round(seconds * RATE))
    pitches = np.fft.rfftfreq(len(white), 1 / RATE).clip(1e-3)
    passed = np.fft.rfft(white) / (1 + (low / pitches) ** 2) / (1 + (pitches / high) ** 2)
    noise = np.fft.irfft(passed, len(white))
    return np.asarray(noise / noise.std())


def _envelope(seconds: float, rise: float, fade: float) -> np.ndarray:
    t = _times(seconds)
    return np.asarray(np.minimum(t / rise, 1) * np.exp(-t / fade) * (1 - (t / seconds) ** 4))


def _tone(seconds: float, pitch: float) -> np.ndarray:
    return np.asarray(np.sin(2 * np.pi * pitch * _times(seconds)))


def _gun() -> np.ndarray:
    crack = _noise(1.2, 400, 6000) * _envelope(1.2, 0.0005, 0.025)
    echo = 0.22 * _noise(1.2, 80, 900) * _envelope(1.2, 0.01, 0.3)
    return np.asarray(crack + echo)


def _ready() -> np.ndarray:
    return np.asarray((_tone(0.35, 660) + 0.3 * _tone(0.35, 1320)) * _envelope(0.35, 0.01, 0.4))


def _whistle() -> np.ndarray:
    trill = 8 * _tone(0.6, 32)
    return np.asarray(np.sin(2 * np.pi * 2700 * _times(0.6) + trill) * _envelope(0.6, 0.02, 1.5))


def _bell() -> np.ndarray:
    strike = sum(
        strength * _tone(1.5, BELL_NOTE * multiple) * _envelope(1.5, 0.001, fade)
        for multiple, strength, fade in _PARTIALS
    )
    ringing = np.zeros(round(3 * RATE))
    for n in range(8):
        first = round(0.19 * n * RATE)
        ringing[first : first + round(1.5 * RATE)] += (1 - 0.25 * (n % 2)) * strike
    return ringing


def _blade() -> np.ndarray:
    click = _noise(0.3, 900, 2500) * _envelope(0.3, 0.001, 0.008)
    return np.asarray(0.7 * click + _noise(0.3, 3000, 7000) * _envelope(0.3, 0.07, 0.09))


def _fall() -> np.ndarray:
    thud = _noise(1.6, 40, 140) * _envelope(1.6, 0.003, 0.09)
    slide = _noise(1.6, 1500, 4000) * _envelope(1.6, 0.05, 0.45)
    gasp = _noise(1.6, 250, 600) * _envelope(1.6, 0.5, 0.8)
    return np.asarray(thud + 0.2 * slide + 0.4 * gasp)


def _push() -> np.ndarray:
    slap = _noise(0.35, 500, 1400) * _envelope(0.35, 0.001, 0.015)
    return np.asarray(slap + 1.5 * _noise(0.35, 70, 220) * _envelope(0.35, 0.01, 0.07))


def _cheer() -> np.ndarray:
    claps = np.random.default_rng(1).random(round(3 * RATE)) < 160 / RATE
    claps = np.convolve(claps, _noise(0.02, 900, 3000) * _envelope(0.02, 0.0005, 0.005), "same")
    return np.asarray((_noise(3, 500, 1600) + 2 * claps) * _envelope(3, 0.3, 1.4))


def _crowd() -> np.ndarray:
    voices = sum(
        _noise(CROWD_LOOP, pitch, 1.3 * pitch) * (1 + 0.25 * _noise(CROWD_LOOP, 1 + n, 3 + n))
        for n, pitch in enumerate((240, 420, 700, 1100))
    )
    return np.asarray(voices)


# each effect's function and its peak level
_EFFECTS: dict[str, tuple[Callable[[], np.ndarray], float]] = {
    "gun": (_gun, 0.9),
    "ready": (_ready, 0.3),
    "whistle": (_whistle, 0.2),
    "bell": (_bell, 0.55),
    "blade": (_blade, 0.14),
    "fall": (_fall, 0.6),
    "push": (_push, 0.4),
    "cheer": (_cheer, 0.5),
    "crowd": (_crowd, 0.4),
}


@cache
def effect(name: str) -> np.ndarray:
    make, peak = _EFFECTS[name]
    samples = make()
    return np.asarray(samples * peak / abs(samples).max(), np.float32)


def as_bytes(samples: np.ndarray) -> bytes:
    """Convert the samples to 16 bits. Loud ones are limited smoothly instead of being clipped."""
    return bytes((np.tanh(samples) * 32767).astype(np.int16).tobytes())
