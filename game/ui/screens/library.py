"""The list of recorded races."""

import itertools
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pygame

from game.recordings.legible import NO_FONT, Legible
from game.recordings.library import Recording, recordings, rename
from game.recordings.replay import Header
from game.recordings.replay_file import load_replay
from game.recordings.road_replay import RoadHeader
from game.rink.state import TICK
from game.sport.words import event_text, facts_text, outcome, winner_text
from game.support import paths
from game.support.errors import UserError
from game.ui.app import App
from game.ui.lettering import can_show, legible_names
from game.ui.parts.base import Action, is_left_click
from game.ui.parts.dialogs import ask_text
from game.ui.parts.folder import FolderScreen
from game.ui.views.race_card import race_card

COLUMNS = ("DATE", 0.0), ("EVENT", 0.21), ("ROUND, OR NAME", 0.33), ("WINNER", 0.71)


def _own_outcome(header: Header) -> str:
    entry = header.entries[header.featured_seat]
    own = header.result_of(header.featured_seat)
    if entry.role == "rival":
        return ""
    if own is None or (own.status == "DNF" and not header.complete):
        return f"{entry.name}: broken off"
    return f"{entry.name}: {outcome(own, header.results)}"


class Cells(NamedTuple):
    date: str  # of a real race, or else of the recording
    event: str
    round: str  # or whatever else tells the race from others
    winner: str
    own: str
    skaters: str = ""


def _cells(found: Recording) -> Cells:
    header = found.header
    if header is None:
        return Cells("", "", found.path.name, "cannot be read", "open it to see why")
    date, names = f"{header.created:%Y-%m-%d %H:%M}", ", ".join(e.name for e in header.entries)
    if isinstance(header, RoadHeader):
        won = header.winner.name if header.winner else "–"
        return Cells(date, header.title, header.name or "simulated", won, header.verdict, names)
    event, which = header.title, "simulated"
    if origin := header.origin:
        facts = origin.facts
        event = event_text(header.distance, facts)
        which = facts_text(facts.model_copy(update={"date": None})) or origin.title
        date = f"{facts.date:%Y-%m-%d}" if facts.date and header.is_imported else date
    if header.parent:
        which = f"from {header.parent.tick * TICK:.1f} s: {which}"
    won = winner_text(header.results) or "–"
    return Cells(date, event, header.name or which, won, _own_outcome(header), names)


def _in_order(text: str) -> list[tuple[int, str]]:
    """So that 500 m comes before 1000 m, and heat 2 before heat 10."""
    return [(int(n or 0), word) for n, word in re.findall(r"(\d{0,9})(\D*)", text.casefold())]


def _title(found: Recording) -> str:
    origin = found.header.origin if isinstance(found.header, Header) else None
    return origin.title if origin else ""


def _matching(library: list[Recording], words: list[str]) -> list[Recording]:
    """Those with the whole phrase, such as "heat 4"; or if there are none, with all its words."""
    texts = [
        " ".join([*_cells(found), _title(found), found.path.name]).casefold() for found in library
    ]
    for wanted in ([" ".join(words)], words):
        fitting = [all(part in text for part in wanted) for text in texts]
        if any(fitting):
            break
    return list(itertools.compress(library, fitting))


class LibraryScreen(FolderScreen[Recording]):
    foot, width_share = 44, 0.7

    def __init__(
        self, app: App, title: str = "Replays", chosen: Callable[[Path], None] | None = None
    ) -> None:
        """`chosen` takes the race that is picked; by default it is played."""
        super().__init__(app, title)
        self.use, self.verb = chosen or self.open, "Choose" if chosen else "Play"
        self.search, self.managing = "", chosen is None
        self.sorted_by: int | None = None  # a column; otherwise the latest recording is first
        self.backwards = False
        self._preview: tuple[Path, pygame.Surface | None] | None = None

    def lay_out(self) -> None:
        """The list is read afresh, since a replay's screen may have added to it."""
        current = self.chosen_item.path if self.items else None
        words = self.search.casefold().split()
        library = recordings(paths.REPLAYS)
        if words:
            library = _matching(library, words)
        if (column := self.sorted_by) is not None:
            library.sort(key=lambda found: _in_order(_cells(found)[column]), reverse=self.backwards)
        self.items = library
        arrow = " ↓" if self.backwards else " ↑"
        self.columns = tuple(
            (name + arrow if n == column else name, left) for n, (name, left) in enumerate(COLUMNS)
        )
        self._preview = None
        shown = [found.path for found in self.items]
        self.chosen = shown.index(current) if current in shown else self.chosen
        matching = f" with '{self.search}'" if words else ""
        self.subtitle = f"{self.count}{matching} in {paths.REPLAYS}"
        self.empty = "No races yet. Every race that you watch, play or import appears here."
        self.empty = "Nothing matches. Esc shows all races again." if words else self.empty
        super().lay_out()

    def cells(self, found: Recording) -> list[str]:
        legible = self._legible(found)
        return [legible.text(cell) for cell in _cells(found)]

    def details(self, found: Recording) -> str:
        legible = self._legible(found)
        title = legible.text(_title(found)) or found.path.name
        return " · ".join(filter(None, (title, self.cells(found)[-1], NO_FONT if legible else "")))

    def sort(self, column: int | None) -> None:
        """By the same column again, backwards. Dates begin with the latest."""
        self.backwards = not self.backwards if column == self.sorted_by else column == 0
        self.sorted_by = column
        self.app.lay_out()

    def sort_by_next(self) -> None:
        choices = [None, *range(len(COLUMNS))]
        self.sort(choices[(choices.index(self.sorted_by) + 1) % len(choices)])

    def handle(self, event: pygame.Event) -> None:
        if is_left_click(event) and self.rows:
            headings = self.rows[0].rect.move(0, -40 * self.app.unit)
            if headings.collidepoint(event.pos):
                share = (event.pos[0] - headings.left) / headings.width
                self.sort(sum(share >= left for _, left in COLUMNS) - 1)
        elif event.type == pygame.MOUSEMOTION and any(event.rel):  # for the preview
            under = [n for n, row in enumerate(self.rows) if row.rect.collidepoint(event.pos)]
            self.move(self.first + under[0] - self.chosen if under else 0)
        super().handle(event)

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        if not self.rows:
            return
        unit, found = self.app.unit, self.chosen_item
        left, top = self.rows[0].rect.move(14 * unit, 0).topright
        area = pygame.Rect(left, top, self.app.stage.right - 40 * unit - left, 0)
        area.height = round(self.app.stage.bottom - self.foot * unit - top)
        if self._preview is None or self._preview[0] != found.path:
            self._preview = found.path, None
            with suppress(UserError):
                replay = load_replay(found.path)
                own = self.cells(found)[4]
                self._preview = found.path, race_card(replay, area.size, unit, own)
        if self._preview[1]:
            surface.blit(self._preview[1], area)

    def _legible(self, found: Recording) -> Legible:
        header = found.header
        return legible_names(header) if isinstance(header, Header) else Legible((), can_show)

    def pick(self, found: Recording) -> None:
        self.use(found.path)

    def file_of(self, found: Recording) -> Path:
        return found.path

    def actions(self) -> list[Action]:
        app, title = self.app, "Find by skater, name, date or distance"
        find = Action(pygame.K_f, "Find", lambda: ask_text(app, title, self.find, self.search))
        sort = Action(pygame.K_TAB, "Sort", self.sort_by_next)
        managing = [Action(pygame.K_r, "Rename", self.ask_name), *super().actions()]
        return [find, sort, *(managing if self.managing else [])]

    def ask_name(self) -> None:
        if self.count and (header := self.chosen_item.header):
            ask_text(self.app, "The race's name", self.rename, header.name)

    def find(self, search: str) -> None:
        self.search = search
        self.app.lay_out()

    def rename(self, name: str) -> None:
        rename(self.chosen_item.path, name)
        self.app.lay_out()

    def escape(self) -> None:
        if self.search:
            self.find("")
        else:
            super().escape()
