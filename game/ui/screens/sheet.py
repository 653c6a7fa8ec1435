"""The first screen of an import. It takes a file, the clipboard, or typed stopwatch times."""

import html
from functools import partial
from pathlib import Path

import pygame

from game.readers.formats import SUFFIXES, VIDEO_SUFFIXES
from game.readers.source import NO_ANSWERS, Source, open_source, source_of_text
from game.support import paths
from game.support.errors import UserError
from game.ui import draw, routes, style, widgets
from game.ui.app import App
from game.ui.parts.base import ENTER, BaseScreen, Hotkey
from game.ui.parts.dialogs import ask_file, run_with_progress
from game.ui.screen import Screen

ABOUT = (
    "Results and splits: a PDF protocol, a saved page, CSV, a workbook or a stopwatch's laps. "
    "You can also drop a file on the window."
)
HOW_TO_TYPE = "A line for each skater from lane 1: a name, then times. An empty line ends a race."
EXAMPLE = "Such as:  Skater A  6.95  8.80  8.36  8.52  8.81"
SIDE = 120  # px at 1280×720


class SheetScreen(BaseScreen):
    reused = True
    title, about, how_to_type, example = "Import", ABOUT, HOW_TO_TYPE, EXAMPLE
    sample, sample_words = paths.SAMPLE_SHEET, "16 invented groups"

    def preview(self, source: Source, path: Path | None) -> Screen:
        return routes.sheet_preview(self.app, source, path, True)

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.box: widgets.TextBox | None = None
        self.typing = False

    @property
    def repeats_keys(self) -> bool:  # type: ignore[override]
        return self.typing

    def lay_out(self) -> None:
        app, unit = self.app, self.app.unit
        width = (app.stage.width - 2 * SIDE * unit + 12 * unit) / 4
        captions = "Open a file", "Paste", "Type splits", "Sample sheet"
        for n, (caption, source) in enumerate(zip(captions, self.sources(), strict=True)):
            area = pygame.Rect(SIDE * unit + n * width, 150 * unit, width - 12 * unit, 58 * unit)
            app.add_button(area, source.command, caption, "#large")
        typed = self.box.get_text().rstrip() if self.box else ""
        area = pygame.Rect(SIDE * unit, 290 * unit, 4 * width - 12 * unit, 280 * unit)
        self.box = widgets.TextBox(
            area, html.escape(typed), app.widgets, object_id="#typing", visible=self.typing
        )
        if self.typing:
            self.box.focus()
            self.box.edit_position = len(typed)
            self.box.cursor_has_moved_recently = True

    def typing_area(self) -> pygame.Rect | None:
        return pygame.Rect(self.box.rect) if self.box and self.typing else None

    def sources(self) -> list[Hotkey]:
        sample = partial(self.open, self.sample)
        return [
            Hotkey(pygame.K_o, "Open a file", self.browse),
            Hotkey(pygame.K_v, "Paste from the clipboard", self.paste),
            Hotkey(pygame.K_t, "Type splits", self.start_typing),
            Hotkey(pygame.K_s, f"Sample sheet: {self.sample_words}", sample),
        ]

    def hotkeys(self) -> list[Hotkey]:
        return [] if self.typing else self.sources()

    def shortcuts(self) -> list[widgets.Shortcut]:
        done = [("Ctrl+Enter  Import what is typed", self.import_typed)] if self.typing else []
        return [*done, *super().shortcuts()]

    def handle(self, event: pygame.Event) -> None:
        # Typing begins when T is released, so that the T itself is not typed.
        if event.type == pygame.KEYUP and event.key == pygame.K_t and not self.typing:
            self.start_typing()
        entered = self.typing and event.type == pygame.KEYDOWN and event.key in ENTER
        if entered and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            self.import_typed()
        else:
            super().handle(event)

    def press(self, key: int) -> None:
        if self.typing and key == pygame.K_TAB:
            self.app.widgets.process_events(pygame.Event(pygame.TEXTINPUT, text="  "))
        elif not self.typing and key != pygame.K_t:
            super().press(pygame.K_o if key in ENTER else key)

    def browse(self) -> None:
        ask_file(self.app, "Open a split sheet", SUFFIXES | VIDEO_SUFFIXES, self.open)

    def paste(self) -> None:
        self.import_text(pygame.scrap.get_text(), "The clipboard", "pasted")

    def start_typing(self) -> None:
        self.typing = True
        self.app.lay_out()

    def open(self, path: Path) -> None:
        """Read any table as a split sheet, even if it has a column for lactate."""
        if path.suffix.lower() in SUFFIXES:

            def show(source: Source) -> None:
                self.push(self.preview(source, path))

            work = partial(open_source, path, NO_ANSWERS)
            run_with_progress(self.app, "Reading the file", work, show)
        else:
            super().open(path)

    def import_typed(self) -> None:
        self.import_text(self.box.get_text() if self.box else "", "What you typed", "typed")

    def import_text(self, text: str, source: str, stem: str) -> None:
        if not text.strip():
            raise UserError(f"{source} holds no text.")
        self.app.push(self.preview(source_of_text(text, source, stem), None))

    def escape(self) -> None:
        if self.typing:
            self.typing = False
            self.app.lay_out()
        else:
            super().escape()

    def draw(self, surface: pygame.Surface) -> None:
        unit, left = self.app.unit, SIDE * self.app.unit
        surface.fill(style.BACKGROUND)
        draw.text(surface, self.title, 40 * unit, bold=True, midleft=(left, 66 * unit))
        draw.text(surface, self.about, 17 * unit, style.MUTED, midleft=(left, 112 * unit))
        if self.typing:
            draw.text(surface, self.how_to_type, 17 * unit, midleft=(left, 242 * unit))
            draw.text(surface, self.example, 17 * unit, style.MUTED, midleft=(left, 268 * unit))


class TrainingSheetScreen(SheetScreen):
    title = "Add training"
    about = "Practice laps: a sheet of sets and repetitions, a stopwatch's laps, or passings."
    how_to_type = "A line for each repetition: the skater's name, and then the laps."
    example = "Such as:  Skater A  9.4  9.3  9.3  9.4  9.5"
    sample, sample_words = paths.SAMPLE_TRAINING, "an invented month"

    def preview(self, source: Source, path: Path | None) -> Screen:
        return routes.training_preview(self.app, source, path, True)
