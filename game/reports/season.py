"""On paper: a race's debrief, an athlete's page, and a heat's scouting page."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from game.coaching.debrief import Debrief, debrief
from game.recordings.legible import Legible
from game.reports.figures import COLOURS, GREY
from game.reports.palette import LANE_COLOURS, hex_of
from game.reports.pdf import writing_report
from game.reports.report import Report
from game.reports.styles import ASIDE, SMALL, STRONG, KeyEntry, Style
from game.reports.typefaces import can_show
from game.season.page import Page
from game.season.scouting import Card
from game.season.words import RACE_HEADINGS, percent, race_cells
from game.sport.race import StartList
from game.sport.words import event_text, facts_text

ON_A_CARD = Style(8.5)
LONGEST_CELL, ROWS_AT_ONCE = 60, 20  # characters; and rows of a table that a page break cannot part


def _colour(lane: int) -> str:
    return hex_of(LANE_COLOURS[(lane - 1) % len(LANE_COLOURS)])


def add_debrief(report: Report, told: Debrief) -> None:
    legible = Legible(told.race.results, can_show)
    for fact in told.facts:
        report.text(legible.text(fact), space_above=1.2)
    if told.places:
        report.chart(
            partial(_draw_places, told=told), 5.5 * len(told.places) + 6, below=11, with_next=True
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


def write_page(page: Page, out: Path, overwrite: bool = False) -> None:
    """The latest race's debrief, and then a part for each distance."""
    person, latest = page.person, page.races[-1]
    with writing_report(out, overwrite) as report:
        report.title(person.name)
        who = person.who
        report.text(" · ".join(filter(None, (who.club, who.nation, page.summary))), ASIDE)
        report.heading("Patterns")
        for line in page.pattern_lines:
            report.text(line, STRONG if page.patterns else ASIDE)
        race = latest.race
        which = facts_text(race.facts) or race.title
        report.heading(f"The latest race: {event_text(race.distance, race.facts)} · {which}")
        add_debrief(report, debrief(race, latest.result_of(person.id).lane))
        for distance in [page.distance] if page.distance else sorted(page.distances):
            _add_distance(report, page.at(distance), page.distance is None)


def _add_distance(report: Report, page: Page, with_patterns: bool) -> None:
    report.heading(f"{page.distance} m: {page.summary}")
    for line in page.patterns if with_patterns else ():
        report.text(line, STRONG, with_next=True)
    report.wide_table([["On average", "Own", "Others in those races"], *page.figures])
    report.text(page.trend, space_above=2)
    report.charts(partial(_draw_habits, page=page), 26, 2)
    if lanes := page.lanes:
        report.wide_table(
            [
                ["In the first two, from lane", *(str(each.lane) for each in lanes)],
                ["Own", *(f"{each.top_two} of {each.starts}" for each in lanes)],
                ["Others", *(f"{each.others_top_two} of {each.others_starts}" for each in lanes)],
            ]
        )
    order = 1, 0, 2, 3, 4, 5  # the race first, since a table's first column is set to the left
    rows = [race_cells(race, page.person.id) for race in reversed(page.races)]
    for start in range(0, len(rows), ROWS_AT_ONCE):
        part = [list(RACE_HEADINGS), *rows[start : start + ROWS_AT_ONCE]]
        report.wide_table([[row[n][:LONGEST_CELL] for n in order] for row in part])


def _draw_habits(row: list[Axes], page: Page) -> None:
    passes, rating = row
    to_go = [lap.to_go + 1 for lap in page.passes]
    passes.bar(to_go, [lap.made for lap in page.passes], color=COLOURS[1])
    passes.bar(to_go, [-lap.lost for lap in page.passes], color=COLOURS[0])
    passes.plot(to_go, [lap.others_made for lap in page.passes], "_", color="black", ms=7)
    passes.axhline(0, color=GREY, lw=0.5)
    passes.set(title="Passes made (up) and lost (down); a dash is a rival's", xlabel="laps to go")
    passes.invert_xaxis()
    rating.plot(range(1, len(page.ratings) + 1), page.ratings, "o-", color=COLOURS[1], ms=2.5)
    rating.set(title="Rating after each race", xlabel="race")
    for axis in (passes.xaxis, passes.yaxis, rating.xaxis):
        axis.set_major_locator(MaxNLocator(7, integer=True, min_n_ticks=1))


def write_heats(
    heats: Sequence[tuple[StartList, list[Card]]], out: Path, overwrite: bool = False
) -> None:
    with writing_report(out, overwrite) as report:
        for heat, cards in heats:
            add_heat(report, heat, cards)


def add_heat(report: Report, heat: StartList, cards: list[Card]) -> None:
    report.title(
        f"{event_text(heat.distance, heat.facts)} · {facts_text(heat.facts) or heat.title}".strip(
            " ·"
        )
    )
    report.text(
        "Chances are from the season's places, times and splits, and from the lanes. Figures are "
        "means at this distance, in seconds. Those of the others in the same races are in "
        "brackets.",
        SMALL,
    )
    for card in cards:
        who = card.page.person.who if card.page else card.who
        name = f"{card.who.name} ({team})" if (team := who.club or who.nation) else card.who.name
        lane = f"Lane {card.lane}: " if heat.has_lanes else ""
        chances = f"wins {percent(card.win)} · in the first two {percent(card.advance)}"
        report.text(f"{lane}{name} · {chances}", Style(10, bold=True), 2.6, with_next=True)
        for line in (card.summary, card.figures, " ".join(card.patterns), " ".join(card.against)):
            report.text(line, ON_A_CARD, 0.2)
    for card in (card for card in cards if card.plan):
        report.heading(f"The plan for {card.who.name}")
        for line in card.plan:
            report.text(line, ON_A_CARD, 0.6)
