"""Shows who has training, one athlete's sets over the weeks, and one day's repetitions."""

from functools import partial
from pathlib import Path
from typing import ClassVar

import pygame

from game.athletes.entrants import form_words
from game.readers.formats import SUFFIXES
from game.readers.source import NO_ANSWERS, Source, open_source
from game.season.database import reading
from game.season.reps import remove_reps, totals_of
from game.season.squad import Member, current_squad
from game.season.training import DAY_HEADINGS, Day, Series, Training, reps_of, trainees, training_of
from game.sport.training import Rep
from game.sport.words import counted, marked
from game.ui import routes
from game.ui.app import App
from game.ui.parts.base import Hotkey
from game.ui.parts.dialogs import ask_choice, ask_question, run_with_progress
from game.ui.parts.lists import ListScreen
from game.ui.parts.season import UndoableScreen, change_season, open_page
from game.ui.views.training_chart import draw_training_chart

Trainee = tuple[Member, list[str]]  # with the cells of their row


class _TrainingList(UndoableScreen):
    """A sheet that is dropped on such a screen is read as training."""

    def open(self, path: Path) -> None:
        def show(source: Source) -> None:
            self.push(routes.training_preview(self.app, source, path, True))

        if path.suffix.lower() in SUFFIXES:
            work = partial(open_source, path, NO_ANSWERS)
            run_with_progress(self.app, "Reading the file", work, show)
        else:
            super().open(path)

    def add_laps(self) -> None:
        self.push(routes.training_sheet(self.app))


class TraineesScreen(_TrainingList, ListScreen[Trainee]):
    title, enter_caption = "Training", "Open"
    subtitle = "Practice laps are never races, bests or ratings."
    columns = (("ATHLETE", 0.0), ("REPETITIONS", 0.5), ("DAYS", 0.66), ("LATEST", 0.8))
    empty = "No laps yet. O adds a sheet of them, and T starts the stopwatch."

    def lay_out(self) -> None:
        rows, squad = [], current_squad()
        with reading() as database:
            for member, signed in trainees(database):
                is_own = any(map(member.is_same, squad.members))
                name = marked(member.label, is_own) + (" · invented" if member.invented else "")
                rows.append((not is_own, (member, [name, *map(str, totals_of(database, signed))])))
        self.items = [row for _, row in sorted(rows, key=lambda pair: pair[0])]
        super().lay_out()

    def cells(self, trainee: Trainee) -> list[str]:
        return trainee[1]

    def pick(self, trainee: Trainee) -> None:
        self.push(routes.training(self.app, trainee[0]))

    def hotkeys(self) -> list[Hotkey]:
        return [
            Hotkey(pygame.K_o, "Add laps", self.add_laps),
            Hotkey(pygame.K_t, "Stopwatch", lambda: self.push(routes.stopwatch_setup(self.app))),
        ]


class TrainingScreen(_TrainingList, ListScreen[Day]):
    enter_caption, width_share, footer_height = "Repetitions", 0.52, 124
    columns = tuple(zip(map(str.upper, DAY_HEADINGS), (0, 0.2, 0.31, 0.5, 0.68, 0.85), strict=True))
    empty = "They have no training yet. O adds laps."

    def __init__(self, app: App, member: Member) -> None:
        super().__init__(app, member.name)
        self.training, self.set_name, self.form = Training(member, []), "", ""

    @property
    def series(self) -> Series | None:
        every = self.training.series
        return next((each for each in every if each.name == self.set_name), next(iter(every), None))

    def lay_out(self) -> None:
        with reading() as database:
            training = training_of(database, self.training.member)
        if training.reps != self.training.reps:
            self.training, self.form = training, ""
            work = partial(form_words, training, self.app.config)
            self.start_job(lambda _: work(), partial(setattr, self, "form"))
        series, member = self.series, training.member
        self.title = f"{member.name} · {series.name}" if series else member.name
        self.subtitle = "invented" if member.invented else ""
        self.items = series.days[::-1] if series else []
        super().lay_out()

    def cells(self, day: Day) -> list[str]:
        return day.cells

    def details(self, day: Day) -> str:
        lines = self.series.words if self.series else "", self.training.beside_racing, self.form
        return "\n".join(filter(None, lines))

    def pick(self, day: Day) -> None:
        self.push(RepsScreen(self.app, self.training.member, day))

    def hotkeys(self) -> list[Hotkey]:
        hotkeys = [Hotkey(pygame.K_TAB, "Another set", self.choose_set)] if self.items else []
        if person := self.training.member.person:
            hotkeys.append(Hotkey(pygame.K_r, "Their races", partial(open_page, self.app, person)))
        return [*hotkeys, Hotkey(pygame.K_o, "Add laps", self.add_laps)]

    def choose_set(self) -> None:
        def show(name: str) -> None:
            self.set_name, self.chosen = name, 0
            self.app.lay_out()

        labels = {s.name: f"{s.name} · {counted(len(s.days), 'day')}" for s in self.training.series}
        ask_choice(self.app, "Which set?", labels, show)

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        if series := self.series:
            area, races = self.area_beside_list(), self.training.race_laps
            draw_training_chart(surface, area, self.app.unit, series, races, self.chosen_item.date)


class RepsScreen(UndoableScreen, ListScreen[Rep]):
    columns = (("REP", 0.0), ("SET", 0.06), ("LAPS", 0.26))
    key_aliases: ClassVar[dict[int, int]] = {pygame.K_DELETE: pygame.K_RETURN}
    enter_caption, wraps_cells, empty = "Remove", True, "None is left. Ctrl+Z undoes a removal."

    def __init__(self, app: App, member: Member, day: Day) -> None:
        super().__init__(app, f"{member.name} · {day.date}")
        self.member, self.ids = member, {rep.id for rep in day.reps}

    def lay_out(self) -> None:
        with reading() as database:
            self.items = [rep for rep in reps_of(database, self.member) if rep.id in self.ids]
        super().lay_out()

    def cells(self, rep: Rep) -> list[str]:
        return [str(rep.number), rep.set, rep.words]

    def pick(self, rep: Rep) -> None:
        remove = partial(change_season, self.app, partial(remove_reps, ids=[rep.id]))
        ask_question(self.app, "Remove this repetition?", {f"Remove {rep.words}": remove})
