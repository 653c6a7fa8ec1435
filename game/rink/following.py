"""How to follow another skater closely, or sit on their wheel, for the least effort.

Speed that is gained and then glided or braked away costs more than the draft saves. So a follower
lets the gap vary, matches the whole single file ahead, and steps out instead of braking. The
constants come from searches for the most fitness kept at 1500 m and the most wins in shorter races.
"""

import numpy as np

from game.rink.actions import EFFORT_OF, FLAT_OUT, GLIDE, HOLD
from game.rink.model import Track
from game.rink.neighbours import closing_speed, next_skater
from game.support.compiler import compiled

CLOSEST, FURTHEST = 0.95, 1.85  # m of expected gap between which the speed is held
FILE_GAP = 10.0  # m, the most between two skaters of one file
FILE_SEEN = 3  # skaters of the file who are watched, beyond the nearest
FILE_TIME = 3.7  # s ahead that the gap is predicted from the file's speed
WHEEL_TIME = 0.2  # s ahead that it is predicted from the nearest skater's
GLIDING = 0.25  # m/s² that gliding takes off
THEIR_GLIDE = 0.3  # m by which a gliding skater is expected to come back
CHASING = 2.3  # steps of effort for each metre too far behind
STEPPING_OUT, WIDEST_STEP = 0.25, 1.2  # m outwards for each metre too close; and at most
IN_THE_DRAFT = 3.8  # m behind, beyond which stepping out would slow nobody


@compiled
def _file_speed(field: np.ndarray, first: int, track: Track) -> float:
    """Mean m/s of the skater `first` and those whom they follow."""
    total, count = field[first].speed, 1
    for _ in range(FILE_SEEN):
        first, gap = next_skater(field, first, track, 1.0)
        if gap > FILE_GAP:
            break
        total, count = total + field[first].speed, count + 1
    return float(total / count)


@compiled
def on_the_wheel(
    field: np.ndarray, seat: int, ahead: int, gap: float, track: Track
) -> tuple[int, float]:
    """The effort for following the skater `gap` m `ahead`, and the metres to step out by."""
    skater, rival = field[seat], field[ahead]
    faster, gliding = (
        skater.speed - _file_speed(field, ahead, track),
        EFFORT_OF[rival.action] <= GLIDE,
    )
    expected = gap - FILE_TIME * faster - WHEEL_TIME * closing_speed(skater, rival, track)
    expected -= max(faster, 0.0) ** 2 / (2 * GLIDING) + THEIR_GLIDE * gliding
    if expected < CLOSEST:
        return GLIDE, min(STEPPING_OUT * (CLOSEST - expected), WIDEST_STEP) * (gap < IN_THE_DRAFT)
    spare = expected - FURTHEST - FILE_TIME * gliding
    return (int(min(1 + CHASING * spare, FLAT_OUT)) if spare > 0 else HOLD), 0.0
