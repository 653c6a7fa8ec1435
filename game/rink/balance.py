"""Random changes in grip and power, losing an edge, sliding, and getting up."""

from game.rink.actions import ACTION_OF, ALONG, BRAKE, GLIDE
from game.rink.chance import Draw, bell, uniform
from game.rink.model import Body, Physics
from game.rink.risk import falls_a_second
from game.rink.skater import WALKING_SPEED, aim, fitness_after, grip_now
from game.rink.state import GRAVITY, NOBODY, TICK, Heat, Move, Phase, Skater
from game.support.compiler import compiled

DRAW_TICKS = 20  # ticks for which one draw of grip and power lasts
STAGGER = 7  # ticks between the draws of neighbouring seats
STRAIN_LAG = 0.4  # s in which strain follows the load, so that one quick step is no risk

fall_risk = compiled(falls_a_second)


@compiled
def vary_grip_and_power(skater: Skater, body: Body, heat: Heat, seat: int) -> None:
    """Draw grip and power anew every DRAW_TICKS. The pilot chose without knowing the draw."""
    period, ticks_into = divmod(heat.tick + STAGGER * seat, DRAW_TICKS)
    if ticks_into == 0 or heat.tick == 0:
        skater.slip = body.unevenness * abs(bell(heat.seed, seat, Draw.GRIP.value, period))
        skater.surge = body.unevenness * bell(heat.seed, seat, Draw.POWER.value, period)


@compiled
def fall(skater: Skater, heat: Heat, seat: int, physics: Physics) -> None:
    if not skater.down:
        luck = uniform(heat.seed, seat, Draw.GETTING_UP.value, heat.tick)
        skater.down, skater.strain = physics.time_down * (0.6 + 0.8 * luck), 0.0


@compiled
def keep_balance(skater: Skater, body: Body, heat: Heat, seat: int, physics: Physics) -> None:
    """Update the skater's strain after a move. The higher it is, the likelier is a fall."""
    if skater.down:
        return
    in_use = min(abs(skater.lean) / grip_now(skater, body), 1.0)
    if skater.speed < WALKING_SPEED:
        in_use = 0.0
    skater.strain += (in_use - skater.strain) * TICK / STRAIN_LAG
    skater.strain += physics.touch_strain * skater.impact
    if skater.phase == Phase.RACING and skater.path == NOBODY:
        chance = fall_risk(skater.strain, skater.fitness, physics) * TICK
        if chance and uniform(heat.seed, seat, Draw.EDGE.value, heat.tick) < chance:
            fall(skater, heat, seat, physics)


@compiled
def slide(skater: Skater, body: Body, move: Move, physics: Physics) -> None:
    """Set a fallen skater's move: straight on. They get up facing along the track."""
    move.speed = max(skater.speed - physics.slide_friction * GRAVITY * TICK, 0.0)
    move.turn_limit = 0.0
    skater.action, skater.exertion = ACTION_OF[GLIDE - BRAKE, ALONG], 0.0
    skater.fitness = fitness_after(skater, body, 0.0)
    skater.down = max(skater.down - TICK, TICK if skater.speed else 0.0)
    aim(move, skater.heading if skater.down else skater.tangent)
