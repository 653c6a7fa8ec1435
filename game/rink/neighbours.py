"""Where one skater is, seen from another, in the track's own terms."""

import math

import numpy as np

from game.rink.model import Track
from game.rink.state import NOBODY, Phase, Skater
from game.rink.track import in_corner, lap_length, wrap_signed
from game.support.compiler import compiled

NEARBY = 8.0  # m of progress within which a gap is measured on the ice itself


@compiled
def gap_to(skater: Skater, rival: Skater, track: Track) -> float:
    """Metres by which `rival` is ahead on the ice, whatever lap either is on."""
    lead = wrap_signed(rival.progress - skater.progress, lap_length(track))
    if abs(lead) > NEARBY:
        return lead
    apart = (rival.x - skater.x) ** 2 + (rival.y - skater.y) ** 2
    return math.copysign(math.sqrt(max(apart - (rival.offset - skater.offset) ** 2, 0.0)), lead)


@compiled
def closing_speed(skater: Skater, rival: Skater, track: Track) -> float:
    """m/s at which `skater` gains on `rival`. In a corner the inner one gains at equal speed."""
    own = math.sqrt(max(skater.speed**2 - skater.drift**2, 0.0))
    theirs = math.sqrt(max(rival.speed**2 - rival.drift**2, 0.0))
    if in_corner(track, skater.x) and in_corner(track, rival.x):
        theirs *= (track.block_radius + skater.offset) / (track.block_radius + rival.offset)
    return own - theirs


@compiled
def is_lapped_by(skater: Skater, rival: Skater, track: Track) -> bool:
    return rival.progress - skater.progress > lap_length(track) / 2


@compiled
def next_skater(skaters: np.ndarray, seat: int, track: Track, way: float) -> tuple[int, float]:
    """The nearest skater ahead (`way` 1) or behind (-1) who is on their feet and on the same lap,
    and the distance [m] to them."""
    found, least = NOBODY, math.inf
    for other in range(len(skaters)):
        rival = skaters[other]
        if other == seat or rival.phase == Phase.ABSENT or rival.down:
            continue
        if 0 <= way * (rival.progress - skaters[seat].progress) < lap_length(track) / 2:
            gap = way * gap_to(skaters[seat], rival, track)
            if gap < least:
                found, least = other, gap
    return found, least


@compiled
def rivals_ahead(skaters: np.ndarray, seat: int) -> int:
    """How many skaters who can still be placed are further on in the race."""
    own, count = skaters[seat], 0
    for other in range(len(skaters)):
        rival = skaters[other]
        if other == seat or rival.foul:
            continue
        if rival.phase == Phase.FINISHED:
            count += own.phase != Phase.FINISHED or rival.end_time < own.end_time
        elif rival.phase == Phase.RACING and own.phase != Phase.FINISHED:
            count += rival.progress > own.progress
    return count
