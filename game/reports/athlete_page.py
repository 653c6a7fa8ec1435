"""Writes the PDF that sums up one athlete's season."""

import itertools
from collections.abc import Sequence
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
from game.reports.tables import grouped_table, wide_table
from game.season.database import reading
from game.season.exit_stats import EXIT_HEADINGS
from game.season.head_to_head import meeting_sentences
from game.season.page import Page
from game.season.people import People, Person
from game.season.races import SeasonRace
from game.season.squad import Member
from game.season.training import DAY_HEADINGS, training_of
from game.season.words import RACE_HEADINGS, race_cells
from game.sport.exits import CAUSE_MEANINGS, CAUSE_WORDS
from game.sport.words import event_text, facts_text


def write_page(
    page: Page, people: People, out: Path, overwrite: bool = False, rival: Person | None = None
) -> None:
    """Write how they are knocked out, their patterns, rivals, latest race and each distance."""
    person, latest = page.person, page.races[-1]
    with writing_report(out, overwrite) as report:
        report.title(person.name)
        about = person.who.club, person.who.nation, page.scope, page.summary
        report.text(" · ".join(filter(None, about)), ASIDE)
        _add_exits(report, page)
        report.heading("Patterns")
        for line in page.pattern_lines:
            report.text(line, STRONG if page.patterns else ASIDE)
        _add_rivals(report, page, people, rival)
        race = latest.race
        which = facts_text(race.facts) or race.title
        report.heading(f"The latest race: {event_text(race.distance, race.facts)} · {which}")
        lane = latest.result_of(person.id).lane
        add_debrief(report, debrief(race, lane, None, page.cutoffs.get(latest.id)))
        for distance in page.distances_shown:
            _add_distance(report, page.at(distance), page.patterns)
        if page.relays:
            report.heading("Relays")
            for relay in page.relays:
                report.text(f"{relay.words}.")
        _add_training(report, person)


def _add_training(report: Report, person: Person) -> None:
    with reading() as database:
        training = training_of(database, Member.of(person))
    if training.reps:
        report.heading("Training")
        report.text(training.beside_racing)
        rows: list[Sequence[str]] = [DAY_HEADINGS]
        for series in training.series:
            rows += [[series.name], *(day.cells for day in reversed(series.days))]
        report.add(grouped_table, rows)


def _add_exits(report: Report, page: Page) -> None:
    exits = page.exits
    report.heading("How they go out")
    report.text(exits.headline, STRONG if exits.starts else ASIDE, with_next=True)
    if causes := exits.commonest_first:
        report.add(wide_table, [EXIT_HEADINGS, *map(exits.cells, causes)])
    report.text(page.penalty_words, space_above=2)
    for cause in filter(exits.races, causes):
        report.text(f"{CAUSE_WORDS[cause]}. {CAUSE_MEANINGS[cause]}", ASIDE)


def _add_rivals(report: Report, page: Page, people: People, rival: Person | None) -> None:
    if rival:
        report.heading(f"Against {rival.name}")
        for line in meeting_sentences(page.meetings_with(rival), page.person.id, rival.id):
            report.text(line)
    elif page.beaten_by:
        report.heading("Who beats them most")
        for each in page.beaten_by:
            report.text(f"{people.by_id[each.id].label} {each.words}.")


def _add_distance(report: Report, page: Page, already_listed: list[str]) -> None:
    report.heading(f"{page.distance} m: {page.summary}")
    for line in (line for line in page.patterns if line not in already_listed):
        report.text(line, STRONG, with_next=True)
    report.add(wide_table, [["On average", "Own", "Others in those races"], *page.figures])
    report.text(page.trend, space_above=2)
    report.charts(partial(_draw_habits, page=page), 26, 2)
    if lanes := page.lanes:
        rows = [
            ["In the first two, from lane", *(str(each.lane) for each in lanes)],
            ["Own", *(f"{each.top_two} of {each.starts}" for each in lanes)],
            ["Others", *(f"{each.others_top_two} of {each.others_starts}" for each in lanes)],
        ]
        report.add(wide_table, rows)
    _add_races(report, page)


def _add_races(report: Report, page: Page) -> None:
    """List the races in groups by meet, since a meet's name is too long for a cell."""

    def meet_of(stored: SeasonRace) -> str:
        return stored.race.facts.competition

    headings = ["Race", RACE_HEADINGS[0], *RACE_HEADINGS[2:5], "Mark, or how they went out"]
    rows: list[Sequence[str]] = [headings]
    for meet, races in itertools.groupby(reversed(page.races), meet_of):
        rows.append([meet or "No competition is named"])
        for each in races:
            date, which, *cells, _ = race_cells(each, page.person.id)
            which = each.race.facts.round or (each.race.title if meet else which)
            rows.append([which, date, *cells, page.outcome_of(each)])
    report.add(grouped_table, rows)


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
