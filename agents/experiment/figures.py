"""The paper's figures, from our runs."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from agents.evaluation.replacing import Replacement
from agents.experiment.table import METHODS
from game.reports.figures import COLOURS
from game.reports.palette import TACTIC_COLOURS, hex_of
from game.rink.model import Track
from game.rink.state import TICK, Phase
from game.rink.tactics import label_race

ORANGE, BLUE = COLOURS[:2]
Skated = dict[str, np.ndarray]  # SKATER [tick, seat] of one race, by who had the seat


def training(validations: dict[str, list[list[dict[str, float]]]]) -> Figure:
    """`validations` holds, for each learner and seed, those of run.json."""
    figure = Figure(figsize=(3 * len(validations), 5.2), layout="constrained")
    grid = figure.subplots(2, len(validations), squeeze=False, sharex=True)
    for column, (learner, seeds) in zip(grid.T, validations.items(), strict=True):
        column[0].set_title(METHODS[learner][0])
        column[1].set(xlabel="seconds of training", ylim=(0, 1.02))
        for axes, name in zip(column, ("reward", "fitness_left"), strict=True):
            for seed in seeds:
                points = [(v["seconds"], v[name]) for v in seed if name in v]
                axes.plot(*np.reshape(points, (-1, 2)).T, ".-", color=BLUE, alpha=0.7)
    grid[0, 0].set_ylabel("reward in a race")
    grid[1, 0].set_ylabel("fitness left")
    figure.suptitle("Training races, a line for each seed. The paper's reward has its own scale")
    return figure


def first_lap(skated: Skated, seat: int, track: Track, caption: str) -> Figure:
    figure = Figure(figsize=(12, 4.2), layout="constrained")
    for axes, (who, states) in zip(figure.subplots(1, 2), skated.items(), strict=True):
        own, tactics = states[:, seat], label_race(states)[:, seat]
        for (tactic, colour), marker in zip(TACTIC_COLOURS.items(), "so^D", strict=True):
            shown = own[(tactics == tactic) & (own["progress"] < track.lap) & (own["speed"] > 0)]
            axes.scatter(
                shown["x"], shown["y"], 14, hex_of(colour), marker=marker, label=tactic.label
            )
        angles = np.linspace(0, np.pi, track.blocks_per_corner)
        ends = track.straight / 2 + track.block_radius * np.sin(angles)
        axes.plot([ends, -ends], [track.block_radius * np.cos(angles)] * 2, "k.")
        lap_time = np.argmax(own["progress"] >= track.lap) * TICK
        axes.set(title=f"{who}: {lap_time:.1f} s", aspect="equal", xlabel="x, m", ylabel="y, m")
        axes.legend(loc="center", ncols=2, frameon=False)
    figure.suptitle(f"Tactics in the first lap. {caption}")
    return figure


def speed_in_space(skated: Skated, seat: int, caption: str) -> Figure:
    figure = Figure(figsize=(8, 6), layout="constrained")
    axes: Any = figure.add_subplot(projection="3d")
    for (who, states), colour, dashes in zip(
        skated.items(), (BLUE, ORANGE), ("-", "--"), strict=True
    ):
        own = states[states["phase"][:, seat] == Phase.RACING, seat]
        axes.plot(own["x"], own["y"], own["speed"], dashes, color=colour, label=who)
    axes.set(xlabel="x, m", ylabel="y, m", zlabel="speed, m/s")
    axes.view_init(elev=14)
    axes.legend()
    figure.suptitle(f"Position and speed. {caption}")
    return figure


def groups(races: list[list[Replacement]], caption: str) -> Figure:
    figure = Figure(figsize=(10, 5.2), layout="constrained")
    gain, fitness = figure.subplots(2, sharex=True)
    for number, race in enumerate(races, 1):
        finished = [(row.real_time - row.time, row.fitness_left) for row in race if row.time]
        for axes, values in zip((gain, fitness), zip(*finished, strict=True), strict=False):
            axes.bar(number, np.mean(values), color=BLUE, alpha=0.5)
            axes.plot([number] * len(values), values, "k.")
    gain.axhline(0, color="black", linewidth=0.8)
    gain.set_ylabel("gain on the skater, s")
    fitness.set(ylabel="fitness left", xlabel="group, in the sheet's order")
    fitness.locator_params(axis="x", integer=True)
    figure.suptitle(f"The shipped agent in each group, a dot for each seat. {caption}")
    return figure
