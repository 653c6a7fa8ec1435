"""The experiment's table: each method's figures with their intervals, beside the paper's."""

from typing import Any

import numpy as np

from agents.evaluation.replacing import Replacement

# Each method's title, and the best and mean time [s] of its counterpart in the paper's Table 2.
METHODS: dict[str, tuple[str, tuple[float, float] | None]] = {
    "tree": ("decision tree", (44.3, 45.1)),
    "network": ("neural network", (42.7, 43.8)),
    "plain": ("plain DDQN", (40.1, 43.0)),
    "paper": ("the paper's learner", (39.0, 40.2)),
    "paper_repaired": ("the same, reward repaired", None),
    "rival": ("an ordinary skater: the control", None),
    "scripted": ("script", None),
    "default": ("ours", None),
    "ddqn": ("ours, as shipped", None),
}
RESAMPLINGS = 2000

Outcomes = list[list[list[Replacement]]]  # [seed][race][seat]
Interval = tuple[float, float, float]  # the mean, and its 95% bounds


def figures_of(outcomes: Outcomes) -> dict[str, Any]:
    """Times, gains and fitness are over clean finishes, and the first two leave out falls."""
    rows = [row for seed in outcomes for race in seed for row in race]
    measures = {
        "clean_finish_rate": lambda row: row.time is not None,
        "win_rate": lambda row: row.place == 1 and row.time is not None,
        "mean_time": lambda row: None if row.fell else row.time,
        "mean_gain": lambda row: row.gain,
        "fitness_left": lambda row: row.time and row.fitness_left,
    }
    figures: dict[str, Any] = {
        "best_time": min((row.time for row in rows if row.time), default=None)
    }
    for name, measure in measures.items():
        values = [
            [[v for v in map(measure, race) if v is not None] for race in seed] for seed in outcomes
        ]
        sums, counts = (np.array([list(map(way, seed)) for seed in values]) for way in (sum, len))
        figures[name] = interval(sums, counts)
    return figures


def interval(sums: np.ndarray, counts: np.ndarray) -> Interval | None:
    """From totals [seed, race], by resampling both the seeds and the races."""
    if not counts.sum():
        return None
    random = np.random.default_rng(0)
    seeds, races = (random.multinomial(n, np.full(n, 1 / n), RESAMPLINGS) for n in sums.shape)
    total, count = (((seeds @ table) * races).sum(1) for table in (sums, counts))
    low, high = np.percentile(total[count > 0] / count[count > 0], (2.5, 97.5))
    return round(float(sums.sum() / counts.sum()), 4), round(float(low), 4), round(float(high), 4)


def markdown(methods: dict[str, dict[str, Any]]) -> str:
    lines = [
        "| method | clean finishes | best, s | mean, s | gain, s | wins | fitness left "
        "| races trained | the paper's best, mean |",
        "|" + " --- |" * 9,
    ]
    for method, own in methods.items():
        title, paper = METHODS[method]
        cells = [
            title,
            _with_bounds(own["clean_finish_rate"], ".0%"),
            "never finished" if own["best_time"] is None else f"{own['best_time']:.2f}",
            _with_bounds(own["mean_time"], ".2f"),
            _with_bounds(own["mean_gain"], "+.2f"),
            _with_bounds(own["win_rate"], ".0%"),
            _with_bounds(own["fitness_left"], ".0%"),
            f"{own['races_trained']:,}" if own.get("races_trained") else "",
            "{}, {}".format(*paper) if paper else "",
        ]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def _with_bounds(figure: Interval | None, style: str) -> str:
    return "" if figure is None else "{:{s}} ({:{s}} to {:{s}})".format(*figure, s=style)
