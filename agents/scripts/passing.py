"""How a script gets by a rival: when it winds up, when it leaves the draft, and on which side."""

import numpy as np

from game.rink.line import outside_line
from game.rink.model import Track
from game.rink.neighbours import closing_speed, gap_to
from game.rink.state import Phase, Skater
from game.rink.track import in_corner, lap_length
from game.support.compiler import compiled

WHEEL = 1.25  # m behind the skater ahead at which a follower sits
RUN_UP = 3.0  # m behind at which a pass begins, to have room to wind up in the draft
WIND_UP = 0.25  # m/s² that a drafting skater counts on gaining on the one ahead
PULL_OUT = 4.0  # m before a corner's exit at which a pass leaves the draft
PASSING_ROOM = 1.0  # m to the side
PASSING_MARGIN = 1.5  # m/s faster than the rival that a pass is skated at most
MOMENTUM = 0.5  # m/s of closing that is too good to brake away
SWING_OUT = 2.3  # m behind a rival at which the long way round begins
WIDE_BERTH = 0.5  # m more than for a pass
OBSTACLE_WARNING = 2.5  # s before reaching a fallen or lapped skater at which the way round begins


@compiled
def straight_reached(skater: Skater, track: Track) -> tuple[int, float]:
    """The number of the last straight reached, and the metres since its pull-out point."""
    half_lap = lap_length(track) / 2
    travelled = skater.progress + track.straight / 2 + PULL_OUT
    return int(travelled / half_lap), travelled % half_lap


@compiled
def passing_shift(skater: Skater, rival: Skater, radius: float, track: Track) -> float:
    """Metres outside the line at which to go by `rival`: inside if the door is open."""
    rival_shift = outside_line(rival, radius, track)
    door_open = rival.offset > PASSING_ROOM + 0.1
    outside_by = skater.offset - rival.offset
    if outside_by < -0.7 or (door_open and outside_by < 0.5 and not in_corner(track, rival.x)):
        return min(rival_shift - PASSING_ROOM, 0.0)
    return max(rival_shift + PASSING_ROOM, 0.0)


@compiled
def room_to_pull_out(closing: float) -> float:
    """Metres earlier that a skater who gains `closing` m/s must leave the draft."""
    return max(closing, 0.0) * (0.6 + closing / 2)


@compiled
def attack(
    skater: Skater, rival: Skater, to_go: float, goes_round: bool, track: Track
) -> tuple[float, bool]:
    """The pace [m/s] for passing `rival`, and whether to leave the draft now.

    Round the outside of a corner is too far between equals. So a pass winds up in the draft,
    timed to reach the rival at the corner's exit, and is made on the straight.
    """
    gap, closing = gap_to(skater, rival, track), closing_speed(skater, rival, track)
    all_out = skater.speed - closing + max(PASSING_MARGIN, closing)
    beyond = straight_reached(skater, track)[1]
    speed = max(skater.speed, 1.0)
    straight_left = min(PULL_OUT + track.straight - beyond, to_go) / speed  # s
    gets_level = (
        straight_left > 0 and closing * straight_left + WIND_UP * straight_left**2 / 2 > gap
    )
    inside = rival.offset - skater.offset > 0.7 and gap < WHEEL
    in_the_draft = skater.offset - rival.offset < 0.5
    if straight_left < 1 and in_the_draft and closing < MOMENTUM:
        goes_round = False  # it can wait for the next straight
    if goes_round or gets_level or inside or closing > 1.5 or rival.speed < 0.8 * speed:
        return all_out, gap < (SWING_OUT if goes_round else WHEEL) + room_to_pull_out(closing)
    to_exit = (lap_length(track) / 2 - beyond) / speed + PULL_OUT / speed  # s
    if to_exit * speed > to_go:
        return all_out, gap < WHEEL
    gap_at_exit = gap - closing * to_exit
    if gap_at_exit - WIND_UP * to_exit**2 / 2 > WHEEL - 0.2 or gap_at_exit > RUN_UP:
        return all_out, False
    if to_exit > 3 and gap < RUN_UP:
        return rival.speed - 0.2, False
    return (skater.speed if gap_at_exit > 0.8 else rival.speed), False


@compiled
def way_round(field: np.ndarray, seat: int, shift: float, radius: float, track: Track) -> float:
    """The `shift` [m] from the line, changed to miss a fallen or much slower skater ahead."""
    skater = field[seat]
    for other in range(len(field)):
        rival = field[other]
        if rival.phase == Phase.ABSENT or rival.speed > 0.8 * skater.speed + 0.1 or other == seat:
            continue
        closing, theirs = closing_speed(skater, rival, track), outside_line(rival, radius, track)
        near = -WHEEL < gap_to(skater, rival, track) < WHEEL + OBSTACLE_WARNING * closing
        an_obstacle = (closing > 1 or not rival.speed) and skater.progress > 1  # off the line
        if near and an_obstacle and abs(theirs - shift) < PASSING_ROOM + WIDE_BERTH:
            shift = passing_shift(skater, rival, radius, track)
            shift += WIDE_BERTH * (shift > theirs)
    return shift
