"""How the keyboard's assist helps with a relay's exchange. The player times the push."""

from typing import Any

from game.rink.actions import FLAT_OUT, GLIDE
from game.rink.following import on_the_wheel
from game.rink.neighbours import gap_to, next_skater
from game.rink.observation import Observations
from game.rink.relay.exchange import REACH, is_lined_up
from game.rink.relay.timing import (
    MAKING_ROOM,
    ROOM_TO_EXCHANGE,
    metres_to_exchange,
    must_wait,
    shift_to_line_up,
)
from game.rink.state import NOBODY
from game.sport.relay import TEAM_SIZE

IN_THE_WAY = 0.6  # m to the side within which a skater ahead leaves no room to exchange
WITHIN_SIGHT = 7.0  # m
SURE_REACH = REACH - 0.1  # m


def _team(observations: Observations) -> tuple[Any, Any, Any]:
    """The first row's racer, their next teammate, and the team."""
    races, race, seat = observations.races, observations.race[0], observations.seat[0]
    assert races.relays
    team = races.relays.teams[race, seat]
    partner = races.relays.members[race, TEAM_SIZE * seat + team["next"] % TEAM_SIZE]
    return races.skaters[race, seat], partner, team


def most_effort(observations: Observations) -> int:
    """The effort that leaves the next skater the time and the room to come out."""
    (racer, partner, team), track = _team(observations), observations.races.track
    if must_wait(racer, partner, team, track):
        return GLIDE
    field, seat = observations.races.skaters[observations.race[0]], observations.seat[0]
    ahead, gap = next_skater(field, seat, track, 1.0)
    near = gap < WITHIN_SIGHT and abs(field["offset"][ahead] - racer["offset"]) < IN_THE_WAY
    if near and metres_to_exchange(racer, team, track) < MAKING_ROOM:
        return int(on_the_wheel(field, seat, ahead, gap - ROOM_TO_EXCHANGE, track)[0])
    return FLAT_OUT


def is_within_reach(observations: Observations) -> bool:
    (racer, partner, team), track = _team(observations), observations.races.track
    lined_up = team["next"] != NOBODY and is_lined_up(racer, partner, team["mark"], track)
    return bool(lined_up and gap_to(racer, partner, track) < SURE_REACH)


def aim_to_line_up(observations: Observations, aim: float, radius: float) -> float:
    return shift_to_line_up(aim, *_team(observations), radius, observations.races.track)
