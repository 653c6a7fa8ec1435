"""The chances at the line on real results, beside a table of wins by place.

`python -m benchmarks.race_chances SHEET` goes forward in time, and scores the sheet's last season.
With `fit` after it, it prints the weights that fit the earlier seasons best.
"""

import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.real_seasons import earlier_count, races_in
from game.season.back_test import bins_of, calibration_error
from game.season.before_race import KnownBefore
from game.season.forecast import ForecastTrainer, fitted_weights
from game.season.form import starters_of
from game.season.race_chances import USUAL_WEIGHTS, RaceChances, training_examples
from game.season.races import SeasonRace, rounds_of
from game.sport.laps import places_by_crossing
from game.sport.qualifying import ASSUMED_RULE, USUAL_PLACES, went_through
from game.sport.stages import rule_of


def fit(races: list[SeasonRace]) -> None:
    by_stage: list[list[np.ndarray]] = [[] for _ in USUAL_WEIGHTS]
    learning, unknowing = ForecastTrainer(), ForecastTrainer().forecaster
    for entered in races:
        if any(result.splits for result in entered.race.results):
            # As with a season, and without.
            empty = unknowing.prospects(starters_of(entered), entered.race.distance or 0)
            for prospects in (learning.learn(entered), empty):
                for stage, figures in training_examples(entered.race, prospects):
                    by_stage[stage].append(figures)
        else:
            learning.learn(entered)
    for own, usual in zip(by_stage, USUAL_WEIGHTS, strict=True):
        print(tuple(fitted_weights(own, np.array(usual), 1.0).round(2).tolist()))


def tried_on(races: list[SeasonRace], first: int, remembers: bool) -> str:
    """The table is counted on the very races that it is scored on, which flatters it."""
    learning, in_race, wins, through, cells = ForecastTrainer(), RaceChances(), [], [], []
    rules = {
        heat.id: rule_of(heats[0].race, [other.race for other in heats[1:]]) or ASSUMED_RULE
        for heats in rounds_of(races[first:])
        for heat in heats
    }
    for entered in races[0 if remembers else first :]:
        race, distance = entered.race, entered.race.distance or 0
        started = [result for result in race.results if result.status != "DNS"]
        # As on the ice, which has those with splits. By lane, so that the order gives nothing away.
        order = sorted(
            (n for n, r in enumerate(started) if r.splits), key=lambda n: started[n].lane
        )
        results = [started[n] for n in order]
        if entered.id in rules and len(order) > 2 and any(r.place == 1 for r in results):
            starters, rule = starters_of(entered), rules[entered.id]
            prospects = learning.forecaster.prospects([starters[n] for n in order], distance)
            known = KnownBefore(distance, prospects, in_race.weights(), 0)
            by_rule, places = replace(known, by_time=rule.share_by_time), places_by_crossing(race)
            splits, count = [r.splits for r in results], max(len(r.splits) for r in results)
            for n in range(count - 1):
                win, first_two = known.at_crossing(splits, n, count, USUAL_PLACES)
                wins.append((win, [result.place == 1 for result in results]))
                cells += [(distance, n, *places[r.lane][n : n + 1]) for r in results]
                if not rule.assumed:
                    went = [went_through(r, race.results, rule.places) for r in results]
                    advance = by_rule.at_crossing(splits, n, count, rule.places).advance
                    through.append((advance, first_two, went))
        if remembers:
            in_race.learn(race, learning.learn(entered))
    chances, won = map(np.concatenate, zip(*wins, strict=True))
    advance, first_two, gone = map(np.concatenate, zip(*through, strict=True))
    table = defaultdict(list)
    for cell, own in zip(cells, won, strict=True):
        table[cell].append(own)
    shares = {cell: np.mean(own) for cell, own in table.items()}
    ours, theirs = (
        ((each - won) ** 2).sum() / len(wins)
        for each in (chances, np.array([shares[cell] for cell in cells]))
    )
    return (
        f"{len(wins)} crossings. To win: Brier {ours:.4f}, the table's {theirs:.4f}, "
        f"{calibration_error(bins_of(chances, won)):.1f} points off. To go through: Brier "
        f"{((advance - gone) ** 2).mean():.4f}, "
        f"the first two {((first_two - gone) ** 2).mean():.4f}, "
        f"{calibration_error(bins_of(advance, gone)):.1f} points off"
    )


def main() -> None:
    races = races_in(Path(sys.argv[1]))
    first = earlier_count(races)
    if sys.argv[2:] == ["fit"]:
        fit(races[:first])
        return
    print(f"with the earlier races: {tried_on(races, first, True)}", flush=True)
    print(f"with an empty season: {tried_on(races, first, False)}")


if __name__ == "__main__":
    main()
