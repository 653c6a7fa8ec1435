"""The list of recorded races."""

from collections.abc import Callable
from pathlib import Path

import pygame

from game.errors import UserError
from game.records.library import BIN, Recording, move, recordings, rename
from game.records.replay import Header
from game.records.road.replay import RoadHeader
from game.rink.state import TICK
from game.ui import style
from game.ui.app import App
from game.ui.scenes.listing import ListScene
from game.ui.scenes.prompt import PromptScene
from game.ui.widgets import Shortcut


def _own_outcome(header: Header) -> str:
    entry = header.entries[header.featured_seat]
    own = next((result for result in header.results if result.lane == entry.lane), None)
    if entry.role == "rival":
        return ""
    if own is None or not (header.complete or own.time):
        return f"{entry.name}: broken off"
    if own.time is None:
        return f"{entry.name}: {own.status}"
    return f"{entry.name}: place {own.place}, {style.clock_text(own.time, 3)}"


def _cells(found: Recording) -> list[str]:
    header, file = found.header, found.path.name
    if header is None:
        return ["", "", "cannot be read", "", "open it to see why", file]
    recorded, names = f"{header.created:%Y-%m-%d %H:%M}", ", ".join(e.name for e in header.entries)
    if isinstance(header, RoadHeader):
        won = header.winner.name if header.winner else "–"
        return [recorded, header.title, won, header.verdict, names, header.name or file]
    winner = next((result for result in header.results if result.place == 1), None)
    won = f"{winner.name}, {style.clock_text(winner.time, 3)}" if winner and winner.time else "–"
    usual = header.origin.title if header.origin else file
    if header.parent:
        usual = f"from {header.parent.tick * TICK:.1f} s: {usual}"
    return [recorded, header.title, won, _own_outcome(header), names, header.name or usual]


class LibraryScene(ListScene):
    columns = (
        ("RECORDED", 0.0),
        ("RACE", 0.14),
        ("WINNER", 0.21),
        ("YOU, OR THE AGENT", 0.37),
        ("SKATERS", 0.55),
        ("NAME", 0.74),
    )

    def __init__(
        self, app: App, title: str = "Replays", chosen: Callable[[Path], None] | None = None
    ) -> None:
        """`chosen` takes the race that is picked; by default it is played."""
        super().__init__(app, title)
        self.use, self.verb = chosen or self.open, "Choose" if chosen else "Play"
        self.search, self.managing = "", chosen is None
        self.recordings: list[Recording] = []
        self.deleted: list[Path] = []

    def lay_out(self) -> None:
        """The list is read afresh, since a replay's screen may have added to it."""
        current = self.recordings[self.chosen].path if self.recordings else None
        words = self.search.casefold().split()
        self.recordings = [
            found
            for found in recordings(self.app.replays)
            if all(word in " ".join([*_cells(found), found.path.name]).casefold() for word in words)
        ]
        shown = [found.path for found in self.recordings]
        self.chosen = shown.index(current) if current in shown else self.chosen
        matching = f" with '{self.search}'" if words else ""
        self.subtitle = f"{self.count}{matching} in {self.app.replays}"
        super().lay_out()

    @property
    def count(self) -> int:
        return len(self.recordings)

    def cells(self, index: int) -> list[str]:
        return _cells(self.recordings[index])

    def pick(self, index: int) -> None:
        self.use(self.recordings[index].path)

    def more_shortcuts(self) -> list[Shortcut]:
        shortcuts = [
            self.key_shortcut("F", "Find", pygame.K_f),
            self.key_shortcut("R", "Rename", pygame.K_r),
            self.key_shortcut("Del", "Delete", pygame.K_DELETE),
            self.key_shortcut("Z", "Undo a delete", pygame.K_z),
        ]
        return shortcuts if self.managing else shortcuts[:1]

    def press(self, key: int) -> None:
        app, found = (
            self.app,
            self.recordings[self.chosen] if self.managing and self.count else None,
        )
        if key in (pygame.K_f, pygame.K_SLASH):
            app.push(
                PromptScene(app, "Find by skater, name, date or distance", self.find, self.search)
            )
        elif key in (pygame.K_r, pygame.K_F2) and found and found.header:
            app.push(PromptScene(app, "The race's name", self.rename, found.header.name))
        elif key in (pygame.K_DELETE, pygame.K_BACKSPACE) and found:
            self.deleted.append(move(found.path, app.replays / BIN))
            app.tell(f"Moved to the folder '{BIN}'. Z brings it back.")
            app.lay_out()
        elif key == pygame.K_z and self.managing:
            if not self.deleted:
                raise UserError("There is no delete to undo.")
            app.tell(f"{move(self.deleted.pop(), app.replays).name} is back.")
            app.lay_out()
        else:
            super().press(key)

    def find(self, search: str) -> None:
        self.search = search
        self.app.lay_out()

    def rename(self, name: str) -> None:
        rename(self.recordings[self.chosen].path, name)
        self.app.lay_out()

    def escape(self) -> None:
        if self.search:
            self.find("")
        else:
            super().escape()

    def draw(self, screen: pygame.Surface) -> None:
        super().draw(screen)
        if not self.recordings:
            empty = "No races yet. Every race that you watch, play or import appears here."
            text = "Nothing matches. Esc shows all races again." if self.search else empty
            style.write(screen, text, 22 * self.app.unit, style.MUTED, center=self.app.stage.center)
