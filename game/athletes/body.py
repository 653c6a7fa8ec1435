"""Fits an athlete's body for the simulator to their times, their size and their lab threshold."""

from collections.abc import Callable, Iterable

import numpy as np

from game.athletes.lab.thresholds import Assessment
from game.athletes.profile import OwnBody, Profile
from game.athletes.records import BestRace
from game.racing.athlete_body import best_race, people_in, weakest_body
from game.readers.lab.channels import LAP_TIME, PER_KILO
from game.rebuild.standard_bodies import POWERS, Size, at_standard_size, size_of, strength_for
from game.recordings.replay import Header, Replay
from game.rink.bodies import relative
from game.rink.model import Body, Conditions
from game.rink.optimiser import best_solo
from game.rink.pacing import solo_estimate, steady_power
from game.rink.race_kind import kind_of
from game.settings.config import Config
from game.sport.namesakes import distinct_people, mentions_of, sharing_a_name
from game.support.errors import UserError

# Each triple is a low, a likeliest and a high estimate.
CRITICAL_POWER_GAP = np.array([-19, 12, 44])  # W above the anaerobic threshold (Micheli 2025)
CYCLING_TO_ICE = np.array([0.65, 0.75, 0.85])  # assumed fraction of cycling power usable on ice
SKATING_TO_ICE = np.array([0.9, 1.0, 1.1])
VO2_PER_WATT, VO2_PER_KILO = 0.0108, 0.007  # L/min, from the ACSM's equation for cycling
# Replays hold the body, so a test scales its power only by one of these, which hides lab values.
POWER_FACTORS = np.array([0.9, 0.95, 1.0, 1.05, 1.1])
TEST_WEIGHT = 0.5  # how much the lab test counts against the race times
MATCHED_DISTANCES = np.array([500, 1500])  # m, over which a resized body keeps its times


def _base_body(profile: Profile, config: Config) -> Body:
    """Return the body fitted to the athlete's best race, or else the default for their sex."""
    if profile.best_race:
        return profile.best_race.body
    return config.body(config.field.women if profile.sex == "female" else config.field.men)


def _own_size(profile: Profile, config: Config) -> Size:
    mass, height = size_of(_base_body(profile, config))
    return profile.mass or mass, profile.height or height


def _resized(body: Body, size: Size, factors: Iterable[float] = (1, 1, 1)) -> OwnBody:
    """Return the body at `size` [kg, m], with its powers per kilogram multiplied by `factors`."""
    traits = dict(body) | {"mass": size[0], "height": size[1]}
    for name, factor in zip(POWERS, factors, strict=True):
        traits[name] = float(f"{traits[name] * factor * size[0] / body.mass:.5g}")
    traits["peak_power"] = max(traits["peak_power"], traits["aerobic_power"] + 1)
    return OwnBody(**traits)


def typical_body(profile: Profile, config: Config) -> Body:
    """Return the base body at the athlete's own size, without fitting it to their times."""
    return _resized(_base_body(profile, config), _own_size(profile, config))


def aerobic_power(
    test: Assessment, body: Body, config: Config
) -> tuple[float, float, float] | None:
    """Estimate the power on ice [W] from the anaerobic threshold: low, likeliest and high."""
    point, exercise = test.found.get("anaerobic"), test.exercise
    if not point:
        return None
    uptake, share = None, CYCLING_TO_ICE
    if point.heart_rate and exercise:
        uptake = exercise.at("pulse", point.heart_rate, "vo2")
    if point.intensity and test.unit in ("W", "W/kg"):
        watts = point.intensity * (body.mass if test.unit == "W/kg" else 1)
    elif point.intensity and test.unit == LAP_TIME:
        watts = steady_power(body, config.track.lap / point.intensity, config.conditions)
        share = SKATING_TO_ICE
    elif uptake:
        litres = uptake * (body.mass / 1000 if test.record.units["vo2"] == PER_KILO else 1)
        watts = (litres - VO2_PER_KILO * body.mass) / VO2_PER_WATT
    else:
        return None
    low, likeliest, high = ((watts + CRITICAL_POWER_GAP) * share).round().tolist()
    return (low, likeliest, high) if low > 0 and high < 2000 else None


def with_best_race(
    profile: Profile, races: Iterable[tuple[Header, Callable[[], Replay]]], config: Config
) -> Profile:
    """Store the athlete's best of `races` in the profile. A sprint is preferred, as a tactical race
    may not be an all-out effort, and a real race is preferred to an invented one. Raises Namesakes
    if two people in the races could be the athlete."""
    races, who = list(races), profile.who
    raced = people_in(header for header, _ in races)
    own = mentions_of(who, raced)
    races = [race for race in races if not own.isdisjoint(people_in([race[0]]))]
    races = [race for race in races if not race[0].race.invented] or races
    sprints = [race for race in races if kind_of(race[0].distance).shows_the_body]
    found = best_race(who, 500, sprints) or best_race(who, 1000, races)
    if found is None:
        if not own and (namesakes := distinct_people(sharing_a_name(who, raced))):
            labels = " and ".join(person.label for person in namesakes)
            raise UserError(f"these races have {labels}, but not {who.label}")
        raise UserError(f"nobody named '{profile.name}' finishes one of these races without a fall")
    replay, lane = found[0](), found[1]
    header = replay.header
    assert header.origin
    body = weakest_body(replay, lane, config.body())
    title, invented = header.name or header.origin.title, header.origin.invented
    race = BestRace(title=title, distance=header.distance, body=body, invented=invented)
    return profile.changed(best_race=race)


def with_fitted_body(profile: Profile, config: Config) -> Profile:
    """Fit the weakest body that can skate all the best times alone. The body for replays is fitted
    first, at the standard size, so that it reveals nothing of the athlete's own size."""
    conditions = config.conditions
    bests, race = list(profile.best_times.items()), profile.best_race
    if race:
        bests.append((race.distance, best_solo(conditions, race.body, race.distance).time))
    if not bests:
        return profile.changed(body=None, replay_body=None)
    base, size = at_standard_size(_base_body(profile, config)), _own_size(profile, config)
    body = _strong_enough(base, bests, conditions)
    estimates = [test.aerobic_power for test in profile.tests if test.aerobic_power]
    if estimates:
        from_times = _resized_as_fast(body, size, conditions).aerobic_power
        wanted = (estimates[-1][1] / from_times) ** TEST_WEIGHT
        power = base.aerobic_power * POWER_FACTORS[abs(POWER_FACTORS - wanted).argmin()]
        body = _strong_enough(base.model_copy(update={"aerobic_power": power}), bests, conditions)
    return profile.changed(body=_resized_as_fast(body, size, conditions), replay_body=body)


def _strong_enough(base: Body, bests: list[tuple[int, float]], conditions: Conditions) -> Body:
    return relative(base, max(strength_for(base, *target, conditions) for target in bests))


def _resized_as_fast(body: Body, size: Size, conditions: Conditions) -> OwnBody:
    """Resize a body and keep its times, although a small skater has more drag per kilogram. It
    solves for two factors: one on aerobic power, and one on peak power and the reserve."""
    half_lap = conditions.track.lap / 2
    distances = (MATCHED_DISTANCES / half_lap).round() * half_lap

    def log_times(of: Body) -> np.ndarray:
        return np.log([solo_estimate(of, distance, conditions) for distance in distances])

    def with_factors(logs: np.ndarray) -> OwnBody:
        return _resized(body, size, np.exp(logs)[[0, 1, 1]].tolist())

    def solved(wanted: np.ndarray) -> OwnBody:
        logs, step = np.zeros(2), 0.02
        for _ in range(5):  # Newton's method
            now = log_times(with_factors(logs))
            slopes = [(log_times(with_factors(logs + h)) - now) / step for h in step * np.eye(2)]
            logs += np.linalg.lstsq(np.transpose(slopes), wanted - now)[0].clip(-0.3, 0.3)
        return with_factors(logs)

    # The quick estimate is least accurate in a sprint, so the optimiser corrects it there.
    rough = solved(log_times(body))
    aim, skated = (best_solo(conditions, each, distances[0]).time for each in (body, rough))
    if not np.isfinite([aim, skated]).all():
        return rough
    return solved(log_times(body) + np.log([aim / skated, 1]))
