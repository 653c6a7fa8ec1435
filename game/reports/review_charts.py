"""Draws the charts of a race's review."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from game.coaching.moments import Moment
from game.coaching.review import Review
from game.coaching.story import curves
from game.recordings.captions import tactic_words
from game.recordings.replay import Replay
from game.reports.figures import GREY, INK
from game.reports.palette import TACTIC_COLOURS, hex_of, lane_hex
from game.reports.styles import KeyEntry
from game.rink.state import TICK, Phase, Tactic
from game.sport.words import moment_text

CURVES = {"speed": "Speed, km/h", "fitness": "Fitness, %", "gap": "Gap to the leader, s"}
EXTRA_TICKS = 10  # that a key moment's picture shows after the choice
AS_SKATED, BETTER = INK, lane_hex(1)
RIVAL_DASHES = ((4, 2), (1, 1.5), (8, 2))  # pt: a dash and a gap
TACTIC_HATCHES = ("", "////", "xxxx", "....")


def _times(replay: Replay) -> np.ndarray:
    return np.arange(len(replay.states)) * TICK


def draw_curves(row: Sequence[Axes], replay: Replay, seat: int) -> None:
    values = curves(replay, seat)
    for axes, (name, title) in zip(row, CURVES.items(), strict=True):
        axes.plot(_times(replay), values[name], color=AS_SKATED, linewidth=1)
        axes.set(title=title, xlabel="s", ylim=(0, None))
        if name == "gap" and not np.nanmax(values[name], initial=0):
            axes.set(ylim=(0, 1))
            axes.text(0.5, 0.5, "led throughout", color=GREY, ha="center", transform=axes.transAxes)


def skater_lines(replay: Replay, own_seat: int) -> list[KeyEntry]:
    """Return the line style of each seat in the chart of chances."""
    lines = []
    for seat, entry in enumerate(replay.header.entries):
        text, colour = f"{entry.lane} {entry.name}", lane_hex(entry.lane)
        if seat == own_seat:
            lines.append(KeyEntry(text, colour, 2.2))
        else:
            lines.append(KeyEntry(text, colour, 1, RIVAL_DASHES[seat % len(RIVAL_DASHES)]))
    return lines


def draw_chances(axes: Axes, replay: Replay, review: Review) -> None:
    chances = review.chances
    for line, goal in zip(skater_lines(replay, review.seat), chances.success.T, strict=True):
        dashes = (0, line.dashes) if line.dashes else "-"
        dots = "o" if chances.known_before and not line.dashes else ""  # known only at those points
        axes.plot(
            chances.laps_to_go, 100 * goal, marker=dots, color=line.colour, lw=line.width, ls=dashes
        )
    for n, moment in enumerate(review.moments, 1):
        to_go = float(np.interp(moment.on_the_chart(chances), chances.times, chances.laps_to_go))
        axes.axvline(to_go, color=GREY, linewidth=0.5)
        axes.annotate(str(n), (to_go, 100), (2, -6), textcoords="offset points", weight="bold")
    laps = max(chances.laps_to_go[0], 1)
    title = f"Chance {chances.goal_words}, %, by laps to go"
    axes.set(title=title, ylim=(0, 102), xlim=(laps, 0), xticks=range(int(laps) + 1))


def draw_tactics(axes: Axes, replay: Replay, seat: int) -> None:
    times, racing = _times(replay), replay.states["phase"][:, seat] == Phase.RACING
    for (tactic, shade), hatch in zip(TACTIC_COLOURS.items(), TACTIC_HATCHES, strict=True):
        spans = racing & (replay.tactics[:, seat] == tactic) & (times > 0)
        words = tactic_words(tactic, in_front=False)
        axes.fill_between(
            times,
            0,
            1,
            spans | np.roll(spans, -1),
            facecolor=hex_of(shade),
            edgecolor="white",
            linewidth=0,
            hatch=hatch,
            label=f"{words} or holding" if tactic == Tactic.FOLLOWING else words,
        )
    axes.set(title="Tactics", yticks=[], xlim=(0, max(replay.duration, 1)), xlabel="s")
    axes.legend(loc="lower right", bbox_to_anchor=(1, 0.8), ncols=4, fontsize=6.5)


def draw_moments(row: Sequence[Axes], replay: Replay, review: Review) -> None:
    for n, (axes, moment) in enumerate(zip(row, review.moments, strict=True), 1):
        _draw_moment(axes, replay, review.seat, moment, n)


def _draw_moment(axes: Axes, replay: Replay, seat: int, moment: Moment, number: int) -> None:
    """Draw the path as skated and the better one, with the rivals where they are at the end."""
    track, choice = replay.header.conditions.track, moment.choice
    last = min(choice.end + EXTRA_TICKS, len(replay.states) - 1, len(moment.better.states) - 1)
    angles = np.linspace(-np.pi / 2, np.pi / 2, track.blocks_per_corner)
    ends = track.straight / 2 + track.block_radius * np.cos(angles)
    xs, ys = np.append(ends, -ends), track.block_radius * np.sin(np.append(angles, -angles))
    axes.fill(xs, ys, color="#E4ECF4")
    axes.plot(xs, ys, ".", color=GREY, markersize=2)
    paths = [race.states[choice.tick : last + 1, seat] for race in (replay, moment.better)]
    styles = (AS_SKATED, "-o", "as skated"), (BETTER, "--o", "better")
    for path, (colour, line, label) in zip(paths, styles, strict=True):
        axes.plot(path["x"], path["y"], line, color=colour, lw=1, markevery=[-1], ms=4, label=label)
    rivals = np.delete(replay.states[last], seat)
    axes.plot(
        rivals["x"], rivals["y"], "o", color=GREY, fillstyle="none", markersize=4, label="rivals"
    )
    both = np.concatenate(paths)
    axes.set(
        title=f"{number}. At {moment_text(moment.time)}",
        xlim=(both["x"].min() - 4, both["x"].max() + 4),
        ylim=(both["y"].min() - 4, both["y"].max() + 4),
        aspect="equal",
        anchor="NW",  # so that the titles are level
    )
    axes.set_axis_off()
    axes.legend(
        loc="upper center",
        bbox_to_anchor=(0.5, 0.04),
        fontsize=6,
        ncols=3,
        columnspacing=0.8,
        handlelength=1.5,
    )
