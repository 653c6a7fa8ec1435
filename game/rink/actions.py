"""The 56 actions: one of 8 efforts with one of 7 directions."""

import numpy as np

BRAKE, GLIDE, HOLD, FLAT_OUT = -2, -1, 0, 5
EFFORT_COUNT = FLAT_OUT - BRAKE + 1

# rad from the track's tangent; positive is to the skater's left, which is inwards
DIRECTIONS = np.pi * np.array([-1 / 6, -1 / 12, -1 / 24, 0, 1 / 24, 1 / 12, 1 / 6])
DIRECTION_COUNT = len(DIRECTIONS)
ALONG = DIRECTION_COUNT // 2  # index of the direction that keeps the distance from the inside
MOST_INWARDS = DIRECTION_COUNT - 1

ACTION_COUNT = EFFORT_COUNT * DIRECTION_COUNT

ACTION_OF = np.arange(ACTION_COUNT).reshape(EFFORT_COUNT, DIRECTION_COUNT)  # [effort - BRAKE, way]
EFFORT_OF = np.arange(ACTION_COUNT) // DIRECTION_COUNT + BRAKE
DIRECTION_OF = np.arange(ACTION_COUNT) % DIRECTION_COUNT


def action(effort: int, direction: int = ALONG) -> int:
    return int(ACTION_OF[effort - BRAKE, direction])
