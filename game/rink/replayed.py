"""Seats that follow a recorded path. They cannot react, but they go around a live skater."""

import math

import numpy as np

from game.rink.model import Physics, Track
from game.rink.neighbours import closing_speed, gap_to
from game.rink.referee import end_race
from game.rink.skater import aim
from game.rink.state import NOBODY, TICK, WAYPOINT, Foul, Move, Phase
from game.rink.track import clamp, locate
from game.support.compiler import compiled

SWERVE_SPEED = 2.5  # m/s sideways to get around
RETURN_SPEED = 1.0  # m/s sideways back to the path
WARNING = 0.8  # s before reaching a live skater at which the swerve begins
ELBOW_ROOM = 0.3  # m


def paths_of(states: np.ndarray) -> np.ndarray:
    """WAYPOINT [seat, tick] from SKATER [tick, seat]."""
    paths = np.zeros(states.shape[::-1], WAYPOINT)
    for name in WAYPOINT.names or ():
        paths[name] = states[name].T
    return paths


@compiled
def _wanted_swerve(
    skaters: np.ndarray, seat: int, path_offset: float, track: Track, physics: Physics
) -> float:
    skater, room = skaters[seat], physics.skater_width + ELBOW_ROOM
    wanted = 0.0
    for other in range(len(skaters)):
        live = skaters[other]
        if live.path != NOBODY or live.phase == Phase.ABSENT:
            continue
        reach = room + max(closing_speed(skater, live, track), 0.0) * WARNING
        gap = gap_to(skater, live, track)
        in_the_wake = gap < 0 and abs(live.offset - skater.offset) < physics.skater_width / 2
        if in_the_wake or not -room < gap < reach:
            continue
        inside, outside = live.offset - room - path_offset, live.offset + room - path_offset
        if skater.offset < live.offset and live.offset > room:
            wanted = min(wanted, inside)
        elif inside < 0 or skater.offset > live.offset:
            wanted = max(wanted, outside)
    return wanted


@compiled
def follow_path(
    skaters: np.ndarray,
    seat: int,
    move: Move,
    path: np.ndarray,
    tick: int,
    track: Track,
    physics: Physics,
) -> None:
    """Set the move that takes a replayed skater to the path's next waypoint."""
    skater, waypoint = skaters[seat], path[min(tick + 1, len(path) - 1)]
    radius, tangent = locate(track.straight, waypoint.x, waypoint.y)
    wanted = _wanted_swerve(skaters, seat, radius - track.block_radius, track, physics)
    step = (SWERVE_SPEED if wanted else RETURN_SPEED) * TICK
    skater.swerve += clamp(wanted - skater.swerve, -step, step)
    # Straight out from the spine, which leaves progress, and so the splits, as recorded.
    dx = waypoint.x + skater.swerve * math.sin(tangent) - skater.x
    dy = waypoint.y - skater.swerve * math.cos(tangent) - skater.y
    move.speed = math.sqrt(dx * dx + dy * dy) / TICK
    aim(move, math.atan2(dy, dx) if move.speed > 1e-6 else skater.heading)
    skater.fitness = waypoint.fitness
    now = (tick + 1) * TICK
    if waypoint.foul and not skater.foul:
        skater.foul, skater.foul_time = Foul.JUDGED.value, now
    if waypoint.phase in (Phase.FALLEN, Phase.STOPPED):
        end_race(skater, waypoint.phase, now)
    if tick + 2 >= len(path) or path[tick + 2].phase == Phase.ABSENT:
        # The path ends here, and the skater cools down like any other.
        skater.path = NOBODY
        if waypoint.phase == Phase.RACING:
            end_race(skater, Phase.STOPPED.value, now)
