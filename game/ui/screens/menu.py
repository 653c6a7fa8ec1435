"""The main menu, with a race running beside it."""

from functools import partial
from typing import NamedTuple

import pygame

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
SIDE, WIDTH, HEIGHT, GAP, TOP = 32, 180, 42, 8, 192
PANEL = 2 * SIDE + 3 * WIDTH + 2 * GAP
NEWCOMER = "New here? Learn is a guided race of one minute."


class MenuItem(NamedTuple):
    group: str
    name: str
    route: Route[[]]
    about: str


RACE, COACH, SETTINGS = GROUPS = "Race", "Coach", "Settings"
ITEMS = (
    MenuItem(RACE, "Watch", routes.watch, "The agent races. Take its seat when you like."),
    MenuItem(RACE, "Play", routes.setup, "Race the agent yourself, or race a friend."),
    MenuItem(RACE, "Learn", routes.guide, "A guided race: the keys, the draft and fitness."),
    MenuItem(RACE, "Drills", routes.drills, "Set situations to skate again, with a score."),
    MenuItem(RACE, "Meet", routes.meets, "A championship, from the heats to the podium."),
    MenuItem(RACE, "Career", routes.careers, "Climb from club junior to world champion."),
    MenuItem(RACE, "Road", routes.road_setup, "A bike race on a slipstream grid."),
    MenuItem(COACH, "Replays", routes.library, "Study any race, review it, or export a film."),
    MenuItem(COACH, "Season", routes.season, "Why an athlete loses, and who they meet next."),
    MenuItem(COACH, "Import", routes.sheet, "Rebuild real races from their lap splits."),
    MenuItem(COACH, "Video", routes.videos, "Time a race from a phone's video."),
    MenuItem(COACH, "Playlists", routes.playlists, "Line up clips, and show them to the team."),
    MenuItem(COACH, "Plan", routes.plan_setup, "Compare tactics before a race."),
    MenuItem(COACH, "Athletes", routes.athletes, "Profiles, thresholds and anxiety."),
    MenuItem(SETTINGS, "Keys", routes.keys, "See and change the keys, and use a gamepad."),
    MenuItem(SETTINGS, "View, sound", routes.picture_and_sound, "The camera and the volume."),
    MenuItem(SETTINGS, "Backup", routes.backup, "Keep all your work safe, or move it."),
)
COLUMNS = [[n for n, item in enumerate(ITEMS) if item.group == group] for group in GROUPS]


class MenuScreen(BaseScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.chosen = 0
        self.visited: dict[int, Screen] = {}
        # The race is a recording, so that the menu need not wait for the engine to compile.
        self.race = load_rink_replay(paths.MENU_RACE)
        self.time = 0.0

    def lay_out(self) -> None:
        app, unit = self.app, self.app.unit
        area = app.stage.move_to(left=PANEL * unit, width=app.stage.width - PANEL * unit)
        self.ice = IceView(self.race.header, area, unit, CameraView.PACK)
        self.buttons = []
        for column, indices in enumerate(COLUMNS):
            for row, index in enumerate(indices):
                corner = self._at(column * (WIDTH + GAP), TOP + row * (HEIGHT + GAP))
                area = pygame.Rect(corner, (WIDTH * unit, HEIGHT * unit))
                choose = partial(self.choose, index)
                self.buttons.append(app.add_button(area, choose, ITEMS[index].name, "#large"))
        widgets.highlight(self.buttons, self.chosen)

    def shortcuts(self) -> list[widgets.Shortcut]:
        return [*self.menu_shortcuts("Open", "← → ↑ ↓"), ("Esc  Quit", self.escape)]

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEMOTION and any(event.rel):
            under = (n for n, each in enumerate(self.buttons) if each.rect.collidepoint(event.pos))
            self.chosen = next(under, self.chosen)
            widgets.highlight(self.buttons, self.chosen)
        super().handle(event)

    def press(self, key: int) -> None:
        column = GROUPS.index(ITEMS[self.chosen].group)
        if key in (*ENTER, pygame.K_SPACE):
            self.choose(self.chosen)
            return
        if key in UP_DOWN:
            self.chosen = (self.chosen + UP_DOWN[key]) % len(ITEMS)
        elif key in LEFT_RIGHT:
            beside = COLUMNS[(column + LEFT_RIGHT[key]) % len(COLUMNS)]
            self.chosen = beside[min(COLUMNS[column].index(self.chosen), len(beside) - 1)]
        widgets.highlight(self.buttons, self.chosen)

    def choose(self, index: int) -> None:
        self.chosen = index
        screen = self.visited.get(index) or ITEMS[index].route(self.app)
        if screen.reused:
            self.visited[index] = screen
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
        for column, group in enumerate(GROUPS):
            place = self._at(column * (WIDTH + GAP) + 3, TOP - 18)
            draw.heading(surface, group.upper(), 15 * unit, midleft=place)
        draw.text(surface, ITEMS[self.chosen].about, 19 * unit, midleft=self._at(3, 564))
        if not self.app.preferences.recall(GUIDED, ""):
            box = pygame.Rect(self._at(0, 598), ((PANEL - 2 * SIDE) * unit, 42 * unit))
            draw.box(surface, style.PADDING, box, 8 * unit)
            draw.text(surface, NEWCOMER, 18 * unit, center=box.center)

    def _at(self, x: float, y: float) -> tuple[float, float]:
        unit = self.app.unit
        return (SIDE + x) * unit, self.app.stage.centery + (y - 338) * unit
