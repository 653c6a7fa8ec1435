"""Asks whether a sheet holds races or training, when it looks like the other kind."""

from pathlib import Path

from game.readers.source import Source
from game.ui import routes
from game.ui.app import App
from game.ui.parts.picker import PickerScreen
from game.ui.screen import Screen

TRAINING = "Practice laps: keep them as training, which is never a race, a best or a rating"
RACES = "Races: import them as results"


def mix_up_screen(
    app: App, source: Source, path: Path | None, is_training: bool, why: str
) -> Screen:
    """The likelier answer comes first."""
    labels = {routes.training_preview: TRAINING, routes.sheet_preview: RACES}
    question = "Is this training?" if is_training else "Is this a race's sheet?"
    if not is_training:
        labels = dict(reversed(labels.items()))
    picker = PickerScreen(
        app, question, labels, lambda route: app.push(route(app, source, path, False))
    )
    picker.subtitle = f"It looks so, since {why}."
    return picker
