"""Edits what a video does not tell about its race: the distance, the date and the skaters."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pygame

from game.readers.dates import date_of
from game.readers.times import number_of
from game.rink.model import MAX_LANES
from game.sport.athlete import name_key
from game.support.errors import UserError
from game.ui.app import App
from game.ui.parts.base import Hotkey
from game.ui.parts.dialogs import ask_text
from game.ui.parts.lists import CommandListScreen, Line
from game.ui.widgets import Command
from game.video.marks import Ending, MarkedRace

FACT_ROWS = 4  # the number of rows above the lanes
ENDINGS: list[Ending | None] = [None, "PEN", "DNF"]


class RaceFactsScreen(CommandListScreen):
    enter_caption, escape_caption = "Change", "Done"

    def __init__(self, app: App, race: MarkedRace, save: Callable[[MarkedRace], None]) -> None:
        super().__init__(app, "The race")
        self.race, self.save = race, save
        self.subtitle = "Name the skaters as the season has them, or their pages will not show it"

    def lay_out(self) -> None:
        race, ask = self.race, self.ask
        day = f"{race.date or ''}"
        lines: list[Line] = [
            ("Distance", f"{race.distance} m", ask("Metres", f"{race.distance}", self._distance)),
            ("Date", day, ask("The day, such as 2026-03-14", day, self._date)),
            ("Competition", race.competition, self.ask_field("competition", "The competition")),
            ("Round", race.round, self.ask_field("round", "The round, such as Final")),
        ]
        for lane in range(1, MAX_LANES + 1):
            name = race.names.get(lane, "") or ("no name" if lane in race.lanes else "")
            words = " · ".join(filter(None, (name, race.endings.get(lane))))

            question, current = f"Who skated from lane {lane}?", race.names.get(lane, "")
            lines.append((f"Lane {lane}", words, ask(question, current, partial(self._name, lane))))
        toggle = partial(self.change, {"relay": not race.relay})
        self.items = [*lines, ("Relay", "yes: the lanes are teams" if race.relay else "no", toggle)]
        super().lay_out()

    def hotkeys(self) -> list[Hotkey]:
        return [Hotkey(pygame.K_TAB, "Finished, PEN, DNF", self.next_ending)]

    def ask(self, title: str, text: str, read: Callable[[str], dict[str, Any]]) -> Command:
        def done(typed: str) -> None:
            self.change(read(typed))
            self.move(1)

        return lambda: ask_text(self.app, title, done, text)

    def ask_field(self, field: str, title: str) -> Command:
        return self.ask(title, getattr(self.race, field), lambda text: {field: text})

    def change(self, fields: dict[str, Any]) -> None:
        self.save(race := self.race.with_changes(**fields))
        self.race = race
        self.app.lay_out()

    def _distance(self, text: str) -> dict[str, Any]:
        if not (metres := number_of(text)):
            raise UserError("Type the distance in metres, such as 1000.")
        self.app.config.track.laps(round(metres))
        return {"distance": round(metres)}

    def _date(self, text: str) -> dict[str, Any]:
        return {"date": date_of(text, "The date") if text else None}

    def _name(self, lane: int, name: str) -> dict[str, Any]:
        for other, taken in self.race.names.items():
            if other != lane and name_key(taken) == name_key(name):
                raise UserError(f"Lane {other} has that name. Tell namesakes apart by an initial.")
        return {
            "names": {n: value for n, value in (self.race.names | {lane: name}).items() if value}
        }

    def next_ending(self) -> None:
        if not 1 <= (lane := self.chosen - FACT_ROWS + 1) <= MAX_LANES:
            raise UserError("Choose a lane first.")
        ending = ENDINGS[(ENDINGS.index(self.race.endings.get(lane)) + 1) % len(ENDINGS)]
        endings = {**self.race.endings, lane: ending}
        self.change({"endings": {n: value for n, value in endings.items() if value}})
