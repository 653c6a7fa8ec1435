"""Interpolates each skater's position and posture at any moment between two ticks."""

from typing import NamedTuple

import numpy as np

from game.recordings.replay import Replay
from game.recordings.strides import pushing, strides_at
from game.rink.state import GRAVITY, TICK, Phase
from game.sport.words import winners

SMOOTHING = 4  # ticks over which the lean and the effort are averaged, since they change in steps
LUNGE_FROM, LUNGE_UNTIL = 3.0, 5.0  # m before and after the finish
HANDING_OVER = 5  # ticks
GETTING_UP = 2.0  # s in which a fallen skater gathers their limbs


class Pose(NamedTuple):
    x: float  # m
    y: float
    heading: float  # rad
    lean: float = 0.0  # the sideways acceleration in g, positive to the left
    speed: float = 0.0  # m/s
    stride: float = 0.0  # the number of pairs of strokes so far
    effort: float = 0.0  # 0 in a glide, 1 flat out
    lunge: float = 0.0  # 1 while a blade is thrust at the finish line
    sprawl: float = 0.0  # 1 when flat on the ice
    progress: float = 0.0  # m
    cheer: float = 0.0  # 1 with both arms flung wide


def poses_at(replay: Replay, time: float) -> list[Pose]:
    """Return each seat's pose. In a relay it glides from the pusher to the new racer, so that the
    camera and the tags do not jump."""
    poses = everyone_at(replay, time)
    if not replay.relay:
        return poses
    tick, share = replay.tick_at(time)
    now, earlier = (replay.relay.racers_at(each) for each in (tick, max(tick - HANDING_OVER, 0)))
    racers = [poses[member] for member in now]
    for seat in np.flatnonzero(now != earlier).tolist():
        since = tick + share - replay.relay.last_exchange(tick, seat, HANDING_OVER)[0]
        own, pusher, left = racers[seat], poses[earlier[seat]], max(1 - since / HANDING_OVER, 0)
        x, y = own.x + left * (pusher.x - own.x), own.y + left * (pusher.y - own.y)
        racers[seat] = own._replace(x=x, y=y)
    return racers


def everyone_at(replay: Replay, time: float) -> list[Pose]:
    """Return every skater's pose, which in a relay is every member's. It looks one tick ahead at
    most, as a live race has no more."""
    tick, share = replay.tick_at(time)
    ticks = np.arange(tick + 1 - SMOOTHING, tick + 2).clip(0, len(replay.states) - 1)
    recent = (replay.relay.members if replay.relay else replay.states)[ticks]
    to_a_seat = recent.shape[1] // replay.states.shape[1]
    earlier, before, after = recent[-3:]

    def between(values: np.ndarray) -> np.ndarray:
        return np.asarray(values[-2] + share * (values[-1] - values[-2]))

    def curved(name: str) -> np.ndarray:
        bend = earlier[name] - 2 * before[name] + after[name]
        return np.asarray(between(recent[name]) + (tick > 0) * bend * share * (share - 1) / 2)

    def eased(values: np.ndarray) -> np.ndarray:
        return between(np.array([values[:-1].mean(0), values[1:].mean(0)]))

    lean, speed = eased(recent["lean"]), between(recent["speed"])
    # A recorded heading is that of the previous tick's movement, so it lags by half a tick.
    heading = between(np.unwrap(recent["heading"], axis=0))
    heading += lean * GRAVITY / speed.clip(3) * TICK / 2
    progress = between(recent["progress"])
    past = between(replay.states["progress"][ticks]).repeat(to_a_seat) - replay.header.crossings[-1]
    lunge = np.interp(past, (-LUNGE_FROM, -0.5, 1.0, LUNGE_UNTIL), (0, 1, 1, 0)) * (speed > 5)
    lunge *= (before["phase"] != Phase.ABSENT) & (before["phase"] != Phase.CHANGING)
    down = before["down"]
    sprawl = (down > 0) * (0.4 + down / GETTING_UP).clip(max=1)
    stride = between(strides_at(replay, ticks, len(before)))
    columns = curved("x"), curved("y"), heading, lean, speed, stride, eased(pushing(recent))
    won = np.isin(replay.header.lanes, [winner.lane for winner in winners(replay.header.results)])
    won = won.repeat(to_a_seat)
    cheer = np.interp(past, (LUNGE_UNTIL - 2, LUNGE_UNTIL + 2), (0, 1)) * won * (down == 0)
    rows = np.transpose([*columns, lunge, sprawl, progress, cheer])
    return [Pose(*row) for row in rows.tolist()]
