"""Writes the page of a relay plan."""

from pathlib import Path

from game.coaching import relay_plan_words as words
from game.coaching.relay_plans import RelayPlans
from game.reports.pdf import writing_report
from game.reports.styles import ASIDE, SMALL, STRONG, Style

ORDER_STYLE = Style(13)


def write_relay_plan(found: RelayPlans, out: Path, overwrite: bool = False) -> None:
    with writing_report(out, overwrite) as report:
        report.title("Relay plan")
        report.text(words.description(found), ASIDE)
        report.heading("The team")
        for line in words.orders(found, found.results[0]):
            report.text(line, ORDER_STYLE, 1.5)
        report.heading("The plans compared")
        report.text(words.conclusion(found), STRONG)
        for result in found.results:
            order, wins, time, beside = words.cells(found, result)
            report.text(order, STRONG, 3, with_next=True)
            report.text(f"This is {result.about}. It wins {wins}, in about {time}: {beside}.")
        report.text(words.METHOD, SMALL, 4)
