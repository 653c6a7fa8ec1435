"""What a racer watches before an exchange. Pilots and the keyboard's assist judge it alike."""

import math

from game.rink.line import outside_line
from game.rink.model import Track
from game.rink.neighbours import gap_to
from game.rink.relay.exchange import BEST_GAP, is_lined_up
from game.rink.relay.legs import touching_point
from game.rink.relay.state import Team
from game.rink.state import NOBODY, TICK, Skater
from game.support.compiler import compiled

ROOM_TO_EXCHANGE = 2.2  # m further behind the wheel, so that a skater can come out in between
MAKING_ROOM = 75.0  # m before their exchange from which a racer leaves that room
WATCHING = 36.0  # m before the exchange from which a racer eases for a late teammate
STEERING_FOR = 2.6  # m from the next skater within which a racer steers for them
IN_TIME = 0.6  # m ahead, beyond arm's length, at which a teammate can still come out


@compiled
def metres_to_exchange(racer: Skater, team: Team, track: Track) -> float:
    """It is infinite on the last leg."""
    return math.inf if team.next == NOBODY else touching_point(team.mark, track) - racer.progress


@compiled
def must_wait(racer: Skater, partner: Skater, team: Team, track: Track) -> bool:
    """Whether the next skater is so late that the racer should glide."""
    to_go, gap = metres_to_exchange(racer, team, track), gap_to(racer, partner, track)
    closing = max(racer.speed - partner.speed - 2.0, 0.0)  # the inside of a corner is that shorter
    not_out = partner.offset < racer.offset - 0.5
    gains = racer.speed > partner.speed + 0.3
    return (
        -WATCHING / 4 < to_go < WATCHING
        and not_out
        and gains
        and -7.0 < gap < BEST_GAP + IN_TIME + closing
    )


@compiled
def gap_at_the_push(racer: Skater, partner: Skater, track: Track) -> float:
    """The gap [m] halfway to the next tick. The push is due once this is down to BEST_GAP."""
    return gap_to(racer, partner, track) - (racer.speed - partner.speed) * TICK / 2


@compiled
def shift_to_line_up(
    shift: float, racer: Skater, partner: Skater, team: Team, radius: float, track: Track
) -> float:
    """The `shift` [m] from the racing line, changed to the next skater's just before the push."""
    lined_up = team.next != NOBODY and is_lined_up(racer, partner, team.mark, track)
    near = lined_up and gap_to(racer, partner, track) < STEERING_FOR
    return outside_line(partner, radius, track) if near else shift
