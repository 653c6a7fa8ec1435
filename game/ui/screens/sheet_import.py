"""Imports a sheet into the season, rebuilds its replays, and lists the outcome for each race."""

from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path

import pygame

from game.readers.skipped import Skipped, split_skipped
from game.readers.source import Source
from game.rebuild.from_season import replays_of
from game.rebuild.importing import RebuildableRace, results_of
from game.rebuild.saving import ImportedReplay
from game.season.sheet_import import Changes, add_sheets
from game.sport.remarks import sentences
from game.sport.words import counted
from game.support.errors import UserError
from game.support.memory import collector_paused
from game.support.parallel import Progress
from game.ui import routes, widgets
from game.ui.app import App
from game.ui.parts.base import Hotkey
from game.ui.parts.lists import ListScreen
from game.ui.parts.season import ANOTHER_COPY
from game.ui.route import Route
from game.ui.views.waiting import draw_waiting

CHANGES = {"new": "imported", "corrected": "corrected", "unchanged": "already in Replays"}
STOPPED = "Stopped. The season has the races, and each is rebuilt when you watch it."
MAX_REBUILT = 100  # The races of a larger sheet are rebuilt only when they are opened.


class ImportScreen(ListScreen["ImportedReplay | Skipped"]):
    columns = (("RACE", 0.0), ("OUTCOME", 0.3), ("REMARKS", 0.47))
    enter_caption, footer_height = "Open", 96

    def __init__(self, app: App, source: Source, races: list[RebuildableRace | Skipped]) -> None:
        super().__init__(app, "Import")
        self.name, self.total = Path(source.name).name, len(races)
        self._outcomes: list[ImportedReplay | Skipped] = []
        self.changes: Changes | None = None  # what the import changed in the season
        self.invented = all(each.race.invented for each in races if each.race)
        self.start_job(partial(self._add, races, source.stem), partial(self._added, races))

    def _add(
        self, races: list[RebuildableRace | Skipped], stem: str, progress: Progress
    ) -> Changes:
        with collector_paused():
            return add_sheets([(stem, results_of(races)[0])], progress)

    def _added(self, races: list[RebuildableRace | Skipped], changes: Changes) -> None:
        """The races are now in the season, so start rebuilding their replays."""
        self.changes, self._outcomes = changes, [*results_of(races)[1]]
        if len(races) > MAX_REBUILT:
            self._list_outcomes()
            return
        self.app.notify(f"Season: {changes.words}.")
        rebuild = partial(self._rebuild, races, changes.races)
        self.start_job(rebuild, lambda _: self._list_outcomes())

    def _rebuild(
        self, races: list[RebuildableRace | Skipped], ids: list[int], progress: Progress
    ) -> None:
        read = zip(ids, (each for each in races if each.race), strict=True)
        measured = {
            race_id: each
            for race_id, each in read
            if isinstance(each, RebuildableRace) and each.measured
        }
        with closing(replays_of([*dict.fromkeys(ids)], self.app.config, measured)) as writing:
            for outcome in writing:
                self._outcomes.append(outcome)
                progress(len(self._outcomes) / self.total)

    def hotkeys(self) -> list[Hotkey]:
        if self.job or not self.changes:
            return []
        athletes = Hotkey(pygame.K_a, "Athletes", partial(self.go_to, routes.season_athletes))
        settle = Hotkey(pygame.K_t, "To settle", partial(self.go_to, routes.season_questions))
        return [athletes, settle] if self.changes.questions else [athletes]

    def go_to(self, route: Route[[bool]]) -> None:
        self.push(route(self.app, self.invented))

    def shortcuts(self) -> list[widgets.Shortcut]:
        return [("Esc  Stop", self.escape)] if self.job else super().shortcuts()

    def job_failed(self) -> None:
        self._list_outcomes()

    def _list_outcomes(self) -> None:
        imported, skipped = split_skipped(self._outcomes)
        self.items = [*skipped, *imported]  # Races that need attention come first.
        counts = Counter(map(_outcome, self._outcomes))
        self.subtitle = f"{self.name}: {', '.join(f'{n} {words}' for words, n in counts.items())}"
        if self.changes and self.changes.questions:
            self.subtitle += f". {counted(self.changes.questions, 'question')} to settle: press T"
        if self.changes and not self.app.notice_is_error:
            self.app.notify(f"Season: {self.changes.words}.")
        if self.items:
            self.app.lay_out()
        elif self.changes:
            route = routes.season_questions if self.changes.questions else routes.season_athletes
            self.app.replace(route(self.app, self.invented))
        else:
            self.app.back()

    def leave(self) -> None:
        if self.job and self.changes:
            self.app.notify(STOPPED)

    def details(self, race: ImportedReplay | Skipped) -> str:
        if isinstance(race, Skipped):
            if not race.race:
                return f"Left out: {race.reason}"
            return ". ".join((f"No replay: {race.reason}", *sentences(race.race.remarks)))
        return ". ".join(race.header.remarks)

    def cells(self, race: ImportedReplay | Skipped) -> list[str]:
        return [race.id, _outcome(race), self.details(race)]

    def pick(self, race: ImportedReplay | Skipped) -> None:
        if not isinstance(race, Skipped):
            self.open(race.path)
        elif race.race:
            self.app.push(routes.result(self.app, race.race))
        else:
            raise UserError(f"Skipped: {race.reason}")

    def draw(self, surface: pygame.Surface) -> None:
        stage, unit = self.app.stage, self.app.unit
        if self.job:
            headline = "Adding the races"
            count = f"{self.job.fraction:.0%}" if self.job.fraction else ""
            if self.changes:
                headline, count = "Rebuilding the races", f"{len(self._outcomes)} of {self.total}"
            draw_waiting(surface, stage, unit, headline, self.job.waited, count, ANOTHER_COPY)
            return
        super().draw(surface)


def _outcome(race: ImportedReplay | Skipped) -> str:
    if isinstance(race, Skipped):
        return "result alone" if race.race else "skipped"
    return CHANGES[race.change]
