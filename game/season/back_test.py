"""How good the forecast has been: each of the latest races is forecast from those before it."""

import itertools
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel, Field, RootModel

from game.season.database import reading
from game.season.forecast import Forecaster, Learning
from game.season.form import starters_of
from game.season.going_through import round_chances
from game.season.learned import METHOD, keeping, revision_of
from game.season.races import SeasonRace, each_race, rated_races, rounds_of
from game.season.tables import decoding
from game.sport.qualifying import ASSUMED, USUAL_PLACES, went_through
from game.sport.stages import rule_of
from game.support.errors import UserError
from game.support.parallel import Progress

TESTED, TEST_DRAWS, BINS = 2000, 1000, 10  # the latest races that are back-tested


class Bin(NamedTuple):
    starts: int
    stated: float  # the mean chance
    happened: float


class BackTest(BaseModel):
    """Brier scores are summed over a race's field for winning, and are a mean over its starters
    for going through. Less is better."""

    races: int = 0
    picked: float = 0.0  # share in which the favourite won
    brier: float = 0.0
    brier_of_equal_chances: float = 0.0
    win_bins: list[Bin] = Field(default_factory=list)
    advance_bins: list[Bin] = Field(default_factory=list)
    # Those whose marks show the round's rule. Without any, to advance is to be in the first two.
    qualifying_races: int = 0
    advance_brier: float = 0.0
    advance_brier_of_first_two: float = 0.0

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
    first_two: np.ndarray  # the chance of that, whatever the rule
    places: np.ndarray  # 0 for none
    through: np.ndarray  # by the sheet's marks, or else by being in the first two
    marked: bool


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
    marked = [each for each in tried if each.marked]
    win, places = (
        np.concatenate(own) for own in zip(*((t.win, t.places) for t in tried), strict=True)
    )
    advance, first_two, through = (
        np.concatenate(own)
        for own in zip(*((t.advance, t.first_two, t.through) for t in marked or tried), strict=True)
    )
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
        advance_bins=bins_of(advance, through),
        qualifying_races=len(marked),
        advance_brier=((advance - through) ** 2).mean(),
        advance_brier_of_first_two=((first_two - through) ** 2).mean(),
    )


def go_through(
    races: Iterable[SeasonRace],
    count: int,
    progress: Progress = lambda _: None,
    tested: int = TESTED,
) -> list[Tried]:
    """There are `count` races, in order of time. A round is forecast before its first heat."""
    learning, races, earlier = Learning(), iter(races), max(count - tested, 0)
    for n, race in enumerate(itertools.islice(races, earlier)):
        progress(n / count)
        learning.learn(race)
    latest, tried = list(races), dict[int, Tried]()
    rounds = {heats[0].id: heats for heats in rounds_of(latest)}
    for n, race in enumerate(latest, earlier):
        progress(n / count)
        if race.id in rounds:
            tried |= _tried_in(rounds[race.id], learning.forecaster)
        learning.learn(race)
    return [tried[race.id] for race in latest if race.id in tried]


def _tried_in(heats: Sequence[SeasonRace], forecaster: Forecaster) -> dict[int, Tried]:
    """By the race's id."""
    distance, fields, results = heats[0].race.distance or 0, [], []
    for heat in heats:
        # In an order that gives nothing away: they come in order of finishing.
        starters, started = starters_of(heat), [r for r in heat.race.results if r.status != "DNS"]
        order = np.random.default_rng(heat.id).permutation(len(starters))
        fields.append([starters[n] for n in order])
        results.append([started[n] for n in order])
    rule = rule_of(heats[0].race, [heat.race for heat in heats[1:]]) or ASSUMED
    usual = round_chances(forecaster, fields, distance, ASSUMED, TEST_DRAWS)
    by_rule = usual
    if (rule.places, rule.by_time) != (USUAL_PLACES, 0):
        by_rule = round_chances(forecaster, fields, distance, rule, TEST_DRAWS)
    tried = {}
    for heat, own, chances, (_, first_two) in zip(heats, results, by_rule, usual, strict=True):
        places = np.array([result.place or 0 for result in own])
        through = np.array([went_through(result, own, rule.places) for result in own])
        if len(own) > USUAL_PLACES and 1 in places:
            tried[heat.id] = Tried(distance, *chances, first_two, places, through, not rule.assumed)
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
