"""An athlete's own body for the simulator, from their times, their size and their threshold."""

from collections.abc import Callable, Iterable

import numpy as np

from game.athletes.kept import BestRace
from game.athletes.lab.thresholds import Assessment
from game.athletes.profile import OwnBody, Profile
from game.racing.athlete_body import best_race, people_in, weakest_body
from game.readers.lab.channels import LAP_TIME, PER_KILO
from game.rebuild.equivalent import POWERS, at_standard_size, size_of, strength_for
from game.recordings.replay import Header, Replay
from game.rink.bodies import relative
from game.rink.model import Body, Conditions
from game.rink.optimiser import best_solo
from game.rink.pacing import solo_estimate, steady_power
from game.rink.race_kind import kind_of
from game.settings.config import Config
from game.sport.namesakes import distinct_people, mentions_of, sharing_a_name
from game.support.errors import UserError

ABOVE_THRESHOLD = np.array([-19, 12, 44])  # W of critical power (Micheli 2025): low, mean and high
ON_ICE = np.array([0.65, 0.75, 0.85])  # assumed share of a bicycle's watts that reach the ice
ON_ICE_ALREADY = np.array([0.9, 1.0, 1.1])
LITRES_A_WATT, LITRES_A_KILO = 0.0108, 0.007  # of oxygen a minute on a bicycle, by the ACSM
# A replay holds the body, so a test moves it only by these few steps, which tell no lab value.
STEPS = np.array([0.9, 0.95, 1.0, 1.05, 1.1])
TRUST = 0.5  # in the test, beside the times
MATCHED = np.array([500, 1500])  # m, at which the two sizes of a body are as fast


def _shape(profile: Profile, config: Config) -> Body:
    """The one that their best race showed, or else the usual one."""
    if profile.best_race:
        return profile.best_race.body
    return config.body(config.field.women if profile.sex == "female" else config.field.men)


def _own_size(profile: Profile, config: Config) -> tuple[float, float]:
    mass, height = size_of(_shape(profile, config))
    return profile.mass or mass, profile.height or height


def _resized(
    body: Body, size: tuple[float, float], factors: Iterable[float] = (1, 1, 1)
) -> OwnBody:
    """Its POWERS for each kilogram are multiplied by `factors`."""
    traits = dict(body) | {"mass": size[0], "height": size[1]}
    for name, factor in zip(POWERS, factors, strict=True):
        traits[name] = float(f"{traits[name] * factor * size[0] / body.mass:.5g}")
    traits["peak_power"] = max(traits["peak_power"], traits["aerobic_power"] + 1)
    return OwnBody(**traits)


def typical_body(profile: Profile, config: Config) -> Body:
    """Of the athlete's size."""
    return _resized(_shape(profile, config), _own_size(profile, config))


def aerobic_power(
    test: Assessment, body: Body, config: Config
) -> tuple[float, float, float] | None:
    """Low, likeliest and high [W] on the ice, from the anaerobic threshold."""
    point, exercise = test.found.get("anaerobic"), test.exercise
    if not point:
        return None
    uptake, share = None, ON_ICE
    if point.heart_rate and exercise:
        uptake = exercise.at("pulse", point.heart_rate, "vo2")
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
    """A sprint where there is one, since a tactical race may not show all of a body. Invented
    races count only where there are no others. Raises Namesakes if the races have
    two people who could be the athlete."""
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


def refitted(profile: Profile, config: Config) -> Profile:
    """With the weakest body that can skate every best time alone. The one for replays is fitted
    first, at the standard size, so that the athlete's own size has no part in it."""
    conditions = config.conditions
    marks, race = list(profile.best_times.items()), profile.best_race
    if race:
        marks.append((race.distance, best_solo(conditions, race.body, race.distance).time))
    if not marks:
        return profile.changed(body=None, replay_body=None)
    shape, size = at_standard_size(_shape(profile, config)), _own_size(profile, config)
    body = _strong_enough(shape, marks, conditions)
    estimates = [test.aerobic_power for test in profile.tests if test.aerobic_power]
    if estimates:
        wanted = (estimates[-1][1] / _as_fast(body, size, conditions).aerobic_power) ** TRUST
        power = shape.aerobic_power * STEPS[abs(STEPS - wanted).argmin()]
        body = _strong_enough(shape.model_copy(update={"aerobic_power": power}), marks, conditions)
    return profile.changed(body=_as_fast(body, size, conditions), replay_body=body)


def _strong_enough(shape: Body, marks: list[tuple[int, float]], conditions: Conditions) -> Body:
    return relative(shape, max(strength_for(shape, *mark, conditions) for mark in marks))


def _as_fast(body: Body, size: tuple[float, float], conditions: Conditions) -> OwnBody:
    """At another size, with the powers that make up for its drag: a small skater has more of it for
    each kilogram. One factor is on aerobic power, and one on peak power and the reserve."""
    half_lap = conditions.track.lap / 2
    distances = (MATCHED / half_lap).round() * half_lap

    def times(of: Body) -> np.ndarray:
        return np.log([solo_estimate(of, distance, conditions) for distance in distances])

    def with_factors(logs: np.ndarray) -> OwnBody:
        return _resized(body, size, np.exp(logs)[[0, 1, 1]].tolist())

    def solved(wanted: np.ndarray) -> OwnBody:
        logs, step = np.zeros(2), 0.02
        for _ in range(5):  # Newton's method
            now = times(with_factors(logs))
            slopes = [(times(with_factors(logs + each)) - now) / step for each in step * np.eye(2)]
            logs += np.linalg.lstsq(np.transpose(slopes), wanted - now)[0].clip(-0.3, 0.3)
        return with_factors(logs)

    # The estimate is roughest in a sprint, so there the optimiser takes out its error.
    rough = solved(times(body))
    aim, skated = (best_solo(conditions, each, distances[0]).time for each in (body, rough))
    if not np.isfinite([aim, skated]).all():
        return rough
    return solved(times(body) + np.log([aim / skated, 1]))
