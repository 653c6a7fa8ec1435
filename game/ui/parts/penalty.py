"""Asks what a penalty was for."""

from collections.abc import Callable
from functools import partial

from game.ui.app import App
from game.ui.parts.picker import PickerScreen
from game.ui.parts.prompt import PromptScreen

USUAL_REASONS = (
    "Lane change",
    "Arm block or push",
    "Late pass",
    "Not giving space",
    "Off the track",
    "Kicking out",
    "False start",
)


def ask_what_for(
    app: App, name: str, now: str, record: Callable[[str], None], earlier: tuple[str, ...] = ()
) -> None:
    """Reasons that were given `earlier` are offered again, so that they are counted as one."""
    title = f"What was {name}'s penalty for?"
    reasons = {reason.casefold(): reason for reason in (*USUAL_REASONS, *earlier)}.values()
    choices: dict[Callable[[], None], str] = {partial(record, own): own for own in reasons}
    choices[lambda: app.push(PromptScreen(app, title, record, now))] = "Type another…"
    if now:
        choices[partial(record, "")] = f"Not known: clear '{now}'"
    app.push(PickerScreen(app, title, choices, lambda do: do()))
