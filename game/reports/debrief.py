"""A race's debrief, on paper."""

from functools import partial

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from game.coaching.debrief import Debrief
from game.recordings.legible import Legible
from game.reports.palette import LANE_COLOURS, hex_of
from game.reports.report import Report
from game.reports.styles import STRONG, KeyEntry
from game.reports.typefaces import can_show


def _colour(lane: int) -> str:
    return hex_of(LANE_COLOURS[(lane - 1) % len(LANE_COLOURS)])


def add_debrief(report: Report, told: Debrief) -> None:
    legible = Legible(told.race.results, can_show)
    report.text(legible.text(told.why), STRONG, space_above=1.2)
    for fact in told.facts:
        report.text(legible.text(fact), space_above=1.2)
    if told.places:
        report.chart(
            partial(_draw_places, told=told), 4 * len(told.places) + 6, below=11, with_next=True
        )
        report.key(
            [
                KeyEntry(
                    f"{r.lane} {legible.name(r)}", _colour(r.lane), 2.6 if r is told.own else 1
                )
                for r in told.race.results
                if r.lane in told.places
            ]
        )


def _draw_places(axes: Axes, told: Debrief) -> None:
    count = max(map(len, told.places.values()))
    for lane, places in told.places.items():
        own, to_go = lane == told.own.lane, range(count - 1, count - 1 - len(places), -1)
        axes.plot(to_go, places, "o-", color=_colour(lane), lw=2.6 if own else 1, ms=2.5 + 2 * own)
        axes.annotate(str(lane), (to_go[-1], places[-1]), (7, -2.5), textcoords="offset points")
    axes.set(title="Place on the ice at each crossing of the line", xlabel="laps to go")
    axes.set(xlim=(count - 0.7, -0.4), ylim=(len(told.places) + 0.5, 0.5))
    axes.set_yticks(range(1, len(told.places) + 1))
    axes.xaxis.set_major_locator(MaxNLocator(14, integer=True))
