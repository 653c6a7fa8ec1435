"""The exchange: the racer catches the next skater, and pushes them on their way.

The push is a force between two bodies, so it keeps their momentum. The speed at which they close is
lost as heat, and the only new energy is the work of the pusher's arms, paid for in fitness.
"""

import math

import numpy as np

from game.rink.model import Body, Physics, Track
from game.rink.neighbours import gap_to
from game.rink.referee import call_foul
from game.rink.relay.legs import LAST_LEG, begin_next_leg, put_off_exchange
from game.rink.relay.state import Exchange, Team
from game.rink.state import NOBODY, TICK, Foul, Move, Phase, Skater
from game.rink.track import clamp, lap_length
from game.support.compiler import compiled

# m from the racer to the next skater, along the track
BEST_GAP = 1.0  # with the arms bent, up to which a push has its whole strength
REACH = 1.6  # with the arms straight
GOOD_GAP = 1.25  # beyond which a push is called early
JUST_MISSED = 1.9  # up to which the next skater believes in a touch, and goes
# m across the track
IN_LINE, CROWDED, SIDE_REACH = 0.35, 0.6, 1.15
BUMP = 0.08  # m before their bodies meet, at which a racer who has not pushed must
BUMP_STRENGTH = 0.2  # of a whole push
ARM_WORK = 1.3  # J for each kg of the pusher, in a whole push
PUSH_TICKS = 4
ZONE_BEFORE, ZONE_SHORT = 6.0, 3.0  # m before a straight, and short of its end, that the zone runs
TAG_REACH, TAG_SPEED = 1.5, 2.0  # m; and m/s to which a slide must have slowed


@compiled
def exchange_zone(mark: int, track: Track) -> tuple[float, float]:
    """The progress [m] between which a racer can push on that straight."""
    middle = mark * lap_length(track) / 2
    return middle - track.straight / 2 - ZONE_BEFORE, middle + track.straight / 2 - ZONE_SHORT


@compiled
def is_lined_up(racer: Skater, partner: Skater, mark: int, track: Track) -> bool:
    """Whether the next skater is out on the track ahead of the racer, who could push them."""
    out = (
        partner.phase == Phase.CHANGING and partner.offset > 0 and not (partner.down or racer.down)
    )
    beside = abs(partner.offset - racer.offset) < SIDE_REACH
    in_the_zone = racer.progress > exchange_zone(mark, track)[0]
    return out and beside and in_the_zone and partner.progress > racer.progress


@compiled
def _kind_of_push(gap: float, aside: float, bumps: bool) -> tuple[int, float]:
    """The Exchange, and the share of a whole push that it has."""
    if gap > REACH:
        return Exchange.NO_TOUCH.value, 0.0
    strength = BUMP_STRENGTH if bumps else min((REACH - gap) / (REACH - BEST_GAP), 1.0)
    strength *= min((SIDE_REACH - aside) / (SIDE_REACH - IN_LINE), 1.0)
    if aside > CROWDED:
        return Exchange.CROWDED.value, strength
    if bumps:
        return Exchange.LATE.value, strength
    return (Exchange.EARLY.value if gap > GOOD_GAP else Exchange.GOOD.value), strength


@compiled
def _hand_over(old: Skater, new: Skater, team: Team) -> None:
    """The new racer takes on the team's standing with the referee."""
    old.phase, new.phase = Phase.CHANGING.value, Phase.RACING.value
    new.foul, new.foul_time, new.fouled = old.foul, old.foul_time, old.fouled
    new.corner_time, new.straight_time = old.corner_time, old.straight_time
    new.reaction, new.swerve, new.braked, new.blocked_side = old.reaction, 0.0, 0.0, 0
    new.offence = new.blamed = Foul.NONE.value
    team.skated |= 1 << team.racer
    team.cover = NOBODY


@compiled
def try_exchange(
    team: Team,
    members: np.ndarray,
    bodies: np.ndarray,
    usual_legs: np.ndarray,
    called: bool,
    finish: int,
    now: float,
    track: Track,
    physics: Physics,
) -> None:
    """Begin the exchange if a push is `called` or the two are about to meet. The arrays are the
    team's own."""
    if team.next == NOBODY:
        return
    racer, partner = members[team.racer], members[team.next]
    last = team.mark == finish - LAST_LEG
    too_late = last and racer.progress > team.mark * lap_length(track) / 2
    if racer.progress > exchange_zone(team.mark, track)[1]:
        put_off_exchange(team, finish)
        team.exchange = Exchange.MISSED.value
        return
    if not is_lined_up(racer, partner, team.mark, track):
        return
    gap, aside = gap_to(racer, partner, track), abs(partner.offset - racer.offset)
    closing = max(racer.speed - partner.speed, 0.0)
    bumps = not called and gap - closing * TICK < physics.skater_width + BUMP
    if not (bumps or (called and gap < JUST_MISSED)):
        return
    team.exchange, strength = _kind_of_push(gap, aside, bumps)
    team.pusher = team.racer
    if team.exchange != Exchange.NO_TOUCH:
        team.push_ticks, team.push_work = PUSH_TICKS, strength * ARM_WORK * bodies[team.racer].mass
    begin_next_leg(team, usual_legs, finish)
    _hand_over(racer, partner, team)
    if bumps:
        partner.strain += physics.touch_strain * closing
    if too_late:
        call_foul(partner, Foul.LATE_EXCHANGE.value, NOBODY, now)
    elif team.exchange == Exchange.NO_TOUCH:
        call_foul(partner, Foul.NO_TOUCH.value, NOBODY, now)


@compiled
def push(pusher: Skater, behind: Move, ahead: Move, body: Body, mass: float, work: float) -> None:
    """Change the speeds of two moves by one tick of a push. `body` is the pusher's, `mass` [kg] the
    other's, and `work` [J] what the arms give."""
    reduced_mass = body.mass * mass / (body.mass + mass)
    parting = ahead.speed - behind.speed
    work = min(work, pusher.fitness * body.reserve)
    wanted = math.sqrt(max(parting, 0.0) ** 2 + 2 * work / reduced_mass)
    impulse = clamp(reduced_mass * (wanted - parting), 0.0, body.mass * behind.speed)
    behind.speed -= impulse / body.mass
    ahead.speed += impulse / mass
    pusher.fitness -= work / body.reserve


@compiled
def go_on_pushing(team: Team, members: np.ndarray, bodies: np.ndarray, moves: np.ndarray) -> None:
    pusher, racer = team.pusher, team.racer
    if members[pusher].down or members[racer].down:
        team.push_ticks = 0
        return
    work = team.push_work / team.push_ticks
    push(members[pusher], moves[pusher], moves[racer], bodies[pusher], bodies[racer].mass, work)
    team.push_work -= work
    team.push_ticks -= 1


@compiled
def _distance(one: Skater, other: Skater) -> float:
    return math.hypot(one.x - other.x, one.y - other.y)


@compiled
def cover_a_fall(team: Team, members: np.ndarray, usual_legs: np.ndarray, finish: int) -> None:
    """Send the nearest teammate to a fallen racer, whose leg they take over at a touch. In the
    mixed relay it is the one of the same sex. A racer who is up first skates on."""
    racer = members[team.racer]
    if not racer.down:
        team.cover = NOBODY
        return
    if team.cover == NOBODY:
        team.cover = team.racer ^ 1
        for member in range(0 if team.fixed else len(members)):
            nearer = _distance(racer, members[member]) < _distance(racer, members[team.cover])
            if member != team.racer and nearer:
                team.cover = member
    cover = members[team.cover]
    sliding = racer.speed > TAG_SPEED
    if sliding or cover.down or cover.offset <= 0 or _distance(racer, cover) > TAG_REACH:
        return
    if team.cover == team.next:
        begin_next_leg(team, usual_legs, finish)
    else:
        team.racer = team.cover
    _hand_over(racer, cover, team)
    team.exchange = Exchange.TAG.value
