"""A film's sound."""

import math
import wave
from pathlib import Path

import numpy as np

from game.recordings.replay import Replay
from game.rink.state import TICK
from game.ui.sound.effects import RATE, as_bytes, effect
from game.ui.sound.score import LONGEST_STEP, crowd_level, cues_of


def write_track(replay: Replay, times: list[float], frame_rate: int, out: Path) -> None:
    """As WAV, for frames that show those `times` [s] of the race."""
    starts = np.arange(len(times) + 1) * RATE // frame_rate  # of each frame, in samples
    levels = [crowd_level(replay, replay.tick_at(time)[0]) for time in times]
    samples = np.resize(effect("crowd"), starts[-1]) * np.repeat(
        np.array(levels, "f"), np.diff(starts)
    )
    cues = sorted(cues_of(replay, 0, len(replay.states) - 1))
    ticks = [cue.tick for cue in cues]
    for start, time, until in zip(starts, times, times[1:], strict=False):
        if until - time < LONGEST_STEP:
            first, last = np.searchsorted(
                ticks, [math.ceil(t / TICK - 1e-6) for t in (time, until)]
            )
            for cue in cues[first:last]:
                sound = effect(cue.effect)[: len(samples) - start]
                samples[start : start + len(sound)] += cue.gain * sound
    with wave.open(str(out), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(as_bytes(samples))
