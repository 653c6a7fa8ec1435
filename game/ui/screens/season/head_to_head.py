"""Lists the races in which two athletes have met."""

import pygame

from game.season.head_to_head import meeting_sentences
from game.season.page import Page
from game.season.people import Person
from game.season.races import SeasonRace
from game.season.selection import Selection
from game.season.words import race_cells
from game.sport.result import Result
from game.sport.words import counted, ordinal, time_text
from game.ui import draw, style
from game.ui.app import App
from game.ui.parts.base import Hotkey
from game.ui.parts.lists import SIDE, ListScreen
from game.ui.parts.race_filter import RaceFilterScreen
from game.ui.parts.season import open_debrief


def _ending(result: Result) -> str:
    return f"{ordinal(result.place)}, {time_text(result)}" if result.place else time_text(result)


class HeadToHeadScreen(ListScreen[SeasonRace]):
    enter_caption, top, wraps_cells = "Debrief", 228, True

    def __init__(self, app: App, page: Page, rival: Person) -> None:
        athlete = page.person
        super().__init__(app, f"{athlete.name} against {rival.name}")
        self.page, self.rival, self.pair = page, rival, (athlete.id, rival.id)
        self.select(page.selection)
        self.columns = (
            *(("DATE", 0.0), ("RACE", 0.1), ("LANES", 0.44), ("OPENERS", 0.52)),
            *((athlete.name.upper(), 0.66), (rival.name.upper(), 0.83)),
        )

    def select(self, selection: Selection) -> str:
        self.page = self.page.within(selection)
        self.chosen = 0
        met = self.page.meetings_with(self.rival)
        self.items, self.sentences = met[::-1], meeting_sentences(met, *self.pair)
        if not met and (self.page.distance or selection.words):
            self.sentences = ["They have not met in these races."]
        return f"{self.page.scope}: {counted(len(met), 'meeting')}"

    def hotkeys(self) -> list[Hotkey]:
        return [Hotkey(pygame.K_f, "Dates, round", self.choose_races)]

    def choose_races(self) -> None:
        page = self.page
        self.push(RaceFilterScreen(self.app, page.selection, "round", page.rounds, self.select))

    def cells(self, race: SeasonRace) -> list[str]:
        pair = [race.result_of(athlete) for athlete in self.pair]
        lanes = " · ".join(str(result.lane) for result in pair) if race.race.has_lanes else "–"
        openers = " · ".join(f"{result.splits[0]:.2f}" if result.splits else "–" for result in pair)
        when_and_what = race_cells(race, self.pair[0], with_event=True)[:2]
        return [*when_and_what, lanes, openers, *map(_ending, pair)]

    def pick(self, race: SeasonRace) -> None:
        open_debrief(self.app, race, race.result_of(self.pair[0]).lane)

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        unit = self.app.unit
        position = SIDE * unit, 82 * unit
        draw.text(surface, self.page.scope, 16 * unit, style.MUTED, midleft=position)
        area = pygame.Rect(SIDE * unit, 96 * unit, 900 * unit, 104 * unit)
        draw.paragraphs(surface, self.sentences, 19 * unit, area, style.ACCENT, 0.1)
