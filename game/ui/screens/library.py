"""The list of recorded races."""

import itertools
from collections.abc import Callable
from pathlib import Path

import pygame

from game.recordings.legible import NO_FONT, Legible
from game.recordings.library import Recording, recordings, rename
from game.recordings.replay import Header
from game.recordings.road_replay import RoadHeader
from game.rink.state import TICK
from game.sport.words import outcome, winner_text
from game.support import paths
from game.ui.app import App
from game.ui.lettering import can_show
from game.ui.parts.base import Action
from game.ui.parts.folder import FolderScreen
from game.ui.parts.prompt import PromptScreen


def _own_outcome(header: Header) -> str:
    entry = header.entries[header.featured_seat]
    own = header.result_of(header.featured_seat)
    if entry.role == "rival":
        return ""
    if own is None or (own.status == "DNF" and not header.complete):
        return f"{entry.name}: broken off"
    return f"{entry.name}: {outcome(own, header.results)}"


def _cells(found: Recording) -> list[str]:
    header, file = found.header, found.path.name
    if header is None:
        return ["", "", "cannot be read", "", "open it to see why", file]
    recorded, names = f"{header.created:%Y-%m-%d %H:%M}", ", ".join(e.name for e in header.entries)
    if isinstance(header, RoadHeader):
        won = header.winner.name if header.winner else "–"
        return [recorded, header.title, won, header.verdict, names, header.name or file]
    won = winner_text(header.results) or "–"
    usual = header.origin.title if header.origin else file
    if header.parent:
        usual = f"from {header.parent.tick * TICK:.1f} s: {usual}"
    return [recorded, header.title, won, _own_outcome(header), names, header.name or usual]


def _matching(library: list[Recording], words: list[str]) -> list[Recording]:
    """Those with the whole phrase, such as "heat 4"; or if there are none, with all its words."""
    texts = [" ".join([*_cells(found), found.path.name]).casefold() for found in library]
    for wanted in ([" ".join(words)], words):
        fitting = [all(part in text for part in wanted) for text in texts]
        if any(fitting):
            break
    return list(itertools.compress(library, fitting))


class LibraryScreen(FolderScreen):
    columns = (
        ("RECORDED", 0.0),
        ("RACE", 0.14),
        ("WINNER", 0.21),
        ("YOU, OR THE AGENT", 0.37),
        ("SKATERS", 0.6),
        ("NAME", 0.75),
    )
    foot = 44

    def __init__(
        self, app: App, title: str = "Replays", chosen: Callable[[Path], None] | None = None
    ) -> None:
        """`chosen` takes the race that is picked; by default it is played."""
        super().__init__(app, title)
        self.use, self.verb = chosen or self.open, "Choose" if chosen else "Play"
        self.search, self.managing = "", chosen is None
        self.recordings: list[Recording] = []

    def lay_out(self) -> None:
        """The list is read afresh, since a replay's screen may have added to it."""
        current = self.recordings[self.chosen].path if self.recordings else None
        words = self.search.casefold().split()
        self.recordings = recordings(paths.REPLAYS)
        if words:
            self.recordings = _matching(self.recordings, words)
        shown = [found.path for found in self.recordings]
        self.chosen = shown.index(current) if current in shown else self.chosen
        matching = f" with '{self.search}'" if words else ""
        self.subtitle = f"{self.count}{matching} in {paths.REPLAYS}"
        self.empty = "No races yet. Every race that you watch, play or import appears here."
        self.empty = "Nothing matches. Esc shows all races again." if words else self.empty
        super().lay_out()

    @property
    def count(self) -> int:
        return len(self.recordings)

    def cells(self, index: int) -> list[str]:
        legible = self._legible(index)
        return [legible.text(cell) for cell in _cells(self.recordings[index])]

    def details(self, index: int) -> str:
        *_, skaters, name = self.cells(index)
        return " · ".join(filter(None, (name, skaters, NO_FONT if self._legible(index) else "")))

    def _legible(self, index: int) -> Legible:
        header = self.recordings[index].header
        return Legible.of(header, can_show) if isinstance(header, Header) else Legible((), can_show)

    def pick(self, index: int) -> None:
        self.use(self.recordings[index].path)

    def file_of(self, index: int) -> Path:
        return self.recordings[index].path

    def actions(self) -> list[Action]:
        app, title = self.app, "Find by skater, name, date or distance"
        find = Action(
            pygame.K_f, "Find", lambda: app.push(PromptScreen(app, title, self.find, self.search))
        )
        return (
            [find, Action(pygame.K_r, "Rename", self.ask_name), *super().actions()]
            if self.managing
            else [find]
        )

    def ask_name(self) -> None:
        if self.count and (header := self.recordings[self.chosen].header):
            self.app.push(PromptScreen(self.app, "The race's name", self.rename, header.name))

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
