"""The first screen."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame

from game.records.lineup import Lineup, fresh_seed
from game.ui import style, widgets
from game.ui.app import App
from game.ui.scenes.drills import DrillsScene
from game.ui.scenes.lab.athletes import AthletesScene
from game.ui.scenes.library import LibraryScene
from game.ui.scenes.options import OptionsScene
from game.ui.scenes.plan import PlanSetupScene
from game.ui.scenes.race import RaceScene
from game.ui.scenes.road_setup import RoadSetupScene
from game.ui.scenes.scene import ENTER, LEFT_RIGHT, UP_DOWN, Scene
from game.ui.scenes.setup import SetupScene
from game.ui.scenes.sheet import SheetScene
from game.ui.views.rink import RinkMap, draw_rink

PITCH, WIDTH, ABREAST = 172, 160, 4  # of the buttons, at the layout's scale


def _watch(app: App) -> Scene:
    config = app.config
    return RaceScene(app, Lineup(config.race.distance, fresh_seed(), assist=config.play.assist))


class Choice(NamedTuple):
    name: str
    scene: Callable[[App], Scene]
    about: str


CHOICES = (
    Choice(
        "Watch",
        _watch,
        "The trained agent races scripted skaters. Take its seat whenever you like.",
    ),
    Choice("Play", SetupScene, "Race the agent and the scripted skaters yourself."),
    Choice("Replays", LibraryScene, "Every race is recorded. Play one back, or export a GIF."),
    Choice("Import", SheetScene, "Rebuild real races from their lap splits, and race them again."),
    Choice("Drills", DrillsScene, "Set situations to skate again and again, with a score."),
    Choice("Plan", PlanSetupScene, "Compare tactics before a race, by their chances of winning."),
    Choice(
        "Athletes", AthletesScene, "Profiles, lab thresholds, anxiety, and a body of their own."
    ),
    Choice(
        "Road",
        RoadSetupScene,
        "A bike race on a slipstream grid. Watch it, ride it, or duel the agent.",
    ),
)


class MenuScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.chosen = 0
        self.setups: dict[int, Scene] = {}  # kept, so that their choices outlast a race

    def lay_out(self) -> None:
        app = self.app
        self.rink = RinkMap(app.config.track, app.stage.inflate(-40 * app.unit, -40 * app.unit))
        self.backdrop = pygame.Surface(app.stage.size)
        self.backdrop.fill(style.BACKGROUND)
        draw_rink(self.backdrop, self.rink, app.config.race.distance, app.config.race.skaters)
        self.buttons = []
        for index, (name, *_) in enumerate(CHOICES):
            area = pygame.Rect(0, 0, WIDTH * app.unit, 50 * app.unit)
            area.center = self._at(
                (index % ABREAST - (ABREAST - 1) / 2) * PITCH, 8 + index // ABREAST * 58
            )
            self.buttons.append(
                widgets.button(app.widgets, area, name, "#choice", partial(self.choose, index))
            )
        widgets.highlight(self.buttons, self.chosen)

    def shortcuts(self) -> list[widgets.Shortcut]:
        return [
            self.key_shortcut("← → ↑ ↓", "Choose", pygame.K_RIGHT),
            self.key_shortcut("Enter", "Open", pygame.K_RETURN),
            ("Esc  Quit", self.escape),
        ]

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEMOTION and any(event.rel):
            under = (n for n, each in enumerate(self.buttons) if each.rect.collidepoint(event.pos))
            self.chosen = next(under, self.chosen)
            widgets.highlight(self.buttons, self.chosen)
        super().handle(event)

    def press(self, key: int) -> None:
        if key in (*ENTER, pygame.K_SPACE):
            self.choose(self.chosen)
        elif step := LEFT_RIGHT.get(key) or ABREAST * UP_DOWN.get(key, 0):
            self.chosen = (self.chosen + step) % len(CHOICES)
            widgets.highlight(self.buttons, self.chosen)

    def choose(self, index: int) -> None:
        self.chosen = index
        scene = self.setups.get(index) or CHOICES[index].scene(self.app)
        if isinstance(scene, OptionsScene):
            self.setups[index] = scene
        self.app.push(scene)

    def draw(self, screen: pygame.Surface) -> None:
        unit = self.app.unit
        screen.blit(self.backdrop, (0, 0))
        style.write(screen, "INSIDE LINE", 68 * unit, style.INK, True, center=self._at(0, -88))
        style.write(
            screen, "Short track race simulator", 20 * unit, style.PADDING, center=self._at(0, -42)
        )
        style.write(
            screen,
            CHOICES[self.chosen].about,
            17 * unit,
            style.INK,
            center=self._at(0, 112),
        )

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return (
            self.rink.area.centerx + x * self.app.unit,
            self.rink.area.centery + y * self.app.unit,
        )
