"""Order, gaps, splits and places, read off skaters' states."""

import numpy as np

from game.rink.state import TICK, Foul, Phase

UNPLACED = 0
STAGES = ("straight", "corner entry", "corner exit")


def stage_of(skaters: np.ndarray | np.void) -> np.ndarray:
    """0 to 5: a straight, the way in to the apex and the way out, and the same again."""
    half, turned = np.divmod(skaters["tangent"], np.pi)
    return np.asarray(3 * half + np.ceil(turned / (np.pi / 2)), np.int64) % 6


def clean_finish(skaters: np.ndarray) -> np.ndarray:
    return np.asarray((skaters["phase"] == Phase.FINISHED) & (skaters["foul"] == Foul.NONE))


def is_down(skaters: np.ndarray) -> np.ndarray:
    """Who lies on the ice while still in the race."""
    return np.asarray((skaters["phase"] == Phase.RACING) & (skaters["down"] > 0))


def final_places(skaters: np.ndarray) -> np.ndarray:
    """Places [..., seat] by time to the thousandth; equal times share one. Others are UNPLACED."""
    clean = clean_finish(skaters)
    times = np.where(clean, skaters["end_time"].round(3), np.inf)
    return np.where(clean, 1 + (times[..., None, :] < times[..., None]).sum(-1), UNPLACED)


def running_places(skaters: np.ndarray) -> np.ndarray:
    """Places [..., seat] on the ice: finishers by time, then the rest by progress on the track."""
    finish_times = np.where(skaters["phase"] == Phase.FINISHED, skaters["end_time"], np.inf)
    order = np.lexsort((-skaters["progress"], finish_times), axis=-1)
    return 1 + np.argsort(order, axis=-1)


def passing_times(progress: np.ndarray, marks: np.ndarray) -> np.ndarray:
    """Seconds from the gun at which `progress` [tick] first reached each mark; NaN if never."""
    reached = np.maximum.accumulate(progress)
    after = np.searchsorted(reached, marks).clip(max=len(reached) - 1)
    before = np.maximum(after - 1, 0)
    share = (marks - reached[before]) / np.maximum(reached[after] - reached[before], 1e-12)
    return np.where(marks <= reached[-1], (before + share.clip(0, 1)) * TICK, np.nan)


def gaps_to_leader(states: np.ndarray) -> np.ndarray:
    """At the end of `states` [tick, seat]: seconds since the leader passed each one's spot."""
    skaters = states[-1]
    leader = int(np.argmin(running_places(skaters)))
    gaps = (len(states) - 1) * TICK - passing_times(
        states["progress"][:, leader], skaters["progress"]
    )
    finished = skaters["phase"] == Phase.FINISHED
    times = skaters["end_time"].round(3)
    # Nobody is behind a leader who has not yet moved.
    return np.where(finished, times - times[leader], gaps if skaters["progress"][leader] > 0 else 0)
