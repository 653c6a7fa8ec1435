"""The arrays that a replay's file holds, and how they become the engine's records and back.

A new field of the engine gets a column with a `default`, and a new code goes at the end of its
list. Renaming or dropping either takes a migration: docs/formats.md has the recipe.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.rink.orders import Cornering, Order
from game.rink.relay.state import Exchange
from game.rink.state import NOBODY, Foul, Phase, Tactic
from game.road.rules import Move
from game.sport.relay import TEAM_SIZE

Arrays = dict[str, np.ndarray]  # by name in the file

MAX_VALUE = 1e5  # no quantity on a rink comes near it

# A stored code is a position in its list, whatever number the engine gives it.
PHASES = (
    Phase.ABSENT,
    Phase.RACING,
    Phase.FINISHED,
    Phase.STOPPED,  # it was "fallen"
    Phase.STOPPED,
    Phase.CHANGING,
)
FOULS = (
    Foul.NONE,
    Foul.INSIDE_BLOCKS,
    Foul.FROM_BEHIND,
    Foul.LANE_CHANGE,
    Foul.JUDGED,
    Foul.BRAKING,
    Foul.WEAVING,
    Foul.LATE_DIVE,
    Foul.LAPPED,
    Foul.FALSE_START,
    Foul.FROM_THE_INFIELD,
    Foul.AFTER_THE_PUSH,
    Foul.EXCHANGE_LANE,
    Foul.NO_TOUCH,
    Foul.LATE_EXCHANGE,
    Foul.NOT_ALL_SKATED,
)
EXCHANGES = (
    Exchange.NONE,
    Exchange.GOOD,
    Exchange.EARLY,
    Exchange.LATE,
    Exchange.CROWDED,
    Exchange.TAG,
    Exchange.NO_TOUCH,
    Exchange.MISSED,
)
TACTICS = Tactic.IDLE, Tactic.FOLLOWING, Tactic.LEADING, Tactic.FULL_SPEED
ORDERS = (
    Order.NONE,
    Order.REST,
    Order.EASY,
    Order.ROLL,
    Order.SAVE,
    Order.EVEN,
    Order.BRISK,
    Order.PRESS,
    Order.FOLLOW,
    Order.HANG_BACK,
    Order.COVER,
    Order.WIND_UP,
    Order.MOVE_UP,
    Order.OUTSIDE,
    Order.INSIDE,
    Order.FLAT_OUT,
)
CORNERING = (
    Cornering.WIDE,
    Cornering.SAFE,
    Cornering.BOLD,
    Cornering.TIGHT,
    Cornering.INNER,
    Cornering.INNERMOST,
    Cornering.OUTER,
    Cornering.OUTERMOST,
)
MOVES = Move.SPRINT, Move.LEFT, Move.STRAIGHT, Move.RIGHT
ACTIONS = range(56)  # 7 × effort + direction, both counted from 0


@dataclass(frozen=True)
class Column:
    name: str
    kind: type = np.float64
    codes: Sequence[int] = ()  # the engine's value for each stored code
    default: float | None = None  # the engine's value, for a file older than the column

    def read(self, arrays: Arrays, prefix: str = "") -> np.ndarray:
        name = prefix + self.name
        if name not in arrays:
            raise ValueError(f"column {name} is missing")
        stored = arrays[name]
        if stored.ndim != 2 or stored.dtype != self.kind or not (abs(stored) <= MAX_VALUE).all():
            raise ValueError(f"column {name} holds impossible values")
        if not self.codes:
            return stored
        check_within(name, stored, range(len(self.codes)))
        return np.asarray(np.array(self.codes, self.kind)[stored])

    def write(self, values: np.ndarray) -> np.ndarray:
        if not self.codes:
            return values.astype(self.kind)
        used = np.unique(values)
        latest_code = {value: code for code, value in enumerate(self.codes)}
        codes = [latest_code[value] for value in used.tolist()]
        return np.array(codes, self.kind)[used.searchsorted(values)]


@dataclass(frozen=True)
class Table:
    """The columns for one kind of record. Each has the name of its field."""

    columns: tuple[Column, ...]
    prefix: str = ""  # of their names in the file

    def read(self, arrays: Arrays, record: np.dtype, shape: tuple[int, ...] = ()) -> np.ndarray:
        """Build the records from the file's arrays. `shape` is used if it has none of them."""
        found = {
            column.name: column.read(arrays, self.prefix)
            for column in self.columns
            if column.default is None or self.prefix + column.name in arrays
        }
        shapes = {values.shape for values in found.values()} or {shape}
        if len(shapes) > 1:
            raise ValueError("its columns differ in length")
        records = np.zeros(shapes.pop(), record)
        for column in self.columns:
            records[column.name] = found.get(column.name, column.default)
        return records

    def write(self, records: np.ndarray) -> Arrays:
        return {self.prefix + each.name: each.write(records[each.name]) for each in self.columns}


def check_within(name: str, values: np.ndarray, known: range) -> None:
    if ((values < known.start) | (values >= known.stop)).any():
        raise ValueError(f"column {name} holds an unknown code")


SKATERS = Table(  # [tick, seat]
    (
        Column("x"),
        Column("y"),
        Column("heading"),
        Column("speed"),
        Column("fitness"),
        Column("progress"),
        Column("offset"),
        Column("tangent"),
        Column("drift"),
        Column("lean"),
        Column("shelter"),
        Column("exertion"),
        Column("impact"),
        Column("action", np.int64, ACTIONS),
        Column("phase", np.int64, PHASES),
        Column("end_time"),
        Column("foul", np.int64, FOULS),
        Column("foul_time"),
        Column("fouled", np.int64),
        Column("reaction"),
        Column("form"),
        Column("drag"),
        Column("path", np.int64),
        Column("swerve"),
        Column("slip", default=0),
        Column("surge", default=0),
        Column("strain", default=0),
        Column("down", default=0),
        Column("met", np.int64, default=NOBODY),
        Column("met_time", default=0),
        Column("braked", default=0),
        Column("corner_time", default=0),
        Column("straight_time", default=0),
        Column("blocked_side", np.int64, default=0),
        Column("offence", np.int64, FOULS, default=Foul.NONE),
        Column("offence_time", default=0),
        Column("offended", np.int64, default=NOBODY),
        Column("blamed", np.int64, FOULS, default=Foul.NONE),
        Column("called", np.int64, FOULS, default=Foul.NONE),
        Column("team", np.int64, default=0),
    )
)
MEMBERS = Table(SKATERS.columns, prefix="member_")  # [tick, member] in a relay
TEAMS = Table(  # [tick, seat] in a relay
    (
        Column("racer", np.int64, range(TEAM_SIZE)),
        Column("leg", np.int64),
        Column("began", np.int64),
        Column("mark", np.int64),
        Column("next", np.int64),
        Column("next_mark", np.int64),
        Column("after", np.int64),
        Column("fixed", np.int64),
        Column("skated", np.int64),
        Column("cover", np.int64),
        Column("pusher", np.int64, range(TEAM_SIZE)),
        Column("push_ticks", np.int64),
        Column("push_work"),
        Column("exchange", np.int64, EXCHANGES),
    ),
    prefix="team_",
)
PILOT_STATES = Table(  # [tick, seat]
    (
        Column("order", np.int64, ORDERS, default=Order.NONE),
        Column("cornering", np.int64, CORNERING, default=Cornering.WIDE),
        Column("stretch", np.int64, default=0),
    )
)
TACTIC = Column("tactic", np.int8, TACTICS)  # [tick, seat]
BY_HAND = Column("by_hand", np.bool_)  # [tick, seat]
WAYPOINTS = Table(  # [path, tick]
    (
        Column("x"),
        Column("y"),
        Column("fitness"),
        Column("phase", np.int64, PHASES),
        Column("foul", np.int64, FOULS),
        Column("down", default=0),
    ),
    prefix="path_",
)
OPTIONS = Table(  # [thought, option]
    (
        Column("tick", np.int64),
        Column("seat", np.int64),
        Column("order", np.int64, ORDERS),
        Column("cornering", np.int64, CORNERING),
        Column("chance"),
    ),
    prefix="option_",
)
OPTION_PATHS = Table((Column("x", np.float32), Column("y", np.float32)), prefix="option_")
RIDERS = Table(  # [turn, seat]
    (
        Column("row", np.int16),
        Column("column", np.int16),
        Column("energy", np.int16),
        Column("move", np.int16, MOVES),
        Column("regained", np.int16),
    )
)
