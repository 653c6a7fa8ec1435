"""Writes a page for each heat, to read at the rink: who qualifies, the starters and the plan."""

from collections.abc import Sequence
from pathlib import Path

from game.coaching.plan_words import conclusion
from game.coaching.season_heat import Briefing
from game.reports.heat_table import heat_table
from game.reports.pdf import writing_report
from game.reports.report import Report
from game.reports.styles import ASIDE, SMALL, Style
from game.season.scouting import LATEST
from game.sport.words import event_text, facts_text

RULE_STYLE, ORDER_STYLE = Style(12, bold=True), Style(11)


def write_heats(briefings: Sequence[Briefing], out: Path, overwrite: bool = False) -> None:
    with writing_report(out, overwrite) as report:
        for briefing in briefings:
            add_heat(report, briefing)


def add_heat(report: Report, briefing: Briefing) -> None:
    heat, cards, own_lane, plans = briefing
    which = facts_text(heat.facts.model_copy(update={"competition": "", "date": None}))
    event = event_text(heat.distance, heat.facts)
    report.title(" · ".join(filter(None, (event, which or heat.title))))
    meet = heat.facts.competition, str(heat.facts.date or "")
    report.text(" · ".join(filter(None, meet)), ASIDE, 0)
    report.text(heat.rule.words if heat.rule else "", RULE_STYLE, 2)
    report.add(heat_table, heat, cards, own_lane)
    if plans and own_lane:
        report.heading(f"The plan for {heat.starters[own_lane].name}")
        for n, order in enumerate(plans[0].plan.orders, 1):
            report.text(f"{n}. {order}", ORDER_STYLE, 1)
        report.text(f"In simulated races, set to the forecast. {conclusion(plans)}", ASIDE, 1.5)
    invented = any(card.page.person.invented for card in cards if card.page)
    races = "invented races" if invented else "races"
    footnote = (
        f"The chances are estimates from the season's {races} and the lanes. Times are means, and "
        f"places medians, of up to {LATEST} latest races at this distance without a fall."
    )
    report.text(footnote, SMALL, 3)
