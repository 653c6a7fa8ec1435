"""Dialogs that ask what a penalty was for."""

from collections.abc import Callable
from functools import partial

from game.season import user_decisions
from game.season.exit_stats import NOT_RECORDED
from game.season.page import Page
from game.season.races import SeasonRace
from game.sport.words import race_label
from game.support.errors import UserError
from game.ui.app import App
from game.ui.parts.dialogs import Commands, ask_action, ask_choice, ask_text
from game.ui.parts.season import change_season

USUAL_REASONS = (
    "Lane change",
    "Arm block or push",
    "Late pass",
    "Not giving space",
    "Off the track",
    "Kicking out",
    "False start",
)


def ask_penalty_reason(
    app: App, name: str, current: str, record: Callable[[str], None], earlier: tuple[str, ...] = ()
) -> None:
    """Offer the usual reasons and the `earlier` ones, so that one reason keeps one spelling."""
    title = f"What was {name}'s penalty for?"
    reasons = {reason.casefold(): reason for reason in (*USUAL_REASONS, *earlier)}.values()
    choices: Commands = {partial(record, reason): reason for reason in reasons}
    choices[lambda: ask_text(app, title, record, current)] = "Type another…"
    if current:
        choices[partial(record, "")] = f"Not known: clear '{current}'"
    ask_action(app, title, choices)


def ask_about_penalty(app: App, page: Page, selected: SeasonRace | None) -> None:
    """Record the reason for the athlete's penalty in the selected race. If they have none there,
    the user first picks one of the page's races with a penalty."""
    person = page.person
    penalised = [race for race in page.races[::-1] if race.result_of(person.id).status == "PEN"]
    if not penalised:
        raise UserError(f"{person.name} has no penalty in these races.")

    def reason_in(race: SeasonRace) -> str:
        return race.result_of(person.id).penalty_for

    def ask(race: SeasonRace) -> None:
        def record(reason: str) -> None:
            change_season(
                app, lambda db: user_decisions.record_penalty(db, race.id, person, reason)
            )

        earlier = tuple(filter(None, map(reason_in, page.every_race)))
        ask_penalty_reason(app, person.name, reason_in(race), record, earlier)

    if selected and selected in penalised:
        ask(selected)
    else:
        labels = [f"{race_label(r.race)}: {reason_in(r) or NOT_RECORDED}" for r in penalised]
        ask_choice(app, "Which penalty?", dict(enumerate(labels)), lambda n: ask(penalised[n]))
