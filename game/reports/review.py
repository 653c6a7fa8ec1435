"""A review as a PDF, for the athlete."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes

from game.coaching.moments import Moment
from game.coaching.review import Review
from game.coaching.story import curves
from game.recordings.annotations import notes_for
from game.recordings.captions import provenance, tactic_words
from game.recordings.legible import NO_FONT, Legible
from game.recordings.replay import Replay
from game.reports.figure_fonts import can_show
from game.reports.figures import GREY, INK
from game.reports.palette import LANE_COLOURS, TACTIC_COLOURS, hex_of
from game.reports.pdf import Report, writing_report
from game.rink.results import running_places
from game.rink.state import TICK, Phase, Tactic
from game.sport.words import facts_text, winners

MOST_LAPS = 14  # of a longer race, the last ones are shown
LEGEND_NAME = 20  # characters
AFTERMATH = 10  # ticks of a picture beyond the choice
AS_SKATED, BETTER = INK, hex_of(LANE_COLOURS[0])


def write_report(replay: Replay, review: Review, out: Path, overwrite: bool = False) -> None:
    legible = Legible.of(replay.header, can_show)
    header = legible.header(replay.header)
    replay, entry, origin = (
        replace(replay, header=header),
        header.entries[review.seat],
        header.origin,
    )
    with writing_report(out, overwrite) as report:
        report.text(f"{entry.name[:60]}: {header.title}, lane {entry.lane}", 17, bold=True)
        race = facts_text(origin.facts) or origin.title if origin else f"{header.created:%Y-%m-%d}"
        report.text(f"{legible.text(header.name or race)}. {provenance(header)}.", colour=GREY)
        if legible:
            report.text(f"{NO_FONT}.", colour=GREY)
        report.heading(legible.text(review.outcome[0].upper() + review.outcome[1:]))
        if review.remarks:
            report.text(legible.text(". ".join(review.remarks)) + ".")
        _splits(report, replay, review.seat)
        _charts(report, replay, review)
        report.heading("Key moments")
        report.text(review.summary)
        for n, moment in enumerate(review.moments, 1):
            report.down += 1.5
            report.text(f"{n}. {moment.advice}", bold=True)
            report.text(moment.evidence, 8, colour=GREY)
        if review.moments:
            pictures = report.charts(len(review.moments), 40, foot=4)
            for n, (axes, moment) in enumerate(zip(pictures, review.moments, strict=True), 1):
                _picture(axes, replay, review.seat, moment, n)
        report.text(review.method, 7.5, colour=GREY)
        if notes := notes_for(header, review.seat):
            report.heading("The coach's notes")
            for note in notes:
                report.text(legible.text(f"{note.time:.1f} s: {note.text}"))


def _splits(report: Report, replay: Replay, seat: int) -> None:
    header = replay.header
    own = header.result_of(seat)
    if own is None or not own.splits:
        return
    places = running_places(replay.states)[:, seat]
    rows = [
        ["Lap", *(str(n + 1) for n in range(len(own.splits)))],
        ["Lap time, s", *(f"{lap:.2f}" for lap in np.diff(own.splits, prepend=0.0))],
        ["Elapsed, s", *(f"{split:.2f}" for split in own.splits)],
        [
            "Place on the ice",
            *(str(places[replay.tick_at(split + TICK)[0]]) for split in own.splits),
        ],
    ]
    winner = next((result for result in winners(header.results) if result.splits), None)
    if winner and own.place != 1:
        behind = (
            f"{mine - theirs:+z.2f}"
            for mine, theirs in zip(own.splits, winner.splits, strict=False)
        )
        rows.append(["To the winner, s", *behind])
    first = 1 + max(len(own.splits) - MOST_LAPS, 0)
    report.table([[row[0], *row[first:]] for row in rows], 26, 7.5)
    report.down += 3


def _shortened(name: str) -> str:
    return name if len(name) <= LEGEND_NAME else f"{name[: LEGEND_NAME - 1]}…"


def _charts(report: Report, replay: Replay, review: Review) -> None:
    header, seat = replay.header, review.seat
    times, values = np.arange(len(replay.states)) * TICK, curves(replay, seat)
    titles = {"speed": "Speed, km/h", "fitness": "Fitness, %", "gap": "Gap to the leader, s"}
    for axes, (name, title) in zip(report.charts(3, 24), titles.items(), strict=True):
        axes.plot(times, values[name], color=AS_SKATED, linewidth=1)
        axes.set(title=title, xlabel="s", ylim=(0, None))
        if name == "gap" and not np.nanmax(values[name], initial=0):
            axes.set(ylim=(0, 1))
            axes.text(0.5, 0.5, "led throughout", color=GREY, ha="center", transform=axes.transAxes)

    (chances,) = report.charts(1, 30, foot=2)
    for other, entry in enumerate(header.entries):
        colour, label = (
            hex_of(LANE_COLOURS[entry.lane - 1]),
            f"{entry.lane} {_shortened(entry.name)}",
        )
        width, dashes = (2.2, "-") if other == seat else (1, ("--", ":", "-.")[other % 3])
        chances.plot(
            review.times,
            100 * review.chances[:, other],
            dashes,
            color=colour,
            linewidth=width,
            label=label,
        )
    for n, moment in enumerate(review.moments, 1):
        chances.axvline(moment.time, color=GREY, linewidth=0.5)
        chances.annotate(
            str(n), (moment.time, 100), (2, -6), textcoords="offset points", weight="bold"
        )
    chances.set(
        title="Chance of winning, %", ylim=(0, 102), xlim=(0, 1.24 * max(times[-1], 1)), xticks=[]
    )
    chances.legend(loc="center right", fontsize=6.5)

    (ribbon,) = report.charts(1, 5)
    racing = replay.states["phase"][:, seat] == Phase.RACING
    for (tactic, shade), hatch in zip(
        TACTIC_COLOURS.items(), ("", "////", "xxxx", "...."), strict=True
    ):
        spans = racing & (replay.tactics[:, seat] == tactic) & (times > 0)
        ribbon.fill_between(
            times,
            0,
            1,
            spans | np.roll(spans, -1),
            facecolor=hex_of(shade),
            edgecolor="white",
            linewidth=0,
            hatch=hatch,
            label=tactic_words(tactic, False) + " or holding" * (tactic == Tactic.FOLLOWING),
        )
    ribbon.set(title="Tactics", yticks=[], xlim=chances.get_xlim(), xlabel="s")
    ribbon.legend(loc="lower right", bbox_to_anchor=(0.83, 0.8), ncols=4, fontsize=6.5)


def _picture(axes: Axes, replay: Replay, seat: int, moment: Moment, number: int) -> None:
    """Both paths, with the skaters where they are at its end."""
    track, choice = replay.header.conditions.track, moment.choice
    last = min(choice.end + AFTERMATH, len(replay.states) - 1, len(moment.better.states) - 1)
    angles = np.linspace(-np.pi / 2, np.pi / 2, track.blocks_per_corner)
    ends = track.straight / 2 + track.block_radius * np.cos(angles)
    xs, ys = np.append(ends, -ends), track.block_radius * np.sin(np.append(angles, -angles))
    axes.fill(xs, ys, color="#E4ECF4")
    axes.plot(xs, ys, ".", color=GREY, markersize=2)
    paths = [race.states[choice.tick : last + 1, seat] for race in (replay, moment.better)]
    for path, colour, dashes, label in zip(
        paths, (AS_SKATED, BETTER), ("-", "--"), ("as skated", "better"), strict=True
    ):
        axes.plot(
            path["x"],
            path["y"],
            dashes + "o",
            color=colour,
            linewidth=1,
            markevery=[-1],
            markersize=4,
            label=label,
        )
    rivals = np.delete(replay.states[last], seat)
    axes.plot(
        rivals["x"], rivals["y"], "o", color=GREY, fillstyle="none", markersize=4, label="rivals"
    )
    both = np.concatenate(paths)
    axes.set(
        title=f"{number}. At {moment.time:.1f} s",
        xlim=(both["x"].min() - 4, both["x"].max() + 4),
        ylim=(both["y"].min() - 4, both["y"].max() + 4),
        aspect="equal",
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
