"""A heat's scouting page, on paper."""

from collections.abc import Sequence
from pathlib import Path

from game.reports.pdf import writing_report
from game.reports.report import Report
from game.reports.styles import SMALL, Style
from game.season.scouting import Card
from game.season.words import percent
from game.sport.race import StartList
from game.sport.words import event_text, facts_text

ON_A_CARD = Style(8.5)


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
