"""What an agent's search weighed at one of its choices."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.rink.orders import Order

PATH_STEP = 2  # ticks between two points of an option's path

OPTION = np.dtype(
    [(name, np.int64) for name in ("tick", "seat", "order", "cornering")] + [("chance", np.float64)]
)
POINT = np.dtype([("x", np.float64), ("y", np.float64)])


class Thought(NamedTuple):
    """Each array has a row for each option. The first is the choice, and the others follow from
    the best to the worst."""

    tick: int  # the choice is skated from here on
    seat: int
    orders: np.ndarray
    cornering: np.ndarray
    chances: np.ndarray  # of the goal
    paths: np.ndarray  # m [option, point], as x + 1j × y. The first point is at `tick`


def as_records(thoughts: Sequence[Thought]) -> tuple[np.ndarray, np.ndarray]:
    """Return OPTION [thought, option] and POINT [thought × option, point]."""
    *columns, paths = map(np.array, zip(*thoughts, strict=True))
    options = np.zeros(paths.shape[:2], OPTION)
    for name, column in zip(OPTION.names or (), columns, strict=True):
        options[name] = column.reshape(len(options), -1)
    return options, np.concatenate(paths).view(POINT)


def from_records(options: np.ndarray, points: np.ndarray) -> tuple[Thought, ...]:
    if not (0 < options.size == len(points) and points.size):
        raise ValueError("its options do not match their paths")
    if (options["order"] == Order.NONE).any() or (abs(options["chance"] - 0.5) > 0.5).any():
        raise ValueError("an option has no order, or an impossible chance")
    paths = points.view(complex).reshape(*options.shape, -1)
    ticks, seats, *by_option = (options[name] for name in OPTION.names or ())
    return tuple(map(Thought, ticks[:, 0].tolist(), seats[:, 0].tolist(), *by_option, paths))
