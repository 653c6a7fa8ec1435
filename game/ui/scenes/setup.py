"""The choices before a race of one's own."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pygame
import pygame_gui
from pygame_gui.windows import UIFileDialog

from game import paths
from game.errors import UserError
from game.records.lineup import SHIPPED_AGENT, Lineup, fresh_seed, pilot_label
from game.rink.model import Track
from game.ui import style, widgets
from game.ui.app import App
from game.ui.file_dialog import open_dialog
from game.ui.scenes.race import RaceScene
from game.ui.scenes.scene import ENTER, LEFT_RIGHT, UP_DOWN, Scene

USUAL_DISTANCES = (500, 1000, 1500)
ADVICE = "Save fitness in a rival's draft, then pass on a straight. Round a corner is the long way."
ROW_PITCH = 66  # at the layout's scale


@dataclass
class Option:
    title: str
    about: str
    labels: dict[Any, str]  # by value
    value: Any

    def turn(self, step: int) -> None:
        values = list(self.labels)
        self.value = values[(values.index(self.value) + step) % len(values)]


def _fits(track: Track, distance: int) -> bool:
    try:
        return track.laps(distance) > 0
    except UserError:
        return False


class SetupScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        config = app.config
        lanes = {None: "drawn by lot"} | {n: str(n) for n in range(1, config.race.skaters + 1)}
        levels = {level: f"{level}: {body} rivals" for level, body in config.play.levels.items()}
        distances = sorted(
            d for d in {*USUAL_DISTANCES, config.race.distance} if _fits(config.track, d)
        )
        trained = sorted(paths.RUNS.glob(f"*/{paths.MODEL_FILE}"))
        agents = {SHIPPED_AGENT: "shipped Double DQN"} | {
            str(p): pilot_label(str(p)) for p in trained
        }
        self.options = {  # by the name of Lineup's field
            "difficulty": Option(
                "Difficulty",
                f"Your own body is always {config.race.body}.",
                levels,
                config.play.difficulty,
            ),
            "lane": Option("Lane", "Lane 1 is nearest the first corner.", lanes, None),
            "distance": Option(
                "Distance", "", {d: f"{d} m" for d in distances}, config.race.distance
            ),
            "pilot": Option("Agent", "Or open a model that you trained.", agents, SHIPPED_AGENT),
            "assist": Option(
                "Assist",
                "Holds a sound line and avoids fouls.",
                {True: "on", False: "off"},
                config.play.assist,
            ),
        }
        self.row = 0
        self.dialog: UIFileDialog | None = None

    def lay_out(self) -> None:
        manager, self.dialog = self.app.widgets, None
        self.rows = []
        for index in range(len(self.options)):
            top = -190 + index * ROW_PITCH
            for left, text, step in ((0, "←", -1), (380, "→", 1)):
                area = self._area(left, top, 56, 54)
                widgets.button(manager, area, text, "#choice", partial(self.turn, index, step))
            area = self._area(62, top, 312, 54)
            self.rows.append(
                widgets.button(manager, area, "", "#row", partial(self.turn, index, 1))
            )
        widgets.button(
            manager, self._area(0, 160, 436, 60), "Start the race", "#choice", self.start
        ).select()
        widgets.highlight(self.rows, self.row)

    def shortcuts(self) -> list[widgets.Shortcut]:
        return [
            self.key_shortcut("↑ ↓", "Choose", pygame.K_DOWN),
            self.key_shortcut("← →", "Change", pygame.K_RIGHT),
            self.key_shortcut("Enter", "Start", pygame.K_RETURN),
            self.key_shortcut("O", "Open a model", pygame.K_o),
            ("Esc  Back", self.escape),
        ]

    @property
    def browsing(self) -> bool:
        return self.dialog is not None and self.dialog.alive()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame_gui.UI_FILE_DIALOG_PATH_PICKED:
            self.choose_model(event.text)
        elif event.type == pygame.DROPFILE:
            self.choose_model(event.file)
        else:
            super().handle(event)

    def press(self, key: int) -> None:
        if self.browsing:
            return
        if key in ENTER:
            self.start()
        elif key in UP_DOWN:
            self.turn((self.row + UP_DOWN[key]) % len(self.rows), 0)
        elif key in LEFT_RIGHT:
            self.turn(self.row, LEFT_RIGHT[key])
        elif key == pygame.K_o:
            self.browse()

    def escape(self) -> None:
        if self.browsing:
            self.app.lay_out()
        else:
            super().escape()

    def turn(self, row: int, step: int) -> None:
        self.row = row
        list(self.options.values())[row].turn(step)
        widgets.highlight(self.rows, row)

    def browse(self) -> None:
        app, suffixes = self.app, {Path(paths.MODEL_FILE).suffix}
        self.dialog = open_dialog(
            app.widgets, app.stage, "Open a trained model", suffixes, paths.RUNS
        )

    def choose_model(self, path: str) -> None:
        agent = self.options["pilot"]
        agent.labels[path], agent.value = pilot_label(path), path

    def start(self) -> None:
        choices = {name: option.value for name, option in self.options.items()}
        self.app.push(RaceScene(self.app, Lineup(seed=fresh_seed(), **choices)))

    def draw(self, screen: pygame.Surface) -> None:
        unit = self.app.unit
        screen.fill(style.BACKGROUND)
        style.write(
            screen, "Play", 44 * unit, bold=True, midleft=self._area(-420, -280, 1, 54).midleft
        )
        for index, option in enumerate(self.options.values()):
            x, y = self._area(-420, -190 + index * ROW_PITCH, 1, 54).midleft
            lift = 10 * unit if option.about else 0
            style.write(screen, option.title, 22 * unit, bold=True, midleft=(x, y - lift))
            style.write(screen, option.about, 15 * unit, style.MUTED, midleft=(x, y + 15 * unit))
        style.write(
            screen, ADVICE, 16 * unit, style.MUTED, midleft=self._area(-420, 245, 1, 30).midleft
        )

    def draw_over_widgets(self, screen: pygame.Surface) -> None:
        if not self.browsing:
            for row, option in zip(self.rows, self.options.values(), strict=True):
                text, size = option.labels[option.value].replace("_", " "), 20 * self.app.unit
                style.write(
                    screen,
                    text,
                    size,
                    bold=True,
                    room=row.rect.width - size,
                    center=row.rect.center,
                )

    def _area(self, left: float, top: float, width: float, height: float) -> pygame.Rect:
        """A rectangle in the layout's units from the middle of the stage."""
        unit, (x, y) = self.app.unit, self.app.stage.center
        return pygame.Rect(x + left * unit, y + top * unit, width * unit, height * unit)
