"""A dialog for writing or editing a note, and for choosing whom it is for."""

from collections.abc import Callable
from functools import partial

import pygame

from game.recordings.annotations import audience
from game.recordings.markings import Marking, Note
from game.recordings.replay import Replay
from game.sport.words import moment_text
from game.ui import draw, style, widgets
from game.ui.app import App
from game.ui.fonts import legible_names
from game.ui.parts.dialogs import ask_choice
from game.ui.parts.prompt import PromptScreen

Change = Callable[[list[Marking], list[Marking]], None]  # what to add, and what to remove

STEPS = {pygame.K_UP: -1, pygame.K_DOWN: 1}
BUTTON, COACH_BUTTON = 58, 150  # widths in px at 1280×720


class NoteScreen(PromptScreen):
    height = 236

    def __init__(self, app: App, replay: Replay, note: Note, change: Change) -> None:
        """`note` is one of the replay's notes, or a new one without text."""
        super().__init__(app, "", self._save, note.text)
        self.header = legible_names(replay.header).header(replay.header)
        self.lanes = [None, *sorted(self.header.lanes)]
        self.change = change
        self._edit(note)

    def _edit(self, note: Note) -> None:
        self.note, self.text = note, note.text
        self.lane = note.lane if note.lane in self.lanes else None
        self.title = f"{'The' if note.text else 'A'} note at {moment_text(note.time)}"

    def lay_out(self) -> None:
        super().lay_out()
        unit, self.buttons = self.app.unit, []
        area = self.field.move_to(top=self.field.bottom + 14 * unit, height=44 * unit)
        for lane in self.lanes:
            area = area.move_to(width=(BUTTON if lane else COACH_BUTTON) * unit)
            self.buttons.append(self.app.add_button(area, partial(self.choose, lane)))
            area = area.move_to(left=area.right + 8 * unit)
        self.choose(self.lane)

    def shortcuts(self) -> list[widgets.Shortcut]:
        shortcuts = [self.key_shortcut("↑ ↓", "Whom it is for", pygame.K_DOWN)]
        if self.header.notes and not self.note.text:
            shortcuts.append(self.key_shortcut("Tab", "Change an earlier note", pygame.K_TAB))
        return [*shortcuts, *super().shortcuts()]

    def press(self, key: int) -> None:
        if key in STEPS:
            self.choose(self.lanes[(self.lanes.index(self.lane) + STEPS[key]) % len(self.lanes)])
        elif key == pygame.K_TAB and self.header.notes and not self.note.text:
            self.list_notes()
        else:
            super().press(key)

    def choose(self, lane: int | None) -> None:
        self.lane = lane
        widgets.highlight(self.buttons, self.lanes.index(lane))

    def list_notes(self) -> None:
        def edit(note: Note) -> None:
            self._save(self.typed)
            self._edit(note)
            self.app.lay_out()

        self.text = self.entry.get_text()
        labels = {
            note: f"{moment_text(note.time)} · {audience(self.header, note.lane)} · {note.text}"
            for note in self.header.notes
        }
        ask_choice(self.app, "Change a note", labels, edit)

    def on_window_close(self) -> None:
        if self.typed:
            self._save(self.typed)

    def _save(self, text: str) -> None:
        """Store the note. A note that is left without text is erased."""
        note = Note(time=self.note.time, text=text, lane=self.lane)
        add: list[Marking] = [note] if text else []
        remove: list[Marking] = [self.note] if self.note.text else []
        if add != remove:
            self.change(add, remove)

    def draw_over_widgets(self, surface: pygame.Surface) -> None:
        super().draw_over_widgets(surface)
        unit = self.app.unit
        for lane, button in zip(self.lanes, self.buttons, strict=True):
            if lane:
                draw.helmet(surface, lane, button.rect.center, 15 * unit)
            else:
                words = audience(self.header, None)
                draw.text(surface, words, 17 * unit, bold=True, center=button.rect.center)
            if lane == self.lane:
                edge, rounding = max(round(3 * unit), 1), round(8 * unit)
                pygame.draw.rect(surface, style.ACCENT, button.rect, edge, rounding)
        where = "it goes into their PDF, and into films of them"
        if self.lane is None:
            where = "it goes into no PDF and no film"
        words = f"{audience(self.header, self.lane)}: {where}."
        place, room = (self.field.left, self.box.bottom - 32 * unit), self.field.width
        draw.fitted_text(surface, words, 18 * unit, room, style.ACCENT, midleft=place)
