"""The plot of a road run's win rate."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from agents.ddqn.run import Run
from game.road.rules import RoadRules
from game.road.solver import ALWAYS_SPRINT, Solution
from game.support.errors import UserError
from game.support.files import atomic_write

FIGURE_FILE = "win_rate.png"
CURVES = {
    "win_rate": "against the random rider",
    "win_rate_against_sprint": "against always sprint",
}


def plot_win_rate(run: Run, rules: RoadRules, folder: Path) -> None:
    figure = Figure(figsize=(6.4, 3.8), layout="constrained")
    axes = figure.subplots()
    races = [figures["races"] for figures in run.validations]
    for (name, label), style in zip(CURVES.items(), (".-", "s--"), strict=True):
        if name in run.validations[0]:
            rates = [figures[name] for figures in run.validations]
            axes.plot(races, rates, style, markersize=4, label=label)
    try:
        level = Solution(rules, ALWAYS_SPRINT).win_rate
        axes.axhline(
            level, color="black", linestyle=":", label=f"kamikaze, always sprint: {level:.1%}"
        )
    except UserError:  # a duel, or a road too large to solve
        pass
    axes.set(xlabel="races trained", ylabel="validation races won", ylim=(0, 1.02), xlim=0)
    axes.set_title(f"Preset {run.preset}, seed {run.seed}, {run.seconds:.0f} s", parse_math=False)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(loc="lower right")
    with atomic_write(folder / FIGURE_FILE, overwrite=True) as draft:
        figure.savefig(draft, format="png", dpi=110)
