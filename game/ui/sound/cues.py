"""Works out from a race's states which sound effects play on which tick."""

from typing import NamedTuple

import numpy as np

from game.coaching.story import FIRST_STRIDES
from game.recordings.replay import Replay
from game.recordings.strides import pushing, strides_at
from game.rink.state import Phase

QUIET = 0.25  # the crowd's level at the start, from 0 to 1
QUIET_AFTER = 60.0  # m after the finish at which the crowd is quiet again
SHOT_AT = 3  # laps to go in a relay, at which a shot warns of the last exchange
MAX_STEP = 0.5  # s; a longer jump in time counts as a seek, and is silent


class Cue(NamedTuple):
    tick: int
    effect: str
    gain: float = 1.0


def cues_of(replay: Replay, first: int, last: int) -> list[Cue]:
    """Return the sound effects of the ticks from `first` to `last`, both included."""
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
    if replay.relay:
        cues += onsets(front >= lines[-SHOT_AT - 1], "gun", 0.5)
        cues += onsets(replay.relay.teams["leg"][before : last + 1], "push")
    leading = (states["progress"] == front[:, None]) | (front < FIRST_STRIDES)[:, None]
    cues += onsets(leading & (front < lines[-1])[:, None], "cheer", 0.4)
    cues += onsets(states["down"] > 0, "fall")
    cues += onsets(states["called"] > 0, "whistle")
    strokes = (
        np.diff(
            np.floor(2 * strides_at(replay, before + np.arange(len(states)), states.shape[1])),
            axis=0,
        )
        > 0
    )
    loudness = (strokes * (pushing(states) * racing)[1:]).max(1, initial=0)
    return cues + [Cue(before + 1 + n, "blade", gain) for n, gain in enumerate(loudness) if gain]


def crowd_level(replay: Replay, tick: int) -> float:
    """Return the crowd's level from 0 to 1. It rises in the last laps, and more in a close race."""
    track, progress = replay.header.conditions.track, np.sort(replay.states["progress"][tick])
    to_go = track.laps(replay.header.distance) * track.lap - progress[-1]
    nearness = np.interp(to_go, (-QUIET_AFTER, 0, track.lap, 4 * track.lap), (0, 1, 0.7, 0))
    closeness = np.interp(np.diff(progress[-2:]).sum(), (1, 10), (1, 0.5))
    return float(QUIET + (1 - QUIET) * nearness * closeness)
