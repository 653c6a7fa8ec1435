"""One skater's power, fitness and grip."""

import math

from game.rink.actions import BRAKE, FLAT_OUT, GLIDE
from game.rink.model import Body, Physics, Track
from game.rink.state import GRAVITY, TICK, Move, Skater
from game.rink.track import board_clearance, clamp, parallel_heading, wrap_signed
from game.support.compiler import compiled

WALKING_SPEED = 3.0  # m/s; slower than this, the feet and not the grip limit a turn


@compiled
def drag_factor(body: Body, physics: Physics) -> float:
    """½ρ·CdA [kg/m], with the body's surface by the formula of Du Bois."""
    surface = 0.20247 * math.pow(body.height, 0.725) * math.pow(body.mass, 0.425)
    return 0.5 * physics.air_density * physics.drag_area_share * surface


@compiled
def ice_friction(body: Body, physics: Physics, lean: float) -> float:
    """Force [N] at `lean` [g]."""
    extra = (physics.friction_curve - physics.friction_straight) * min(abs(lean), 1.0)
    return (physics.friction_straight + extra) * body.mass * GRAVITY


@compiled
def lean_power(body: Body, physics: Physics, lean: float) -> float:
    """Power [W] that goes into bearing the load of a turn at `lean` [g]."""
    return physics.lean_cost * body.mass * (math.sqrt(1 + lean * lean) - 1)


@compiled
def available_power(skater: Skater, body: Body) -> float:
    anaerobic = (body.peak_power - body.aerobic_power) * skater.fitness
    return skater.form * (body.aerobic_power + anaerobic)


@compiled
def stride(skater: Skater, body: Body, physics: Physics, effort: int) -> tuple[float, float]:
    """Speed [m/s] after a tick at `effort`, and the power [W] that it takes."""
    speed = skater.speed
    air = skater.drag * (1 - skater.shelter) * speed * speed
    resistance = air + ice_friction(body, physics, skater.lean)
    upkeep = lean_power(body, physics, skater.lean)
    gliding = max(speed - resistance / body.mass * TICK, 0.0)
    if effort == BRAKE:
        return max(gliding - physics.braking * TICK, 0.0), upkeep
    if effort == GLIDE:
        return gliding, upkeep

    spare = available_power(skater, body) * (1 + skater.surge) - upkeep - resistance * speed
    if spare > 0:
        spare *= effort / FLAT_OUT
    powered = math.sqrt(max(speed * speed + 2 * spare * TICK / body.mass, 0.0))
    legs = skater.form * (1 + skater.surge) * body.push * (1 - speed / body.top_speed)
    new_speed = max(min(powered, speed + min(effort, legs) * TICK), gliding)
    gaining = body.mass * (new_speed * new_speed - speed * speed) / (2 * TICK)
    return new_speed, upkeep + max(resistance * speed + gaining, 0.0)


@compiled
def fitness_after(skater: Skater, body: Body, power: float) -> float:
    """Work above aerobic power drains the reserve; below it, the emptier refills the faster."""
    surplus = (skater.form * body.aerobic_power - power) * TICK / body.reserve
    if surplus > 0:
        surplus *= 1 - skater.fitness
    return clamp(skater.fitness + surplus, 0.0, 1.0)


@compiled
def grip_now(skater: Skater, body: Body) -> float:
    """g of sideways acceleration that the blades hold at this moment."""
    return body.grip * (1 - skater.slip)


@compiled
def tightest_turn(speed: float, grip: float) -> float:
    """Greatest change of heading [rad] in a tick that the blades hold at `speed` [m/s]."""
    return min(grip * GRAVITY / max(speed, WALKING_SPEED) * TICK, math.pi / 4)


@compiled
def tightest_radius(speed: float, grip: float) -> float:
    return speed * speed / (grip * GRAVITY)


@compiled
def room_to_turn(
    x: float, y: float, facing: tuple[float, float], radius: float, track: Track
) -> float:
    """Metres between the boards and a left turn of `radius` that begins there. `facing` is the
    heading's cosine and sine."""
    centre_x, centre_y = x - radius * facing[1], y + radius * facing[0]
    return board_clearance(track, centre_x, centre_y) - radius


@compiled
def track_heading(skater: Skater, track: Track, speed: float) -> float:
    """Heading [rad] that keeps the skater's distance from the inside for a tick."""
    radius = track.block_radius + skater.offset
    return parallel_heading(track.straight, skater.x, radius, skater.tangent, speed * TICK)


@compiled
def aim(move: Move, heading: float) -> None:
    move.heading, move.east, move.north = heading, math.cos(heading), math.sin(heading)


@compiled
def turn_towards(heading: float, wanted: float, limit: float) -> float:
    return heading + clamp(wrap_signed(wanted - heading, math.tau), -limit, limit)
