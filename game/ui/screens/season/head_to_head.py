"""Two athletes' meetings."""

import pygame

from game.season.meetings import meeting_sentences, meetings
from game.season.page import Page
from game.season.people import Person
from game.season.words import race_cells
from game.sport.result import Result
from game.sport.words import ordinal, time_text
from game.ui import style
from game.ui.app import App
from game.ui.parts.listing import SIDE, ListScreen
from game.ui.parts.season import open_debrief


def _ending(result: Result) -> str:
    return f"{ordinal(result.place)}, {time_text(result)}" if result.place else time_text(result)


class HeadToHeadScreen(ListScreen):
    verb, top = "Debrief", 200

    def __init__(self, app: App, page: Page, rival: Person) -> None:
        own = page.person
        super().__init__(app, f"{own.name} against {rival.name}")
        self.pair, met = (own.id, rival.id), meetings(page.races, rival.id)
        self.races, self.sentences = met[::-1], meeting_sentences(met, *self.pair)
        self.subtitle = f"{page.distance} m" if page.distance else "all distances"
        self.columns = (
            *(("DATE", 0.0), ("RACE", 0.1), ("LANES", 0.44), ("OPENERS", 0.52)),
            *((own.name.upper(), 0.66), (rival.name.upper(), 0.83)),
        )

    @property
    def count(self) -> int:
        return len(self.races)

    def cells(self, index: int) -> list[str]:
        race = self.races[index]
        pair = [race.result_of(athlete) for athlete in self.pair]
        lanes = " · ".join(str(result.lane) for result in pair) if race.race.has_lanes else "–"
        openers = " · ".join(f"{result.splits[0]:.2f}" if result.splits else "–" for result in pair)
        return [*race_cells(race, self.pair[0], True)[:2], lanes, openers, *map(_ending, pair)]

    def pick(self, index: int) -> None:
        open_debrief(self.app, self.races[index], self.races[index].result_of(self.pair[0]).lane)

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        unit = self.app.unit
        area = pygame.Rect(SIDE * unit, 84 * unit, 900 * unit, 88 * unit)
        style.write_paragraphs(surface, self.sentences, 20 * unit, area, style.ACCENT, 0.1)
