"""Measures how good the forecast has been, by forecasting each recent race from earlier ones."""

import itertools
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel, Field, RootModel

from game.season.database import reading
from game.season.forecast import Forecaster, ForecastTrainer
from game.season.forecast_cache import METHOD, cache_transaction, revision_of
from game.season.form import starters_of
from game.season.races import SeasonRace, each_race, rated_races, rounds_of
from game.season.round_forecast import round_chances
from game.season.schema import decoding
from game.sport.qualifying import ASSUMED_RULE, USUAL_PLACES, went_through
from game.sport.stages import rule_of
from game.support.errors import UserError
from game.support.parallel import Progress

TESTED = 2000  # only this many of the latest races are tested
TEST_DRAWS = 1000  # simulations of each race
BINS = 10  # of the calibration table


class Bin(NamedTuple):
    """One row of a calibration table: starts that were given about the same chance."""

    starts: int
    stated: float  # the mean chance that the forecast gave
    happened: float


class BackTest(BaseModel):
    """Brier scores for winning are summed over a race's field. Those for going through are a mean
    over its starters. Less is better."""

    races: int = 0
    picked: float = 0.0  # share in which the favourite won
    brier: float = 0.0
    brier_of_equal_chances: float = 0.0
    win_bins: list[Bin] = Field(default_factory=list)
    advance_bins: list[Bin] = Field(default_factory=list)
    # Races whose marks show the rule. If there are none, to advance is to be in the first two.
    qualifying_races: int = 0
    advance_brier: float = 0.0
    advance_brier_of_first_two: float = 0.0

    @property
    def figures(self) -> dict[str, object]:
        bins = {"win_bins": self.win_bins, "advance_bins": self.advance_bins}
        return dict(self) | {name: [each._asdict() for each in rows] for name, rows in bins.items()}


_BackTests = RootModel[dict[int, BackTest]]


class Trial(NamedTuple):
    """One race's forecast and what happened. Each array has a value for each starter."""

    distance: int
    win: np.ndarray
    advance: np.ndarray
    first_two: np.ndarray  # the chance of being in the first two, whatever the rule
    places: np.ndarray  # 0 for none
    through: np.ndarray  # by the sheet's marks, or else by being in the first two
    marked: bool  # whether the sheet's marks show the rule


def bins_of(stated: np.ndarray, happened: np.ndarray) -> list[Bin]:
    which = np.minimum(stated * BINS, BINS - 1).astype(int)
    masks = (which == n for n in np.unique(which))
    return [Bin(int(m.sum()), float(stated[m].mean()), float(happened[m].mean())) for m in masks]


def calibration_error(bins: Sequence[Bin]) -> float:
    """Returns the mean calibration error, in percentage points."""
    error = sum(each.starts * abs(each.stated - each.happened) for each in bins)
    return 100 * error / max(sum(each.starts for each in bins), 1)


def back_test_of(tried: Sequence[Trial]) -> BackTest:
    if not tried:
        return BackTest()
    marked = [each for each in tried if each.marked]
    win = np.concatenate([each.win for each in tried])
    won = np.concatenate([each.places for each in tried]) == 1
    advance = np.concatenate([each.advance for each in marked or tried])
    first_two = np.concatenate([each.first_two for each in marked or tried])
    through = np.concatenate([each.through for each in marked or tried])
    equal = np.concatenate([np.full(len(each.win), 1 / len(each.win)) for each in tried])
    favourite_won = [np.mean(each.places[each.win > each.win.max() - 0.01] == 1) for each in tried]
    return BackTest(
        races=len(tried),
        picked=float(np.mean(favourite_won)),
        brier=((win - won) ** 2).sum() / len(tried),
        brier_of_equal_chances=((equal - won) ** 2).sum() / len(tried),
        win_bins=bins_of(win, won),
        advance_bins=bins_of(advance, through),
        qualifying_races=len(marked),
        advance_brier=((advance - through) ** 2).mean(),
        advance_brier_of_first_two=((first_two - through) ** 2).mean(),
    )


def run_trials(
    races: Iterable[SeasonRace],
    count: int,
    progress: Progress = lambda _: None,
    tested: int = TESTED,
) -> list[Trial]:
    """Forecasts each round among the last `tested` of `count` races, from the earlier ones."""
    learning, races, earlier = ForecastTrainer(), iter(races), max(count - tested, 0)
    for n, race in enumerate(itertools.islice(races, earlier)):
        progress(n / count)
        learning.learn(race)
    latest, tried = list(races), dict[int, Trial]()
    rounds = {heats[0].id: heats for heats in rounds_of(latest)}
    for n, race in enumerate(latest, earlier):
        progress(n / count)
        if race.id in rounds:
            tried |= _trials_in(rounds[race.id], learning.forecaster)
        learning.learn(race)
    return [tried[race.id] for race in latest if race.id in tried]


def _trials_in(heats: Sequence[SeasonRace], forecaster: Forecaster) -> dict[int, Trial]:
    """Forecasts the heats of one round, and returns them by the race's id."""
    distance, fields, results = heats[0].race.distance or 0, [], []
    for heat in heats:
        # The starters come in order of finishing, which the forecast must not see.
        starters, started = starters_of(heat), heat.race.starters
        order = np.random.default_rng(heat.id).permutation(len(starters))
        fields.append([starters[n] for n in order])
        results.append([started[n] for n in order])
    rule = rule_of(heats[0].race, [heat.race for heat in heats[1:]]) or ASSUMED_RULE
    usual = round_chances(forecaster, fields, distance, ASSUMED_RULE, TEST_DRAWS)
    by_rule = usual
    if (rule.places, rule.by_time) != (USUAL_PLACES, 0):
        by_rule = round_chances(forecaster, fields, distance, rule, TEST_DRAWS)
    tried = {}
    for heat, field, chances, (_, first_two) in zip(heats, results, by_rule, usual, strict=True):
        places = np.array([result.place or 0 for result in field])
        through = np.array([went_through(result, field, rule.places) for result in field])
        if len(field) > USUAL_PLACES and 1 in places:
            tried[heat.id] = Trial(distance, *chances, first_two, places, through, not rule.assumed)
    return tried


def back_tests(invented: bool, progress: Progress = lambda _: None) -> dict[int, BackTest]:
    """Returns a test for each distance, and one of all under 0. They are cached until a change."""
    with reading(progress) as database:
        query = "SELECT content FROM back_tests WHERE invented = ? AND method = ?"
        for (content,) in database.execute(query, (invented, METHOD)):
            with decoding():
                return _BackTests.model_validate_json(content).root
        ids, revision = rated_races(database, invented), revision_of(database)
        tried = run_trials(each_race(database, ids), len(ids), progress)
    tests = {0: back_test_of(tried)}
    for distance in sorted({each.distance for each in tried} - {0}):
        tests[distance] = back_test_of([each for each in tried if each.distance == distance])
    if ids:
        with suppress(UserError), cache_transaction(revision) as database:
            row = invented, METHOD, _BackTests(tests).model_dump_json()
            database.execute("INSERT OR REPLACE INTO back_tests VALUES (?, ?, ?)", row)
    return tests
