"""Adds the teams to a rebuilt relay. Splits say nothing of exchanges, so the skaters are drawn
making the legs that the user gave, or else the usual ones."""

from dataclasses import replace
from itertools import accumulate

import numpy as np

from game.rebuild.states import estimate_effort, states_along
from game.rebuild.timetable import smoothstep
from game.recordings.replay import Header, Replay
from game.recordings.simulation import Member
from game.recordings.teams import TeamStates
from game.rink.bodies import STRONGEST, WEAKEST, relative
from game.rink.model import Body, Track
from game.rink.race import Races
from game.rink.relay.exchange import BEST_GAP
from game.rink.relay.legs import USUAL_LEG, has_fixed_legs, planned_legs, touching_point
from game.rink.relay.state import TEAM, Exchange, racer_seats
from game.rink.relay.teammates import ON_THE_TRACK, RESTING_RING, RUN_UP_LINE
from game.rink.state import NOBODY, TICK, Phase
from game.settings.config import Config
from game.sport.relay import TEAM_SIZE, Relay, member_name
from game.sport.result import Result

RACING_SHARE = 0.745  # of their top speed at which an ordinary team's median lap is skated
SPEED_EXPONENT = 0.31  # by which the top speed follows a body's strength
CHANGING_SHARE, IDLE_SHARE = 0.84, 0.3  # of the racer's speed: near an exchange, and far from one
RUN_UP, CROSSING, PARTING = 7.0, 1.6, 1.5  # s that each takes, before and after an exchange
FINEST = 2**-10  # to which the teammates' figures are rounded, so that a replay packs small

Legs = list[tuple[int, int]]  # each leg's member and half laps


def team_body(team: Result, config: Config) -> Body:
    """One body for all four, for whom the team's median lap would be an ordinary pace."""
    usual, laps = config.body(), np.diff(team.splits)
    speed = config.track.lap / np.median(laps) if len(laps) else RACING_SHARE * usual.top_speed
    strength = (speed / RACING_SHARE / usual.top_speed) ** (1 / SPEED_EXPONENT)
    return relative(usual, float(np.clip(strength, WEAKEST, STRONGEST)))


def members_of(team: Result, body: Body) -> tuple[Member, ...]:
    names = {leg.member: leg.name for leg in team.legs}
    numbers = range(1, TEAM_SIZE + 1)
    return tuple(Member(name=names.get(n) or member_name(n), body=body) for n in numbers)


def _legs(header: Header, seat: int) -> Legs:
    laps, result = len(header.crossings), header.result_of(seat)
    if result and sum(leg.laps for leg in result.legs) == laps:
        return [(leg.member - 1, round(2 * leg.laps)) for leg in result.legs if leg.laps]
    fixed = has_fixed_legs(header.relay == Relay.MIXED, laps)
    return planned_legs([USUAL_LEG] * TEAM_SIZE, laps, fixed)


def _team_states(legs: Legs, progress: np.ndarray, track: Track) -> np.ndarray:
    """TEAM [tick], for a racer who has that `progress`."""
    members = np.array([*(member for member, _ in legs), NOBODY, NOBODY])
    marks = np.array([0, *accumulate(length for _, length in legs)])
    points = [touching_point(mark, track.record()) for mark in marks[1:-1].tolist()]
    leg = np.searchsorted(points, np.maximum.accumulate(progress), "right")
    team = np.zeros(len(progress), TEAM)
    team["leg"], team["cover"] = leg, NOBODY
    team["racer"], team["next"], team["after"] = (members[leg + n] for n in range(3))
    team["began"], team["mark"], team["next_mark"] = (
        marks.take(leg + n, mode="clip") for n in range(3)
    )
    team["exchange"] = np.where(np.diff(leg, prepend=0), Exchange.GOOD, Exchange.NONE)
    return team


def _resting(racer: np.ndarray, first: int, last: int, turn: int, track: Track) -> np.ndarray:
    """Where a member is, as x + 1j × y, from the tick `first` at which they push until the tick
    `last` at which they are pushed. Either may be an end of the race."""
    ticks, own = np.arange(first, last + 1), racer[first : last + 1]
    since = (ticks - first) * TICK if first else np.inf
    until = (last - ticks) * TICK if last < len(racer) - 1 else np.full(len(ticks), np.inf)
    away = np.minimum(since, until)
    near, steps = (
        1 - smoothstep(away / RUN_UP),
        np.diff(own["progress"], prepend=own["progress"][0]),
    )
    changing, idle = (CHANGING_SHARE * near * steps).cumsum(), ((1 - near) * steps).cumsum()
    progress = own["progress"][0] - BEST_GAP + changing + IDLE_SHARE * idle
    short = own["progress"][-1] - progress[-1]  # m, of which whole laps do not matter
    if not first:
        progress += short if np.isfinite(until[0]) else turn * track.lap / 16
    elif np.isfinite(until[0]):
        short -= track.lap * np.floor(short / track.lap + 0.3)
        share = idle if idle[-1] > 1 else ticks - first
        progress += short * share / max(share[-1], 1)
    ring = track.block_radius * (RESTING_RING - 1) + 0.16 * turn
    inside = ring + (RUN_UP_LINE - ring) * smoothstep(1.6 * near)
    offset = inside + (own["offset"] - inside) * (1 - smoothstep(away / CROSSING))
    return _on_the_ice(progress, offset, track)


def _on_the_ice(progress: np.ndarray, offset: np.ndarray, track: Track) -> np.ndarray:
    half, along = np.divmod(progress + track.straight / 2, track.lap / 2)
    turned = (along - track.straight).clip(0) / (track.block_radius + track.measuring_margin)
    centre = along.clip(max=track.straight) - track.straight / 2
    return np.asarray(
        (centre - 1j * (track.block_radius + offset) * np.exp(1j * turned)) * (-1) ** half
    )


def _positions(racer: np.ndarray, team: np.ndarray, seat: int, track: Track) -> np.ndarray:
    """x + 1j × y [tick, member]. A pusher drops back a little, since the splits are the team's."""
    ticks, exchanges = np.arange(len(racer)), np.flatnonzero(team["exchange"])
    to_exchange = np.append(exchanges, np.inf)[np.searchsorted(exchanges, ticks, "right")] - ticks
    behind = BEST_GAP * (1 - smoothstep(to_exchange * TICK / PARTING))
    racing = racer["x"] + 1j * racer["y"] - behind * np.exp(1j * racer["tangent"])
    positions = np.repeat(racing[:, None], TEAM_SIZE, 1)
    for member in range(TEAM_SIZE):
        off = team["racer"] != member
        edges = np.flatnonzero(np.diff(off, prepend=False, append=False)).tolist()
        for first, end in zip(edges[::2], edges[1::2], strict=True):
            last, turn = min(end, len(racer) - 1), (TEAM_SIZE * seat + member) * 7 % 16
            positions[first:end, member] = _resting(racer, first, last, turn, track)[: end - first]
    return positions


def _members(header: Header, racer: np.ndarray, team: np.ndarray, seat: int) -> np.ndarray:
    """SKATER [tick, member] of one team. None of them ever finishes or stops."""
    four = Races(header.conditions, 1, TEAM_SIZE)
    four.heats["length"], four.skaters[0] = np.inf, racer[0]
    positions = _positions(racer, team, seat, header.conditions.track)
    members = states_along(positions, np.full(TEAM_SIZE, np.inf), four)
    members["shelter"] = 0
    return members


def with_teams(replay: Replay) -> Replay:
    """The replay's `states` are those of the racers, and get their fitness here."""
    header, states, track = replay.header, replay.states, replay.header.conditions.track
    seats = range(len(header.entries))
    teams = np.stack(
        [_team_states(_legs(header, n), states["progress"][:, n], track) for n in seats],
        1,
        dtype=TEAM,
    )
    members = np.hstack(
        [_members(header, states[:, n], teams[:, n], n) for n in seats], dtype=states.dtype
    )
    racers = np.arange(len(states))[:, None], racer_seats(teams)
    members["shelter"][racers] = states["shelter"]
    estimate_effort(
        members, header.member_bodies, track.record(), header.conditions.physics.record()
    )
    for name in ("fitness", "exertion", "action", "drag"):
        states[name] = members[name][racers]
    members["phase"] = np.where(members["offset"] > ON_THE_TRACK, Phase.CHANGING, Phase.ABSENT)
    lead = members["progress"] - states["progress"].repeat(TEAM_SIZE, 1)
    members["progress"] -= track.lap * (lead / track.lap).round()
    for name in ("phase", "down"):
        members[name][racers] = states[name]
    for name in members.dtype.names or ():
        members[name] = (members[name] / FINEST).round() * FINEST
    return replace(replay, relay=TeamStates(members, teams))
