"""The state of a race. Each class names the fields of a numpy record that the kernels work on."""

from enum import IntEnum
from typing import Any, get_type_hints

import numpy as np

TICK = 0.1  # s
GRAVITY = 9.81  # m/s²
NOBODY = -1  # in a field that holds a seat or a path: there is none
TOUCH_FALL_WINDOW = 1.0  # s after a touch within which the touch counts as the cause of a fall


class Phase(IntEnum):
    ABSENT = 0  # not on the track: an empty seat, or a relay's skater who is inside the blocks
    RACING = 1
    FINISHED = 2
    STOPPED = 3  # left the track, pulled up, or ran out of time
    CHANGING = 4  # in a relay, out on the track before or after an exchange


class Foul(IntEnum):
    NONE = 0
    INSIDE_BLOCKS = 1
    FROM_BEHIND = 2
    LANE_CHANGE = 3
    JUDGED = 4  # by a real referee, for whatever reason
    BRAKING = 5
    WEAVING = 6
    LATE_DIVE = 7
    LAPPED = 8
    FALSE_START = 9
    # In a relay
    FROM_THE_INFIELD = 10
    AFTER_THE_PUSH = 11
    EXCHANGE_LANE = 12
    NO_TOUCH = 13
    LATE_EXCHANGE = 14
    NOT_ALL_SKATED = 15


class Tactic(IntEnum):
    """The four tactics of the paper that docs/experiment.md reproduces."""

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
    foul: int  # the first Foul that was called against the skater
    foul_time: float  # s
    fouled: int  # seat of its victim
    reaction: float  # s after the gun
    form: float  # factor on today's power and push
    drag: float  # kg/m: air resistance is drag × speed²
    path: int  # which path a replayed seat follows; NOBODY for a live one
    team: int  # from 1 in a relay, and otherwise 0

    # Balance
    slip: float  # share of the usual grip that is missing at this moment
    surge: float  # share by which power is above or below today's form at this moment
    strain: float  # recent share of the grip in use, which a touch raises
    down: float  # s until a fallen skater is up again; 0 on their feet
    met: int  # seat of the last skater touched
    met_time: float  # s, of that touch

    # What the referee has seen recently
    swerve: float  # m outwards by which the skater has changed line
    braked: float  # m/s lost to the brake or in a touch
    corner_time: float  # s, of passing the first block of a corner
    straight_time: float  # s, of passing the last block of a corner
    blocked_side: int  # of the block made on this straight: 1 outwards, -1 inwards, 0 none
    offence: int  # a Foul that will be called if its victim suffers by it
    offence_time: float  # s
    offended: int  # seat of that victim
    blamed: int  # the Foul that will be called for the last light touch, if the other skater falls
    called: int  # the Foul that was called in the last tick


class Heat:
    """What a race's skaters share. A replay stores none of it: `snapshot_at` works it out."""

    seed: int
    tick: int
    length: float  # m of progress from start to finish


class Move:
    """What a skater is about to do in this tick, before any contact changes it."""

    heading: float
    east: float  # cosine of the heading
    north: float  # its sine
    speed: float
    turn_limit: float  # rad either side of the old heading
    drift: float  # m/s outwards that was asked for; known only once there is a touch
    in_play: int  # 1 if the skater began the tick racing, and on their feet


class Waypoint:
    """One tick of a recorded path, which a replayed seat follows."""

    x: float
    y: float
    fitness: float
    phase: int
    foul: int
    down: float


def record_type_of(fields: type) -> np.dtype:
    kinds = {float: np.float64, int: np.int64}
    return np.dtype([(name, kinds[kind]) for name, kind in get_type_hints(fields).items()], True)


def blank(kind: np.dtype) -> Any:
    """Return a scratch record for a kernel. It must be made outside the kernel, because numba would
    free an array of its own while a record of it was still in use."""
    return np.zeros(1, kind)[0]


SKATER = record_type_of(Skater)
HEAT = record_type_of(Heat)
MOVE = record_type_of(Move)
WAYPOINT = record_type_of(Waypoint)
