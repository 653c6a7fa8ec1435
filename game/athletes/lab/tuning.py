"""Tunes the similarity model to tests that an expert has labelled, by differential evolution."""

import itertools
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy import stats
from scipy.optimize import OptimizeResult, differential_evolution
from sklearn.model_selection import GroupKFold

from game.athletes.lab.similarity import PAPER_MODEL, Parameters, ThresholdModel, peak
from game.athletes.lab.thresholds import Assessment
from game.readers.lab.channels import LABELS
from game.support.errors import UserError
from game.support.parallel import Progress, part_of

FOLDS, MIN_ATHLETES, MAX_TESTS = 5, 5, 1000
GENERATIONS, POPULATION_PER_PARAMETER = 80, 5
WEIGHT_BOUNDS, EXPONENT_BOUNDS, ORDER_BOUNDS = (0.001, 1.0), (0.1, 10.0), (0.1, 2.0)
MIN_GRADE = 1e-9  # the geometric and harmonic means cannot take a grade of 0
MEANS = ("arithmetic", "geometric", "harmonic")
TUNED, EXPERT = "tuned model", "expert"


class LabelledTests(NamedTuple):
    log_grades: np.ndarray  # [test, criterion, level]
    used: np.ndarray  # [test, criterion]
    padding: np.ndarray  # [test, level]: -inf past the end of a test, and otherwise 0
    first_level: np.ndarray  # bpm [test]
    labels: np.ndarray  # bpm [test]

    def pick(self, rows: np.ndarray) -> "LabelledTests":
        return LabelledTests(*(column[rows] for column in self))

    def estimates(self, mean: str, population: np.ndarray) -> np.ndarray:
        """Return the thresholds in bpm [candidate, test]. A candidate holds the weights, and for
        TUNED also the exponents and the order. Root and scale are skipped: they move no peak."""
        count, population = self.used.shape[1], population.astype(np.float32)
        rows = []
        for candidate in population:
            if mean == TUNED:
                powers = candidate[count:-1, None] * candidate[-1]
                terms = np.exp(np.maximum(self.log_grades * powers, -60))
            else:
                terms = self.log_grades if mean == "geometric" else np.exp(self.log_grades)
            terms = -1 / terms if mean == "harmonic" else terms
            weights = (candidate[:count] * self.used)[:, None]
            rows.append(peak((weights @ terms)[:, 0] + self.padding))
        return np.asarray(self.first_level + np.array(rows))

    def evolve(self, mean: str, seed: int) -> tuple[np.ndarray, list[float]]:
        """Return the best candidate, and the best mean error [bpm] after each generation."""
        count, curve = self.used.shape[1], []

        def record_error(intermediate_result: OptimizeResult) -> None:
            curve.append(round(float(intermediate_result.fun), 3))

        best = differential_evolution(
            lambda population: abs(self.estimates(mean, population.T) - self.labels).mean(1),
            [WEIGHT_BOUNDS] * count
            + ([*[EXPONENT_BOUNDS] * count, ORDER_BOUNDS] if mean == TUNED else []),
            maxiter=GENERATIONS if mean == TUNED else GENERATIONS // 2,
            popsize=POPULATION_PER_PARAMETER,
            tol=0,
            seed=seed,
            callback=record_error,
            polish=False,
            vectorized=True,
            updating="deferred",
        )
        return best.x, curve


@dataclass(frozen=True)
class Tuning:
    """The outcome of tuning one threshold."""

    parameters: Parameters
    athletes: int
    curve: list[float]
    estimates: dict[str, np.ndarray]  # bpm [test], each from a fit that never saw that athlete

    @property
    def errors(self) -> dict[str, float]:
        labels, others = self.estimates[EXPERT], list(self.estimates.items())[1:]
        return {name: round(float(abs(values - labels).mean()), 2) for name, values in others}

    @property
    def comparison(self) -> tuple[float, dict[str, float]]:
        """Fisher's least significant difference [bpm] at 5%, and each two methods' mean gap."""
        groups = np.array(list(self.estimates.values()))
        count, tests = groups.shape
        pooled = groups.var(1, ddof=1).mean()
        least = stats.t.ppf(0.975, count * (tests - 1)) * np.sqrt(2 * pooled / tests)
        pairs = itertools.combinations(zip(self.estimates, groups.mean(1), strict=True), 2)
        return float(least), {f"{a} - {b}": float(x - y) for (a, x), (b, y) in pairs}

    @property
    def as_dict(self) -> dict[str, Any]:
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
    """Tune both thresholds. One that no test has a label for keeps the paper's parameters."""
    tunings = {}
    for n, name in enumerate(LABELS):
        usable = [test for test in tests if name in test.record.given and name in test.reasoning]
        usable = [test for test in usable if test.has_pulse]  # the labels are pulses
        if usable:
            tunings[name] = _tune(usable, name, source, seed, part_of(progress, n / 2, (n + 1) / 2))
    if not tunings:
        raise UserError(
            f"{source}: no test is labelled; add the columns aerobic threshold and anaerobic "
            "threshold, in bpm"
        )
    changes: dict[str, Any] = {name: tuning.parameters for name, tuning in tunings.items()}
    changes["tests"] = max(len(tuning.estimates[EXPERT]) for tuning in tunings.values())
    changes["invented"] = any(test.record.invented for test in tests)
    return PAPER_MODEL.model_copy(update=changes), tunings


def _tune(tests: list[Assessment], name: str, source: str, seed: int, progress: Progress) -> Tuning:
    """Cross-validate each kind of mean by athlete, and then fit the full model to all tests."""
    athletes = [
        (test.record.who.label if test.record.who else test.record.id).casefold() for test in tests
    ]
    if len(set(athletes)) < MIN_ATHLETES or len(tests) > MAX_TESTS:
        raise UserError(
            f"{source}: tuning takes from {MIN_ATHLETES} athletes to {MAX_TESTS:,} tests; the "
            f"{name} threshold is labelled in {len(tests)} tests of {len(set(athletes))} athletes"
        )
    labelled = _labelled(tests, name)
    count, paper = labelled.used.shape[1], getattr(PAPER_MODEL, name)
    estimates = {EXPERT: labelled.labels}
    for mean in MEANS:
        estimates[f"{mean}, equal weights"] = labelled.estimates(mean, np.ones((1, count)))[0]
        estimates[f"{mean}, tuned weights"] = np.zeros(len(tests))
    candidate = np.array([[*paper.weights, *paper.exponents, paper.mean]])
    estimates["paper's model"] = labelled.estimates(TUNED, candidate)[0]
    estimates[TUNED] = np.zeros(len(tests))
    folds = GroupKFold(FOLDS).split(athletes, groups=athletes)
    for n, ((train, held_out), mean) in enumerate(itertools.product(folds, (*MEANS, TUNED))):
        best = labelled.pick(train).evolve(mean, seed)[0]
        key = mean if mean == TUNED else f"{mean}, tuned weights"
        estimates[key][held_out] = labelled.pick(held_out).estimates(mean, best[None])[0]
        progress(n / (4 * FOLDS + 3))
    best, curve = labelled.evolve(TUNED, seed)
    weights = 100 * best[:count] / best[:count].sum()
    parameters = Parameters(weights=weights, exponents=best[count:-1].tolist(), mean=best[-1])
    return Tuning(parameters, len(set(athletes)), curve, estimates)


def _labelled(tests: list[Assessment], name: str) -> LabelledTests:
    evidence = [test.reasoning[name] for test in tests]
    lengths = np.array([len(each.similarity) for each in evidence])
    grades = [np.pad(e.grades, ((0, 0), (0, lengths.max() - len(e.similarity)))) for e in evidence]
    return LabelledTests(
        np.log(np.maximum(grades, MIN_GRADE), dtype=np.float32),
        np.array([each.used for each in evidence]),
        np.where(np.arange(lengths.max()) < lengths[:, None], 0, -np.inf).astype(np.float32),
        np.array([test.exercise.levels[0] for test in tests if test.exercise]),
        np.array([test.record.given[name] for test in tests]),
    )
