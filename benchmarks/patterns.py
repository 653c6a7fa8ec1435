"""Whether the habits that are named in real results last, and how often chance alone names one.

`python -m benchmarks.patterns SHEET`. Athletes are dealt in turn into two halves, in the order of
their first start. The thresholds and the worth of a rating and a lane come from the first half, and
the second only scores them. `--fit` prints those worths.
"""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np

from game.readers.source import open_source
from game.rebuild.importing import races_in, results_of
from game.season.database import reading
from game.season.form import Forms, is_sprint, update_forms
from game.season.patterns import (
    LEAST_RACES,
    TRAITS,
    Pattern,
    candidates,
    distance_class,
    patterns_of,
    starts_in,
)
from game.season.races import SeasonRace, each_race, rated_races
from game.season.sheet_import import add_sheets
from game.settings.config_file import load_config
from game.support import paths

ENOUGH = 20  # starts
SHUFFLES = 3
UNWELCOME = "slow opener", "sits back", "fades"
Careers = dict[int, list[SeasonRace]]  # by athlete, the earliest race first


def season_from(sheet: Path) -> list[SeasonRace]:
    """In a season of its own, which is thrown away."""
    races, _ = results_of(races_in(open_source(sheet), load_config(), None).races)
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(paths, "SEASON", Path(folder, "season.sqlite")),
    ):
        add_sheets([(sheet.stem, races)])
        with reading() as database:
            return list(each_race(database, rated_races(database, False)))


def careers_in(races: Sequence[SeasonRace]) -> Careers:
    """With the ratings after each race, which know nothing of later ones."""
    forms: Forms = {}
    careers = defaultdict(list)
    for race in races:
        update_forms(forms, race)
        distance = race.race.distance or 0
        rated = replace(race, ratings=tuple(n and forms[n].rating(distance) for n in race.athletes))
        for athlete, result in zip(race.athletes, race.race.results, strict=True):
            if athlete and result.status != "DNS":
                careers[athlete].append(rated)
    return careers


def shuffled(races: Sequence[SeasonRace], seed: int) -> list[SeasonRace]:
    """Each race's results are dealt by lot among its skaters."""
    random = np.random.default_rng(seed)
    return [
        replace(
            race, athletes=tuple(race.athletes[n] for n in random.permutation(len(race.athletes)))
        )
        for race in races
    ]


def holding(races: Sequence[SeasonRace], athlete: int) -> list[bool]:
    """For each habit named from the first half of the races: whether its count is above the usual
    one in the second half too. One that the second half has too few races to show is left out."""

    def key(pattern: Pattern) -> tuple[str, bool]:
        return pattern.name, is_sprint(pattern.distances[0])

    half = len(races) // 2
    later = {key(p): p for p in candidates(races[half:], athlete) if p.out_of >= LEAST_RACES}
    again = (later.get(key(habit)) for habit in patterns_of(races[:half], athlete))
    return [len(each.races) > each.usual for each in again if each]


def _share(cases: Sequence[object]) -> str:
    return f"{np.mean([bool(case) for case in cases]):.1%} of {len(cases)}"


def _rating(races: Sequence[SeasonRace], athlete: int) -> float:
    return float(np.mean([race.ratings[race.athletes.index(athlete)] or 0 for race in races[-10:]]))


def _with_enough(careers: Careers, athletes: Sequence[int]) -> Careers:
    return {n: careers[n] for n in athletes if len(careers[n]) >= ENOUGH}


def score(careers: Careers, by_lot: Sequence[Careers], athletes: Sequence[int]) -> None:
    own = _with_enough(careers, athletes)
    named = {n: patterns_of(races, n) for n, races in own.items()}
    print("  habits that hold:", _share([h for n, races in own.items() for h in holding(races, n)]))
    at_one = (
        holding([race for race in races if race.race.distance == distance], n)
        for n, races in own.items()
        for distance in (500, 1000, 1500)
    )
    print("  the same, on the page of one distance:", _share([h for held in at_one for h in held]))
    print(f"  athletes with {ENOUGH} starts or more who get one:", _share([*named.values()]))
    first = [patterns_of(races[:ENOUGH], n) for n, races in own.items()]
    print(f"  from their first {ENOUGH} alone:", _share(first))
    lots = (pair for each in by_lot for pair in _with_enough(each, athletes).items())
    print("  with results shuffled:", _share([patterns_of(races, n) for n, races in lots]))
    ranked = sorted(own, key=lambda n: -_rating(own[n], n))
    for words, third in zip(("best", "middle", "last"), np.array_split(ranked, 3), strict=True):
        weak = [any(habit.name in UNWELCOME for habit in named[n]) for n in third]
        print(
            f"  the {words} third by rating: a habit {_share([named[n] for n in third])}; "
            f"opens slowly, sits back or fades {_share(weak)}"
        )


def fit(careers: Careers, athletes: Sequence[int]) -> None:
    """By least squares on the number of rivals ahead, over a grid."""
    luck = np.random.default_rng(0).logistic(size=2000)
    gaps = np.linspace(-20, 20, 801)
    beats = (1 / (1 + np.exp(luck - gaps[:, None]))).mean(1)  # the chance that a rival is ahead
    for trait in TRAITS:
        starts = [start for n in athletes for start in starts_in(careers[n], n, trait)]
        worths = []
        for length in sorted({distance_class(start.distance) for start in starts}):
            own = [start for start in starts if distance_class(start.distance) == length]
            edges = np.concatenate([start.edges for start in own])
            rivals = np.array([len(start.edges) for start in own])
            ahead = (rivals + [start.ahead - start.behind for start in own]) / 2
            errors = {}
            for rating, lane in np.ndindex(41, 41):
                chances = np.interp(edges @ (rating / 10, lane / 10), gaps, beats)
                usual = np.add.reduceat(chances, rivals.cumsum() - rivals)
                errors[rating / 10, lane / 10] = ((usual - ahead) ** 2 / rivals).sum()
            worths.append(min(errors, key=errors.__getitem__))
        print(trait.front[0], worths)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", type=Path)
    parser.add_argument("--fit", action="store_true")
    asked = parser.parse_args()
    races = season_from(asked.sheet)
    careers = careers_in(races)
    choosing, scoring = list(careers)[::2], list(careers)[1::2]
    if asked.fit:
        fit(careers, choosing)
        return
    by_lot = [careers_in(shuffled(races, seed)) for seed in range(SHUFFLES)]
    for words, athletes in (("chose the thresholds", choosing), ("only scores them", scoring)):
        print(f"The half that {words}:")
        score(careers, by_lot, athletes)


if __name__ == "__main__":
    main()
