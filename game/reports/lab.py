"""Writes PDFs of lab tests, tuning, groups and profiles. They are private, so only on request."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.athletes import summary
from game.athletes.anxiety.groups import Groups
from game.athletes.anxiety.questionnaire import CAUTION
from game.athletes.lab.lactate import METHODS
from game.athletes.lab.thresholds import Assessment
from game.athletes.profile import Profile
from game.readers.lab.channels import LABELS
from game.reports import lab_charts as charts
from game.reports.pdf import writing_report
from game.reports.styles import ASIDE, KeyEntry, Style
from game.support.errors import UserError
from game.support.parallel import Progress, part_of

if TYPE_CHECKING:
    from game.athletes.lab.tuning import Tuning
    from game.reports.report import Report

MAX_PAGES = 200
NO_DIAGNOSIS = "A coaching aid, not a diagnosis."
THRESHOLD, DETAIL = Style(10.5, bold=True), Style(8)
DRAWING_SHARE = 0.95  # of the time that a report of tests takes; saving takes the rest
Power = tuple[float, float, float] | None


def write_tests(
    tests: list[tuple[Assessment, Power]],
    out: Path,
    overwrite: bool = False,
    progress: Progress = lambda _: None,
) -> None:
    if len(tests) > MAX_PAGES:
        raise UserError(f"{out}: a report takes up to {MAX_PAGES} tests; choose one with --test")
    with writing_report(out, overwrite, part_of(progress, DRAWING_SHARE, 1)) as report:
        for n, (test, power) in enumerate(tests, 1):
            _test_page(report, test, power)
            progress(DRAWING_SHARE * n / len(tests))


def _test_page(report: Report, test: Assessment, power: Power) -> None:
    report.title(f"Thresholds: {test.record.id}")
    basis = f"Fuzzy similarity, with {test.model.title}. {NO_DIAGNOSIS}"
    report.text(f"An invented test. {basis}" if test.record.invented else basis, ASIDE)
    for name in LABELS:
        report.text(f"{name.title()} threshold: {test.words(name)}", THRESHOLD, space_above=1.5)
    if test.zones:
        report.text(f"Zones: {test.zone_words}.")
    if power:
        report.text(f"An estimate for the simulator: {summary.power_words(power)}.")
    for remark in test.remarks:
        report.text(f"{remark}.")
    if curves := charts.curves_in(test):
        report.charts(partial(charts.draw_curves, test=test), 28, columns=len(curves))
    for name in LABELS:
        if name in test.reasoning:
            height = 4.2 * (len(test.criteria(name)) + 2)
            report.chart(partial(charts.draw_reasoning, test=test, name=name), height, left=46)
    if test.found.keys() & METHODS.keys():
        report.heading("The methods that labs know")
        for name, (title, threshold, _) in METHODS.items():
            words = f"{title} ({threshold}): {test.words(name)}"
            report.text(words, DETAIL, space_above=0, with_next=True)


def write_tuning(
    tunings: dict[str, Tuning], about: str, out: Path, overwrite: bool = False
) -> None:
    from game.reports.tables import long_table  # imports fpdf2, which is slow

    with writing_report(out, overwrite) as report:
        for name, tuning in tunings.items():
            report.title(f"Tuning the {name} threshold")
            report.text(f"{about.capitalize()}, of {tuning.athletes} athletes.", ASIDE)
            report.charts(partial(charts.draw_tuning, name=name, tuning=tuning), 36, left=(10, 38))
            least, differences = tuning.comparison
            report.heading("Means of the estimates, compared by Fisher's LSD")
            stars = f"A star marks a difference over {least:.2f} bpm, significant at 5%."
            report.text(stars, DETAIL, with_next=True)
            rows = [["", "bpm"]]
            for pair, gap in differences.items():
                rows.append([pair, f"* {gap:z.2f}" if abs(gap) > least else f"{gap:z.2f}"])
            report.add(long_table, rows)


def write_groups(groups: Groups, out: Path, overwrite: bool = False) -> None:
    with writing_report(out, overwrite) as report:
        report.title(groups.title)
        report.text(f"Invented answers. {CAUTION}" if groups.squad.invented else CAUTION, ASIDE)
        report.chart(partial(charts.draw_group_dots, groups=groups), 110, left=16, below=15)
        slanted = len(groups.numbers.names) > charts.MAX_HORIZONTAL_LABELS
        bars = partial(charts.draw_group_bars, groups=groups)
        report.chart(bars, 50, left=16, below=28 if slanted else 12, with_next=True)
        entries = [
            KeyEntry(words, charts.group_colour(n), width=6)
            for n, words in enumerate(charts.group_words(groups))
        ]
        report.key(entries, least_columns=1)


def write_profile(profile: Profile, out: Path, overwrite: bool = False) -> None:
    with writing_report(out, overwrite) as report:
        name, *facts = summary.facts(profile).values()
        report.title(name)
        times = (f"{distance} m in {time:g} s" for distance, time in profile.best_times.items())
        report.text(", ".join(filter(None, (*facts, *times))), ASIDE)
        report.text(f"Body: {summary.body_words(profile)}")
        report.text(summary.threshold_words(profile))
        report.text(summary.pressure_words(profile))
        report.charts(partial(charts.draw_trends, profile=profile), 48, left=(10, 10, 10))
        report.text(CAUTION, ASIDE)
