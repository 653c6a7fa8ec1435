"""What is heard when, from a race's states."""

from typing import NamedTuple

import numpy as np

from game.coaching.story import FIRST_STRIDES
from game.recordings.replay import Replay
from game.recordings.strides import pushing, strides
from game.rink.state import Phase

QUIET = 0.25  # share of the crowd's voice at the start
QUIET_AFTER = 60.0  # m past the finish by which it is quiet again
MAX_STEP = 0.5  # s; a longer one is a seek, which is silent


class Cue(NamedTuple):
    tick: int
    effect: str
    gain: float = 1.0


def cues_of(replay: Replay, first: int, last: int) -> list[Cue]:
    """On the ticks from `first` to `last`, both included."""
    before = max(first - 1, 0)
    states = replay.states[before : last + 1]
    lines = replay.header.conditions.track.line_crossings(replay.header.distance)
    front, racing = states["progress"].max(1), states["phase"] == Phase.RACING

    def onsets(values: np.ndarray, effect: str, gain: float = 1.0) -> list[Cue]:
        rises = (np.diff(1 * values.reshape(len(values), -1), axis=0) > 0).any(1)
        return [Cue(before + 1 + n, effect, gain) for n in np.flatnonzero(rises).tolist()]

    cues = [Cue(0, "gun")] if first <= 0 <= last else []
    cues += onsets(front >= lines[-2], "bell") if len(lines) > 1 else []
    cues += onsets(front >= lines[-1], "cheer")
    leading = (states["progress"] == front[:, None]) | (front < FIRST_STRIDES)[:, None]
    cues += onsets(leading & (front < lines[-1])[:, None], "cheer", 0.4)
    cues += onsets(states["down"] > 0, "fall")
    cues += onsets(states["called"] > 0, "whistle")
    strokes = np.diff(np.floor(2 * strides(replay.states[: last + 1])[before:]), axis=0) > 0
    loudness = (strokes * (pushing(states) * racing)[1:]).max(1, initial=0)
    return cues + [Cue(before + 1 + n, "blade", gain) for n, gain in enumerate(loudness) if gain]


def crowd_level(replay: Replay, tick: int) -> float:
    """From 0 to 1. It rises over the last laps, the more the closer the race is."""
    track, progress = replay.header.conditions.track, np.sort(replay.states["progress"][tick])
    to_go = track.laps(replay.header.distance) * track.lap - progress[-1]
    nearness = np.interp(to_go, (-QUIET_AFTER, 0, track.lap, 4 * track.lap), (0, 1, 0.7, 0))
    closeness = np.interp(np.diff(progress[-2:]).sum(), (1, 10), (1, 0.5))
    return float(QUIET + (1 - QUIET) * nearness * closeness)
