"""The first screen."""

from functools import partial
from typing import NamedTuple

import pygame

from game.ui import routes, style, widgets
from game.ui.app import App
from game.ui.parts.base import ENTER, LEFT_RIGHT, UP_DOWN, BaseScreen
from game.ui.remembered import GUIDED
from game.ui.route import Route
from game.ui.screen import Screen
from game.ui.views.rink import RinkMap, draw_rink

PITCH, WIDTH = 144, 134  # of the buttons, at the layout's scale
NEWCOMER = "New here? Learn is a guided race of one minute."


class MenuItem(NamedTuple):
    name: str
    route: Route[[]]
    about: str


ITEMS = (
    MenuItem(
        "Watch", routes.watch, "The agent races scripted skaters. Take its seat when you like."
    ),
    MenuItem("Play", routes.setup, "Race the agent and the scripted skaters yourself."),
    MenuItem("Learn", routes.guide, "A guided race: the keys, the draft and fitness."),
    MenuItem("Drills", routes.drills, "Set situations to skate again and again, with a score."),
    MenuItem("Road", routes.road_setup, "A bike race on a slipstream grid."),
    MenuItem("Replays", routes.library, "Study any race, review it, or export a GIF."),
    MenuItem("Import", routes.sheet, "Rebuild real races from their lap splits."),
    MenuItem("Plan", routes.plan_setup, "Compare tactics before a race."),
    MenuItem("Athletes", routes.athletes, "Profiles, thresholds and anxiety."),
    MenuItem("Keys", routes.keys, "See and change the keys, and use a gamepad."),
)
ABREAST = (len(ITEMS) + 1) // 2


class MenuScreen(BaseScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.chosen = 0
        self.visited: dict[int, Screen] = {}

    def lay_out(self) -> None:
        app = self.app
        self.rink = RinkMap(app.config.track, app.stage.inflate(-40 * app.unit, -40 * app.unit))
        self.backdrop = pygame.Surface(app.stage.size)
        self.backdrop.fill(style.BACKGROUND)
        draw_rink(self.backdrop, self.rink, app.config.race.distance, app.config.race.skaters)
        self.buttons = []
        for index, (name, *_) in enumerate(ITEMS):
            area = pygame.Rect(0, 0, WIDTH * app.unit, 50 * app.unit)
            area.center = self._at(
                (index % ABREAST - (ABREAST - 1) / 2) * PITCH, 8 + index // ABREAST * 58
            )
            self.buttons.append(
                widgets.button(app.widgets, area, name, "#large", partial(self.choose, index))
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
            self.chosen = (self.chosen + step) % len(ITEMS)
            widgets.highlight(self.buttons, self.chosen)

    def choose(self, index: int) -> None:
        self.chosen = index
        screen = self.visited.get(index) or ITEMS[index].route(self.app)
        if screen.kept:
            self.visited[index] = screen
        self.app.push(screen)

    def draw(self, surface: pygame.Surface) -> None:
        unit = self.app.unit
        surface.blit(self.backdrop, (0, 0))
        style.write(surface, "INSIDE LINE", 68 * unit, style.INK, True, center=self._at(0, -88))
        style.write(
            surface, "Short track race simulator", 20 * unit, style.PADDING, center=self._at(0, -42)
        )
        style.write(
            surface,
            ITEMS[self.chosen].about,
            17 * unit,
            style.INK,
            center=self._at(0, 112),
        )
        if not self.app.preferences.recall(GUIDED, ""):
            place = self.rink.point(0, -self.rink.track.block_radius - 3)
            style.draw_box(
                surface,
                style.ACCENT,
                pygame.Rect(0, 0, 470 * unit, 40 * unit).move_to(center=place),
                8 * unit,
            )
            style.write(surface, NEWCOMER, 18 * unit, style.INK, center=place)

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return (
            self.rink.area.centerx + x * self.app.unit,
            self.rink.area.centery + y * self.app.unit,
        )
