"""An athlete's page, on paper."""

from functools import partial
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from game.coaching.debrief import debrief
from game.reports.debrief import add_debrief
from game.reports.figures import COLOURS, GREY
from game.reports.pdf import writing_report
from game.reports.report import Report
from game.reports.styles import ASIDE, STRONG
from game.season.page import Page
from game.season.words import RACE_HEADINGS, race_cells
from game.sport.words import event_text, facts_text

LONGEST_CELL, ROWS_AT_ONCE = 60, 20  # characters; and rows of a table that a page break cannot part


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
