"""The legs that the teams of a simulated relay skated."""

from itertools import pairwise

import numpy as np

from game.recordings.replay import Header
from game.recordings.teams import HANDED_OVER, TeamStates
from game.rink.relay.state import Exchange
from game.rink.results import passing_times
from game.sport.athlete import Athlete
from game.sport.relay import ExchangeWord, Leg

EXCHANGE_WORDS: dict[Exchange, ExchangeWord] = {
    Exchange.GOOD: "good",
    Exchange.EARLY: "early",
    Exchange.LATE: "late",
    Exchange.CROWDED: "crowded",
    Exchange.TAG: "tag",
    Exchange.NO_TOUCH: "no touch",
}


def with_legs(header: Header, states: np.ndarray, relay: TeamStates) -> Header:
    """Return the header with each result's legs."""
    results = tuple(
        result.model_copy(
            update={"legs": _legs(header, states, relay, header.seat_of(result.lane))}
        )
        for result in header.results
    )
    return header.model_copy(update={"results": results})


def _legs(header: Header, states: np.ndarray, relay: TeamStates, seat: int) -> tuple[Leg, ...]:
    team, progress = relay.teams[:, seat], states["progress"][:, seat]
    starts = [0, *np.flatnonzero(np.isin(team["exchange"], HANDED_OVER)).tolist()]
    half_lap, finish = header.conditions.track.lap / 2, 2 * len(header.crossings)
    ends = np.append(progress[starts[1:]], progress[-1]) / half_lap
    marks = np.maximum.accumulate(np.append(0, ends.round().clip(0, finish)))
    times = passing_times(progress, marks[1:] * half_lap).round(3).tolist()
    return tuple(
        Leg(
            member=team["racer"][tick] + 1,
            athlete=Athlete(name=header.entries[seat].members[team["racer"][tick]].name),
            laps=(end - began) / 2,
            time=None if np.isnan(time) else time,
            exchange=EXCHANGE_WORDS.get(team["exchange"][tick]),
        )
        for tick, (began, end), time in zip(starts, pairwise(marks), times, strict=True)
    )
