"""How the three who are not racing skate: they rest, build up speed, come out, and get back in.

They move by the same power and grip as the racer. Inside the blocks they steer round each other,
and no contact is worked out.
"""

import math
from typing import NamedTuple

import numpy as np

from game.rink.actions import BRAKE, FLAT_OUT, GLIDE
from game.rink.model import Body, Physics, Track
from game.rink.neighbours import closing_speed, gap_to
from game.rink.pacing import effort_for
from game.rink.relay.exchange import BEST_GAP, CROWDED
from game.rink.relay.legs import LAST_LEG, touching_point
from game.rink.relay.state import Team
from game.rink.skater import available_power, tightest_radius
from game.rink.state import GRAVITY, TICK, Phase, Skater
from game.rink.track import clamp, in_corner, lap_length, parallel_heading, wrap_signed
from game.support.compiler import compiled

ON_THE_TRACK = -0.7  # m outside the blocks from which a skater can be in a racer's way
RUN_UP_LINE = -0.95  # m outside the blocks
WAITING_RING, RESTING_RING = 0.66, 0.42  # shares of the blocks' radius
WAITING_SPEED, RESTING_SPEED, SLOWEST = 4.5, 3.2, 1.0  # m/s
EASING = 1.3  # m/s that one who is early gives up at most, once there is no time to regain it
CATCHING_UP = 1.8  # m/s that a waiting skater will add, to be in the right place
MATCHED_SHARE = 0.9  # of the racer's speed, which the run-up is meant to reach
RUN_UP_POWER = 0.68  # share of their power that a skater counts on
LEAST_POWER, MOST_POWER = 2.3, 2.7  # W/kg that the most tired and the freshest plan to gain
# m by which they aim to be early, since it is easy to let the racer come: at the touch, and for
# each second of the run-up that is left
IN_HAND, IN_HAND_A_SECOND = 1.1, 0.35
USUAL_PACE = 0.70  # share of their top speed at which a racer who is still far off is expected
COMING_OUT = 1.45  # s before the touch
WATCHING_THE_GAP = 1.3  # s before the touch from which the gap counts, and not the place
FORESIGHT = 0.22  # s ahead that they take the racer's line
CROSSING = 4.0  # m/s at which they come across
WHEN_MISSED = 0.85  # m ahead of the racer, short of which the next skater stays inside
SURE_GRIP = 0.95
STEERING_TIME, STEEPEST = 0.3, 0.4  # s over which a skater closes on a line, and rad across it
ROOM = 0.9  # m that are left to another team's skater
CLOSE_BEHIND = 3.5  # m
WARNING = 0.6  # s ahead that a skater looks before crossing another's line
TAGGING_SPEED = 2.6  # m/s, which is slow enough to meet the pads without a fall
TOO_FAST = 0.7  # m/s above the wanted speed, from which a skater brakes


class Wish(NamedTuple):
    speed: float  # m/s
    offset: float  # m outside the blocks


@compiled
def _place_on_the_ring(x: float, tangent: float, radius: float, track: Track) -> float:
    along = clamp(x, -track.straight / 2, track.straight / 2)
    return (along if tangent < math.pi else track.straight - along) + tangent * radius


@compiled
def time_to_touch(racer: Skater, body: Body, mark: int, track: Track) -> float:
    """Seconds until the racer is expected at the place of the exchange on that straight."""
    metres, half_lap = touching_point(mark, track) - racer.progress, lap_length(track) / 2
    near, far = min(metres, half_lap), max(metres - half_lap, 0.0)
    return near / max(racer.speed, 6.0) + far / max(racer.speed, USUAL_PACE * body.top_speed)


@compiled
def _run_up(
    skater: Skater, body: Body, racer: Skater, time: float, mark: int, track: Track
) -> float:
    """The speed [m/s] that brings a skater to the exchange in `time` s, and at the right speed."""
    radius = track.block_radius + RUN_UP_LINE
    ring = 2 * track.straight + math.tau * radius
    goal = touching_point(0, track) + BEST_GAP + IN_HAND + mark % 2 * ring / 2
    to_go = goal - _place_on_the_ring(skater.x, skater.tangent, radius, track)
    pace = max(racer.speed, USUAL_PACE * body.top_speed)
    last = min(MATCHED_SHARE * pace, math.sqrt(body.grip * GRAVITY * track.block_radius))
    last = max(last, WAITING_SPEED)
    spare = RUN_UP_POWER * available_power(skater, body) - skater.drag * last**3
    power = clamp(spare / body.mass, LEAST_POWER, MOST_POWER)
    building = min(time, (last**2 - WAITING_SPEED**2) / (2 * power))
    speed = math.sqrt(last**2 - 2 * power * building)
    planned = (last**3 - speed**3) / (3 * power) + WAITING_SPEED * (time - building)
    # It is easier to wait than to catch up, so a skater who is far behind waits for a whole ring.
    idle, planned = time - building, planned - IN_HAND_A_SECOND * building
    can_gain, can_lose = CATCHING_UP * idle + ring / 6, WAITING_SPEED * idle + ring / 3
    middle = ring * (can_gain / (can_gain + can_lose) - 0.5)
    behind = wrap_signed(to_go - planned - middle, ring) + middle
    speeding_up = 0.4 if building == time else 0.0  # an effort is given only for a shortfall
    slowest = max(speed - EASING - 2 * max(time - 3, 0.0), SLOWEST)
    speed = max(speed + speeding_up + behind / max(time / 3, idle / 1.5, 0.7), slowest)
    shorter = (track.block_radius + min(skater.offset, RUN_UP_LINE)) / radius
    return speed * shorter if idle and in_corner(track, skater.x) else speed


@compiled
def _coming_out(skater: Skater, racer: Skater, time: float, track: Track) -> Wish:
    """Get in line with the racer, and be caught in `time` s."""
    gap = gap_to(skater, racer, track) * -1
    closing = clamp((gap - BEST_GAP) / max(time, 0.4), 0.5, 3.0)
    aside = max(racer.offset - skater.offset - CROWDED, 0.0)
    ahead = gap > WHEN_MISSED + max(racer.speed - skater.speed, 0.0) * aside / CROSSING
    closing = closing if ahead else -1.0
    line = max(racer.offset + racer.drift * FORESIGHT, 0.3)
    return Wish(racer.speed - closing, line if ahead else min(racer.offset - ROOM, RUN_UP_LINE))


@compiled
def wish_of(
    member: int, team: Team, members: np.ndarray, bodies: np.ndarray, finish: int, track: Track
) -> Wish:
    """The arrays are the team's own."""
    skater, body, racer = members[member], bodies[member], members[team.racer]
    wish = Wish(RESTING_SPEED, track.block_radius * (RESTING_RING - 1))
    if racer.phase == Phase.RACING and (member == team.next or member == team.after):
        mark = team.mark if member == team.next else team.next_mark
        time = time_to_touch(racer, bodies[team.racer], mark, track)
        speed = _run_up(skater, body, racer, max(time, 0.0), mark, track)
        wish = Wish(speed, track.block_radius * (WAITING_RING - 1))
        line = mark * lap_length(track) / 2
        too_late = mark == finish - LAST_LEG and racer.progress + racer.speed * TICK > line
        if time < COMING_OUT and too_late:
            return Wish(racer.speed + 1, RUN_UP_LINE)
        if time < COMING_OUT and not racer.down and abs(skater.progress - racer.progress) < 12:
            out = _coming_out(skater, racer, time, track)
            return Wish(out.speed if time < WATCHING_THE_GAP else speed, out.offset)
        if speed > 1.3 * WAITING_SPEED:
            wish = Wish(speed, RUN_UP_LINE)
    # Whoever is too fast for the ring would be carried out among the racers.
    radius = track.block_radius + RUN_UP_LINE
    fastest = math.sqrt(SURE_GRIP * body.grip * GRAVITY * radius)
    needed = tightest_radius(skater.speed, 0.7 * body.grip) - track.block_radius
    return Wish(min(wish.speed, fastest), clamp(needed, wish.offset, RUN_UP_LINE))


@compiled
def with_room(wish: Wish, everyone: np.ndarray, seat: int, track: Track) -> Wish:
    """Change a wish so that it crosses nobody's line, and runs into nobody."""
    skater, speed, offset = everyone[seat], wish.speed, wish.offset
    inside = skater.phase == Phase.ABSENT and offset < ON_THE_TRACK
    reach = 3.0 if inside else 16.0
    for other in range(len(everyone)):
        rival = everyone[other]
        if abs(rival.x - skater.x) > reach or abs(rival.y - skater.y) > reach or other == seat:
            continue
        if inside != (rival.phase == Phase.ABSENT):
            continue
        if inside:
            ahead = (rival.x - skater.x) * math.cos(skater.tangent)
            ahead += (rival.y - skater.y) * math.sin(skater.tangent)
            slower = (rival.speed, other) > (skater.speed + 0.3, seat) or ahead > 0
            in_the_way = abs(rival.offset - offset) < ROOM and abs(ahead) < 1.3
            if in_the_way and slower and skater.speed < 1.5 * WAITING_SPEED:
                offset = rival.offset - ROOM
            continue
        if rival.team == skater.team and not rival.down:
            continue
        gap, closing = gap_to(skater, rival, track), closing_speed(skater, rival, track)
        soon = gap - closing * (WARNING + abs(closing) / 8)
        level = min(abs(gap), abs(soon)) < ROOM or gap * soon < 0
        beside = rival.offset - skater.offset
        # A skater just behind may be pushed at any moment, and so be much faster.
        level |= beside < 0 and -CLOSE_BEHIND < gap < 0 and closing < 1.0 and offset < skater.offset
        if level and gap > 0 and beside > 0 and offset > skater.offset:
            speed = min(speed, rival.speed - 2.0)  # to come out behind them
        if level and abs(beside) < ROOM / 2:
            speed = min(speed, rival.speed - 0.3) if gap > 0 else max(speed, skater.speed)
        elif level and beside > 0:
            offset = min(offset, rival.offset + min(rival.drift, 0.0) * STEERING_TIME - ROOM)
        elif level:
            offset = max(offset, rival.offset + max(rival.drift, 0.0) * STEERING_TIME + ROOM)
    return Wish(speed, max(offset, 1.5 - track.block_radius))


@compiled
def effort_and_heading(skater: Skater, wish: Wish, track: Track) -> tuple[int, float]:
    radius, step = track.block_radius + skater.offset, skater.speed * TICK
    along = parallel_heading(track.straight, skater.x, radius, skater.tangent, step)
    across = (skater.offset - wish.offset) / (max(skater.speed, 6.0) * STEERING_TIME)
    effort = BRAKE if skater.speed > wish.speed + TOO_FAST else effort_for(skater.speed, wish.speed)
    if effort == BRAKE and skater.phase == Phase.CHANGING and wish.offset < ON_THE_TRACK:
        effort = BRAKE if in_corner(track, skater.x) else GLIDE  # there may be a racer behind
    return effort, along + clamp(across, -STEEPEST, STEEPEST)


@compiled
def to_the_fallen(
    everyone: np.ndarray, seat: int, fallen: Skater, track: Track, physics: Physics
) -> tuple[int, float]:
    """The effort and the heading [rad] of the skater who covers a fall. They let others go by."""
    skater = everyone[seat]
    dx, dy = fallen.x - skater.x, fallen.y - skater.y
    room = max(math.hypot(dx, dy) - 1.5, 0.0)
    speed = math.sqrt(TAGGING_SPEED**2 + 2 * physics.braking * room)
    if fallen.speed > WAITING_SPEED:  # nobody chases a skater who is still sliding
        return effort_and_heading(skater, Wish(WAITING_SPEED, 2 * RUN_UP_LINE), track)
    for rival in everyone:
        if rival.phase == Phase.RACING and not rival.down and skater.offset < 0:
            coming = -1.0 < gap_to(rival, skater, track) < 1.2 * rival.speed
            if coming and skater.offset > 3 * RUN_UP_LINE:
                return effort_and_heading(skater, Wish(WAITING_SPEED, 2 * RUN_UP_LINE), track)
    return (BRAKE if skater.speed > speed else FLAT_OUT), math.atan2(dy, dx)
