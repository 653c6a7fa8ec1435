"""The lab's PDFs. They hold lab values and answers, so each is written only when asked for."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from game.athletes import summary
from game.athletes.anxiety.groups import Groups
from game.athletes.anxiety.questionnaire import CAUTION
from game.athletes.lab.channels import LABELS
from game.athletes.lab.lactate import METHODS
from game.athletes.lab.thresholds import Assessment
from game.athletes.profile import Profile
from game.reports import lab_charts as charts
from game.reports.figures import GREY
from game.reports.pdf import Report, writing_report
from game.support.errors import UserError
from game.support.parallel import Progress

if TYPE_CHECKING:
    from game.athletes.lab.tuning import Tuning

MOST_PAGES = 200
NO_DIAGNOSIS = "A coaching aid, not a diagnosis."
Power = tuple[float, float, float] | None


def write_tests(
    tests: list[tuple[Assessment, Power]],
    out: Path,
    overwrite: bool = False,
    progress: Progress = lambda _: None,
) -> None:
    if len(tests) > MOST_PAGES:
        raise UserError(f"{out}: a report takes up to {MOST_PAGES} tests; choose one with --test")
    with writing_report(out, overwrite, progress) as report:
        for n, (test, power) in enumerate(tests):
            if n:
                report.new_page()
            _test_page(report, test, power)


def _test_page(report: Report, test: Assessment, power: Power) -> None:
    report.text(f"Thresholds: {test.record.id[:60]}", 17, bold=True)
    invented = "An invented test. " * test.record.invented
    report.text(f"{invented}Fuzzy similarity, with {test.model.title}. {NO_DIAGNOSIS}", colour=GREY)
    report.down += 2
    for name in LABELS:
        report.text(f"{name.title()} threshold: {test.words(name)}", 10.5, bold=True)
    if test.zones:
        report.text(f"Zones: {test.zone_words}.")
    if power:
        report.text(f"An estimate for the simulator: {summary.power_words(power)}.")
    for remark in test.remarks:
        report.text(f"{remark}.")
    if charts.curves_in(test):
        charts.draw_curves(report.charts(len(charts.curves_in(test)), 28), test)
    for name in (name for name in LABELS if name in test.reasoning):
        height = 4.2 * (len(test.criteria(name)) + 2)
        charts.draw_reasoning(report.charts(1, height, labels=44)[0], test, name)
    if test.found.keys() & METHODS.keys():
        report.heading("The methods that labs know")
        for name, (title, threshold, _) in METHODS.items():
            report.text(f"{title} ({threshold}): {test.words(name)}", 8)


def write_tuning(
    tunings: dict[str, Tuning], about: str, out: Path, overwrite: bool = False
) -> None:
    with writing_report(out, overwrite) as report:
        for n, (name, tuning) in enumerate(tunings.items()):
            if n:
                report.new_page()
            report.text(f"Tuning the {name} threshold", 17, bold=True)
            report.text(f"{about.capitalize()}, of {tuning.athletes} athletes.", colour=GREY)
            row = [*report.charts(1, 24), *report.charts(1, 32, labels=36)]
            charts.draw_tuning(row, name, tuning)
            least, differences = tuning.comparison
            report.heading("Means of the estimates, compared by Fisher's LSD")
            report.text(f"A star marks a difference over {least:.2f} bpm, significant at 5%.", 8)
            rows = (
                [pair, f"{'* ' * (abs(gap) > least)}{gap:z.2f}"]
                for pair, gap in differences.items()
            )
            report.table([["", "bpm"], *rows], 80, 6.5)


def write_groups(groups: Groups, out: Path, overwrite: bool = False) -> None:
    with writing_report(out, overwrite) as report:
        report.text(groups.title, 17, bold=True)
        report.text("Invented answers. " * groups.squad.invented + CAUTION, colour=GREY)
        charts.draw_groups([*report.charts(1, 110), *report.charts(1, 50, foot=50)], groups)


def write_profile(profile: Profile, out: Path, overwrite: bool = False) -> None:
    with writing_report(out, overwrite) as report:
        name, *facts = summary.facts(profile).values()
        report.text(name, 17, bold=True)
        times = (f"{distance} m in {time:g} s" for distance, time in profile.best_times.items())
        report.text(", ".join(filter(None, (*facts, *times))), colour=GREY)
        report.text(f"Body: {summary.body_words(profile)}")
        for words in (summary.threshold_words(profile), summary.pressure_words(profile)):
            report.text(words)
        charts.draw_trends([report.charts(1, 52)[0] for _ in range(3)], profile)
        report.text(CAUTION, colour=GREY)
