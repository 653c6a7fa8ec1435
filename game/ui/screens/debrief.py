"""Shows a race's debrief: everyone's place on each lap, and the facts of one skater's race."""

from collections.abc import Callable
from functools import partial

import pygame

from game.coaching.debrief import debrief, debrief_of
from game.recordings.legible import NameFallback
from game.recordings.replay import Header
from game.season.squad import own_lanes
from game.sport.exits import Cutoffs
from game.sport.race import Race
from game.sport.words import event_text, facts_text
from game.ui import draw, routes, style
from game.ui.app import App
from game.ui.fonts import can_show
from game.ui.parts.base import ENTER, UP_DOWN, BaseScreen, Hotkey, is_left_click
from game.ui.views.debrief_text import draw_debrief_text
from game.ui.views.places import PlaceChart
from game.ui.widgets import Command, Shortcut

SIDE, TOP = 40, 96  # px at 1280×720


class DebriefScreen(BaseScreen):
    """Enter calls `on_enter` with the selected skater's lane."""

    repeats_keys = True

    def __init__(
        self,
        app: App,
        source: Race | Header,
        lane: int | None,
        enter_caption: str,
        on_enter: Callable[[int], None],
        show_sources: Command | None = None,
        cutoffs: Cutoffs | None = None,
    ) -> None:
        super().__init__(app)
        self.show_sources = show_sources  # given only for a race of the season
        self.cutoffs = cutoffs
        self.source, self.enter_caption, self.on_enter = source, enter_caption, on_enter
        self.race = source if isinstance(source, Race) else source.race
        self.lanes = [result.lane for result in self.race.results]
        self.legible = NameFallback(self.race.results, can_show)
        is_real = isinstance(source, Race) or source.origin
        self.squad_lanes = own_lanes(self.race) if is_real else []
        self.choose(lane if lane in self.lanes else [*self.squad_lanes, *self.lanes][0])

    def choose(self, lane: int) -> None:
        if isinstance(self.source, Race):
            self.summary = debrief(self.source, lane, None, self.cutoffs)
        else:
            self.summary = debrief_of(self.source, lane)

    def lay_out(self) -> None:
        stage, unit = self.app.stage, self.app.unit
        area = stage.inflate(-2 * SIDE * unit, -(TOP + 10) * unit).move_to(top=TOP * unit)
        self._facts = area.move_to(width=0.43 * area.width)
        chart = area.move_to(width=0.55 * area.width).move_to(right=area.right)
        self._chart = PlaceChart(self.race, chart, unit, self.squad_lanes)

    def shortcuts(self) -> list[Shortcut]:
        return [
            self.key_shortcut("↑ ↓", "Another skater", pygame.K_DOWN),
            self.key_shortcut("Enter", self.enter_caption, pygame.K_RETURN),
            *super().shortcuts(),
        ]

    def hotkeys(self) -> list[Hotkey]:
        result = partial(routes.result, self.app, self.race)
        hotkeys = [Hotkey(pygame.K_r, "Result and laps", lambda: self.push(result()))]
        if self.show_sources:
            hotkeys.append(Hotkey(pygame.K_e, "Sources, edit", self.show_sources))
        return hotkeys

    def press(self, key: int) -> None:
        if key in UP_DOWN:
            index = self.lanes.index(self.summary.own.lane) + UP_DOWN[key]
            self.choose(self.lanes[index % len(self.lanes)])
        elif key in ENTER:
            self.on_enter(self.summary.own.lane)
        else:
            super().press(key)

    def handle(self, event: pygame.Event) -> None:
        if is_left_click(event) and (lane := self._chart.lane_at(event.pos)):
            self.choose(lane)
        super().handle(event)

    def draw(self, surface: pygame.Surface) -> None:
        unit, race, area = self.app.unit, self.race, self._facts
        surface.fill(style.BACKGROUND)
        room = self.app.stage.width - 2 * area.left
        event = event_text(race.distance, race.facts)
        title = f"{self.legible.name(self.summary.own)}: {event}".strip(": ")
        invented = "invented results" if race.invented else ""
        about = " · ".join(filter(None, (facts_text(race.facts) or race.title, invented)))
        draw.text(surface, title, 34 * unit, bold=True, room=room, midleft=(area.left, 34 * unit))
        draw.text(surface, about, 16 * unit, style.MUTED, room=room, midleft=(area.left, 70 * unit))
        why, facts = self.summary.why, self.summary.facts
        draw_debrief_text(surface, area, 20 * unit, why, facts, self.legible)
        self._chart.draw(surface, self.summary.own.lane, self.legible)
