"""Orders: what an agent chooses to do for the next stretch of the lap."""

from enum import IntEnum

from game.rink.state import Tactic, record_type_of

STRETCHES = 8  # in a lap: each half of each straight and of each corner
# Further from the finish an order lasts longer, since 14 m of any pace hardly change a race there.
DOUBLE_FROM, QUADRUPLE_FROM = 40, 72  # stretches to go beyond which an order lasts two, and four


def stretch_at(progress: float, length: float, lap: float) -> int:
    """Return the number of the first stretch that an order given at `progress` covers. All three
    arguments are in metres. Compiled code calls this as `ordered.stretch_of`."""
    stretch = max(int(progress * STRETCHES / lap), 0)
    to_go = int(length * STRETCHES / lap + 0.5) - stretch
    together = 4 if to_go > QUADRUPLE_FROM else 2 if to_go > DOUBLE_FROM else 1
    return stretch - stretch % together


class Order(IntEnum):
    NONE = 0  # for a pilot that gives no orders
    # Wait behind the skater ahead, or in the lead set a slow pace
    REST = 1
    EASY = 2
    ROLL = 3
    # Skate at one's own pace, unless a slower skater is just ahead
    SAVE = 4
    EVEN = 5
    BRISK = 6
    PRESS = 7
    # Follow, block or pass another skater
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
    """How tightly to corner. A tighter line is shorter and blocks the inside, but risks a fall.
    The first four keep to the racing line, and the others skate inside or outside it."""

    WIDE = 0
    SAFE = 1
    BOLD = 2
    TIGHT = 3
    INNER = 4
    INNERMOST = 5
    OUTER = 6
    OUTERMOST = 7


class PilotState:
    """What a seat's pilot remembers from tick to tick. It is kept beside the race, and the engine
    never sees it. The class names the fields of a numpy record."""

    order: int
    cornering: int
    stretch: int  # the stretch of the race for which both were chosen


PILOT_STATE = record_type_of(PilotState)
