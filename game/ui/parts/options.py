"""The base class of setup screens, which have a row for each option and a start button."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from game.racing.pilots import SHIPPED_AGENT, pilot_label
from game.support import paths
from game.support.errors import UserError
from game.ui import draw, style, widgets
from game.ui.app import App
from game.ui.parts.base import ENTER, LEFT_RIGHT, UP_DOWN, BaseScreen, Hotkey
from game.ui.parts.dialogs import ask_choice, ask_file

ROW_PITCH, ROW_GAP, ALL_ROWS = 58, 8, 456  # px at 1280×720; rows shrink to fit in ALL_ROWS
MODEL_SUFFIX = Path(paths.MODEL_FILE).suffix


@dataclass
class Option:
    title: str
    about: str
    labels: dict[Any, str]  # the label of each possible value
    value: Any
    default: str | None = None  # the label of the initial value

    def cycle(self, step: int) -> None:
        values = list(self.labels)
        self.value = values[(values.index(self.value) + step) % len(values)]

    def set_labels(self, labels: dict[Any, str]) -> None:
        """Replace the possible values. If the current one is gone, select the first."""
        self.labels = labels
        self.value = self.value if self.value in labels else next(iter(labels))


def assist_option(app: App) -> Option:
    about = "Holds a sound line and avoids fouls."
    return Option("Assist", about, {True: "on", False: "off"}, app.config.play.assist)


def agent_option(agents: dict[str, str]) -> Option:
    return Option("Agent", "Or open a model that you trained.", agents, SHIPPED_AGENT)


class OptionsScreen(BaseScreen):
    """If one option is named "pilot", the user can also open a trained model for it."""

    reused = True
    start_caption = "Start the race"
    remembers_choices = False  # They are stored under the title, so a new title would lose them.

    def __init__(self, app: App, title: str, advice: str, options: dict[str, Option]) -> None:
        super().__init__(app)
        self.title, self.advice, self.options = title, advice, options
        self.row = 0

    def start(self, choices: dict[str, Any]) -> None:
        """Act on the chosen value of each option. By default the screen just closes."""
        self.app.back()

    def check_model(self, path: Path) -> None:
        """Raise a UserError if the model cannot be used in this kind of race."""

    def trained_agents(self) -> dict[str, str]:
        """Return a label for the path of each usable model that the user has trained."""
        agents = {}
        for path in sorted(paths.RUNS.glob(f"*/{paths.MODEL_FILE}")):
            with suppress(UserError):
                self.check_model(path)
                agents[str(path)] = pilot_label(str(path))
        return agents

    def restore_choices(self) -> None:
        """Select the choices that the user made last time, if they still exist. One option's values
        can depend on another's, so this takes two passes."""
        for option in self.options.values():
            option.default = option.labels[option.value]
        for _ in range(2):
            for row, (name, option) in enumerate(self.options.items()):
                last = self.app.preferences.recall(f"{self.title}.{name}", option.default or "")
                matching = (value for value, label in option.labels.items() if label == last)
                option.value = next(matching, option.value)
                self.cycle(row, 0)
        self.cycle(0, 0)

    def lay_out(self) -> None:
        self.rows = []
        for row in range(len(self.options)):
            for left, text, step in ((0, "←", -1), (380, "→", 1)):
                cycle = partial(self.cycle, row, step)
                self.app.add_button(self._area(left, row, 56), cycle, text, "#large")
            area = self._area(62, row, 312)
            self.rows.append(self.app.add_button(area, partial(self.list_values, row)))
        start = self._area(0, len(self.rows) + 0.2, 436)
        self.app.add_button(start, self.confirm, self.start_caption, "#large").select()
        widgets.highlight(self.rows, self.row)
        if self.remembers_choices and next(iter(self.options.values())).default is None:
            self.restore_choices()

    def shortcuts(self) -> list[widgets.Shortcut]:
        choose, start = self.menu_shortcuts(self.start_caption)
        change = self.key_shortcut("← →", "Change", pygame.K_RIGHT)
        return [choose, change, start, *super().shortcuts()]

    def hotkeys(self) -> list[Hotkey]:
        hotkeys = [Hotkey(pygame.K_TAB, "List", lambda: self.list_values(self.row))]
        if "pilot" in self.options:
            hotkeys.append(Hotkey(pygame.K_o, "Open a model", self.browse))
        return hotkeys

    def list_values(self, row: int) -> None:
        option = list(self.options.values())[row]

        def chosen(value: Any) -> None:
            option.value = value
            self.cycle(row, 0)

        current = list(option.labels).index(option.value)
        ask_choice(self.app, option.title, option.labels, chosen, current)

    def browse(self) -> None:
        ask_file(self.app, "Open a model", {MODEL_SUFFIX}, self.open, paths.RUNS)

    def press(self, key: int) -> None:
        if key in ENTER:
            self.confirm()
        elif key in UP_DOWN:
            self.cycle((self.row + UP_DOWN[key]) % len(self.rows), 0)
        elif key in LEFT_RIGHT:
            self.cycle(self.row, LEFT_RIGHT[key])
        else:
            super().press(key)

    def cycle(self, row: int, step: int) -> None:
        self.row = row
        list(self.options.values())[row].cycle(step)
        widgets.highlight(self.rows, row)

    def open(self, path: Path) -> None:
        if path.suffix.lower() != MODEL_SUFFIX or "pilot" not in self.options:
            super().open(path)
            return
        self.check_model(path)
        agent = self.options["pilot"]
        agent.labels[str(path)], agent.value = pilot_label(str(path)), str(path)

    def confirm(self) -> None:
        choices = {
            f"{self.title}.{name}": (option.default, option.labels[option.value])
            for name, option in self.options.items()
            if option.default is not None
        }
        self.app.remember(choices)
        self.start({name: option.value for name, option in self.options.items()})

    def draw(self, surface: pygame.Surface) -> None:
        unit = self.app.unit
        surface.fill(style.BACKGROUND)
        title = self._area(-420, -1.7, 1).midleft
        draw.text(surface, self.title, 40 * unit, bold=True, midleft=title)
        advice = self._area(-420, -0.95, 1).midleft
        draw.text(surface, self.advice, 16 * unit, style.MUTED, room=1000 * unit, midleft=advice)
        for row, option in enumerate(self.options.values()):
            x, y = self._area(-420, row, 1).midleft
            lift = 10 * unit if option.about else 0
            draw.text(surface, option.title, 21 * unit, bold=True, midleft=(x, y - lift))
            draw.text(surface, option.about, 15 * unit, style.MUTED, midleft=(x, y + 14 * unit))

    def draw_over_widgets(self, surface: pygame.Surface) -> None:
        size = 20 * self.app.unit
        for row, option in zip(self.rows, self.options.values(), strict=True):
            text, room = option.labels[option.value], row.rect.width - size
            draw.text(surface, text, size, bold=True, room=room, center=row.rect.center)

    def _area(self, left: float, row: float, width: float) -> pygame.Rect:
        """Return a rectangle in a row. `left` is from the stage's centre, in px at 1280×720."""
        unit, (x, y) = self.app.unit, self.app.stage.center
        pitch = min(ROW_PITCH, ALL_ROWS / len(self.options))
        top = (row - len(self.options) / 2) * pitch
        return pygame.Rect(x + left * unit, y + top * unit, width * unit, (pitch - ROW_GAP) * unit)
