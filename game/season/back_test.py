"""How good the forecast has been: each of the latest races is forecast from those before it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel, Field, RootModel

from game.season.database import reading
from game.season.forecast import ADVANCING, Learning
from game.season.form import starters_of
from game.season.learned import METHOD, keeping, revision_of
from game.season.races import SeasonRace, each_race, rated_races
from game.season.tables import decoding
from game.support.errors import UserError
from game.support.parallel import Progress

TESTED, TEST_DRAWS, BINS = 2000, 1000, 10  # the latest races that are back-tested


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


_BackTests = RootModel[dict[int, BackTest]]


class Tried(NamedTuple):
    """A forecast beside what happened, for each starter."""

    distance: int
    win: np.ndarray
    advance: np.ndarray
    places: np.ndarray  # 0 for none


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
    races: Iterable[SeasonRace], count: int, progress: Progress = lambda _: None
) -> list[Tried]:
    """There are `count` races, in order of time."""
    learning, tried = Learning(), []
    for n, race in enumerate(races):
        progress(n / count)
        starters, distance = starters_of(race), race.race.distance or 0
        places = np.array([r.place or 0 for r in race.race.results if r.status != "DNS"])
        if n >= count - TESTED and len(starters) > ADVANCING and 1 in places:
            # In an order that gives nothing away: they come in order of finishing.
            order = np.random.default_rng(n).permutation(len(starters))
            field = [starters[i] for i in order]
            chances = learning.forecaster.chances(field, distance, draws=TEST_DRAWS)
            tried.append(Tried(distance, *chances, places[order]))
        learning.learn(race)
    return tried


def back_tests(invented: bool, progress: Progress = lambda _: None) -> dict[int, BackTest]:
    """By distance, and under 0 for all. They are kept until the season changes."""
    with reading(progress) as database:
        query = "SELECT content FROM back_tests WHERE invented = ? AND method = ?"
        for (content,) in database.execute(query, (invented, METHOD)):
            with decoding():
                return _BackTests.model_validate_json(content).root
        ids, revision = rated_races(database, invented), revision_of(database)
        tried = go_through(each_race(database, ids), len(ids), progress)
    tests = {0: back_test_of(tried)}
    for distance in sorted({each.distance for each in tried} - {0}):
        tests[distance] = back_test_of([each for each in tried if each.distance == distance])
    if ids:
        with suppress(UserError), keeping(revision) as database:
            row = invented, METHOD, _BackTests(tests).model_dump_json()
            database.execute("INSERT OR REPLACE INTO back_tests VALUES (?, ?, ?)", row)
    return tests
