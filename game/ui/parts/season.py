"""What the season's screens share: picking an athlete, opening a page or a race, and printing."""

from collections.abc import Callable
from pathlib import Path

from game.readers.skipped import Skipped
from game.season.page import page_of
from game.season.people import Person
from game.season.races import SeasonRace
from game.sport.words import counted
from game.support import paths
from game.support.errors import UserError
from game.support.files import free_name, slug
from game.ui import routes
from game.ui.app import App
from game.ui.parts.working import WorkingScreen


def labels_of(people: list[Person]) -> dict[int, str]:
    """By id, in order of name."""
    ordered = sorted(people, key=lambda person: person.name.casefold())
    return {
        person.id: f"{person.who.label} · {counted(person.starts, 'start')}" for person in ordered
    }


def open_page(app: App, person: Person) -> None:
    app.push(
        WorkingScreen(
            app,
            "Reading the season",
            lambda progress: page_of(person, progress),
            lambda page: app.push(routes.athlete_page(app, page)),
        )
    )


def open_debrief(app: App, entered: SeasonRace, lane: int | None = None) -> None:
    def rebuild(_: object) -> Path:
        from game.rebuild.filing import filed  # brings in numba

        outcome = filed(entered.race, entered.sheet, paths.REPLAYS, app.config)
        if isinstance(outcome, Skipped):
            raise UserError(f"This race has no replay: {outcome.reason}.")
        return outcome.path

    def watch(_: int) -> None:
        app.push(
            WorkingScreen(
                app, "Rebuilding the race", rebuild, lambda path: app.push(routes.file(app, path))
            )
        )

    app.push(routes.debrief(app, entered.race, lane, "Watch it", watch))


def export(app: App, name: str, suffix: str, write: Callable[[Path], None]) -> None:
    out = free_name(paths.EXPORTS, slug(name)[:50], suffix)
    app.push(
        WorkingScreen(
            app, "Writing the file", lambda _: write(out), lambda _: app.tell(f"Saved {out}")
        )
    )
