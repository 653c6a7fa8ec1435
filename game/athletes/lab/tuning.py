"""The similarity's parameters tuned to a lab's labelled tests, by differential evolution."""

import itertools
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy import stats
from scipy.optimize import OptimizeResult, differential_evolution
from sklearn.model_selection import GroupKFold

from game.athletes.lab.similarity import PAPER, Parameters, ThresholdModel, peak
from game.athletes.lab.thresholds import Assessment
from game.readers.lab.channels import LABELS
from game.support.errors import UserError
from game.support.parallel import Progress, part_of

FOLDS, LEAST_ATHLETES, MOST_TESTS = 5, 5, 1000
GENERATIONS, MEMBERS = 80, 5  # members for each parameter
WEIGHTS, EXPONENTS, ORDERS = (0.001, 1.0), (0.1, 10.0), (0.1, 2.0)  # the bounds of w, p and m
FAINTEST = 1e-9  # membership; the geometric and harmonic means cannot take 0
MEANS = ("arithmetic", "geometric", "harmonic")
TUNED, EXPERT = "tuned model", "expert"


class Labelled(NamedTuple):
    logs: np.ndarray  # of the memberships [test, criterion, pulse]
    used: np.ndarray  # [test, criterion]
    beyond: np.ndarray  # [test, pulse]: -inf past a test's end, and otherwise 0
    first: np.ndarray  # bpm [test]
    labels: np.ndarray  # bpm [test]

    def pick(self, rows: np.ndarray) -> "Labelled":
        return Labelled(*(column[rows] for column in self))

    def estimates(self, mean: str, members: np.ndarray) -> np.ndarray:
        """bpm [member, test]. A member is the weights, and for TUNED then each p, and m. Only where
        the similarity peaks matters, so its root and its scale are left out."""
        count, members = self.used.shape[1], members.astype(np.float32)
        rows = []
        for member in members:
            if mean == TUNED:
                terms = np.exp(np.maximum(self.logs * (member[count:-1, None] * member[-1]), -60))
            else:
                terms = self.logs if mean == "geometric" else np.exp(self.logs)
            terms = -1 / terms if mean == "harmonic" else terms
            rows.append(peak(((member[:count] * self.used)[:, None] @ terms)[:, 0] + self.beyond))
        return np.asarray(self.first + np.array(rows))

    def evolve(self, mean: str, seed: int) -> tuple[np.ndarray, list[float]]:
        """The best member, and its mean error [bpm] after each generation."""
        count, curve = self.used.shape[1], []

        def note(intermediate_result: OptimizeResult) -> None:
            curve.append(round(float(intermediate_result.fun), 3))

        best = differential_evolution(
            lambda members: abs(self.estimates(mean, members.T) - self.labels).mean(1),
            [WEIGHTS] * count + ([*[EXPONENTS] * count, ORDERS] if mean == TUNED else []),
            maxiter=GENERATIONS if mean == TUNED else GENERATIONS // 2,
            popsize=MEMBERS,
            tol=0,
            seed=seed,
            callback=note,
            polish=False,
            vectorized=True,
            updating="deferred",
        )
        return best.x, curve


@dataclass(frozen=True)
class Tuning:
    """Of one threshold."""

    parameters: Parameters
    athletes: int
    curve: list[float]
    estimates: dict[str, np.ndarray]  # bpm [test], each from a fit that never saw that athlete

    @property
    def errors(self) -> dict[str, float]:
        labels, others = self.estimates[EXPERT], list(self.estimates.items())[1:]
        return {name: round(float(abs(own - labels).mean()), 2) for name, own in others}

    @property
    def comparison(self) -> tuple[float, dict[str, float]]:
        """Fisher's least significant difference [bpm] at 5%, and that of each pair's means."""
        groups = np.array(list(self.estimates.values()))
        count, tests = groups.shape
        pooled = groups.var(1, ddof=1).mean()
        least = stats.t.ppf(0.975, count * (tests - 1)) * np.sqrt(2 * pooled / tests)
        pairs = itertools.combinations(zip(self.estimates, groups.mean(1), strict=True), 2)
        return float(least), {f"{a} - {b}": float(x - y) for (a, x), (b, y) in pairs}

    @property
    def figures(self) -> dict[str, Any]:
        least, differences = self.comparison
        return {
            "tests": len(self.estimates[EXPERT]),
            "athletes": self.athletes,
            "error_curve": self.curve,
            "cross_validated_error": self.errors,
            "least_significant_difference": round(least, 2),
            "comparison": [
                {"pair": pair, "difference": round(gap, 2), "significant": abs(gap) > least}
                for pair, gap in differences.items()
            ],
        }


def tune(
    tests: list[Assessment], source: str, seed: int = 0, progress: Progress = lambda _: None
) -> tuple[ThresholdModel, dict[str, Tuning]]:
    """A threshold without labels keeps the paper's parameters."""
    tunings = {}
    for n, name in enumerate(LABELS):
        own = [test for test in tests if name in test.record.given and name in test.reasoning]
        own = [test for test in own if test.has_pulse]  # the labels are pulses
        if own:
            tunings[name] = _tune(own, name, source, seed, part_of(progress, n / 2, (n + 1) / 2))
    if not tunings:
        raise UserError(
            f"{source}: no test is labelled; add the columns aerobic threshold and anaerobic "
            "threshold, in bpm"
        )
    changes: dict[str, Any] = {name: tuning.parameters for name, tuning in tunings.items()}
    changes["tests"] = max(len(tuning.estimates[EXPERT]) for tuning in tunings.values())
    changes["invented"] = any(test.record.invented for test in tests)
    return PAPER.model_copy(update=changes), tunings


def _tune(tests: list[Assessment], name: str, source: str, seed: int, progress: Progress) -> Tuning:
    athletes = [
        (test.record.who.label if test.record.who else test.record.id).casefold() for test in tests
    ]
    if len(set(athletes)) < LEAST_ATHLETES or len(tests) > MOST_TESTS:
        raise UserError(
            f"{source}: tuning takes from {LEAST_ATHLETES} athletes to {MOST_TESTS:,} tests; the "
            f"{name} threshold is labelled in {len(tests)} tests of {len(set(athletes))} athletes"
        )
    labelled = _labelled(tests, name)
    count, paper = labelled.used.shape[1], getattr(PAPER, name)
    estimates = {EXPERT: labelled.labels}
    for mean in MEANS:
        estimates[f"{mean}, equal weights"] = labelled.estimates(mean, np.ones((1, count)))[0]
        estimates[f"{mean}, tuned weights"] = np.zeros(len(tests))
    member = np.array([[*paper.weights, *paper.exponents, paper.mean]])
    estimates["paper's model"] = labelled.estimates(TUNED, member)[0]
    estimates[TUNED] = np.zeros(len(tests))
    folds = GroupKFold(FOLDS).split(athletes, groups=athletes)
    for n, ((seen, unseen), mean) in enumerate(itertools.product(folds, (*MEANS, TUNED))):
        best = labelled.pick(seen).evolve(mean, seed)[0]
        key = mean if mean == TUNED else f"{mean}, tuned weights"
        estimates[key][unseen] = labelled.pick(unseen).estimates(mean, best[None])[0]
        progress(n / (4 * FOLDS + 3))
    best, curve = labelled.evolve(TUNED, seed)
    weights = 100 * best[:count] / best[:count].sum()
    parameters = Parameters(weights=weights, exponents=best[count:-1].tolist(), mean=best[-1])
    return Tuning(parameters, len(set(athletes)), curve, estimates)


def _labelled(tests: list[Assessment], name: str) -> Labelled:
    own = [test.reasoning[name] for test in tests]
    lengths = np.array([len(each.similarity) for each in own])
    grades = [
        np.pad(each.grades, ((0, 0), (0, lengths.max() - len(each.similarity)))) for each in own
    ]
    return Labelled(
        np.log(np.maximum(grades, FAINTEST), dtype=np.float32),
        np.array([each.used for each in own]),
        np.where(np.arange(lengths.max()) < lengths[:, None], 0, -np.inf).astype(np.float32),
        np.array([test.exercise.levels[0] for test in tests if test.exercise]),
        np.array([test.record.given[name] for test in tests]),
    )
