"""Ordinary teams. They keep to their planned legs, and choose an order for each half lap."""

import numpy as np

from agents.relay.choices import half_lap_of
from agents.relay.skating import carry_out
from game.rink.bodies import WHOLE_FIELD
from game.rink.chance import Draw, uniform
from game.rink.model import Numbers
from game.rink.neighbours import next_skater, rivals_ahead
from game.rink.observation import Observations, Rows
from game.rink.orders import Cornering, Order
from game.rink.relay.legs import finish_mark
from game.rink.relay.state import Relays
from game.rink.skater import available_power
from game.rink.track import clamp, lap_length
from game.sport.relay import TEAM_SIZE
from game.support.compiler import compiled

MOOD, ATTACK, KICK, PACE, YIELD = (Draw.PILOT.value + n for n in range(5))
EASING = 0.69  # share of their top speed below which the skater ahead is asking to be passed
IN_TOUCH = 7.0  # m behind the next team


class TeamHabits(Numbers):
    """How ordinary teams race. Each bides its time until a point that is drawn for it, and from
    there races for the lead. Paces count the orders from REST, which is 0."""

    slowest_pace: float  # of a leader who bides their time, at the start of the longest relay
    late_pace: float  # of the same leader near the finish
    racing_pace: float  # of a leader who is racing
    mood: float  # by which the pace differs from race to race
    earliest: float  # half laps from the finish at which a team may begin to race
    sprint: float  # half laps from the finish at which everyone is flat out
    restlessness: float  # chance of moving up, while biding one's time
    yielding: float  # chance that such a leader eases, to let another team work
    boldness: float  # chance of an attack, while racing
    opportunism: float  # how much a team's being fresher adds to that
    from_behind: float  # factor on those chances for each place behind the second
    persistence: float  # half laps for which an attack goes on


# Fitted to the real figures that `python -m benchmarks.relays fields` prints.
ORDINARY = TeamHabits(
    slowest_pace=-1.6,
    late_pace=4.3,
    racing_pace=5,
    mood=0.5,
    earliest=44,
    sprint=5,
    restlessness=0.2,
    yielding=0.8,
    boldness=0.58,
    opportunism=3,
    from_behind=0.33,
    persistence=6,
)
LONGEST = 90  # half laps


class OrdinaryTeams:
    name = "rival"

    def __init__(self, habits: TeamHabits = ORDINARY) -> None:
        self.habits = habits.record()

    def act(self, observations: Observations) -> np.ndarray:
        relays = observations.races.relays
        assert relays
        _choose(observations.rows, relays, observations.pilot_states, self.habits)
        return carry_out(observations)


@compiled
def _freshness(relays: Relays, race: int, seat: int) -> float:
    """W/kg that the team's skaters have now, on average."""
    total = 0.0
    for member in range(TEAM_SIZE * seat, TEAM_SIZE * (seat + 1)):
        skater, body = relays.members[race, member], relays.bodies[race, member]
        total += available_power(skater, body) / body.mass
    return total / TEAM_SIZE


@compiled
def _order(rows: Rows, row: int, relays: Relays, half_lap: int, habits: TeamHabits) -> int:
    race, seat, track = rows.race[row], rows.seat[row], rows.track
    heat, field = rows.heats[race], rows.skaters[race]
    to_go = finish_mark(heat, track) - half_lap
    ahead, gap = next_skater(field, seat, track, 1.0)
    if to_go <= habits.sprint:
        return Order.FLAT_OUT.value
    kick = habits.sprint + (habits.earliest - habits.sprint) * uniform(heat.seed, seat, KICK, 0)
    biding, early = to_go > kick, min(to_go / LONGEST, 1.0)
    spell, place = (half_lap + seat) // int(habits.persistence), rivals_ahead(field, seat)
    if not (half_lap and place):
        followed = half_lap and next_skater(field, seat, track, -1.0)[1] < IN_TOUCH
        if biding and followed and uniform(heat.seed, seat, YIELD, spell) < early * habits.yielding:
            return Order.REST.value
        pace = habits.late_pace + early**2 * (habits.slowest_pace - habits.late_pace)
        pace = pace if biding else habits.racing_pace
        pace += habits.mood * (2 * uniform(heat.seed, WHOLE_FIELD, MOOD, 0) - 1)
        return Order.REST.value + int(clamp(pace + uniform(heat.seed, seat, PACE, half_lap), 0, 6))
    fresher = _freshness(relays, race, seat) / _freshness(relays, race, ahead) - 1
    chance = habits.restlessness if biding else habits.boldness + habits.opportunism * fresher
    chance += field[ahead].speed < EASING * rows.bodies[race, seat].top_speed
    chance *= habits.from_behind ** (place - 1)
    if gap > IN_TOUCH or uniform(heat.seed, seat, ATTACK, spell) > chance:
        return Order.FOLLOW.value
    return Order.MOVE_UP.value if biding else Order.FLAT_OUT.value


@compiled
def _choose(rows: Rows, relays: Relays, pilot_states: np.ndarray, habits: TeamHabits) -> None:
    for row in range(len(rows.race)):
        race, seat = rows.race[row], rows.seat[row]
        pilot = pilot_states[race, seat]
        half_lap = half_lap_of(rows.skaters[race, seat].progress, lap_length(rows.track))
        if pilot.order == Order.NONE or half_lap != pilot.stretch:
            pilot.order, pilot.stretch = _order(rows, row, relays, half_lap, habits), half_lap
            pilot.cornering = Cornering.SAFE.value
