"""Makes the sound track of an exported film."""

import itertools
import math
import wave
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from game.recordings.replay import Replay
from game.rink.state import TICK
from game.ui.sound.cues import MAX_STEP, crowd_level, cues_of
from game.ui.sound.effects import RATE, as_bytes, effect
from game.video.player import Footage


def sound_of(replay: Replay, footage: Footage | None, times: list[float], frame_rate: int) -> bytes:
    """Return the sound for frames at these race times: the video's, or else the race's effects."""
    if footage is None:
        return as_bytes(_race_sound(replay, times, frame_rate))
    pieces, per_frame = [], RATE / frame_rate  # samples in a frame
    # Split the frames at each cut. At any speed but 1×, every frame is a cut, and is silent.
    cuts = np.flatnonzero(abs(np.diff(times) - 1 / frame_rate) > 1e-6) + 1
    for first, last in itertools.pairwise([0, *cuts.tolist(), len(times)]):
        count = round(last * per_frame) - round(first * per_frame)
        if last - first > 1:
            start = footage.gun + times[first]
            pieces.append(footage.player.sound.samples(start, count, wait=True))
        else:
            pieces.append(np.zeros(count, np.int16))
    return bytes(np.concatenate(pieces).tobytes())


def silence(frames: int, frame_rate: int) -> bytes:
    return bytes(2 * round(frames * RATE / frame_rate))


def write_track(pieces: Iterable[bytes], out: Path) -> None:
    with wave.open(str(out), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        for piece in pieces:
            file.writeframes(piece)


def _race_sound(replay: Replay, times: list[float], frame_rate: int) -> np.ndarray:
    starts = np.arange(len(times) + 1) * RATE // frame_rate  # each frame's first sample
    levels = [crowd_level(replay, replay.tick_at(time)[0]) for time in times]
    gains = np.repeat(np.array(levels, "f"), np.diff(starts))
    samples = np.resize(effect("crowd"), starts[-1]) * gains
    cues = sorted(cues_of(replay, 0, len(replay.states) - 1))
    ticks = [cue.tick for cue in cues]
    for start, time, until in zip(starts, times, times[1:], strict=False):
        if until - time < MAX_STEP:
            bounds = [math.ceil(t / TICK - 1e-6) for t in (time, until)]
            first, last = np.searchsorted(ticks, bounds)
            for cue in cues[first:last]:
                sound = effect(cue.effect)[: len(samples) - start]
                samples[start : start + len(sound)] += cue.gain * sound
    return np.asarray(samples)
