"""What the tactical level sees of a race, and which orders make sense in it."""

import math

import numpy as np

from agents.scripts.situation import CHASE
from agents.tactics.skating import WATCHED
from game.rink.line import SAFE_SHARE, outside_line, racing_radius
from game.rink.model import Body, Physics, Track
from game.rink.neighbours import closing_speed, gap_to, next_skater, rivals_ahead
from game.rink.observation import Observations, Rows
from game.rink.orders import Order
from game.rink.pacing import even_pace
from game.rink.referee import OFFENCE_LASTS
from game.rink.skater import available_power, tightest_radius
from game.rink.state import TICK, Foul, Heat, Phase, Skater
from game.rink.track import clamp, lap_length
from game.support.compiler import compiled

FEATURE_SET = "tactics-3"  # a model is usable only with the features that it was trained on
OWN, FIELD, RIVAL = 30, 18, 10  # features of the skater, of the whole field and of one rival
SEEN_AHEAD, SEEN_BEHIND = 3, 3
FOOTING, RIVAL_LINE = 6, 4  # further features of the skater, and of one rival
FOOTING_AT = OWN + FIELD + RIVAL * (SEEN_AHEAD + SEEN_BEHIND)
FEATURE_COUNT = FOOTING_AT + FOOTING + RIVAL_LINE * (SEEN_AHEAD + SEEN_BEHIND)
ORDER_COUNT = len(Order) - 1  # all but NONE
PASSING_REACH = 10.0  # m ahead within which a pass can be ordered
NEVER = 1e3  # s to go, of a skater who will not be placed


def features_of(observations: Observations, places: np.ndarray) -> np.ndarray:
    """[row, feature], scaled to about ±1. Each row races for one of the first `places` [row]. A
    fraction in that is the share of those at the next place who go through by time."""
    scratch = np.empty((3, observations.races.skaters.shape[1]))
    features = np.zeros((len(observations.race), FEATURE_COUNT), np.float32)
    _fill_features(observations.rows, places.astype(float), scratch, features)
    return features


def possible_orders(observations: Observations) -> np.ndarray:
    """[row, order - 1]. Nobody is waited for, followed, passed or covered who is not there."""
    possible = np.ones((len(observations.race), ORDER_COUNT), bool)
    _rule_out(observations.rows, possible)
    return possible


@compiled
def _rule_out(rows: Rows, possible: np.ndarray) -> None:
    for row in range(len(rows.race)):
        field, seat = rows.skaters[rows.race[row]], rows.seat[row]
        gap = next_skater(field, seat, rows.track, 1.0)[1]
        lead = next_skater(field, seat, rows.track, -1.0)[1]
        moving, starters = field[seat].speed > 1, 0
        for other in range(len(field)):
            starters += field[other].phase != Phase.ABSENT
        for order in range(Order.REST.value, Order.SAVE.value):
            possible[row, order - 1] = starters > 1
        for order in range(Order.FOLLOW.value, Order.FLAT_OUT.value):
            reach = CHASE if order < Order.COVER else PASSING_REACH
            near = lead < WATCHED if order == Order.COVER else gap < reach
            possible[row, order - 1] = near and moving


@compiled
def _squashed(value: float, scale: float) -> float:
    """Within ±2, and finest near 0."""
    return 2 * value / (scale + abs(value))


@compiled
def _own_features(
    skater: Skater, body: Body, to_go: float, even: float, track: Track
) -> tuple[float, ...]:
    phase = math.tau * skater.progress / (lap_length(track) / 2)
    radius = racing_radius(skater.speed, body, SAFE_SHARE, track)
    return (
        4 * skater.speed / body.top_speed - 2.6,
        _squashed(skater.speed / even - 1, 0.15),
        12 * even / body.top_speed - 9,
        clamp(tightest_radius(skater.speed, body.grip) - track.block_radius, -4.0, 4.0) / 2,
        4 * skater.fitness - 2,
        available_power(skater, body) / body.mass / 4 - 2,
        min(skater.offset, 5.0) - 1.2,
        clamp(outside_line(skater, radius, track), -2.0, 2.0),
        clamp(skater.drift, -4.0, 4.0) / 2,
        skater.shelter * 6 - 1,
        min(skater.strain, 1.5) * 2 - 1,
        min(skater.down, 2.0),
        1.0 * (skater.foul != 0),
        math.sin(phase),
        math.cos(phase),
        math.cos(2 * phase),
        min(to_go / 1000, 3.0) - 0.7,
        min(to_go / 300, 3.0) - 2,
        min(to_go / 100, 3.0) - 2.5,
        min(to_go / 30, 3.0) - 3,
        min(skater.progress / 30, 3.0) - 3,
        min(skater.progress / 250, 2.0) - 1.3,
        (skater.form - 1) * 30,
        (body.grip - 1.9) * 3,
        body.aerobic_power / body.mass - 3.3,
        body.peak_power / body.mass / 3 - 4.5,
        body.reserve / body.mass / 50 - 5,
        body.push - 5.4,
        (body.top_speed - 15.5) / 2,
        skater.exertion * 2 - 1,
    )


@compiled
def _rival_features(
    skater: Skater, body: Body, rival: Skater, rival_body: Body, faster: float, track: Track
) -> tuple[float, ...]:
    """`faster` is the share by which the rival's even pace is above the skater's."""
    gap, own_power = abs(gap_to(skater, rival, track)), available_power(skater, body) / body.mass
    return (
        4 / (2 + gap),
        2 - min(gap / 15, 2.0),
        max(2 - gap, 0.0),
        clamp(rival.offset - skater.offset, -2.0, 2.0),
        _squashed(closing_speed(skater, rival, track), 1.0),
        _squashed(rival.fitness - skater.fitness, 0.1),
        _squashed(available_power(rival, rival_body) / rival_body.mass - own_power, 1.0),
        _squashed(faster, 0.02),
        rival.exertion * 2 - 1,
        -2.0 if rival.foul or rival.down else 0.0,
    )


@compiled
def _footing_features(skater: Skater, heat: Heat, track: Track) -> tuple[float, ...]:
    """What the skater feels at this moment, and what the referee has just seen of them."""
    offending = (
        skater.offence != Foul.NONE and heat.tick * TICK - skater.offence_time < OFFENCE_LASTS
    )
    return (
        20 * skater.slip - 1,
        18 * skater.surge,
        clamp(skater.swerve, -2.0, 2.0),
        2.0 * offending,
        1.0 * skater.blocked_side,
        math.sin(4 * math.tau * skater.progress / lap_length(track)),
    )


@compiled
def _rival_line_features(rival: Skater) -> tuple[float, ...]:
    return (
        clamp(rival.drift, -4.0, 4.0) / 2,
        min(rival.offset, 4.0) / 1.5,
        clamp(rival.swerve, -2.0, 2.0),
        rival.shelter * 6,
    )


@compiled
def _field_features(
    field: np.ndarray, seat: int, places: float, times: np.ndarray, even: float
) -> tuple[float, ...]:
    """`times` [seat] are the seconds that each would need from here at an even pace, which is the
    fastest steady one. `first`, `second` and `third` are the three best among the rivals."""
    skater, leader, rivals, favourites, fitness = field[seat], field[seat], 0, 0, 0.0
    first = second = third = NEVER
    for other in range(len(field)):
        rival, time = field[other], times[other]
        if other == seat or time == NEVER:
            continue
        rivals, fitness = rivals + 1, fitness + rival.fitness - skater.fitness
        favourites += time < times[seat]
        first, second, third = (
            min(first, time),
            clamp(time, first, second),
            clamp(time, second, third),
        )
        if rival.progress > leader.progress:
            leader = rival
    ahead, behind_leader = rivals_ahead(field, seat), leader.progress - skater.progress
    return (
        ahead / 2 - 1,
        2.0 * (ahead == 0),
        2.0 * (ahead == 1),
        2 * clamp(places - ahead, 0.0, 1.0),
        rivals / 2 - 2,
        2.0 * (rivals == 0),
        2 * min(places - 1, 1.0),
        places / 2 - 0.5,
        favourites / 2 - 1,
        _squashed(first - times[seat], 0.3),
        _squashed(first - times[seat], 2.0),
        _squashed(second - times[seat], 0.7),
        _squashed(third - times[seat], 0.7),
        _squashed(fitness / max(rivals, 1), 0.1),
        _squashed(behind_leader, 5.0),
        min(behind_leader / 25, 3.0),
        _squashed(leader.speed / even - 1, 0.15),
        _squashed(leader.fitness - skater.fitness, 0.15),
    )


@compiled
def _outlook(
    skater: Skater, body: Body, heat: Heat, track: Track, physics: Physics
) -> tuple[float, float]:
    """The even pace [m/s], and the seconds to go at it: negative for one who has finished."""
    if skater.phase == Phase.ABSENT:
        return 1.0, NEVER
    to_go = heat.length - skater.progress
    even = even_pace(skater, body, max(to_go, 20.0), track, physics)
    if skater.foul or skater.phase not in (Phase.RACING, Phase.FINISHED):
        return even, NEVER
    if skater.phase == Phase.FINISHED:
        return even, skater.end_time - heat.tick * TICK
    getting_up_to_it = max(even - skater.speed, 0.0) ** 2 / (even * body.push)
    return even, min(to_go / even + getting_up_to_it + skater.down, NEVER - 1)


@compiled
def _fill_features(
    rows: Rows, places: np.ndarray, scratch: np.ndarray, features: np.ndarray
) -> None:
    """The skater, the field, and then the nearest rivals ahead and behind. After those come the
    footing and the rivals' lines. `scratch` [3, seat] is room to work in."""
    evens, times, gaps, track = scratch[0], scratch[1], scratch[2], rows.track
    for row in range(len(rows.race)):
        race, seat = rows.race[row], rows.seat[row]
        heat, field, bodies = rows.heats[race], rows.skaters[race], rows.bodies[race]
        skater, body = field[seat], bodies[seat]
        for other in range(len(field)):
            rival = field[other]
            evens[other], times[other] = _outlook(rival, bodies[other], heat, track, rows.physics)
            lead = rival.progress - skater.progress
            in_the_race = other != seat and rival.phase in (Phase.RACING, Phase.FINISHED)
            gaps[other] = lead if in_the_race and abs(lead) < lap_length(track) / 2 else math.inf

        own = _own_features(skater, body, heat.length - skater.progress, evens[seat], track)
        for index in range(OWN):
            features[row, index] = own[index]
        whole = _field_features(field, seat, places[row], times, evens[seat])
        for index in range(FIELD):
            features[row, OWN + index] = whole[index]
        footing = _footing_features(skater, heat, track)
        for index in range(FOOTING):
            features[row, FOOTING_AT + index] = footing[index]
        for slot in range(SEEN_AHEAD + SEEN_BEHIND):
            found, least = -1, math.inf
            for other in range(len(field)):
                if (gaps[other] >= 0) == (slot < SEEN_AHEAD) and abs(gaps[other]) < least:
                    found, least = other, abs(gaps[other])
            if found >= 0:
                gaps[found], faster = math.inf, evens[found] / evens[seat] - 1
                one = _rival_features(skater, body, field[found], bodies[found], faster, track)
                for index in range(RIVAL):
                    features[row, OWN + FIELD + slot * RIVAL + index] = one[index]
                line = _rival_line_features(field[found])
                for index in range(RIVAL_LINE):
                    features[row, FOOTING_AT + FOOTING + slot * RIVAL_LINE + index] = line[index]
