"""Lists the recorded races, to find, sort, rename, delete or play them."""

import itertools
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pygame

from game.racing.pilots import LOOKAHEAD
from game.recordings.legible import NO_FONT, NameFallback
from game.recordings.library import Recording, recordings, rename
from game.recordings.replay import Header
from game.recordings.replay_file import load_replay
from game.recordings.road_replay import RoadHeader
from game.rink.state import TICK
from game.sport.result import STATUS_WORDS
from game.sport.words import event_text, facts_text, moment_text, ordinal, outcome, winner_text
from game.support import paths
from game.support.errors import UserError
from game.ui.app import App
from game.ui.fonts import can_show, legible_names
from game.ui.parts.base import Hotkey, is_left_click
from game.ui.parts.dialogs import ask_text
from game.ui.parts.file_list import FileListScreen
from game.ui.views.race_card import race_card

COLUMNS = ("DATE", 0.0), ("EVENT", 0.21), ("RACE", 0.33), ("WINNER", 0.71)


def _own_outcome(header: Header) -> str:
    entry = header.entries[header.featured_seat]
    own_result = header.result_of(header.featured_seat)
    if entry.role == "rival":
        return ""
    if own_result is None or (own_result.status == "DNF" and not header.complete):
        return f"{entry.name}: broken off"
    return f"{entry.name}: {outcome(own_result, header.results)}"


def _story(header: Header) -> str:
    """Name a simulated race by who it was about, and how they did."""
    entry, result = header.entries[header.featured_seat], header.result_of(header.featured_seat)
    who = f"{entry.name} looking ahead" if entry.pilot == LOOKAHEAD else entry.name
    if result is None or (result.status == "DNF" and not header.complete):
        return f"{who}: broken off"
    if len(header.entries) == 1 and result.place:
        return f"{who}: time trial"
    if result.place:
        return f"{who}: {ordinal(result.place)} of {len(header.entries)}"
    return f"{who}: {STATUS_WORDS[result.status]}"


def _road_story(header: RoadHeader) -> str:
    return " against ".join(entry.name for entry in header.entries)


class Cells(NamedTuple):
    date: str  # when a real race was skated, or else when the race was recorded
    event: str
    round: str  # the round, or whatever else tells this race from the others
    winner: str
    own_result: str
    skaters: str = ""


def _cells(recording: Recording) -> Cells:
    header = recording.header
    if header is None:
        return Cells("", "", recording.path.name, "cannot be read", "open it to see why")
    date, names = f"{header.created:%Y-%m-%d %H:%M}", ", ".join(e.name for e in header.entries)
    if isinstance(header, RoadHeader):
        won = header.winner.name if header.winner else "–"
        return Cells(
            date, header.title, header.name or _road_story(header), won, header.verdict, names
        )
    event, which = header.title, _story(header)
    if origin := header.origin:
        facts = origin.facts
        event = event_text(header.distance, facts)
        which = facts_text(facts.model_copy(update={"date": None})) or origin.title
        date = f"{facts.date:%Y-%m-%d}" if facts.date and header.is_imported else date
    if header.parent:
        again = f"again from {moment_text(header.parent.tick * TICK)}"
        which = f"{_story(header)}, {again}" + (f": {which}" if origin else "")
    won = winner_text(header.results) or "–"
    return Cells(date, event, header.name or which, won, _own_outcome(header), names)


def _natural_key(text: str) -> list[tuple[int, str]]:
    """Return a sort key that puts 500 m before 1000 m, and heat 2 before heat 10."""
    return [(int(n or 0), word) for n, word in re.findall(r"(\d{0,9})(\D*)", text.casefold())]


def _title(recording: Recording) -> str:
    origin = recording.header.origin if isinstance(recording.header, Header) else None
    return origin.title if origin else ""


def _matching(library: list[Recording], words: list[str]) -> list[Recording]:
    """Return the races with the whole phrase, such as "heat 4", or else those with every word."""
    texts = [
        " ".join([*_cells(recording), _title(recording), recording.path.name]).casefold()
        for recording in library
    ]
    for wanted in ([" ".join(words)], words):
        matches = [all(part in text for part in wanted) for text in texts]
        if any(matches):
            break
    return list(itertools.compress(library, matches))


class LibraryScreen(FileListScreen[Recording]):
    footer_height, width_share = 44, 0.7

    def __init__(
        self, app: App, title: str = "Replays", chosen: Callable[[Path], None] | None = None
    ) -> None:
        """`chosen` is called with the race that the user picks. Without it, the race plays."""
        super().__init__(app, title)
        self.use, self.enter_caption = chosen or self.open, "Choose" if chosen else "Play"
        self.search = ""
        self.can_edit = chosen is None
        self.sorted_by: int | None = None  # a column, or None for the latest recording first
        self.backwards = False
        self._preview: tuple[Path, pygame.Surface | None] | None = None

    def lay_out(self) -> None:
        """Read the folder again, since a replay's screen may have added to it."""
        current = self.chosen_item.path if self.items else None
        words = self.search.casefold().split()
        library = recordings(paths.REPLAYS)
        if words:
            library = _matching(library, words)
        if (column := self.sorted_by) is not None:
            library.sort(key=lambda row: _natural_key(_cells(row)[column]), reverse=self.backwards)
        self.items = library
        arrow = " ↓" if self.backwards else " ↑"
        self.columns = tuple(
            (name + arrow if n == column else name, left) for n, (name, left) in enumerate(COLUMNS)
        )
        self._preview = None
        shown = [recording.path for recording in self.items]
        self.chosen = shown.index(current) if current in shown else self.chosen
        matching = f" with '{self.search}'" if words else ""
        self.subtitle = f"{self.count}{matching} in {paths.REPLAYS}"
        self.empty = "No races yet. Every race that you watch, play or import appears here."
        self.empty = "Nothing matches. Esc shows all races again." if words else self.empty
        super().lay_out()

    def cells(self, recording: Recording) -> list[str]:
        legible = self._legible(recording)
        return [legible.text(cell) for cell in _cells(recording)]

    def details(self, recording: Recording) -> str:
        legible = self._legible(recording)
        title = legible.text(_title(recording)) or recording.path.name
        parts = title, self.cells(recording)[-1], NO_FONT if legible else ""
        return " · ".join(filter(None, parts))

    def sort(self, column: int | None) -> None:
        """Sort by a column, or reverse the order if it is the same one. Dates start newest."""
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
        elif event.type == pygame.MOUSEMOTION and any(event.rel):  # Hovering previews a race.
            under = [n for n, row in enumerate(self.rows) if row.rect.collidepoint(event.pos)]
            self.move(self.first + under[0] - self.chosen if under else 0)
        super().handle(event)

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        if not self.rows:
            return
        unit, recording = self.app.unit, self.chosen_item
        left, top = self.rows[0].rect.move(14 * unit, 0).topright
        area = pygame.Rect(left, top, self.app.stage.right - 40 * unit - left, 0)
        area.height = round(self.app.stage.bottom - self.footer_height * unit - top)
        if self._preview is None or self._preview[0] != recording.path:
            self._preview = recording.path, None
            with suppress(UserError):
                replay = load_replay(recording.path)
                own_result = self.cells(recording)[4]
                self._preview = recording.path, race_card(replay, area.size, unit, own_result)
        if self._preview[1]:
            surface.blit(self._preview[1], area)

    def _legible(self, recording: Recording) -> NameFallback:
        header = recording.header
        return legible_names(header) if isinstance(header, Header) else NameFallback((), can_show)

    def pick(self, recording: Recording) -> None:
        self.use(recording.path)

    def hotkeys(self) -> list[Hotkey]:
        app, title = self.app, "Find by skater, name, date or distance"
        find = Hotkey(pygame.K_f, "Find", lambda: ask_text(app, title, self.find, self.search))
        sort = Hotkey(pygame.K_TAB, "Sort", self.sort_by_next)
        can_edit = [Hotkey(pygame.K_r, "Rename", self.ask_name), *super().hotkeys()]
        return [find, sort, *(can_edit if self.can_edit else [])]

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
