"""Estimating a real athlete's body from the race that shows them at their strongest."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import numpy as np

from game.racing.in_place import races_in_place, replaceable, skate_in_place
from game.racing.pilots import RIVAL, load_pilot
from game.rebuild.bodies import performance_of
from game.rebuild.fitting import fit_body
from game.recordings.facts import Result
from game.recordings.replay import Header, Replay
from game.rink.bodies import relative
from game.rink.model import SEED_LIMIT, Body
from game.rink.pacing import solo_estimate
from game.rink.race_kind import kind_of
from game.rink.results import clean_finish, is_down
from game.rink.state import Phase
from game.sport.athlete import Athlete, lane_name
from game.sport.namesakes import Namesakes, mentions_of
from game.sport.remarks import Kind, Remark
from game.support.errors import UserError

Source = TypeVar("Source")

# Multiples of the weakest body that could have skated the splits. Each is tried in one race.
STRENGTHS = np.geomspace(0.92, 1.45, 60)
SMOOTHING_WIDTH = 0.09  # of the Gaussian weights that smooth those trials, in log strength


def people_in(headers: Iterable[Header]) -> list[Athlete]:
    """Return everyone who has a name in the real races among `headers`."""
    results = (result for header in headers if header.origin for result in header.results)
    return [result.who for result in results if result.name != lane_name(result.lane)]


def best_race(
    who: Athlete, distance: int, races: Sequence[tuple[Header, Source]]
) -> tuple[Source, int] | None:
    """Return the race that shows the athlete strongest at `distance`, and their lane in it. Raise
    Namesakes if they could be either of two people."""
    own = mentions_of(who, people_in(header for header, _ in races))
    best, least = None, np.inf
    for header, source in races:
        for result in replaceable(header):
            if result.who in own:
                body = header.entries[header.seat_of(result.lane)].body
                time = solo_estimate(body, distance, header.conditions)
                if time < least:
                    best, least = (source, result.lane), time
    return best


def athlete_body(
    real: Replay,
    athlete: Result,
    other_races: Iterable[tuple[Header, Callable[[], Replay]]],
) -> tuple[Body, Remark | None]:
    """Return the athlete's `ordinary_body`. A tactical race understates it, so then their best race
    is used instead, and a remark says where the body came from."""
    replay, lane, remark = real, athlete.lane, None
    if not kind_of(real.header.distance).shows_the_body:
        remark = Kind.LOWER_BOUND.of(skater=athlete.name)
        races: list[tuple[Header, Callable[[], Replay]]] = [(real.header, lambda: real)]
        invented = real.header.race.invented  # such a race says nothing of a real athlete
        races += [race for race in other_races if race[0].race.invented == invented]
        try:
            found = best_race(athlete.who, real.header.distance, races)
        except Namesakes:
            found = None
            remark = Kind.LOWER_BOUND_AMONG_NAMESAKES.of(skater=athlete.name)
        if found and found[0] is not races[0][1]:
            replay, lane = found[0](), found[1]
            best = replay.header
            assert best.origin
            all_out = kind_of(best.distance).shows_the_body
            kind = Kind.BODY_FROM_RACE if all_out else Kind.BODY_FROM_TACTICAL_RACE
            remark = kind.of(best.origin.title, skater=athlete.name)
    return ordinary_body(replay, lane), remark


def ordinary_body(real: Replay, lane: int) -> Body:
    """Return the body in which the ordinary scripted skater takes the athlete's time on average, in
    that lane of that race. The trials use seeds that no user's race has."""
    seat, result = real.header.seat_of(lane), _finisher(real, lane)
    weakest = real.header.entries[seat].body
    bodies = [relative(weakest, strength) for strength in STRENGTHS]
    races = races_in_place(real, [seat] * len(bodies), bodies, SEED_LIMIT + np.arange(len(bodies)))
    fell = np.zeros(len(bodies), bool)
    for skaters in skate_in_place(races, load_pilot(RIVAL)):
        own = skaters[:, seat]
        fell |= is_down(own)
        if (fell | (own["phase"] != Phase.RACING)).all():
            break
    clean = ~fell & clean_finish(own)
    if not clean.any():
        return weakest
    late = own["end_time"][clean] - result.splits[-1]
    return relative(weakest, _strength_on_time(STRENGTHS[clean], late))


def _strength_on_time(strengths: np.ndarray, late: np.ndarray) -> float:
    """Return the strength at which a local linear fit of the lateness `late` [s] reaches 0."""
    tried, candidates = np.log(strengths), np.log(STRENGTHS)
    curve = np.zeros(len(candidates))
    for n, candidate in enumerate(candidates):
        weights = np.exp(-(((tried - candidate) / SMOOTHING_WIDTH) ** 2) / 4)
        terms = np.stack([weights, weights * (tried - candidate)], 1)
        curve[n] = np.linalg.lstsq(terms, weights * late)[0][0]
    # Where noise makes it cross more than once, this takes the middle.
    return float(STRENGTHS[min(int((curve > 0).sum()), len(STRENGTHS) - 1)])


def weakest_body(real: Replay, lane: int, usual: Body) -> Body:
    """Return `usual`, scaled to the least strength with which the splits could be skated."""
    header, skater = real.header, _finisher(real, lane)
    assert header.origin
    states = real.states[:, header.seat_of(lane)]
    performance = performance_of(states, skater, header.distance, header.origin)
    assert performance
    return fit_body(performance, usual, header.conditions)


def _finisher(real: Replay, lane: int) -> Result:
    header, seat = real.header, real.header.seat_of(lane)
    result = header.result_in(lane)
    if result is None or real.states["progress"][:, seat].max() < header.length:
        name = header.entries[seat].name
        raise UserError(f"{name}'s path in this replay does not reach the finish")
    return result
