"""Seats that follow a recorded path. They cannot react, so one who would have to is set loose."""

import math

import numpy as np

from game.rink.model import Physics, Track
from game.rink.neighbours import closing_speed, gap_to
from game.rink.referee import end_race
from game.rink.skater import aim
from game.rink.state import NOBODY, TICK, WAYPOINT, Foul, Move, Phase, Skater
from game.rink.track import locate
from game.support.compiler import compiled

LOOK_AHEAD = 0.6  # s ahead that a replayed skater looks
GENTLE_BRAKING = 1.0  # m/s²
ELBOW_ROOM = 0.1  # m


def paths_of(states: np.ndarray) -> np.ndarray:
    """WAYPOINT [seat, tick] from SKATER [tick, seat]."""
    paths = np.zeros(states.shape[::-1], WAYPOINT)
    for name in WAYPOINT.names or ():
        paths[name] = states[name].T
    return paths


@compiled
def is_held_up(
    skaters: np.ndarray, seat: int, path: np.ndarray, tick: int, track: Track, physics: Physics
) -> bool:
    """Whether a replayed skater has been touched, or is about to skate into a live one."""
    skater, room = skaters[seat], physics.skater_width + ELBOW_ROOM
    if skater.impact:
        return True
    soon = path[min(tick + 1 + int(LOOK_AHEAD / TICK), len(path) - 1)]
    if soon.phase == Phase.ABSENT:
        return False
    moving_out = locate(track.straight, soon.x, soon.y)[0] - track.block_radius - skater.offset
    for other in range(len(skaters)):
        live = skaters[other]
        if live.path != NOBODY or live.phase == Phase.ABSENT:
            continue
        gap, closing = gap_to(skater, live, track), max(closing_speed(skater, live, track), 0.0)
        reach = room + closing * min(LOOK_AHEAD + closing / (2 * GENTLE_BRAKING), 2.0)
        beside = live.offset - skater.offset
        beside_soon = beside + live.drift * LOOK_AHEAD - moving_out
        in_the_lane = min(abs(beside), abs(beside_soon)) < room or beside * beside_soon < 0
        cuts_across = moving_out * beside > 0 and abs(moving_out) > ELBOW_ROOM
        if in_the_lane and -room * (1.5 if cuts_across else 0.5) < gap < reach:
            return True
    return False


@compiled
def set_loose(skater: Skater, path: np.ndarray, now: float) -> None:
    """Make a replayed skater live. A real referee's penalty still stands."""
    skater.path = NOBODY
    if path[-1].foul and not skater.foul:
        skater.foul, skater.foul_time = Foul.JUDGED.value, now


@compiled
def follow_path(skater: Skater, move: Move, path: np.ndarray, tick: int) -> None:
    """Set the move that takes a replayed skater to the path's next waypoint."""
    waypoint = path[min(tick + 1, len(path) - 1)]
    dx, dy = waypoint.x - skater.x, waypoint.y - skater.y
    move.speed = math.sqrt(dx * dx + dy * dy) / TICK
    aim(move, math.atan2(dy, dx) if move.speed > 1e-6 else skater.heading)
    move.turn_limit = 0.0
    skater.fitness, skater.down = waypoint.fitness, waypoint.down
    now = (tick + 1) * TICK
    if waypoint.foul and not skater.foul:
        skater.foul, skater.foul_time = Foul.JUDGED.value, now
    if waypoint.phase == Phase.STOPPED:
        end_race(skater, waypoint.phase, now)
    if tick + 2 >= len(path) or path[tick + 2].phase == Phase.ABSENT:
        # The path ends here, and the skater cools down like any other.
        skater.path = NOBODY
        if waypoint.phase == Phase.RACING:
            end_race(skater, Phase.STOPPED.value, now)
