"""Invented seasons, skated by ordinary scripts in the engine, among skaters who last."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from agents.evaluation.fields import skated_races
from game.rink.bodies import relative
from game.rink.model import BODY
from game.season.races import SeasonRace
from game.settings.config import Config
from game.sport.race import Race, RaceFacts
from game.sport.result import Result, in_order

FIELD = 5
DRIFT, BURST = 0.008, 0.08  # standard deviations: of strength from meet to meet, and of the burst


@dataclass(frozen=True)
class Kind:
    groups: tuple[str, ...]  # bodies, whose skaters never meet another's
    skaters: int  # in each
    spread: float  # standard deviation of strength, as a share
    meets: int
    entered: int = 40  # in a meet


def results_from(
    splits: np.ndarray, penalised: np.ndarray, skaters: np.ndarray
) -> tuple[Result, ...]:
    """`splits` is [lane, crossing]."""
    splits, results = splits.round(3), []
    times = np.where(penalised, np.nan, splits[:, -1])
    for seat, (own, time) in enumerate(zip(splits, times, strict=True)):
        result = Result(
            lane=seat + 1, name=f"Skater {skaters[seat]}", splits=tuple(own[~np.isnan(own)])
        )
        ending = {"place": 1 + int((times < time).sum()), "time": float(time)}
        status = {"status": "PEN" if penalised[seat] else "DNF"}
        results.append(result.model_copy(update=status if np.isnan(time) else ending))
    return in_order(results)


def season_of(kind: Kind, config: Config, seed: int) -> list[SeasonRace]:
    """Each meet has heats by lot at three distances, and a second round with lanes by time."""
    random, races = np.random.default_rng(seed), list[Race]()
    for group, name in enumerate(kind.groups):
        walk = DRIFT * random.normal(size=(kind.meets, kind.skaters)).cumsum(0)
        strengths = 0.9 * np.exp(
            kind.spread * random.normal(size=kind.skaters).clip(-2.5, 2.5) + walk
        )
        bursts = np.exp(BURST * random.normal(size=kind.skaters))
        entered = np.array([random.permutation(kind.skaters)[: kind.entered] for _ in strengths])
        bodies = np.zeros(strengths.shape, BODY)
        for meet, skater in ((m, s) for m, own in enumerate(entered) for s in own):
            body = relative(config.body(name), strengths[meet, skater], bursts[skater])
            bodies[meet, skater] = body.record()
        for distance in (500, 1000, 1500):
            races += _event(
                config,
                distance,
                bodies,
                random.permuted(entered, axis=1),
                1 + group * kind.skaters,
                random,
            )
    races.sort(key=lambda race: (race.facts.date, race.facts.round))
    return [_entered(n, race) for n, race in enumerate(races, 1)]


def _event(
    config: Config,
    distance: int,
    bodies: np.ndarray,
    entered: np.ndarray,
    first: int,
    random: np.random.Generator,
) -> Iterator[Race]:
    """`entered` is [meet, skater], in the order of their heats and lanes."""
    for name in ("Heats", "Semi-finals"):
        fields = entered.reshape(-1, FIELD)
        meets = np.repeat(np.arange(len(entered)), len(fields) // len(entered))
        skated = skated_races(
            config,
            bodies[meets[:, None], fields],
            distance,
            random.integers(2**31, size=len(fields)),
        )
        for n, meet in enumerate(meets.tolist()):
            date = datetime.date(2026, 1, 1) + datetime.timedelta(weeks=2 * meet)
            results = results_from(skated.splits[n], skated.penalised[n], first + fields[n])
            yield Race(
                f"Race {n}", distance, results, RaceFacts(date=date, round=name), invented=True
            )
        times = np.where(skated.clean, skated.splits[:, :, -1], 1e3)
        merit = (1e4 * times.argsort(1).argsort(1) + times).reshape(entered.shape)
        through = merit.argsort(1)[:, : entered.shape[1] // 2 // FIELD * FIELD]
        by_time = np.take_along_axis(times.reshape(entered.shape), through, 1).argsort(1)
        ordered = np.take_along_axis(entered, np.take_along_axis(through, by_time, 1), 1)
        entered = (
            ordered.reshape(len(entered), FIELD, -1).transpose(0, 2, 1).reshape(len(entered), -1)
        )


def _entered(number: int, race: Race) -> SeasonRace:
    athletes = tuple(int(result.name.split()[1]) for result in race.results)
    return SeasonRace(number, "", race.facts.date or datetime.date.min, race, athletes)
