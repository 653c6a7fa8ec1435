"""An import under way, and then what came of each race."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING

import pygame

from game import paths
from game.errors import UserError
from game.readers.tables import Table
from game.records.library import recordings
from game.records.timed import Skipped
from game.ui import widgets
from game.ui.app import App
from game.ui.background import in_background
from game.ui.scenes.listing import ListScene
from game.ui.views.waiting import draw_waiting

if TYPE_CHECKING:
    from game.records.importing import Imported


class ImportScene(ListScene):
    columns = (("RACE", 0.0), ("OUTCOME", 0.3), ("REMARKS", 0.45))
    foot = 96

    def __init__(self, app: App, read: Callable[[], list[Table]], source: str, stem: str) -> None:
        super().__init__(app, "Import")
        self.source = source
        self.outcomes: list[Imported | Skipped] = []
        self._so_far: list[Imported | Skipped] = []
        self.total, self.waited, self.working = 0, 0.0, True
        self.cancelled = threading.Event()
        self.job = in_background(lambda: self._import(read, stem))

    def _import(self, read: Callable[[], list[Table]], stem: str) -> None:
        from game.records.importing import file_names, races_in, unused, write_races

        races = races_in(read(), self.source, self.app.config)
        self.total = len(races)
        if self.cancelled.is_set():
            return
        names = unused(file_names(races, stem, paths.REPLAYS))
        with closing(write_races(races, names, library=recordings(paths.REPLAYS))) as writing:
            for outcome in writing:
                self._so_far.append(outcome)
                if self.cancelled.is_set():
                    return

    @property
    def count(self) -> int:
        return len(self.outcomes)

    def shortcuts(self) -> list[widgets.Shortcut]:
        return [("Esc  Stop", self.escape)] if self.working else super().shortcuts()

    def update(self, seconds: float) -> None:
        self.waited += seconds
        if not (self.working and self.job.done()):
            return
        from game.records.importing import parted

        self.working = False
        imported, skipped = parted(self._so_far)
        self.outcomes = [*skipped, *imported]  # whatever needs the user's eye comes first
        self.subtitle = f"{self.source}: {len(imported)} imported, {len(skipped)} skipped"
        if self.outcomes:
            self.app.lay_out()
        else:
            self.app.back()
        self.job.result()

    def leave(self) -> None:
        self.cancelled.set()
        self.job.cancel()
        if self.working and self._so_far:
            self.app.tell("Import stopped. The races so far are in Replays.")

    def details(self, index: int) -> str:
        race = self.outcomes[index]
        return race.reason if isinstance(race, Skipped) else ". ".join(race.header.remarks)

    def cells(self, index: int) -> list[str]:
        race = self.outcomes[index]
        if isinstance(race, Skipped):
            outcome = "skipped"
        else:
            outcome = "already in Replays" if race.again else f"rebuilt, {race.header.distance} m"
        return [race.id, outcome, self.details(index)]

    def pick(self, index: int) -> None:
        race = self.outcomes[index]
        if isinstance(race, Skipped):
            raise UserError(f"Skipped: {race.reason}")
        self.open(race.path)

    def draw(self, screen: pygame.Surface) -> None:
        stage, unit = self.app.stage, self.app.unit
        if self.working:
            done = len(self._so_far)
            count = f"{done} of {self.total}" if done else ""
            draw_waiting(screen, stage, unit, "Rebuilding the races", self.waited, count)
            return
        super().draw(screen)
