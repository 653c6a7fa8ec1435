"""Whose fault a touch was."""

import numpy as np

from game.rink.conduct import dived_late, fall_ahead
from game.rink.model import Track
from game.rink.neighbours import gap_to, is_lapped_by
from game.rink.state import NOBODY, Foul
from game.support.compiler import compiled

STEADY_SWERVE = 0.25  # m; a smaller swerve counts as holding one's line
HARD_BRAKING = 0.35  # m/s; losing more than this to the brake counts as hard braking
SIDE_ON = 0.5  # skaters further apart than this share of a body's width touch side on
STILL_MOVING, CUTTING_IN = 0.3, 0.9  # m/s sideways that count as changing line, and as cutting in
CLOSING_THE_DOOR = 0.7  # m; a leader who moves in further than this cannot blame a late dive
RACING_WIDTH = 2.5  # m; a lapped skater who is nearer to the blocks than this is in the way


@compiled
def blame(
    skaters: np.ndarray, moves: np.ndarray, a: int, b: int, track: Track, body_width: float
) -> tuple[int, int]:
    """Return the seat that caused a touch between the seats `a` and `b`, and its foul. The seat is
    NOBODY if neither did. The referee asks this when no earlier offence explains the touch."""
    inner, outer = (a, b) if skaters[a].offset < skaters[b].offset else (b, a)
    behind, ahead = (a, b) if skaters[a].progress < skaters[b].progress else (b, a)
    if is_lapped_by(skaters[behind], skaters[ahead], track):
        if skaters[behind].offset < RACING_WIDTH:
            return behind, Foul.LAPPED.value
        if gap_to(skaters[behind], skaters[ahead], track) < 0:  # a lap down, but in front
            behind, ahead = ahead, behind
    # Nobody is to blame while avoiding a fall, unless they hit a much slower skater.
    if fall_ahead(skaters, behind, track) and skaters[ahead].speed > skaters[behind].speed / 2:
        return NOBODY, Foul.NONE.value
    # A change of line that was over before the touch is not what caused it.
    moved_out = skaters[inner].swerve if moves[inner].drift > STILL_MOVING else 0.0
    moved_in = -skaters[outer].swerve if moves[outer].drift < -STILL_MOVING else 0.0
    in_file = skaters[outer].offset - skaters[inner].offset < SIDE_ON * body_width
    if dived_late(skaters[inner], skaters[outer], track) and moved_in < CLOSING_THE_DOOR:
        met_side_on = not in_file or moves[inner].drift - moves[outer].drift > CUTTING_IN
        if met_side_on and (behind == inner or moved_in <= max(moved_out, 0.0)):
            return inner, Foul.LATE_DIVE.value
    if in_file and (moved_out if ahead == inner else moved_in) < STEADY_SWERVE:
        held_pace = skaters[ahead].braked < HARD_BRAKING
        return (behind, Foul.FROM_BEHIND.value) if held_pace else (NOBODY, Foul.NONE.value)
    larger, smaller = max(moved_out, moved_in), min(moved_out, moved_in)
    if larger < STEADY_SWERVE:  # both hold a line, so it is for the outer one to leave room
        comes_down = moves[outer].drift < -CUTTING_IN and moves[inner].drift < STILL_MOVING
        return (outer, Foul.LANE_CHANGE.value) if comes_down else (NOBODY, Foul.NONE.value)
    if smaller > larger / 2:  # both changed their line
        return NOBODY, Foul.NONE.value
    return (inner if moved_out > moved_in else outer), Foul.LANE_CHANGE.value
