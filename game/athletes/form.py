"""Refines an athlete's body from the hardest repetitions of their recent training.

Nobody records how hard a repetition was. So each candidate body is weighed by how well it explains
the hardest repetition of each length, allowing that all were a little short of flat out or had a
draft, and that any of them was merely easy. `benchmarks.form` measures whether that helps.
"""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.rink.bodies import as_body, relative
from game.rink.model import BODY, Body, Conditions
from game.rink.pacing import solo_estimates
from game.sport.training import Opening, Rep

RECENT = datetime.timedelta(weeks=6)
LENGTHS = (2, 4.5), (5, 9), (9.5, 30)  # laps of a short, a middle and a long repetition
LEAST_DAYS, LEAST_LENGTHS = 4, 2

# Spreads are standard deviations of logarithms, so 0.01 is about 1%.
SPRINT_SPREAD = 0.012  # of their present 500 m time around their best
AEROBIC_SPREAD = 0.12  # of their aerobic power around the usual one for that time
USUAL_SLACK, SLACK_SPREAD = 0.005, 0.018  # by which an athlete's hard repetitions are slower
REP_SPREAD = 0.012  # of one length's hardest repetition around that
EASY_SHARE, EASY_RANGE = 0.3, 0.15  # how often a length is never skated hard, and how much slower
ONLY_EASY = 0.2  # the share of athletes whose timed laps are all easy
MODEL_SPREAD = 0.008  # of a 1000 m, for the traits that are not refined
# These two were fitted to the engine's optimiser.
ESTIMATE_ERROR = 0.038  # by which the quick estimate of a time is too slow
AFTER_A_RUN_UP = 0.58  # the fitness with which a flying repetition begins

_STRENGTHS, _AEROBIC = np.exp(np.linspace(-0.24, 0.24, 25)), np.exp(np.linspace(-0.36, 0.36, 19))
_SLACKS = USUAL_SLACK + SLACK_SPREAD * np.linspace(-3, 3, 19)


class Effort(NamedTuple):
    """All that the refinement takes from a repetition."""

    laps: float
    flying: bool
    time: float  # s


class Form(NamedTuple):
    body: Body
    change: float  # the share by which it alters their best 1000 m alone
    margin: float  # of that share, for a 90% interval


def recent_efforts(reps: Sequence[Rep], today: datetime.date) -> tuple[Effort, ...]:
    """Returns the best time of each kind of repetition, or none if there are too few."""
    best: dict[tuple[float, bool], float] = {}
    days = set()
    for rep in reps:
        kind = (
            len(rep.laps) - 0.5 * (rep.opening == Opening.HALF_LAP),
            rep.opening == Opening.FLYING,
        )
        is_recent = today - RECENT <= rep.date <= today
        if is_recent and rep.total and LENGTHS[0][0] <= kind[0] <= LENGTHS[-1][1]:
            best[kind] = min(best.get(kind, np.inf), rep.total)
            days.add(rep.date)
    lengths = sum(any(low <= laps <= high for laps, _ in best) for low, high in LENGTHS)
    is_enough = len(days) >= LEAST_DAYS and lengths >= LEAST_LENGTHS
    return tuple(Effort(*kind, time) for kind, time in sorted(best.items())) if is_enough else ()


def _log_times(bodies: np.ndarray, effort: Effort, conditions: Conditions) -> np.ndarray:
    """Of each body flat out. A flying repetition begins at its own mean speed."""
    metres = effort.laps * conditions.track.lap
    start = (metres / effort.time, AFTER_A_RUN_UP) if effort.flying else ()
    return np.asarray(np.log(solo_estimates(bodies, metres, conditions, *start)) - ESTIMATE_ERROR)


def _bell(values: np.ndarray, spread: float) -> np.ndarray:
    return np.asarray(np.exp(-((values / spread) ** 2) / 2) / (spread * np.sqrt(2 * np.pi)))


def form_of(body: Body, efforts: Sequence[Effort], conditions: Conditions) -> Form | None:
    """Returns None if the laps were probably all easy, or are beyond any body near this one."""
    base = np.array([body.record()], BODY)
    relatives = np.array([relative(body, strength).record() for strength in _STRENGTHS], BODY)
    bodies = np.repeat(relatives, len(_AEROBIC))
    aerobic = np.tile(_AEROBIC, len(_STRENGTHS))
    bodies["aerobic_power"] *= aerobic

    def change_at(metres: float) -> np.ndarray:
        own, usual = (solo_estimates(each, metres, conditions) for each in (bodies, base))
        return np.asarray(np.log(own / usual))

    prior = _bell(change_at(500), SPRINT_SPREAD) * _bell(np.log(aerobic), AEROBIC_SPREAD)
    prior /= prior.sum()
    likelihood, all_easy = np.ones((len(bodies), len(_SLACKS))), np.ones(len(bodies))
    for low, high in LENGTHS:
        if own := [effort for effort in efforts if low <= effort.laps <= high]:
            hardest = min(own, key=lambda e: np.log(e.time) - _log_times(base, e, conditions)[0])
            slack = np.log(hardest.time) - _log_times(bodies, hardest, conditions)
            hard = _bell(slack[:, None] - _SLACKS, REP_SPREAD)
            easy = (slack > USUAL_SLACK + 2 * SLACK_SPREAD) / EASY_RANGE
            likelihood *= (1 - EASY_SHARE) * hard + EASY_SHARE * easy[:, None]
            all_easy *= easy
    by_slack = _bell(_SLACKS - USUAL_SLACK, SLACK_SPREAD)
    some_hard = (1 - ONLY_EASY) * prior * (likelihood @ by_slack) / by_slack.sum()
    weights = some_hard + ONLY_EASY * prior * all_easy
    if 2 * some_hard.sum() <= weights.sum() or weights.sum() < 0.01:
        return None
    weights /= weights.sum()
    traits = base[0].copy()
    for name in Body.model_fields:
        traits[name] = float(f"{weights @ bodies[name]:.4g}")
    changes = change_at(1000)
    change = float(weights @ changes)
    variance = weights @ (changes - change) ** 2 + MODEL_SPREAD**2
    return Form(as_body(traits), change, 1.645 * float(np.sqrt(variance)))
