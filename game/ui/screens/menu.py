"""The main menu, with a race running beside it."""

from functools import partial
from itertools import chain
from typing import NamedTuple

import pygame
from pygame_gui.elements import UIButton

from game.recordings.replay_file import load_rink_replay
from game.settings.camera_view import CameraView
from game.support import paths
from game.ui import draw, routes, style, widgets
from game.ui.app import App
from game.ui.parts.base import ENTER, LEFT_RIGHT, UP_DOWN, BaseScreen
from game.ui.preference_keys import GUIDED
from game.ui.route import Route
from game.ui.screen import Screen
from game.ui.views.ice import IceView
from game.ui.views.poses import poses_at

# Sizes in px for a 1280×720 window. They are multiplied by `unit` for the real one.
SIDE, WIDTH, HEIGHT, GAP, TOP = 32, 272, 58, 10, 192
PANEL = 2 * SIDE + 2 * WIDTH + GAP
NEWCOMER = "New here? Learn is a guided race of one minute."


class MenuItem(NamedTuple):
    name: str
    route: Route[[]]
    about: str


class Submenu(NamedTuple):
    name: str
    items: tuple[MenuItem, ...]

    @property
    def about(self) -> str:
        return " · ".join(item.name for item in self.items)


Columns = dict[str, tuple[MenuItem | Submenu, ...]]  # by heading

MORE_RACING = (
    MenuItem("Drills", routes.drills, "Set situations to skate again, with a score."),
    MenuItem("Meet", routes.meets, "A championship, from the heats to the podium."),
    MenuItem("Career", routes.careers, "Climb from club junior to world champion."),
    MenuItem("Learn the relay", routes.relay_lesson, "A short relay that teaches the exchange."),
    MenuItem("Road", routes.road_setup, "A bike race on a slipstream grid."),
)
SETTINGS = (
    MenuItem("Keys", routes.keys, "See and change the keys, and use a gamepad."),
    MenuItem("View, sound", routes.picture_and_sound, "The camera and the volume."),
    MenuItem("Backup", routes.backup, "Keep all your work safe, or move it."),
)
ADD_RACES = (
    MenuItem("Import", routes.sheet, "Rebuild real races from their lap splits."),
    MenuItem("Video", routes.videos, "Time a race from a phone's video."),
)
PREPARE = (
    MenuItem("Plan", routes.plan_setup, "Compare tactics before a race."),
    MenuItem("Relay plan", routes.relay_plan, "Choose a team, its order and its legs."),
    MenuItem("Playlists", routes.playlists, "Line up clips, and show them to the team."),
)
SQUAD = (
    MenuItem("Table", routes.squad_table, "Your athletes' bests, meet reports and heat pages."),
    MenuItem("Training", routes.trainees, "Practice laps, and each set over the weeks."),
    MenuItem("Stopwatch", routes.stopwatch_setup, "Time up to eight skaters at the boards."),
    MenuItem("Schedule", routes.schedule, "The laps for a target time, and a ghost to race."),
    MenuItem("Athletes", routes.athletes, "Profiles, thresholds and anxiety."),
)
MAIN: Columns = {
    "Race": (
        MenuItem("Watch", routes.watch, "The agent races. See it think, or take its seat."),
        MenuItem("Play", routes.setup, "Race the agent yourself, or race a friend."),
        MenuItem("Learn", routes.guide, "A guided race: the keys, the draft and fitness."),
        Submenu("More racing…", MORE_RACING),
        Submenu("Settings…", SETTINGS),
    ),
    "Coach": (
        MenuItem("Replays", routes.library, "Study any race, review it, or export a film."),
        MenuItem("Season", routes.season, "Why an athlete loses, and who they meet next."),
        Submenu("Add races…", ADD_RACES),
        Submenu("Prepare…", PREPARE),
        Submenu("Squad…", SQUAD),
    ),
}
ITEMS = [  # every screen that the menu leads to
    each
    for item in chain(*MAIN.values())
    for each in (item.items if isinstance(item, Submenu) else [item])
]


class MenuScreen(BaseScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.visited: dict[str, Screen] = {}
        # The race is a recording, so that the menu need not wait for the engine to compile.
        self.race = load_rink_replay(paths.MENU_RACE)
        self.time = 0.0
        self._show(MAIN)

    def _show(self, columns: Columns, chosen: int = 0) -> None:
        self.columns, self.chosen = columns, chosen
        self.items = [item for items in columns.values() for item in items]

    def lay_out(self) -> None:
        app, unit = self.app, self.app.unit
        area = app.stage.move_to(left=PANEL * unit, width=app.stage.width - PANEL * unit)
        self.ice = IceView(self.race.header, area, unit, CameraView.PACK)
        self.buttons: list[UIButton] = []
        for column, items in enumerate(self.columns.values()):
            for row, item in enumerate(items):
                corner = self._at(column * (WIDTH + GAP), TOP + row * (HEIGHT + GAP))
                area = pygame.Rect(corner, (WIDTH * unit, HEIGHT * unit))
                choose = partial(self.choose, len(self.buttons))
                self.buttons.append(app.add_button(area, choose, item.name, "#large"))
        widgets.highlight(self.buttons, self.chosen)

    def shortcuts(self) -> list[widgets.Shortcut]:
        leaving = "Esc  Quit" if self.columns is MAIN else "Esc  Back"
        return [*self.menu_shortcuts("Open", "← → ↑ ↓"), (leaving, self.escape)]

    def escape(self) -> None:
        if self.columns is MAIN:
            super().escape()
            return
        self._show(MAIN, self._opened)
        self.app.lay_out()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEMOTION and any(event.rel):
            under = (n for n, each in enumerate(self.buttons) if each.rect.collidepoint(event.pos))
            self.chosen = next(under, self.chosen)
            widgets.highlight(self.buttons, self.chosen)
        super().handle(event)

    def press(self, key: int) -> None:
        if key in (*ENTER, pygame.K_SPACE):
            self.choose(self.chosen)
            return
        rows = len(self.items) // len(self.columns)
        step = UP_DOWN.get(key, 0) + rows * LEFT_RIGHT.get(key, 0)
        self.chosen = (self.chosen + step) % len(self.items)
        widgets.highlight(self.buttons, self.chosen)

    def choose(self, index: int) -> None:
        self.chosen, item = index, self.items[index]
        if isinstance(item, Submenu):
            self._opened = index
            self._show({item.name.rstrip("…"): item.items})
            self.app.lay_out()
            return
        screen = self.visited.get(item.name) or item.route(self.app)
        if screen.reused:
            self.visited[item.name] = screen
        self.app.push(screen)

    def update(self, seconds: float) -> None:
        self.time = (self.time + seconds) % self.race.duration

    def draw(self, surface: pygame.Surface) -> None:
        unit, ice = self.app.unit, self.ice
        surface.fill(style.BACKGROUND, (0, 0, ice.area.left, ice.area.height))
        ice.aim(poses_at(self.race, self.time), 0)
        ice.draw(surface, self.race, self.time, self.app.config.display.trail)
        label = pygame.Rect(0, 0, 220 * unit, 26 * unit).move_to(bottomright=ice.area.bottomright)
        surface.fill(style.BACKGROUND, label)
        caption = "Simulated, invented skaters"
        draw.text(surface, caption, 14 * unit, style.MUTED, center=label.center)

        draw.text(surface, "INSIDE LINE", 68 * unit, style.ACCENT, True, midleft=self._at(0, 72))
        draw.text(surface, "Short track race simulator", 21 * unit, midleft=self._at(3, 124))
        for column, group in enumerate(self.columns):
            place = self._at(column * (WIDTH + GAP) + 3, TOP - 18)
            draw.heading(surface, group.upper(), 15 * unit, midleft=place)
        draw.text(surface, self.items[self.chosen].about, 19 * unit, midleft=self._at(3, 564))
        if not self.app.preferences.recall(GUIDED, ""):
            box = pygame.Rect(self._at(0, 598), ((PANEL - 2 * SIDE) * unit, 42 * unit))
            draw.box(surface, style.PADDING, box, 8 * unit)
            draw.text(surface, NEWCOMER, 18 * unit, center=box.center)

    def _at(self, x: float, y: float) -> tuple[float, float]:
        unit = self.app.unit
        return (SIDE + x) * unit, self.app.stage.centery + (y - 338) * unit
