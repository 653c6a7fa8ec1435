"""Adds a race's debrief to a report: the facts, and a chart of the places lap by lap."""

from functools import partial

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from game.coaching.debrief import Debrief
from game.recordings.legible import NameFallback
from game.reports.palette import lane_hex
from game.reports.report import Report
from game.reports.styles import STRONG, KeyEntry
from game.reports.typefaces import can_show


def add_debrief(report: Report, found: Debrief) -> None:
    legible = NameFallback(found.race.results, can_show)
    report.text(legible.text(found.why), STRONG, space_above=1.2)
    for fact in found.facts:
        report.text(legible.text(fact), space_above=1.2)
    if found.places:
        height = 4 * len(found.places) + 6
        report.chart(partial(_draw_places, found=found), height, below=11, with_next=True)
        entries = [
            KeyEntry(f"{r.lane} {legible.name(r)}", lane_hex(r.lane), 2.6 if r is found.own else 1)
            for r in found.race.results
            if r.lane in found.places
        ]
        report.key(entries)


def _draw_places(axes: Axes, found: Debrief) -> None:
    count = max(map(len, found.places.values()))
    for lane, places in found.places.items():
        to_go = range(count - 1, count - 1 - len(places), -1)
        width, size = (2.6, 4.5) if lane == found.own.lane else (1, 2.5)
        axes.plot(to_go, places, "o-", color=lane_hex(lane), lw=width, ms=size)
        axes.annotate(str(lane), (to_go[-1], places[-1]), (7, -2.5), textcoords="offset points")
    axes.set(title="Place on the ice at each crossing of the line", xlabel="laps to go")
    axes.set(xlim=(count - 0.7, -0.4), ylim=(len(found.places) + 0.5, 0.5))
    axes.set_yticks(range(1, len(found.places) + 1))
    axes.xaxis.set_major_locator(MaxNLocator(14, integer=True))
