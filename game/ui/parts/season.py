"""Helpers of the season's screens: changing it, undoing, opening a page or race, and exporting."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import pygame

from game.readers.skipped import Skipped
from game.rebuild.from_season import replay_of, update_replays
from game.season.database import changing, reading
from game.season.exit_stats import cutoffs_of
from game.season.history import undo
from game.season.page import Page, page_of
from game.season.people import Person
from game.season.races import SeasonRace, outdated_races
from game.season.schema import Database
from game.season.squad import current_squad
from game.sport.words import counted, marked
from game.support import paths
from game.support.errors import UserError
from game.support.files import free_name, slug
from game.support.parallel import Progress
from game.ui import routes
from game.ui.app import App
from game.ui.parts.base import BaseScreen
from game.ui.parts.dialogs import ask_question, run_with_progress, write_with_progress
from game.ui.parts.progress import ProgressScreen
from game.ui.widgets import Command, Shortcut

Value = TypeVar("Value")

ANOTHER_COPY = "If another copy of Inside Line is writing the season, this waits for its turn."
FOR_GOOD = "It is wiped from the file and the undo history, as when someone asks to be forgotten."


def season_progress_screen(
    app: App, headline: str, work: Callable[[Progress], Value], done: Callable[[Value], None]
) -> ProgressScreen[Value]:
    return ProgressScreen(app, headline, work, done, ANOTHER_COPY)


def run_season_job(
    app: App, headline: str, work: Callable[[Progress], Value], done: Callable[[Value], None]
) -> None:
    app.push(season_progress_screen(app, headline, work, done))


def _write(app: App, work: Callable[[Database], str], done: Callable[[str], None]) -> None:
    """Change the database in a job, since another copy of the app may hold its lock."""

    def write(progress: Progress) -> tuple[str, bool]:
        with changing(progress) as database:
            words = work(database)
            progress(1.0)  # This is the last moment at which Esc can cancel the change.
            return words, bool(outdated_races(database))

    def written(outcome: tuple[str, bool]) -> None:
        done(outcome[0])
        if outcome[1]:
            updating = partial(update_replays, app.config)
            run_with_progress(app, "Updating the replays", updating, lambda _: None)

    run_season_job(app, "Changing the season", write, written)


def change_season(
    app: App, decide: Callable[[Database], str], then: Command = lambda: None
) -> None:
    def done(words: str) -> None:
        then()
        app.notify(f"Done: {words}. Ctrl+Z undoes it.")

    _write(app, decide, done)


def undo_change(app: App, which: int | None = None) -> None:
    _write(app, partial(undo, change=which), app.notify)


def erase(app: App, what: str, erasing: Callable[[Progress], str]) -> None:
    go_ahead = partial(run_season_job, app, "Erasing", erasing, app.notify)
    answers = {f"Erase {what}. This cannot be undone": go_ahead}
    ask_question(app, "Erase for good?", answers, FOR_GOOD)


class UndoableScreen(BaseScreen):
    """A screen on which Ctrl+Z undoes the last change to the season."""

    def handle(self, event: pygame.Event) -> None:
        pressed = event.type == pygame.KEYDOWN and event.key == pygame.K_z
        if pressed and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            undo_change(self.app)
        else:
            super().handle(event)

    def shortcuts(self) -> list[Shortcut]:
        *shortcuts, escape_caption = super().shortcuts()
        return [*shortcuts, ("Ctrl+Z  Undo", partial(undo_change, self.app)), escape_caption]


def labels_of(people: list[Person]) -> dict[int, str]:
    """Return a label for each person's id, sorted by name, but with the squad first and marked."""
    own = current_squad(people[0].invented).ids if people else set()
    return {
        person.id: f"{marked(person.label, person.id in own)} · {counted(person.starts, 'start')}"
        for person in sorted(people, key=lambda each: (each.id not in own, each.name.casefold()))
    }


def open_page(app: App, person: Person) -> None:
    def show(page: Page) -> None:
        app.push(routes.athlete_page(app, page))

    run_season_job(app, "Reading the season", partial(page_of, person, at_once=True), show)


def open_debrief(app: App, season_race: SeasonRace, lane: int | None = None) -> None:
    def rebuild(_: object) -> Path:
        outcome = replay_of(season_race.id, app.config)
        if isinstance(outcome, Skipped):
            raise UserError(f"This race has no replay: {outcome.reason}.")
        return outcome.path

    def watch(chosen: int) -> None:
        def show(path: Path) -> None:
            app.push(routes.rink_replay_of_lane(app, path, chosen))

        run_with_progress(app, "Rebuilding the race", rebuild, show)

    # This screen replaces the debrief, since an edit would make the debrief out of date.
    def show_sources() -> None:
        app.replace(routes.sources(app, season_race.id))

    with reading() as database:
        cutoffs = dict(cutoffs_of(database, [season_race.id]).get(season_race.id, {}))
    race = season_race.race
    app.push(routes.season_debrief(app, race, lane, "Watch it", watch, show_sources, cutoffs))


def export(app: App, name: str, suffix: str, write: Callable[[Path], None]) -> None:
    out = free_name(paths.EXPORTS, slug(name)[:50], suffix)
    write_with_progress(app, "Writing the file", partial(write, out), f"Saved {out}")
