"""One pass through the season, forward in time: the forecaster, its back-test, and the ratings.

It is kept in the season's file until the races or the athletes change.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel, Field, RootModel, ValidationError

from game.season.database import Database, changing, reading
from game.season.forecast import ADVANCING, Forecaster, Learning
from game.season.form import starters_of
from game.season.races import SeasonRace, load_races
from game.support.errors import UserError
from game.support.parallel import Progress

METHOD = "forecast 1"  # raise it with any change to how a forecast is made
TESTED, TEST_DRAWS, BINS = 2000, 1000, 10  # the latest races that are back-tested


_Ratings = RootModel[list[tuple[int, int]]]


class Bin(NamedTuple):
    starts: int
    stated: float  # the mean chance
    happened: float


class BackTest(BaseModel):
    """Brier scores are summed over a race's field, and less is better."""

    races: int = 0
    picked: float = 0.0  # share in which the favourite won
    brier: float = 0.0
    brier_of_equal_chances: float = 0.0
    win_bins: list[Bin] = Field(default_factory=list)
    advance_bins: list[Bin] = Field(default_factory=list)

    @property
    def figures(self) -> dict[str, object]:
        bins = {"win_bins": self.win_bins, "advance_bins": self.advance_bins}
        return dict(self) | {name: [each._asdict() for each in own] for name, own in bins.items()}


class Learned(BaseModel):
    forecaster: Forecaster
    back_tests: dict[int, BackTest]  # by distance, and under 0 for all


class Tried(NamedTuple):
    """A forecast beside what happened, for each starter."""

    distance: int
    win: np.ndarray
    advance: np.ndarray
    places: np.ndarray  # 0 for none


def counts_for_ratings(race: SeasonRace) -> bool:
    return not race.race.facts.relay and any(result.place for result in race.race.results)


def bins_of(stated: np.ndarray, happened: np.ndarray) -> list[Bin]:
    which = np.minimum(stated * BINS, BINS - 1).astype(int)
    return [
        Bin(int(own.sum()), float(stated[own].mean()), float(happened[own].mean()))
        for own in (which == n for n in np.unique(which))
    ]


def points_off(bins: Sequence[Bin]) -> float:
    """Between the stated chances and what happened, on average."""
    total = sum(each.starts for each in bins)
    return (
        100 * sum(each.starts * abs(each.stated - each.happened) for each in bins) / max(total, 1)
    )


def back_test_of(tried: Sequence[Tried]) -> BackTest:
    if not tried:
        return BackTest()
    win, advance, places = (np.concatenate(column) for column in [*zip(*tried, strict=True)][1:])
    equal = np.concatenate([np.full(len(each.win), 1 / len(each.win)) for each in tried])
    won = places == 1
    return BackTest(
        races=len(tried),
        picked=float(
            np.mean([np.mean(each.places[each.win > each.win.max() - 0.01] == 1) for each in tried])
        ),
        brier=((win - won) ** 2).sum() / len(tried),
        brier_of_equal_chances=((equal - won) ** 2).sum() / len(tried),
        win_bins=bins_of(win, won),
        advance_bins=bins_of(advance, (places > 0) & (places <= ADVANCING)),
    )


def go_through(
    races: Sequence[SeasonRace], progress: Progress = lambda _: None
) -> tuple[Forecaster, list[Tried], dict[int, list[tuple[int, int]]]]:
    """Also each athlete's rating after each of their races, with that race's id."""
    learning, tried, ratings = Learning(), [], dict[int, list[tuple[int, int]]]()
    forecaster, races = learning.forecaster, list(filter(counts_for_ratings, races))
    for n, race in enumerate(races):
        progress(n / len(races))
        starters, distance = starters_of(race), race.race.distance or 0
        places = np.array([r.place or 0 for r in race.race.results if r.status != "DNS"])
        if n >= len(races) - TESTED and len(starters) > ADVANCING and 1 in places:
            # In an order that gives nothing away: they come in order of finishing.
            order = np.random.default_rng(n).permutation(len(starters))
            chances = forecaster.chances([starters[i] for i in order], distance, draws=TEST_DRAWS)
            tried.append(Tried(distance, *chances, places[order]))
        learning.learn(race)
        for athlete in filter(None, race.athletes):
            ratings.setdefault(athlete, []).append(
                (race.id, forecaster.forms[athlete].rating(distance))
            )
    return forecaster, tried, ratings


def _stored(database: Database, name: str) -> str | None:
    query = "SELECT content FROM learned WHERE name = ?"
    return next((row[0] for row in database.execute(query, (f"{METHOD}: {name}",))), None)


def _state_of(database: Database) -> object:
    """It differs once a race or an athlete has changed."""
    queries = "SELECT id, fingerprint FROM races", "SELECT id, athlete FROM spellings"
    return hash(tuple(row for query in queries for row in database.execute(query)))


def learn(progress: Progress = lambda _: None) -> Learned:
    """From the season's file, if nothing has changed since it was last worked out."""
    with reading() as database:
        if stored := _stored(database, "all"):
            with suppress(ValidationError):
                return Learned.model_validate_json(stored)
        races, state = load_races(database), _state_of(database)
    forecaster, tried, ratings = go_through(races, progress)
    tests = {0: back_test_of(tried)}
    for distance in sorted({each.distance for each in tried} - {0}):
        tests[distance] = back_test_of([each for each in tried if each.distance == distance])
    learned = Learned(forecaster=forecaster, back_tests=tests)
    rows = {"all": learned.model_dump_json()}
    rows |= {
        f"ratings {athlete}": _Ratings(own).model_dump_json() for athlete, own in ratings.items()
    }
    if races:
        with suppress(UserError), changing(forgets=False) as database:  # it only saves time
            if _state_of(database) == state:
                database.execute("DELETE FROM learned")
                named = ((f"{METHOD}: {name}", content) for name, content in rows.items())
                database.executemany("INSERT INTO learned VALUES (?, ?)", named)
    return learned


def ratings_of(athlete: int, progress: Progress = lambda _: None) -> dict[int, int]:
    """By race: their rating at its distance, after it."""
    for _ in range(2):
        with reading() as database:
            if database.execute(
                "SELECT 1 FROM learned WHERE name = ?", (f"{METHOD}: all",)
            ).fetchone():
                return dict(
                    _Ratings.model_validate_json(
                        _stored(database, f"ratings {athlete}") or "[]"
                    ).root
                )
        learn(progress)
    return {}
