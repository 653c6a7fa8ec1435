"""An athlete's own body for the simulator, from their times, their size and their threshold."""

import math
from collections.abc import Callable, Iterable

import numpy as np

from game.athletes.lab.channels import LAP_TIME, PER_KILO
from game.athletes.lab.thresholds import Assessment
from game.athletes.profile import BestRace, Profile
from game.config import Config
from game.errors import UserError
from game.records.replay import Header, Replay
from game.records.rerun import athlete_body, best_race
from game.rink.bodies import STRONGEST, WEAKEST, as_body, relative
from game.rink.model import SPRINT, Body
from game.rink.optimiser import best_solo
from game.rink.pacing import solo_estimate, steady_power

ABOVE_THRESHOLD = np.array([-19, 12, 44])  # W of critical power (Micheli 2025): low, mean and high
ON_ICE = np.array([0.65, 0.75, 0.85])  # assumed share of a bicycle's watts that reach the ice
ON_ICE_ALREADY = np.array([0.9, 1.0, 1.1])
LITRES_A_WATT, LITRES_A_KILO = 0.0108, 0.007  # of oxygen a minute on a bicycle, by the ACSM
# A replay holds the body, so a test moves it only by these few steps, which tell no lab value.
STEPS = np.array([0.9, 0.95, 1.0, 1.05, 1.1])
TRUST = 0.5  # in the test, beside the times
CLOSE_ENOUGH, MOST_ROUNDS = 0.001, 5  # share of the time, and of correcting the estimate


def typical_body(profile: Profile, config: Config) -> Body:
    """Of the athlete's size, in the shape that their best race showed."""
    usual = config.body(config.field.women if profile.sex == "female" else config.field.men)
    usual = profile.best_race.body if profile.best_race else usual
    body = usual.record()
    body["mass"], body["height"] = profile.mass or usual.mass, profile.height or usual.height
    for name in ("aerobic_power", "peak_power", "reserve"):
        body[name] *= body["mass"] / usual.mass
    return as_body(body)


def aerobic_power(
    test: Assessment, body: Body, config: Config
) -> tuple[float, float, float] | None:
    """Low, likeliest and high [W] on the ice, from the anaerobic threshold."""
    point, exercise = test.found.get("anaerobic"), test.exercise
    if not (point and point.heart_rate and exercise):
        return None
    uptake, share = exercise.at("pulse", point.heart_rate, "vo2"), ON_ICE
    if point.intensity and test.unit in ("W", "W/kg"):
        watts = point.intensity * (body.mass if test.unit == "W/kg" else 1)
    elif point.intensity and test.unit == LAP_TIME:
        watts = steady_power(body, config.track.lap / point.intensity, config.conditions)
        share = ON_ICE_ALREADY
    elif uptake:
        litres = uptake * (body.mass / 1000 if test.record.units["vo2"] == PER_KILO else 1)
        watts = (litres - LITRES_A_KILO * body.mass) / LITRES_A_WATT
    else:
        return None
    low, likeliest, high = ((watts + ABOVE_THRESHOLD) * share).round().tolist()
    return (low, likeliest, high) if low > 0 and high < 2000 else None


def with_best_race(
    profile: Profile, races: Iterable[tuple[Header, Callable[[], Replay]]], config: Config
) -> Profile:
    """A sprint where there is one, since a tactical race may not show all of a body."""
    races = list(races)
    sprints = [race for race in races if race[0].distance < SPRINT]
    found = best_race(profile.name, 500, sprints) or best_race(profile.name, 1000, races)
    if found is None:
        raise UserError(f"nobody named '{profile.name}' finishes one of these races without a fall")
    replay, lane = found[0](), found[1]
    header = replay.header
    assert header.origin
    result = next(result for result in header.results if result.lane == lane)
    body = athlete_body(replay, result, config.body(), [])[0]
    title, invented = header.name or header.origin.title, header.origin.invented
    race = BestRace(title=title, distance=header.distance, body=body, invented=invented)
    return profile.changed(best_race=race)


def refitted(profile: Profile, config: Config) -> Profile:
    """With the weakest body that can skate every best time alone."""
    marks, race = list(profile.best_times.items()), profile.best_race
    if race:
        marks.append((race.distance, best_solo(config.conditions, race.body, race.distance).time))
    if not marks:
        return profile.changed(body=None)
    shape = typical_body(profile, config)
    body = _strong_enough(shape, marks, config)
    estimates = [test.aerobic_power for test in profile.tests if test.aerobic_power]
    if estimates:
        wanted = (estimates[-1][1] / body.aerobic_power) ** TRUST
        power = shape.aerobic_power * STEPS[abs(STEPS - wanted).argmin()]
        body = _strong_enough(shape.model_copy(update={"aerobic_power": power}), marks, config)
    return profile.changed(body=body)


def _strong_enough(shape: Body, marks: list[tuple[int, float]], config: Config) -> Body:
    return relative(shape, max(_strength_for(shape, *mark, config) for mark in marks))


def _strength_for(shape: Body, distance: int, time: float, config: Config) -> float:
    """The quick estimate finds a strength, and the optimiser then takes out its error."""
    strengths, conditions = np.geomspace(STRONGEST, 2 * WEAKEST, 40), config.conditions
    config.track.laps(distance)
    estimates = [solo_estimate(relative(shape, each), distance, conditions) for each in strengths]
    aim = time
    for _ in range(MOST_ROUNDS):
        strength = float(np.interp(aim, estimates, strengths))
        skated = best_solo(conditions, relative(shape, strength), distance).time
        if not math.isfinite(skated) or abs(skated / time - 1) < CLOSE_ENOUGH:
            break
        aim *= time / skated
    if not abs(skated / time - 1) < 10 * CLOSE_ENOUGH:
        raise UserError(f"no body of the model skates {distance} m in {time:g} s")
    return strength
