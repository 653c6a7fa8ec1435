"""Functions that open the common dialogs: a question, a text, a choice, a file, or progress."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from game.support.parallel import Progress
from game.ui.app import App
from game.ui.parts.file_browser import FileBrowserScreen
from game.ui.parts.picker import PickerScreen, QuestionScreen
from game.ui.parts.progress import ProgressScreen
from game.ui.parts.prompt import PromptScreen
from game.ui.screen import Screen
from game.ui.widgets import Command

Value = TypeVar("Value")
Error = TypeVar("Error", bound=Exception)
Commands = dict[Command, str]  # what each choice does, and its label


def _show(app: App, dialog: Screen) -> None:
    app.screens[-1].pause()
    app.push(dialog)


def ask_text(app: App, title: str, done: Callable[[str], None], text: str = "") -> None:
    _show(app, PromptScreen(app, title, done, text))


def ask_choice(
    app: App, title: str, labels: dict[Value, str], done: Callable[[Value], None], row: int = 0
) -> None:
    """List the labels with `row` selected. `done` gets the key of the one that the user picks."""
    picker = PickerScreen(app, title, labels, done)
    picker.chosen = row
    _show(app, picker)


def ask_action(app: App, title: str, commands: Commands) -> None:
    ask_choice(app, title, commands, lambda command: command())


def ask_question(app: App, question: str, answers: Mapping[str, Command], about: str = "") -> None:
    _show(app, QuestionScreen(app, question, answers, about))


def ask_file(
    app: App,
    title: str,
    suffixes: set[str],
    done: Callable[[Path], None],
    start: Path | None = None,
) -> None:
    _show(app, FileBrowserScreen(app, title, suffixes, done, start))


def run_with_progress(
    app: App, headline: str, work: Callable[[Progress], Value], done: Callable[[Value], None]
) -> None:
    _show(app, ProgressScreen(app, headline, work, done))


def catching(
    error_type: type[Error], work: Callable[[Progress], Value]
) -> Callable[[Progress], Value | Error]:
    """Make `work` return that kind of error, so that the caller can ask the user about it."""

    def attempt(progress: Progress) -> Value | Error:
        try:
            return work(progress)
        except error_type as error:
            return error

    return attempt


def write_with_progress(app: App, headline: str, write: Command, message: str) -> None:
    """Write a file in the background, and show `message` when it is written."""
    run_with_progress(app, headline, lambda _: write(), lambda _: app.notify(message))
