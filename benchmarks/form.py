"""`python -m benchmarks.form COUNT [SEED]` asks whether a month of training improves a body.

Each invented athlete has a planted body, a best 500 m from some time ago, and twelve days of timed
sets. The engine's optimiser skates those, which is not the estimate that the refinement uses. The
measure is the error of the predicted 1000 m.
"""

import datetime
import sys
from collections import defaultdict
from functools import partial

import numpy as np

from game.athletes.body import with_fitted_body
from game.athletes.form import form_of, recent_efforts
from game.athletes.profile import Profile
from game.rink.bodies import relative
from game.rink.model import Body
from game.rink.optimiser import best_solo
from game.rink.results import passing_times
from game.settings.config import Config
from game.settings.config_file import load_config
from game.sport.athlete import Athlete
from game.sport.training import Opening, Rep
from game.support.parallel import in_parallel

TODAY, DAYS, REPS = datetime.date(2026, 11, 30), 12, 3
SETS, RUN_UPS = (3, 7, 12), (1.0, 1.5, 2.0)  # laps; the refinement is not told the run-up
DRAFT = 0.03  # the share of time that skating in a train saves
# By the kind of month: the chance that a day's set of each length is hard, and that it has a draft.
MONTHS = {
    "half the sets hard, alone": ((0.5, 0.5, 0.5), 0.0),
    "half the sets hard, half in a train": ((0.5, 0.5, 0.5), 0.5),
    "long sets always easy": ((0.7, 0.5, 0.0), 0.25),
    "all sets easy": ((0.0, 0.0, 0.0), 0.25),
}


def flying_time(body: Body, laps: int, run_up: float, config: Config) -> float:
    lap = config.track.lap
    race = best_solo(config.conditions, body, round((laps + run_up) * lap))
    return race.time - float(passing_times(race.progress, np.array([run_up * lap]))[0])


def month_of(flat_out: dict[int, float], kind: str, random: np.random.Generator) -> list[Rep]:
    (chances, in_a_train), reps = MONTHS[kind], []
    habit = random.uniform(0, 0.02)  # Some athletes never quite go flat out.
    for day in range(DAYS):
        laps, is_hard = SETS[day % len(SETS)], random.random() < chances[day % len(SETS)]
        slack = habit + (random.exponential(0.02) if is_hard else random.uniform(0.06, 0.18))
        slack += random.normal(0, 0.007) - DRAFT * (random.random() < in_a_train)  # and the ice
        for n in range(REPS):
            lap = flat_out[laps] * (1 + slack + 0.005 * n + random.normal(0, 0.004)) / laps
            date = TODAY - datetime.timedelta(round(2.4 * day))
            reps.append(Rep(Athlete(name="A"), date, "", n + 1, Opening.FLYING, (lap,) * laps))
    return reps


def errors_of(seed: list[int], config: Config) -> dict[str, tuple[float, float, bool | None]]:
    """By the kind of month: the errors without and with training, and whether the interval held."""
    random, conditions = np.random.default_rng(seed), config.conditions
    then = relative(config.body(), random.uniform(0.55, 1.0), np.exp(random.normal(0, 0.06)))
    then = then.with_changes(aerobic_power=then.aerobic_power * np.exp(random.normal(0, 0.1)))
    now = relative(then, np.exp(random.normal(0, 0.03)))
    best = best_solo(conditions, then, 500).time * (1 + random.normal(0, 0.004))
    body = with_fitted_body(Profile(name="A", best_times={500: best}), config).replay_body
    assert body
    true, before = (best_solo(conditions, each, 1000).time for each in (now, body))
    run_up = random.choice(RUN_UPS)
    flat_out, found = {laps: flying_time(now, laps, run_up, config) for laps in SETS}, {}
    for kind in MONTHS:
        form = form_of(body, recent_efforts(month_of(flat_out, kind, random), TODAY), conditions)
        after = best_solo(conditions, form.body, 1000).time if form else before
        found[kind] = (
            before / true - 1,
            after / true - 1,
            form and abs(after / true - 1) < form.margin,
        )
    return found


def main() -> None:
    config, errors = load_config(), defaultdict(list)
    count, seed = int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 0
    for found in in_parallel(partial(errors_of, [seed, n], config) for n in range(count)):
        for kind, row in found.items():
            errors[kind].append(row)
    for kind, rows in errors.items():
        before, after = (np.array([row[n] for row in rows]) for n in (0, 1))
        held = [row[2] for row in rows if row[2] is not None]
        print(
            f"{kind}: {np.abs(before).mean():.2%} off from the 500 m alone "
            f"(bias {before.mean():+.2%}), "
            f"{np.abs(after).mean():.2%} with training (bias {after.mean():+.2%}). "
            f"{len(held)} of {count} were refined, and {sum(held)} lay in their interval"
        )


if __name__ == "__main__":
    main()
