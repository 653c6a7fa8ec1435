"""Shows a career between two meets, and lets the player choose what to train."""

from functools import partial

import pygame

from game.meets.career import DISTANCES, LEVELS, YOU, Career
from game.meets.career_folder import CareerFolder
from game.meets.folder import MeetFolder
from game.meets.training import BLOCKS, Focus, times_alone
from game.meets.words import career_news
from game.sport.words import ordinal
from game.ui import draw, routes, style, widgets
from game.ui.app import App
from game.ui.parts.base import ENTER, UP_DOWN, BaseScreen, Hotkey
from game.ui.parts.dialogs import ask_choice, run_with_progress
from game.ui.views.career import Times, draw_career, draw_training, training_rows

SIDE, TOP, STANDING = 30, 96, 470  # px at 1280×720


class CareerScreen(BaseScreen):
    escape_caption = "Leave; it is saved"

    def __init__(self, app: App, folder: CareerFolder) -> None:
        super().__init__(app)
        self.folder = folder
        self.career = folder.career
        self.chosen = 0
        self.times: Times = {}
        self._stale = True

    def update(self, seconds: float) -> None:
        if self._stale and not self.job:
            self.start_job(self._load_career, self._show_career)

    def _load_career(self, _: object) -> Times:
        """Update the career. Return solo times for the body now and after each training block."""
        self.folder.count_finished_meet()
        career = self.folder.career
        if career.trained:
            return {}
        states = [career, *(career.with_training(focus) for focus in BLOCKS)]
        bodies = [each.condition.body(career.usual_body) for each in states]
        return {d: times_alone(bodies, d, self.app.config.conditions) for d in DISTANCES}

    def _show_career(self, times: Times) -> None:
        self.times = times
        self.career = self.folder.career
        self._stale = False
        self.app.lay_out()

    def lay_out(self) -> None:
        stage, unit = self.app.stage, self.app.unit
        area = stage.inflate(-2 * SIDE * unit, -(TOP + 8) * unit).move_to(top=TOP * unit)
        self._standing = area.move_to(width=STANDING * unit)
        self._next = area.move_to(width=area.width - (STANDING + 20) * unit)
        self._next.right = area.right
        self.rows = []
        if not (self._stale or self.career.trained):
            for focus, row in zip(BLOCKS, training_rows(self._next, unit), strict=True):
                self.rows.append(self.app.add_button(row, partial(self.train, focus)))
            widgets.highlight(self.rows, self.chosen)

    def shortcuts(self) -> list[widgets.Shortcut]:
        if self._stale:
            return super().shortcuts()
        if self.rows:
            return [*self.menu_shortcuts("Train, and go to the meet"), *super().shortcuts()]
        enter = self.key_shortcut("Enter", "Back to the meet", pygame.K_RETURN)
        return [enter, *super().shortcuts()]

    def hotkeys(self) -> list[Hotkey]:
        if self._stale:
            return []
        rivals = partial(routes.rivals, self.app, self.career)
        hotkeys = [Hotkey(pygame.K_r, "Rivals and points", lambda: self.push(rivals()))]
        if self.career.past:
            hotkeys.append(Hotkey(pygame.K_m, "Past meets", self.list_meets))
        return hotkeys

    def press(self, key: int) -> None:
        if key in ENTER and not self._stale:
            self.train(list(BLOCKS)[self.chosen])
        elif key in UP_DOWN:
            self.chosen = (self.chosen + UP_DOWN[key]) % len(BLOCKS)
            widgets.highlight(self.rows, self.chosen)
        else:
            super().press(key)

    def train(self, focus: Focus) -> None:
        """Train, unless that has been done for this meet already, and go to the meet."""

        def work(_: object) -> MeetFolder:
            self.folder.train(focus)
            return self.folder.open_meet(self.app.config)

        self._stale = True
        run_with_progress(self.app, "On the way to the meet", work, self.show_meet)

    def show_meet(self, folder: MeetFolder) -> None:
        self.push(routes.career_meet(self.app, folder))

    def list_meets(self) -> None:
        labels = {
            n: f"{meet.name} · {meet.distance} m · {ordinal(meet.showings[YOU].rank)}"
            f" of {len(meet.showings)} · {meet.showings[YOU].points} points"
            for n, meet in reversed(list(enumerate(self.career.past)))
        }

        def show(index: int) -> None:
            self.show_meet(MeetFolder(self.folder.meet_path(index)))

        ask_choice(self.app, "Past meets", labels, show)

    def draw(self, surface: pygame.Surface) -> None:
        unit, career = self.app.unit, self.career
        surface.fill(style.BACKGROUND)
        _draw_title(surface, unit, self._next.right, career)
        draw_career(surface, self._standing, unit, career)

    def draw_over_widgets(self, surface: pygame.Surface) -> None:
        if self._stale:
            size = 20 * self.app.unit
            draw.text(surface, "One moment…", size, style.MUTED, center=self._next.center)
        else:
            draw_training(surface, self._next, self.app.unit, self.career, self.times)


def _draw_title(surface: pygame.Surface, unit: float, right: float, career: Career) -> None:
    left, level = SIDE * unit, LEVELS[career.level].name.lower()
    name, room = career.who.name, STANDING * unit
    draw.text(surface, name, 36 * unit, bold=True, room=room, midleft=(left, 36 * unit))
    about = f"{career.who.club} · {level} level · everything here is invented"
    draw.text(surface, about, 15 * unit, style.MUTED, midleft=(left, 70 * unit))
    news, room = career_news(career), right - left - (STANDING + 20) * unit
    position = right, 50 * unit
    draw.fitted_text(surface, news, 19 * unit, room, style.ACCENT, bold=True, midright=position)
