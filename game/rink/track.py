"""Geometry of the oval. Skaters go anticlockwise; the finish line is at x = 0, y < 0."""

import math

from game.rink.model import Track
from game.support.compiler import compiled


@compiled
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@compiled
def wrap_signed(difference: float, period: float) -> float:
    """Wrap a difference of angles, or of places in the lap, to within half a `period` of zero."""
    return difference - period * math.floor(difference / period + 0.5)


@compiled
def lap_length(track: Track) -> float:
    return 2 * track.straight + math.tau * (track.block_radius + track.measuring_margin)


@compiled
def locate(straight: float, x: float, y: float) -> tuple[float, float]:
    """Distance [m] from the spine of an oval with such straights, and its tangent [rad] there."""
    beyond = abs(x) - straight / 2
    if beyond <= 0:
        return abs(y), (0.0 if y < 0 else math.pi)
    radius = math.sqrt(beyond * beyond + y * y)
    if x > 0:
        return radius, math.atan2(beyond, -y)
    return radius, math.pi + math.atan2(beyond, y)


@compiled
def lap_position(track: Track, x: float, tangent: float) -> float:
    """Metres from the finish line along the measured line, give or take a lap."""
    along = clamp(x, -track.straight / 2, track.straight / 2)
    straights = along if tangent < math.pi else track.straight - along
    return straights + tangent * (track.block_radius + track.measuring_margin)


@compiled
def in_corner(track: Track, x: float) -> bool:
    return abs(x) > track.straight / 2


@compiled
def parallel_heading(
    straight: float, x: float, radius: float, tangent: float, step: float
) -> float:
    """Heading [rad] on which a step of `step` m ends as far from the spine as it began."""
    if step <= 0:
        return tangent
    if abs(x) <= straight / 2:
        to_corner = straight / 2 - (x if tangent < math.pi else -x)
        curved = max(step - to_corner, 0.0)
        return tangent + curved * curved / (2 * max(radius, step) * step)
    angle_left = math.pi - (tangent - math.pi * math.floor(tangent / math.pi))  # `%` is slow
    if step <= angle_left * radius:
        return tangent + math.asin(min(step / (2 * radius), 1.0))
    return tangent + angle_left - angle_left * angle_left * radius / (2 * step)


@compiled
def board_clearance(track: Track, x: float, y: float) -> float:
    """Distance [m] to the nearest board; negative beyond it."""
    rounding = track.rink_corner_radius
    past_x = abs(x) - (track.rink_length / 2 - rounding)
    past_y = abs(y) - (track.rink_width / 2 - rounding)
    if past_x > 0 and past_y > 0:
        return rounding - math.sqrt(past_x * past_x + past_y * past_y)
    return rounding - max(past_x, past_y)
