"""The first screen."""

from functools import partial
from pkgutil import resolve_name
from typing import NamedTuple

import pygame

from game.ui import style, widgets
from game.ui.app import App
from game.ui.scenes.guide import GUIDED
from game.ui.scenes.scene import ENTER, LEFT_RIGHT, UP_DOWN, Scene
from game.ui.views.rink import RinkMap, draw_rink

PITCH, WIDTH = 144, 134  # of the buttons, at the layout's scale
NEWCOMER = "New here? Learn is a guided race of one minute."


class Choice(NamedTuple):
    name: str
    scene: str  # in game.ui.scenes; it is called with the app
    about: str


CHOICES = (
    Choice("Watch", "race:watch", "The agent races scripted skaters. Take its seat when you like."),
    Choice("Play", "setup:SetupScene", "Race the agent and the scripted skaters yourself."),
    Choice("Learn", "guide:GuideScene", "A guided race: the keys, the draft and fitness."),
    Choice(
        "Drills", "drills:DrillsScene", "Set situations to skate again and again, with a score."
    ),
    Choice("Road", "road_setup:RoadSetupScene", "A bike race on a slipstream grid."),
    Choice("Replays", "library:LibraryScene", "Study any race, review it, or export a GIF."),
    Choice("Import", "sheet:SheetScene", "Rebuild real races from their lap splits."),
    Choice("Plan", "plan:PlanSetupScene", "Compare tactics before a race."),
    Choice("Athletes", "lab.athletes:AthletesScene", "Profiles, thresholds and anxiety."),
    Choice("Keys", "key_settings:KeysScene", "See and change the keys, and use a gamepad."),
)
ABREAST = (len(CHOICES) + 1) // 2


class MenuScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.chosen = 0
        self.visited: dict[int, Scene] = {}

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
        scene = self.visited.get(index) or resolve_name(f"game.ui.scenes.{CHOICES[index].scene}")(
            self.app
        )
        if scene.kept:
            self.visited[index] = scene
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
        if not self.app.preferences.recall(GUIDED, ""):
            place = self.rink.point(0, -self.rink.track.block_radius - 3)
            style.draw_box(
                screen,
                style.ACCENT,
                pygame.Rect(0, 0, 470 * unit, 40 * unit).move_to(center=place),
                8 * unit,
            )
            style.write(screen, NEWCOMER, 18 * unit, style.INK, center=place)

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return (
            self.rink.area.centerx + x * self.app.unit,
            self.rink.area.centery + y * self.app.unit,
        )
