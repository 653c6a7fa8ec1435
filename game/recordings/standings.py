"""The standings at a tick: by position on the ice while skaters race, and then by their results."""

from typing import NamedTuple

import numpy as np

from game.recordings.facts import Result
from game.recordings.replay import Replay
from game.rink.results import gaps_to_leader, passing_times, running_places
from game.rink.state import TICK, Phase
from game.sport.words import winners


class Standing(NamedTuple):
    seat: int
    place: int | None
    result: Result | None = None  # once their race is over
    gap: float = 0.0  # s to the leader, while they race


class Split(NamedTuple):
    lap: int  # from 1
    time: float  # s from the gun
    lap_time: float  # s


def racing_order(skaters: np.ndarray) -> list[int]:
    """Return the seats by their position on the ice, without anyone who has been penalised."""
    return [
        seat for seat in running_places(skaters).argsort().tolist() if not skaters["foul"][seat]
    ]


def laps_to_go(replay: Replay, tick: int) -> float:
    """Return what the lap board shows, which changes when the leader crosses the line."""
    lines = replay.header.crossings
    done = lines[lines <= replay.states["progress"][tick].max()].max(initial=0.0)
    return round(2 * float(lines[-1] - done) / replay.header.conditions.track.lap) / 2


def last_split(replay: Replay, tick: int, seat: int) -> Split | None:
    times = passing_times(replay.states["progress"][: tick + 1, seat], replay.header.crossings)
    made = [0.0, *times[~np.isnan(times)].tolist()]
    return Split(len(made) - 1, made[-1], made[-1] - made[-2]) if len(made) > 1 else None


def final_result(replay: Replay, tick: int, seat: int) -> Result | None:
    """Return the skater's result, or None while they are still racing."""
    if replay.states["phase"][tick, seat] == Phase.RACING:
        return None
    return replay.header.result_of(seat)


def decided_at(replay: Replay) -> float:
    """Return the time [s] at which the official winner has finished. Another may be faster."""
    lanes = [winner.lane for winner in winners(replay.header.results)]
    phases = replay.states["phase"][:, np.isin(replay.header.lanes, lanes)]
    finished = (phases == Phase.FINISHED).all(1)
    return max(replay.finish, float(finished.argmax() * TICK))


def standings_at(replay: Replay, tick: int) -> list[Standing]:
    """List those who have finished, then those still racing, and then all the others."""
    skaters, results = replay.states[tick], replay.header.results
    racing, ended, penalised = [], [], []
    for seat in np.argsort(running_places(skaters)).tolist():
        if result := final_result(replay, tick, seat):
            ended.append(Standing(seat, result.place, result))
        elif skaters["foul"][seat]:
            penalised.append(Standing(seat, None))
        else:
            racing.append(seat)
    ended.sort(key=lambda standing: results.index(standing.result))
    if not racing:
        return [*ended, *penalised]

    finished = [s for s in ended if s.place and skaters["phase"][s.seat] == Phase.FINISHED]
    # A skater who crossed first but has no place is nobody's leader.
    counted, past = [*racing, *(s.seat for s in finished)], replay.states[: tick + 1]
    if len(counted) < len(skaters):
        gaps = dict(zip(counted, gaps_to_leader(past[:, counted]), strict=True))
    else:
        gaps = dict(enumerate(gaps_to_leader(past)))
    taken = max([len(finished), *(s.place or 0 for s in finished)])
    on_ice = [Standing(seat, taken + n, gap=gaps[seat]) for n, seat in enumerate(racing, 1)]
    return [*finished, *on_ice, *penalised, *(s for s in ended if s not in finished)]


def qualifying_seats(replay: Replay, standings: list[Standing], tick: int) -> list[int]:
    """Return who would qualify by place if the race ended now. In a race for the win, nobody."""
    places = replay.header.places_raced_for
    if places == 1 or tick == 0:
        return []
    return [s.seat for s in standings if s.place][:places]


def qualifying_words(replay: Replay, tick: int) -> str:
    """Tell a lone player whether they are in the qualifying places."""
    seats, skaters = replay.header.human_seats, replay.states[tick]
    if len(seats) != 1 or skaters["phase"][seats[0]] != Phase.RACING:
        return ""
    if not (through := qualifying_seats(replay, standings_at(replay, tick), tick)):
        return ""
    return f"You are {'in' if seats[0] in through else 'outside'} the qualifying places"
