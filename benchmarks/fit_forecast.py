"""`python -m benchmarks.fit_forecast SHEET`: the forecast's constants, fitted to real results.

The sheet's last season is left out, for `benchmarks.forecast` to score on. Each constant in turn
is moved for as long as that foretells the winners better, which takes some minutes. The weights
are then fitted with the constants that were found.
"""

import sys
from pathlib import Path
from types import ModuleType

import numpy as np

from benchmarks.real_seasons import earlier_count, races_in
from game.season import forecast, form
from game.season.forecast import ForecastTrainer, chances_in, fitted_weights, simulate_race
from game.season.races import SeasonRace, rounds_of
from game.season.round_forecast import pace_features
from game.sport.laps import had_incident
from game.sport.stages import rule_of

SEARCHED = {
    form: ("GENERAL", "SPECIAL", "LANE_WORTH", "TIME_DRIFT", "OWN_NOISE"),
    forecast: ("NEWCOMERS_DOUBT", "OWN_WORTH_STARTS"),
}
STEP, MOST_STEPS, LEAST_GAIN = 1.6, 3, 0.0003  # a factor; and of the logarithmic loss


def loss_of(races: list[SeasonRace]) -> float:
    """Logarithmic, for the winner of each race, forward in time."""
    learning, losses = ForecastTrainer(), []
    for entered in races:
        known = learning.learn(entered)
        if entered.race.results[0].place == 1:
            # By lane, or the winner would have the same luck in every race.
            order = np.argsort([starter.lane or 0 for starter in form.starters_of(entered)])
            by_lane = (each[order] for each in (known.scores, known.score_sds, known.risks))
            scores, score_sds, risks = by_lane
            chances = chances_in(simulate_race(scores, score_sds, risks, draws=200), places=1)
            losses.append(-np.log(chances.win[order.argmin()]))
    return float(np.mean(losses))


def search(races: list[SeasonRace], module: ModuleType, name: str, least: float) -> float:
    """Leaves the constant at its best, and returns the loss there."""
    single = not isinstance(getattr(module, name), tuple)

    def put(values: np.ndarray) -> None:
        setattr(module, name, float(values[0]) if single else tuple(values.tolist()))

    best = np.array(getattr(module, name), float, ndmin=1)
    for index in range(len(best)):
        for factor in (STEP, 1 / STEP):
            before = least
            for _ in range(MOST_STEPS):
                put(tried := np.where(np.arange(len(best)) == index, best * factor, best))
                if (loss := loss_of(races)) > least - LEAST_GAIN:
                    break
                best, least = tried, loss
            if least < before:
                break
    put(best)
    print(f"{name}: {', '.join(f'{value:.2g}' for value in best)}; loss {least:.4f}", flush=True)
    return least


def print_weights(races: list[SeasonRace]) -> None:
    learning, shares = ForecastTrainer(), []
    rounds = {heats[0].id: heats for heats in rounds_of(races)}
    paces: list[list[np.ndarray]] = [[], []]
    for entered in races:
        heats, distance = rounds.get(entered.id, []), entered.race.distance or 0
        rule = rule_of(entered.race, [heat.race for heat in heats[1:]])
        if len(heats) > 1 and rule and rule.by_time:
            shares.append(rule.share_by_time)
            fields = pace_features(learning.forecaster, [*map(form.starters_of, heats)], distance)
            timed = sorted(
                (result.time, *own)
                for heat, field in zip(heats, fields, strict=True)
                for result, own in zip(heat.race.results, field, strict=False)
                if result.place == rule.places + 1
                and result.time
                and not had_incident(heat.race, result)
            )
            if len(timed) > 1:
                paces[not form.is_sprint(distance)].append(np.array(timed)[:, 1:])
        learning.learn(entered)
    known = learning.forecaster
    for name, *weights in zip(form.USUAL_WEIGHTS, *known.weights, strict=True):
        print(f"{name}: {np.round(weights, 2)}")
    print(f"USUAL_TROUBLE: {known.troubles / known.starts:.2f}")
    print("PACE_WEIGHTS:", *(fitted_weights(own, np.zeros(2), 1.0).round(2) for own in paces))
    print(f"USUAL_SHARE_BY_TIME: {np.median(shares):.2f}")


def main() -> None:
    races = races_in(Path(sys.argv[1]))
    races = races[: earlier_count(races)]
    print(f"as they stand: loss {(least := loss_of(races)):.4f}", flush=True)
    for module, names in SEARCHED.items():
        for name in names:
            least = search(races, module, name, least)
    print_weights(races)


if __name__ == "__main__":
    main()
