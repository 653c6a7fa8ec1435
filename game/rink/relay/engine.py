"""Advances relays by one tick. It adds the teammates and the exchange to the engine's own steps."""

import numpy as np

from game.rink.actions import ACTION_COUNT, ACTION_OF, ALONG, BRAKE, DIRECTION_OF, EFFORT_OF, GLIDE
from game.rink.balance import slide, vary_grip_and_power
from game.rink.contact import resolve_contacts
from game.rink.drafting import update_shelter
from game.rink.engine import begin_tick, end_tick, make_move, plan_move, plan_stride
from game.rink.model import Physics, Rules, Track
from game.rink.referee import judge_field
from game.rink.relay.exchange import cover_a_fall, go_on_pushing, try_exchange
from game.rink.relay.legs import finish_mark, heed_call, leg_end, plan_next_leg
from game.rink.relay.referee import judge_teammates, judge_the_finish
from game.rink.relay.state import Call, Exchange, Relays
from game.rink.relay.teammates import (
    ON_THE_TRACK,
    effort_and_heading,
    to_the_fallen,
    wish_of,
    with_room,
)
from game.rink.skater import aim, turn_towards
from game.rink.state import NOBODY, TICK, Heat, Phase
from game.rink.track import lap_length, wrap_signed
from game.sport.relay import TEAM_SIZE
from game.support.compiler import compiled


@compiled
def show_racers(relays: Relays, skaters: np.ndarray, bodies: np.ndarray) -> None:
    """Put each team's racer in its seat. There, any other skater is named by their team's seat."""
    for race in range(len(skaters)):
        for seat in range(skaters.shape[1]):
            racer = TEAM_SIZE * seat + relays.teams[race, seat].racer
            skaters[race, seat] = relays.members[race, racer]
            bodies[race, seat] = relays.bodies[race, racer]
            shown = skaters[race, seat]
            shown.met //= TEAM_SIZE
            shown.fouled //= TEAM_SIZE
            shown.offended //= TEAM_SIZE


@compiled
def first_legs(heats: np.ndarray, relays: Relays, track: Track) -> None:
    for race in range(len(heats)):
        finish = finish_mark(heats[race], track)
        for seat in range(relays.teams.shape[1]):
            team, usual = relays.teams[race, seat], relays.usual_legs[race, TEAM_SIZE * seat :]
            team.next, team.skated, team.cover = 1, 1, NOBODY
            team.mark = leg_end(0, 0, usual[0], finish, team.fixed == 1)
            plan_next_leg(team, usual[1], finish)


@compiled
def _plan_team(
    relays: Relays,
    race: int,
    seat: int,
    action: int,
    moves: np.ndarray,
    heat: Heat,
    track: Track,
    physics: Physics,
) -> None:
    """Set the moves of a team's four skaters."""
    team, everyone, first = relays.teams[race, seat], relays.members[race], TEAM_SIZE * seat
    own = slice(first, first + TEAM_SIZE)
    members, bodies, usual = everyone[own], relays.bodies[race, own], relays.usual_legs[race, own]
    finish, now = finish_mark(heat, track), (heat.tick + 1) * TICK
    call, action = divmod(action, ACTION_COUNT)
    for member in range(TEAM_SIZE):
        begin_tick(members[member], moves[first + member])
    team.exchange = Exchange.NONE.value
    if members[team.racer].phase == Phase.RACING:
        heed_call(team, call, finish)
        cover_a_fall(team, members, usual, finish)
        try_exchange(team, members, bodies, usual, call == Call.PUSH, finish, now, track, physics)
    if team.exchange and team.exchange != Exchange.MISSED:  # the action was for the old racer
        action = ACTION_OF[EFFORT_OF[action] - BRAKE, ALONG]
    if team.push_ticks:  # neither of the two can stride
        action = ACTION_OF[GLIDE - BRAKE, DIRECTION_OF[action]]

    for member in range(TEAM_SIZE):
        skater, body, move = members[member], bodies[member], moves[first + member]
        if skater.down:
            slide(skater, body, move, physics)
            continue
        if member == team.racer:
            vary_grip_and_power(skater, body, heat, first + member)
            plan_move(skater, body, move, action, now, track, physics)
            continue
        skater.slip = skater.surge = 0.0
        if member == team.cover:
            fallen = members[team.racer]
            effort, heading = to_the_fallen(everyone, first + member, fallen, track, physics)
        else:
            wish = wish_of(member, team, members, bodies, finish, track)
            wish = with_room(wish, everyone, first + member, track)
            effort, heading = effort_and_heading(skater, wish, track)
        if team.push_ticks and member == team.pusher:
            effort = GLIDE
        plan_stride(skater, body, move, ACTION_OF[effort - BRAKE, ALONG], now, physics)
        aim(move, turn_towards(skater.heading, heading, move.turn_limit))
    if team.push_ticks:
        go_on_pushing(team, members, bodies, moves[own])


@compiled
def step_relays(
    heats: np.ndarray,
    relays: Relays,
    actions: np.ndarray,
    moves: np.ndarray,
    track: Track,
    physics: Physics,
    rules: Rules,
) -> None:
    """`actions` is [race, team], and `moves` is scratch space with a record for each member."""
    for race in range(len(heats)):
        heat, teams = heats[race], relays.teams[race]
        members, bodies, now = relays.members[race], relays.bodies[race], (heat.tick + 1) * TICK
        for seat in range(len(teams)):
            _plan_team(relays, race, seat, actions[race, seat], moves, heat, track, physics)
        resolve_contacts(members, bodies, moves, heat, track, physics)
        for seat in range(len(members)):
            if members[seat].phase == Phase.ABSENT:
                make_move(members[seat], moves[seat], track)
                members[seat].strain = 0.0
            else:
                end_tick(
                    members[seat], bodies[seat], moves[seat], heat, seat, track, physics, rules
                )
        judge_field(members, moves, bodies, now, track, physics, rules)
        judge_teammates(teams, members, moves, now, rules)
        for seat in range(len(members)):
            skater, team = members[seat], teams[seat // TEAM_SIZE]
            racer = members[seat - seat % TEAM_SIZE + team.racer]
            if seat % TEAM_SIZE == team.racer:
                judge_the_finish(team, racer, now)
                continue
            out = skater.offset > ON_THE_TRACK
            skater.phase = Phase.CHANGING.value if out else Phase.ABSENT.value
            # A teammate is on the racer's lap, wherever they are.
            lead = skater.progress - racer.progress
            skater.progress += wrap_signed(lead, lap_length(track)) - lead
        update_shelter(members, moves, physics)
        heat.tick += 1


def waiting_spots(first_marks: np.ndarray, track: Track) -> np.ndarray:
    """Where the members stand at the gun, as x + 1j × y [race, member]. The second skater is most
    of a ring short of the first exchange, whose mark is given [race, team]."""
    teams = first_marks.shape[1]
    along = (np.arange(teams)[:, None] - (teams - 1) / 2) * track.straight / 24
    x = along + np.array([0, 0.42, -0.3, 0]) * track.straight
    y = np.array([0, -0.66, 0.66, -0.42]) * track.block_radius
    sides = np.where(first_marks % 2, -1, 1)[..., None]
    return np.asarray(sides * (x + 1j * y)).reshape(len(first_marks), -1)
