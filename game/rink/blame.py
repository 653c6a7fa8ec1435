"""Whose fault a touch was."""

import numpy as np

from game.rink.conduct import dived_late, fall_ahead
from game.rink.model import Track
from game.rink.neighbours import gap_to, is_lapped_by
from game.rink.state import NOBODY, Foul
from game.support.compiler import compiled

HOLDING_LINE = 0.25  # m of swerve that is only unsteadiness
HARD_BRAKING = 0.35  # m/s lost to the brake that is more than a touch of it
SIDE_ON = 0.5  # share of a skater's width to the side from which a touch is not from behind
STILL_MOVING, CUTTING_IN = 0.3, 0.9  # m/s to the side
CLOSING_THE_DOOR = 0.7  # m that a leader may come down in a corner on a late dive
RACING_LANES = 2.5  # m from the blocks within which a lapped skater is in the way


@compiled
def blame(
    skaters: np.ndarray, moves: np.ndarray, a: int, b: int, track: Track, width: float
) -> tuple[int, int]:
    """Who caused a touch that no earlier offence explains, and by what foul; NOBODY if neither."""
    inner, outer = (a, b) if skaters[a].offset < skaters[b].offset else (b, a)
    behind, ahead = (a, b) if skaters[a].progress < skaters[b].progress else (b, a)
    if is_lapped_by(skaters[behind], skaters[ahead], track):
        if skaters[behind].offset < RACING_LANES:
            return behind, Foul.LAPPED.value
        if gap_to(skaters[behind], skaters[ahead], track) < 0:
            behind, ahead = ahead, behind
    if fall_ahead(skaters, behind, track) and skaters[ahead].speed > skaters[behind].speed / 2:
        return NOBODY, Foul.NONE.value
    # A change of line that was over before the touch is not what caused it.
    moved_out = skaters[inner].swerve if moves[inner].drift > STILL_MOVING else 0.0
    moved_in = -skaters[outer].swerve if moves[outer].drift < -STILL_MOVING else 0.0
    in_file = skaters[outer].offset - skaters[inner].offset < SIDE_ON * width
    if dived_late(skaters[inner], skaters[outer], track) and moved_in < CLOSING_THE_DOOR:
        met_side_on = not in_file or moves[inner].drift - moves[outer].drift > CUTTING_IN
        if met_side_on and (behind == inner or moved_in <= max(moved_out, 0.0)):
            return inner, Foul.LATE_DIVE.value
    if in_file and (moved_out if ahead == inner else moved_in) < HOLDING_LINE:
        held_pace = skaters[ahead].braked < HARD_BRAKING
        return (behind, Foul.FROM_BEHIND.value) if held_pace else (NOBODY, Foul.NONE.value)
    most, least = max(moved_out, moved_in), min(moved_out, moved_in)
    if most < HOLDING_LINE:  # both hold a line, so it is for the outer one to leave room
        comes_down = moves[outer].drift < -CUTTING_IN and moves[inner].drift < STILL_MOVING
        return (outer, Foul.LANE_CHANGE.value) if comes_down else (NOBODY, Foul.NONE.value)
    if least > most / 2:
        return NOBODY, Foul.NONE.value
    return (inner if moved_out > moved_in else outer), Foul.LANE_CHANGE.value
