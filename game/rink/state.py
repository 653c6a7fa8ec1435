"""The state of a race. Each class names the fields of a numpy record that the kernels work on."""

from enum import IntEnum
from typing import Any, get_type_hints

import numpy as np

TICK = 0.1  # s
GRAVITY = 9.81  # m/s²
NOBODY = -1


class Phase(IntEnum):
    ABSENT = 0  # an empty seat
    RACING = 1
    FINISHED = 2
    FALLEN = 3
    STOPPED = 4  # left the track, pulled up, or ran out of time


class Foul(IntEnum):
    NONE = 0
    INSIDE_BLOCKS = 1
    FROM_BEHIND = 2
    LANE_CHANGE = 3
    JUDGED = 4  # by a real referee, for whatever reason


class Tactic(IntEnum):
    """The paper's four."""

    IDLE = 0
    FOLLOWING = 1
    LEADING = 2
    FULL_SPEED = 3

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


class Skater:
    x: float  # m from the rink's centre, along the straights
    y: float  # m
    heading: float  # rad, of the last tick's movement
    speed: float  # m/s over the last tick
    fitness: float  # share of the reserve left
    progress: float  # m from the start line, on the measured line
    offset: float  # m outside the blocks
    tangent: float  # rad, direction of the track here
    drift: float  # m/s outwards
    lean: float  # g of sideways acceleration, positive to the left
    shelter: float  # share of drag saved by drafting
    exertion: float  # power used, as a share of flat out
    impact: float  # m/s at which the skater met another in the last tick
    action: int  # the last one taken
    phase: int
    end_time: float  # s, of finishing, falling or stopping
    foul: int  # the first one committed
    foul_time: float  # s
    fouled: int  # seat of its victim
    reaction: float  # s after the gun
    form: float  # factor on today's power and push
    drag: float  # kg/m: air resistance is drag × speed²
    path: int  # which path a replayed seat follows; NOBODY for a live one
    swerve: float  # m outwards by which a replayed skater is going around a live one


class Heat:
    """What a race's skaters share. A replay stores none of it: `snapshot_at` works it out."""

    seed: int
    tick: int
    length: float  # m of progress from start to finish


class Move:
    """What a skater is about to do in this tick, until contact has had its say."""

    heading: float
    east: float  # cosine of the heading
    north: float  # its sine
    speed: float
    turn_limit: float  # rad either side of the old heading


class Waypoint:
    x: float
    y: float
    fitness: float
    phase: int
    foul: int


def _record_of(fields: type) -> np.dtype:
    kinds = {float: np.float64, int: np.int64}
    return np.dtype([(name, kinds[kind]) for name, kind in get_type_hints(fields).items()], True)


def blank(kind: np.dtype) -> Any:
    """A record for a kernel to work in. It must be made outside the kernel: numba would free an
    array of its own while a record of it was still in use."""
    return np.zeros(1, kind)[0]


SKATER = _record_of(Skater)
HEAT = _record_of(Heat)
MOVE = _record_of(Move)
WAYPOINT = _record_of(Waypoint)
