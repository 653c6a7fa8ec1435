"""The chances at the line beside a table of wins by place, on invented seasons.

`python -m benchmarks.race_chances` goes forward in time. With `fit`, it prints the weights that fit
other seasons best.
"""

import sys
from collections import defaultdict

import numpy as np

from benchmarks.invented_seasons import KINDS, season_of
from game.season.back_test import bins_of, points_off
from game.season.forecast import Learning, fitted_weights
from game.season.form import starters_of
from game.season.hindsight import KnownThen
from game.season.race_chances import USUAL_WEIGHTS, RaceChances
from game.season.races import SeasonRace
from game.settings.config import Config
from game.settings.config_file import load_config
from game.sport.laps import places_by_crossing

LEADS = 0.1, 0.2  # s at the bell, between the kinds of lead that the real figures have


def fit(config: Config) -> None:
    by_stage: list[list[np.ndarray]] = [[] for _ in USUAL_WEIGHTS]
    for name in ("a close field", "men, women and juniors"):
        races = season_of(KINDS[name], config, 1)
        for remembers in (True, False):  # as with a season, and without
            learning, in_race = Learning(), RaceChances()
            for race in races:
                learning = learning if remembers else Learning()
                in_race.learn(race.race, learning.learn(race))
            for own, more in zip(by_stage, in_race.lessons(len(races)), strict=True):
                own += more
    for own, usual in zip(by_stage, USUAL_WEIGHTS, strict=True):
        print(tuple(fitted_weights(own, np.array(usual), 1.0).round(2).tolist()))


def tried_on(races: list[SeasonRace], remembers: bool) -> str:
    """The table is counted on the very races that it is scored on, which flatters it."""
    learning, in_race, stated, won, cells, bell = (
        Learning(),
        RaceChances(),
        [],
        [],
        [],
        defaultdict(list),
    )
    for entered in races:
        race, distance = entered.race, entered.race.distance or 0
        prospects = learning.forecaster.prospects(starters_of(entered), distance)
        if count := max(len(result.splits) for result in race.results):
            # By lane, since the order of finishing would give the result away.
            order = np.argsort([result.lane for result in race.results])
            results, places = [race.results[n] for n in order], places_by_crossing(race)
            by_lane = prospects._replace(
                figures=prospects.figures[order],
                doubts=prospects.doubts[order],
                risks=prospects.risks[order],
            )
            known = KnownThen(distance, by_lane, in_race.weights(), 0)
            for n in range(count - 1):
                stated.append(known.at_crossing([r.splits for r in results], n, count, 1).win)
                won.append([result.place == 1 for result in results])
                cells += [(distance, n, *places[r.lane][n : n + 1]) for r in results]
            first, second = sorted(
                r.splits[count - 2] for r in results if len(r.splits) >= count - 1
            )[:2]
            bell[int(np.searchsorted(LEADS, second - first))].append(stated[-1].max())
        if remembers:
            in_race.learn(race, learning.learn(entered))
    chances, wins, table = np.concatenate(stated), np.concatenate(won), defaultdict(list)
    for cell, win in zip(cells, wins, strict=True):
        table[cell].append(win)
    shares = {cell: np.mean(own) for cell, own in table.items()}
    ours, theirs = (
        ((each - wins) ** 2).sum() / len(stated)
        for each in (chances, np.array([shares[c] for c in cells]))
    )
    at_the_bell = ", ".join(f"{np.mean(bell[n]):.0%}" for n in sorted(bell))
    return (
        f"Brier {ours:.3f}, the table's {theirs:.3f} ({1 - ours / theirs:.0%} better); "
        f"{points_off(bins_of(chances, wins)):.1f} points off; "
        f"by the lead at the bell {at_the_bell}"
    )


def main() -> None:
    config = load_config()
    if sys.argv[1:] == ["fit"]:
        fit(config)
        return
    for n, (name, kind) in enumerate(KINDS.items()):
        races = season_of(kind, config, 100)
        print(f"{name}: {tried_on(races, True)}", flush=True)
        if not n:
            print(f"  with an empty season: {tried_on(races, False)}", flush=True)


if __name__ == "__main__":
    main()
