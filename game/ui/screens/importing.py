"""A sheet's import into the season and the library, and what came of each race."""

from __future__ import annotations

from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.readers.skipped import Skipped, parted
from game.readers.source import Source
from game.season.adding import add_sheets
from game.season.learned import learn
from game.support import paths
from game.support.errors import UserError
from game.support.parallel import Progress, part_of
from game.ui import routes, widgets
from game.ui.app import App
from game.ui.parts.listing import ListScreen
from game.ui.views.waiting import draw_waiting

if TYPE_CHECKING:
    from game.rebuild.filing import Imported
    from game.rebuild.importing import Found

CHANGES = {"new": "imported", "corrected": "corrected", "unchanged": "already in Replays"}
MOST_REBUILT = 100  # races at once; those of a larger sheet are rebuilt when they are opened


class ImportScreen(ListScreen):
    columns = (("RACE", 0.0), ("OUTCOME", 0.3), ("REMARKS", 0.47))
    verb, foot = "Open", 96

    def __init__(self, app: App, source: Source, races: list[Found | Skipped]) -> None:
        super().__init__(app, "Import")
        self.name, self.total = Path(source.name).name, len(races)
        self.outcomes: list[Imported | Skipped] = []
        self._so_far: list[Imported | Skipped] = []
        self.in_season = ""  # what came of adding it
        self.start_job(partial(self._import, races, source.stem), lambda _: self._list_outcomes())

    def _import(self, races: list[Found | Skipped], stem: str, progress: Progress) -> None:
        from game.rebuild.filing import write_races
        from game.rebuild.importing import results_of

        results, unread = results_of(races)
        changes = add_sheets([(stem, results)], part_of(progress, 0, 0.5))
        self.in_season = f"Season: {changes.words}"
        if len(races) > MOST_REBUILT:
            self._so_far += unread
            learn(part_of(progress, 0.5, 1))
            return
        with closing(write_races(races, stem, paths.REPLAYS, self.app.config)) as writing:
            for outcome in writing:
                self._so_far.append(outcome)
                progress(len(self._so_far) / self.total)

    @property
    def count(self) -> int:
        return len(self.outcomes)

    def shortcuts(self) -> list[widgets.Shortcut]:
        return [("Esc  Stop", self.escape)] if self.job else super().shortcuts()

    def job_failed(self) -> None:
        self._list_outcomes()

    def _list_outcomes(self) -> None:
        imported, skipped = parted(self._so_far)
        self.outcomes = [*skipped, *imported]  # whatever needs the user's eye comes first
        counts = Counter(map(_outcome, self._so_far))
        self.subtitle = f"{self.name}: {', '.join(f'{n} {words}' for words, n in counts.items())}"
        if self.in_season and not self.app.notice_is_error:
            self.app.tell(f"{self.in_season}.")
        if self.outcomes:
            self.app.lay_out()
        elif self.in_season:
            self.app.replace(routes.season_athletes(self.app))
        else:
            self.app.back()

    def leave(self) -> None:
        if self.job and self._so_far:
            self.app.tell("Stopped. The races so far are in Replays; importing again carries on.")

    def details(self, index: int) -> str:
        race = self.outcomes[index]
        if isinstance(race, Skipped):
            return ". ".join(
                (f"No replay: {race.reason}", *(race.race.remarks if race.race else ()))
            )
        return ". ".join(race.header.remarks)

    def cells(self, index: int) -> list[str]:
        return [self.outcomes[index].id, _outcome(self.outcomes[index]), self.details(index)]

    def pick(self, index: int) -> None:
        race = self.outcomes[index]
        if not isinstance(race, Skipped):
            self.open(race.path)
        elif race.race:
            self.app.push(routes.result(self.app, race.race))
        else:
            raise UserError(f"Skipped: {race.reason}")

    def draw(self, surface: pygame.Surface) -> None:
        stage, unit = self.app.stage, self.app.unit
        if self.job:
            done = len(self._so_far)
            count = (
                f"{done} of {self.total}" if self.total <= MOST_REBUILT else f"{self.job.share:.0%}"
            )
            draw_waiting(surface, stage, unit, "Importing the races", self.job.waited, count)
            return
        super().draw(surface)


def _outcome(race: Imported | Skipped) -> str:
    if isinstance(race, Skipped):
        return "result alone" if race.race else "skipped"
    return CHANGES[race.change]
