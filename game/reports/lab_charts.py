"""Draws the charts of lab tests, squads and profiles, for both the window and the PDFs."""

from __future__ import annotations

import itertools
import math
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox, ScaledTranslation

from game.athletes.anxiety.groups import Groups
from game.athletes.anxiety.questionnaire import FACTORS
from game.athletes.lab.criteria import CRITERIA
from game.athletes.lab.thresholds import Assessment
from game.athletes.profile import Profile
from game.readers.lab.channels import LABELS
from game.reports.figures import COLOURS, GREY, INK, set_label_fonts

if TYPE_CHECKING:
    from game.athletes.lab.tuning import Tuning

CURVES = {
    "lactate": "Lactate, mmol/L",
    "ve": "Ventilation, L/min",
    "ve_vo2": "VE/VO2",
    "ve_vco2": "VE/VCO2",
}
ZONE_SHADES = ("#E3F1FA", "#FCF1D8", "#FADFD3")
MARKERS = "os^Dv<>PX"
MAX_DOTS, MAX_NAMED, MAX_BARS = 5000, 40, 8
MAX_HORIZONTAL_LABELS = 3  # under the bars; more are slanted


def curves_in(test: Assessment) -> list[str]:
    return [key for key in CURVES if key in test.curves]


def draw_curves(row: Sequence[Axes], test: Assessment) -> None:
    """Draw each of `curves_in(test)` on one of the axes in `row`, over the shaded zones."""
    for axes, key in zip(row, curves_in(test), strict=True):
        assert test.exercise
        along = test.exercise.shown(test.exercise.levels)
        for shade, (low, high) in zip(ZONE_SHADES, test.zones.values(), strict=False):
            axes.axvspan(low or along[0], high or along[-1], color=shade, linewidth=0)
        axes.plot(along, test.curves[key], color=INK, linewidth=1.2)
        if key == "lactate" or not test.exercise.by_breath:
            levels, values = test.exercise.pairs("level", key)
            axes.plot(test.exercise.shown(levels), values, "o", color=INK, markersize=3)
        axes.set(title=CURVES[key], xlabel=test.scale)
        axes.xaxis.set_inverted(along[0] > along[-1])  # a pace falls as the work rises


def draw_reasoning(axes: Axes, test: Assessment, name: str) -> None:
    """Draw a band for each criterion's grade, and the combined similarity below them."""
    reasoning, point = test.reasoning.get(name), test.found.get(name)
    axes.set_title(f"{name.title()} threshold: {test.words(name) if point else 'none'}")
    if reasoning is None or test.exercise is None:
        axes.set_axis_off()
        return
    along, used = test.exercise.shown(test.exercise.levels), np.flatnonzero(reasoning.used)
    weights = np.array(getattr(test.model, name).weights)
    labels = [f"{CRITERIA[name][n].title}, {weights[n] / weights[used].sum():.0%}" for n in used]
    for level, n in enumerate(used):
        axes.fill_between(along, -level, 0.9 * reasoning.grades[n] - level, color=COLOURS[n], lw=0)
    floor, top = -len(used) - 1.0, reasoning.similarity.max()
    axes.fill_between(
        along, floor, floor + 1.8 * reasoning.similarity / (top or 1), color=INK, lw=0
    )
    axes.set_yticks(
        [*(0.4 - np.arange(len(used))), floor + 0.9], [*labels, f"similarity, up to {top:.2f}"]
    )
    axes.tick_params(axis="y", length=0)
    if threshold := test.on_scale(name):
        axes.axvline(threshold, color=GREY, linestyle="--", linewidth=1)
    axes.set(xlabel=test.scale, xlim=(along[0], along[-1]), ylim=(floor, 1))


def draw_tuning(row: Sequence[Axes], name: str, tuning: Tuning) -> None:
    curve, errors = row
    curve.plot(np.arange(len(tuning.curve)) + 1, tuning.curve, color=INK)
    curve.set(
        title=f"{name.title()}: mean error while tuning, bpm", xlabel="generation", ylim=(0, None)
    )
    bars = errors.barh(list(tuning.errors), list(tuning.errors.values()), color=COLOURS[1])
    errors.bar_label(bars, fmt=" %.1f")
    errors.set(title="On athletes left out, bpm", xmargin=0.15)
    errors.invert_yaxis()


def _wrapped(name: str, characters: int) -> str:
    """Wrap to at most three lines, which matplotlib does not do for a label."""
    return textwrap.fill(name, characters, max_lines=3, placeholder="…")


def group_words(groups: Groups) -> list[str]:
    return [
        f"Group {n}, of {size}: {marks}"
        for n, (size, marks) in enumerate(zip(groups.sizes, groups.descriptions, strict=True), 1)
    ]


def group_colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def draw_groups(row: Sequence[Axes], groups: Groups) -> None:
    scatter, bars = row
    draw_group_dots(scatter, groups)
    draw_group_bars(bars, groups)
    labels = bars.get_xticklabels()
    for label in labels:
        set_label_fonts(label)  # fonts change its size
    inches = max(label.get_window_extent().height for label in labels) / bars.figure.dpi + 0.1
    below = bars.transAxes + ScaledTranslation(0, -inches, bars.figure.dpi_scale_trans)
    bars.legend(loc="upper left", bbox_to_anchor=(0, 0), bbox_transform=below, fontsize=7)


def draw_group_dots(scatter: Axes, groups: Groups) -> None:
    rows, names = np.flatnonzero(groups.labels), groups.numbers.names
    points, titles = groups.numbers.values[rows], [*names, ""]
    if len(names) > 2:  # project onto the first two principal components
        axes = np.linalg.eigh(groups.standardised.T @ groups.standardised)[1][:, :-3:-1]
        points = groups.standardised @ axes
        titles = [f"← {names[way.argmin()]}      {names[way.argmax()]} →" for way in axes.T]
    points = np.column_stack([points, np.zeros(len(rows))])
    shown = np.arange(len(rows)) % math.ceil(len(rows) / MAX_DOTS) == 0
    for n in range(len(groups.sizes)):
        own, colour = points[groups.labels[rows] == n + 1], group_colour(n)
        dots = points[shown & (groups.labels[rows] == n + 1)].T[:2]
        scatter.plot(
            *dots, MARKERS[n % len(MARKERS)], color=colour, ms=5 if len(rows) < 200 else 1.5
        )
        x, y = own.mean(0)[:2]
        label = scatter.text(x, y, str(n + 1), ha="center", va="center")
        label.set(weight="bold", size=24, color=colour, alpha=0.35)
    if len(rows) <= MAX_NAMED:
        _name_dots(scatter, points[:, :2], [_wrapped(groups.squad.name(int(n)), 20) for n in rows])
    scatter.set(title="The groups", xlabel=_wrapped(titles[0], 70), ylabel=_wrapped(titles[1], 45))


def draw_group_bars(bars: Axes, groups: Groups) -> None:
    """Draw the mean z-scores of the largest groups, in the columns where groups differ most."""
    profiles = groups.profiles[:MAX_BARS]
    columns = np.sort(np.argsort(-abs(groups.profiles).max(0))[:MAX_BARS])
    width = 0.8 / len(profiles)
    for n, (profile, words) in enumerate(zip(profiles, group_words(groups), strict=False)):
        places = np.arange(len(columns)) - 0.4 + (n + 0.5) * width
        label = _wrapped(words, 75)
        drawn = bars.bar(places, profile[columns], width, color=group_colour(n), label=label)
        bars.bar_label(drawn, [str(n + 1)] * len(columns))
    bars.axhline(0, color=GREY, linewidth=0.6)
    names = [_wrapped(groups.numbers.names[n], 24) for n in columns]
    if len(names) > MAX_HORIZONTAL_LABELS:
        bars.set_xticks(range(len(names)), names, rotation=30, ha="right", rotation_mode="anchor")
    else:
        bars.set_xticks(range(len(names)), names)
    bars.set(title="Standard deviations from the squad's mean", ymargin=0.1)


def _name_dots(axes: Axes, points: np.ndarray, names: list[str]) -> None:
    """Write each name on the first free side of its dot. A name with no room is left out."""
    axes.margins(0.12, 0.06)
    axes.autoscale_view()
    radius = 2 * axes.figure.dpi / 72
    taken = [Bbox([dot - radius, dot + radius]) for dot in axes.transData.transform(points)]
    for point, name in zip(points, names, strict=True):
        for x, y in itertools.product((4, -4, 0), (0, 4, -4)):
            label = axes.annotate(name, point, (x, y), textcoords="offset points", size=5.5)
            set_label_fonts(label)  # fonts change its size
            across = ("center", "left", "right")[np.sign(x)]
            label.set(color=GREY, ha=across, va=("center", "bottom", "top")[np.sign(y)])
            if not (box := label.get_window_extent()).count_overlaps(taken):
                taken.append(box)
                break
            label.remove()


def draw_trends(row: Sequence[Axes], profile: Profile) -> None:
    tests, answers = profile.tests, profile.questionnaires
    pulses = {}
    for name in LABELS:
        points = ((test.date, getattr(test, name)) for test in tests)
        pulses[name] = {day: p.heart_rate for day, p in points if p and p.heart_rate}
    powers = {
        name: {test.date: test.aerobic_power[n] for test in tests if test.aerobic_power}
        for n, name in enumerate(("low", "likeliest", "high"))
    }
    scores = {name: {each.date: each.factors.get(name) for each in answers} for name in FACTORS}
    pressure = {"pressure": {each.date: each.pressure for each in answers}}
    titles = "Thresholds, bpm", "Aerobic power on the ice, W", "Anxiety"
    charts: list[dict] = [pulses, powers, scores | pressure]
    for axes, title, lines in zip(row, titles, charts, strict=True):
        axes.set_title(title)
        days = np.array(sorted({day for line in lines.values() for day in line}), "datetime64[D]")
        if not len(days):
            axes.text(0.5, 0.5, "nothing yet", color=GREY, ha="center")
            axes.set(xticks=[], yticks=[])
            continue
        for n, (label, line) in enumerate(lines.items()):
            when = np.array(list(line), "datetime64[D]")
            values = np.array(list(line.values()), float)
            axes.plot(when, values, MARKERS[n] + "-", color=COLOURS[n], ms=3.5, label=label)
        locator = AutoDateLocator(minticks=2, maxticks=6)  # type: ignore[no-untyped-call]
        axes.xaxis.set(major_locator=locator, major_formatter=ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]
        axes.yaxis.set_major_locator(MaxNLocator(6))
        margin, (low, high) = np.timedelta64(10, "D"), axes.get_ylim()
        top = high + 0.45 * (high - low)  # with room for the key above the lines
        axes.set(xlim=(days[0] - margin, days[-1] + margin), ylim=(low, top))
        axes.legend(loc="upper left", ncols=2, fontsize=6.5)
