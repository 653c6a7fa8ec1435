"""Shows a squad's anxiety scores, and can find groups in them or train a classifier on them."""

from functools import partial
from pathlib import Path

import pygame
from matplotlib.figure import FigureBase

from game.athletes.anxiety.assessing import AssessedRow, assess_squad, with_answers
from game.athletes.anxiety.classifier import Classifier, Training, train_classifier
from game.athletes.anxiety.groups import Groups, groups_of
from game.athletes.anxiety.questionnaire import CAUTION
from game.athletes.anxiety.squad import Squad
from game.reports import lab as reports
from game.reports import lab_charts as charts
from game.sport.namesakes import namesakes_among
from game.support import paths
from game.support.documents import SUFFIX, save_document
from game.support.errors import UserError
from game.support.files import free_name
from game.ui.app import App
from game.ui.parts.base import Hotkey
from game.ui.parts.dialogs import ask_choice, ask_file, run_with_progress
from game.ui.parts.lab.figure import FigureScreen, write_pdf
from game.ui.parts.lab.profiles import ask_date, change_profile, choose_profile
from game.ui.parts.lists import ListScreen


class SquadScreen(ListScreen[AssessedRow]):
    columns = (
        ("ATHLETE", 0.0),
        ("PHYSICAL", 0.2),
        ("COMPETITION", 0.3),
        ("COGNITIVE", 0.41),
        ("OVERALL", 0.51),
        ("MAIN SOURCE", 0.61),
        ("NETWORK'S CLASS", 0.83),
    )
    enter_caption, footer_height = "Keep in a profile", 130

    def __init__(self, app: App, squad: Squad, athlete: Path | None) -> None:
        super().__init__(app, "Anxiety")
        self.squad, self.athlete, self.items = squad, athlete, assess_squad(squad)
        self.people = [row.who for row in self.items if row.who]
        self.namesakes = namesakes_among(self.people)
        gaps = sum(bool(row.problems) for row in self.items)
        self.subtitle = f"{squad.source}, invented" if squad.invented else squad.source
        if gaps:
            self.subtitle += f" · {gaps} marked ! have answers left out"
        self.about = f"{squad.questionnaire.basis} {CAUTION}"

    def cells(self, row: AssessedRow) -> list[str]:
        name, *others = row.cells
        if row.who and row.who in self.namesakes:
            name = row.who.label
        return [f"! {name}" if row.problems else name, *others]

    def choose_model(self) -> None:
        ask_file(self.app, "Open a trained network", {SUFFIX}, self.open, paths.ATHLETES / "models")

    def find_groups(self) -> None:
        headline = "Finding the groups"
        run_with_progress(self.app, headline, lambda _: groups_of(self.squad), self.show_groups)

    def details(self, row: AssessedRow) -> str:
        return f"{row.words}\n{self.about}"

    def pick(self, row: AssessedRow) -> None:
        def keep(path: Path, day: str) -> None:
            change = partial(with_answers, rows=[row], day=day, source=self.squad.source)
            change_profile(self.app, path, change, "The answers are kept")

        then = partial(ask_date, self.app, "answers", row.date, keep)
        choose_profile(self.app, self.athlete, row.who, self.people, then)

    def hotkeys(self) -> list[Hotkey]:
        return [
            Hotkey(pygame.K_g, "Groups", self.find_groups),
            Hotkey(pygame.K_t, "Train a network", self.choose_label),
            Hotkey(pygame.K_m, "Trained network", self.choose_model),
        ]

    def show_groups(self, groups: Groups) -> None:
        def plot(figure: FigureBase) -> None:
            charts.draw_groups(list(figure.subplots(1, 2)), groups)

        app, left_out = self.app, len(groups.labels) - sum(groups.sizes)
        words = f"Invented answers. {CAUTION}" if self.squad.invented else CAUTION
        if left_out:
            words += f" {left_out} with too few answers are left out."
        pdf = partial(write_pdf, app, "groups", partial(reports.write_groups, groups))
        app.push(FigureScreen(app, groups.title, words, plot, [Hotkey(pygame.K_e, "PDF", pdf)]))

    def choose_label(self) -> None:
        app, labels = self.app, self.squad.label_columns()
        if not labels:
            raise UserError("To train a network, add a column with each athlete's class.")

        def train(label: str) -> None:
            work = partial(train_classifier, self.squad, label, ())
            run_with_progress(app, "Training", work, self.save_trained_model)

        title = "Which column holds what it should learn?"
        ask_choice(app, title, {each: each for each in labels}, train)

    def save_trained_model(self, training: Training) -> None:
        path = free_name(paths.ATHLETES / "models", "anxiety", SUFFIX)
        save_document(training.model, path)
        self.open(path)
        self.about = f"{training.summary} {CAUTION}"
        self.app.notify(f"Saved as {path}")

    def open(self, path: Path) -> None:
        if path.suffix.lower() == SUFFIX:
            self.items = assess_squad(self.squad, Classifier.load(path))
        else:
            super().open(path)
