"""Shows the podium and ranking of each finished distance, and of the whole meet."""

import pygame

from game.meets.meet import Meet
from game.sport.ranking import Ranked, overall, ranking
from game.sport.words import time_text
from game.ui import style
from game.ui.app import App
from game.ui.parts.base import Hotkey
from game.ui.parts.lists import SIDE, TOP, ListScreen
from game.ui.views.podium import draw_podium


class PodiumScreen(ListScreen[Ranked]):
    enter_caption, width_share = "Go on", 0.56

    def __init__(self, app: App, meet: Meet, event: int) -> None:
        super().__init__(app)
        self.meet, self.shown_for = meet, 0.0  # s
        self.tables = {f"{e.distance} m": ranking(e) for e in meet.events if e.is_over}
        if meet.is_over and len(meet.events) > 1:
            self.tables["Overall"] = overall(meet.events)
        self.subtitle = f"{meet.name} · simulated, invented results"
        self._show(f"{meet.events[event].distance} m")
        app.speaker.play("bell")

    def _show(self, title: str) -> None:
        self.title = title
        self.shown_for = 0.0
        self.first = 0
        self.items = self.tables[title]
        skaters = self.meet.skaters
        player_rows = (n for n, row in enumerate(self.items) if skaters[row.skater].player)
        self.chosen, last = next(player_rows, 0), "LAST RACE" if self.items[0].result else "CLUB"
        self.columns = ("RANK", 0.0), ("SKATER", 0.1), (last, 0.46), ("POINTS", 0.86)

    def cells(self, row: Ranked) -> list[str]:
        who = self.meet.skaters[row.skater].who
        last = f"{row.reached}, {time_text(row.result)}" if row.result else who.club
        return [str(row.rank), who.name, last, str(row.points)]

    def colour_of(self, row: Ranked) -> style.Colour:
        skater = self.meet.skaters[row.skater]
        return style.ACCENT if skater.player or skater.fitted else style.TEXT

    def pick(self, row: Ranked) -> None:
        """Go on from the last distance to the overall ranking. From any other, go back."""
        if "Overall" in self.tables and self.title == list(self.tables)[-2]:
            self.next_table()
        else:
            self.app.back()

    def pick_row(self, row: int) -> None:
        self.move(self.first + row - self.chosen)

    def hotkeys(self) -> list[Hotkey]:
        next_ranking = Hotkey(pygame.K_TAB, "Next ranking", self.next_table)
        return [next_ranking] if len(self.tables) > 1 else []

    def next_table(self) -> None:
        titles = list(self.tables)
        self._show(titles[(titles.index(self.title) + 1) % len(titles)])
        self.app.lay_out()

    def update(self, seconds: float) -> None:
        self.shown_for += seconds

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        stage, unit = self.app.stage, self.app.unit
        left = self.rows[0].rect.right + 20 * unit
        area = pygame.Rect(left, TOP * unit, stage.right - SIDE * unit - left, 0)
        area.height = round(stage.bottom - 10 * unit - area.top)
        medallists = [(row.rank, self.meet.skaters[row.skater]) for row in self.items if row.medal]
        draw_podium(surface, area, unit, medallists[:3], self.shown_for)
