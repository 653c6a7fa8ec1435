"""Who skates which leg, and where it ends."""

import numpy as np

from game.rink.model import Track
from game.rink.relay.state import Call, Team
from game.rink.state import NOBODY, Heat
from game.rink.track import lap_length
from game.sport.relay import TEAM_SIZE
from game.support.compiler import compiled
from game.support.errors import UserError

# In half laps
SHORTEST_LEG, USUAL_LEG, LONGEST_LEG = 2, 3, 5
LAST_LEG = 4  # no exchange may come after the line with two laps to go
MIXED_MARKS = np.array([5, 10, 15, 20, 24, 28, 32, 36])
FEWEST_LAPS = 9
INTO_THE_STRAIGHT = 0.33  # share of the straight at which a team means to touch


@compiled
def finish_mark(heat: Heat, track: Track) -> int:
    return int(2 * heat.length / lap_length(track) + 0.5)


@compiled
def touching_point(mark: int, track: Track) -> float:
    """The progress [m] at which a team means to exchange on that straight."""
    return mark * lap_length(track) / 2 + (INTO_THE_STRAIGHT - 0.5) * track.straight


@compiled
def leg_end(leg: int, start: int, length: int, finish: int, fixed: bool) -> int:
    """The mark at which the leg number `leg` ends, if it begins at `start` and is to last `length`
    half laps. The last exchange comes as late as it may, and there is a leg for everyone."""
    last = finish - LAST_LEG
    if start >= last:
        return finish
    end = max(MIXED_MARKS[min(leg, len(MIXED_MARKS) - 1)], start + 1) if fixed else start + length
    end = max(min(end, last - SHORTEST_LEG * (TEAM_SIZE - 2 - leg)), start + 1)
    return int(last if end > last - SHORTEST_LEG else end)


@compiled
def plan_next_leg(team: Team, length: int, finish: int) -> None:
    """Set where the next leg ends, and who follows it. `team.next` and `team.mark` stand."""
    if team.mark >= finish:
        team.mark = team.next_mark = finish
        team.next = team.after = NOBODY
        return
    team.next_mark = leg_end(team.leg + 1, team.mark, length, finish, team.fixed == 1)
    team.after = (team.next + 1) % TEAM_SIZE if team.next_mark < finish else NOBODY


@compiled
def begin_next_leg(team: Team, usual_legs: np.ndarray, finish: int) -> None:
    """`usual_legs` are those of the team's members."""
    team.racer, team.next = team.next, team.after
    team.began, team.mark = team.mark, team.next_mark
    team.leg += 1
    plan_next_leg(team, usual_legs[team.next], finish)


@compiled
def put_off_exchange(team: Team, finish: int) -> None:
    """Try again on the next straight, or skate to the finish if that is too late."""
    team.mark = team.mark + 1 if team.mark < finish - LAST_LEG else finish
    if team.next_mark < team.mark + SHORTEST_LEG:
        plan_next_leg(team, SHORTEST_LEG, finish)


@compiled
def may_call(team: Team, call: int, finish: int) -> bool:
    """Whether a Call about the legs would be heeded, and give just what it says."""
    if team.fixed or team.after == NOBODY:
        return False
    if call >= Call.FIRST_FINISHES:
        return team.next_mark == finish - LAST_LEG and team.leg >= TEAM_SIZE - 2
    length = SHORTEST_LEG + call - Call.ONE_LAP.value
    return leg_end(team.leg + 1, team.mark, length, finish, False) == team.mark + length


@compiled
def heed_call(team: Team, call: int, finish: int) -> None:
    if call < Call.ONE_LAP or not may_call(team, call, finish):
        return
    if call >= Call.FIRST_FINISHES:
        team.after = (team.next + 1 + call - Call.FIRST_FINISHES.value) % TEAM_SIZE
    else:
        plan_next_leg(team, SHORTEST_LEG + call - Call.ONE_LAP.value, finish)


def fits_a_relay(distance: float, track: Track) -> bool:
    return track.fits(distance) and (laps := track.laps(distance)) >= FEWEST_LAPS and not laps % 1


def relay_laps(distance: float, track: Track) -> int:
    laps = track.laps(distance)
    if not fits_a_relay(distance, track):
        shortest = FEWEST_LAPS * track.lap
        raise UserError(
            f"distance {distance:g} m: a relay is a whole number of laps, "
            f"and at least {FEWEST_LAPS} ({shortest:.0f} m)"
        )
    return round(laps)


def has_fixed_legs(is_mixed: bool, laps: float) -> bool:
    return is_mixed and 2 * laps == MIXED_MARKS[-1]


def planned_legs(usual_legs: list[int], laps: float, fixed: bool) -> list[tuple[int, int]]:
    """Return each leg's member and half laps, if all goes to plan. It compiles nothing."""
    end_of = leg_end.__wrapped__  # type: ignore[attr-defined]
    legs: list[tuple[int, int]] = []
    start, finish = 0, round(2 * laps)
    while start < finish:
        member = len(legs) % TEAM_SIZE
        end = end_of(len(legs), start, usual_legs[member], finish, fixed)
        legs.append((member, end - start))
        start = end
    return legs
