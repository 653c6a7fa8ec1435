"""What a tactical pilot means to do for the next stretch of the lap."""

from enum import IntEnum

from game.rink.state import Tactic, record_type_of

STRETCHES = 8  # in a lap: each half of each straight and of each corner
# Further from the finish an order lasts longer, since 14 m of any pace hardly change a race there.
TWICE_AS_LONG, FOUR_TIMES_AS_LONG = 40, 72  # stretches to go


def stretch_at(progress: float, length: float, lap: float) -> int:
    """The number of the stretch that an order given here is for. All three are in metres.
    Compiled code calls it as `ordered.stretch_of`."""
    stretch = max(int(progress * STRETCHES / lap), 0)
    to_go = int(length * STRETCHES / lap + 0.5) - stretch
    together = 4 if to_go > FOUR_TIMES_AS_LONG else 2 if to_go > TWICE_AS_LONG else 1
    return stretch - stretch % together


class Order(IntEnum):
    NONE = 0  # of any other kind of pilot
    # Waiting: on the wheel of whoever is ahead, and in front at a slow pace
    REST = 1
    EASY = 2
    ROLL = 3
    # A pace of one's own, or that of a slower skater just ahead
    SAVE = 4
    EVEN = 5
    BRISK = 6
    PRESS = 7
    # By another skater's pace
    FOLLOW = 8
    HANG_BACK = 9
    COVER = 10
    WIND_UP = 11
    MOVE_UP = 12
    OUTSIDE = 13
    INSIDE = 14
    FLAT_OUT = 15

    @property
    def tactic(self) -> Tactic:
        if self <= Order.ROLL:
            return Tactic.IDLE
        if self <= Order.COVER:
            return Tactic.FOLLOWING
        return Tactic.FULL_SPEED if self == Order.FLAT_OUT else Tactic.LEADING


class Cornering(IntEnum):
    """A tighter track is shorter and shuts the inside, and risks a fall."""

    WIDE = 0
    SAFE = 1
    BOLD = 2
    TIGHT = 3


class PilotState:
    """What a seat's pilot remembers from tick to tick. It is kept beside the race, and the engine
    never sees it. The class names the fields of a numpy record."""

    order: int
    cornering: int
    stretch: int  # of the race, for which both were chosen


PILOT_STATE = record_type_of(PilotState)
