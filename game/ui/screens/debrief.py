"""A race's debrief: the whole field's places by lap, and one skater's facts."""

from collections.abc import Callable
from functools import partial

import pygame

from game.coaching.debrief import debrief, debrief_of
from game.recordings.legible import Legible
from game.recordings.replay import Header
from game.sport.exits import Cutoffs
from game.sport.race import Race
from game.sport.words import event_text, facts_text
from game.ui import draw, routes, style
from game.ui.app import App
from game.ui.lettering import can_show
from game.ui.parts.base import ENTER, UP_DOWN, Action, BaseScreen, is_left_click
from game.ui.views.places import PlaceChart
from game.ui.views.told import draw_told
from game.ui.widgets import Shortcut

SIDE, TOP = 40, 96  # at the layout's scale


class DebriefScreen(BaseScreen):
    """Enter leads on by `go_on`, which is given the chosen skater's lane."""

    repeats_keys = True

    def __init__(
        self,
        app: App,
        of: Race | Header,
        lane: int | None,
        onwards: str,
        go_on: Callable[[int], None],
        show_sources: Callable[[], None] | None = None,
        cutoffs: Cutoffs | None = None,
    ) -> None:
        super().__init__(app)
        self.show_sources = show_sources  # of a race of the season
        self.cutoffs = cutoffs
        self.of, self.onwards, self.go_on = of, onwards, go_on
        self.race = of if isinstance(of, Race) else of.race
        self.lanes = [result.lane for result in self.race.results]
        self.legible = Legible(self.race.results, can_show)
        self.choose(lane if lane in self.lanes else self.lanes[0])

    def choose(self, lane: int) -> None:
        if isinstance(self.of, Race):
            self.told = debrief(self.of, lane, None, self.cutoffs)
        else:
            self.told = debrief_of(self.of, lane)

    def lay_out(self) -> None:
        stage, unit = self.app.stage, self.app.unit
        area = stage.inflate(-2 * SIDE * unit, -(TOP + 10) * unit).move_to(top=TOP * unit)
        self._facts = area.move_to(width=0.43 * area.width)
        chart = area.move_to(width=0.55 * area.width).move_to(right=area.right)
        self._chart = PlaceChart(self.race, chart, unit)

    def shortcuts(self) -> list[Shortcut]:
        return [
            self.key_shortcut("↑ ↓", "Another skater", pygame.K_DOWN),
            self.key_shortcut("Enter", self.onwards, pygame.K_RETURN),
            *super().shortcuts(),
        ]

    def actions(self) -> list[Action]:
        result = partial(routes.result, self.app, self.race)
        actions = [Action(pygame.K_r, "Result and laps", lambda: self.push(result()))]
        if self.show_sources:
            actions.append(Action(pygame.K_e, "Sources, edit", self.show_sources))
        return actions

    def press(self, key: int) -> None:
        if key in UP_DOWN:
            index = self.lanes.index(self.told.own.lane) + UP_DOWN[key]
            self.choose(self.lanes[index % len(self.lanes)])
        elif key in ENTER:
            self.go_on(self.told.own.lane)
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
        title = f"{self.legible.name(self.told.own)}: {event}".strip(": ")
        invented = "invented results" if race.invented else ""
        about = " · ".join(filter(None, (facts_text(race.facts) or race.title, invented)))
        draw.text(surface, title, 34 * unit, bold=True, room=room, midleft=(area.left, 34 * unit))
        draw.text(surface, about, 16 * unit, style.MUTED, room=room, midleft=(area.left, 70 * unit))
        draw_told(surface, area, 20 * unit, self.told.why, self.told.facts, self.legible)
        self._chart.draw(surface, self.told.own.lane, self.legible)
