"""A squad's answers: each athlete's scores, the groups, and a network trained on them."""

from functools import partial
from pathlib import Path

import pygame
from matplotlib.figure import FigureBase

from game.athletes.anxiety.assessing import assess_squad, with_answers
from game.athletes.anxiety.classifier import Classifier, Training, train_classifier
from game.athletes.anxiety.groups import Groups, groups_of
from game.athletes.anxiety.questionnaire import CAUTION
from game.athletes.anxiety.squad import Squad
from game.athletes.kept import day_of
from game.reports import lab as reports
from game.reports import lab_charts as charts
from game.sport.namesakes import namesakes_among
from game.support import paths
from game.support.documents import SUFFIX, save_document
from game.support.errors import UserError
from game.support.files import free_name
from game.ui.app import App
from game.ui.parts.base import Action
from game.ui.parts.files import FileScreen
from game.ui.parts.lab.keeping import change_profile, for_athlete
from game.ui.parts.lab.picture import PictureScreen, write_pdf
from game.ui.parts.listing import ListScreen
from game.ui.parts.picker import PickerScreen
from game.ui.parts.prompt import PromptScreen
from game.ui.parts.working import WorkingScreen


class SquadScreen(ListScreen):
    columns = (
        ("ATHLETE", 0.0),
        ("PHYSICAL", 0.2),
        ("COMPETITION", 0.3),
        ("COGNITIVE", 0.41),
        ("OVERALL", 0.51),
        ("MAIN SOURCE", 0.61),
        ("NETWORK'S CLASS", 0.83),
    )
    verb, foot = "Keep in a profile", 130

    def __init__(self, app: App, squad: Squad, athlete: Path | None) -> None:
        super().__init__(app, "Anxiety")
        self.squad, self.athlete, self.assessed = squad, athlete, assess_squad(squad)
        self.people = [row.who for row in self.assessed if row.who]
        self.namesakes = namesakes_among(self.people)
        gaps = sum(bool(row.problems) for row in self.assessed)
        self.subtitle = f"{squad.source}, invented" if squad.invented else squad.source
        if gaps:
            self.subtitle += f" · {gaps} marked ! have answers left out"
        self.about = f"{squad.questionnaire.basis} {CAUTION}"

    @property
    def count(self) -> int:
        return len(self.assessed)

    def cells(self, index: int) -> list[str]:
        row = self.assessed[index]
        name, *others = row.cells
        if row.who and row.who in self.namesakes:
            name = row.who.label
        return [f"! {name}" if row.problems else name, *others]

    def details(self, index: int) -> str:
        return f"{self.assessed[index].words}\n{self.about}"

    def pick(self, index: int) -> None:
        app, row = self.app, self.assessed[index]

        def dated(path: Path, day: str) -> None:
            day_of(day)  # refused here, it can still be mended in its box
            change = partial(with_answers, rows=[row], day=day, source=self.squad.source)
            change_profile(app, path, change, "The answers are kept")

        def ask_date(path: Path) -> None:
            app.push(
                PromptScreen(
                    app, "The date of the answers; none for today", partial(dated, path), row.date
                )
            )

        for_athlete(app, self.athlete, row.who, self.people, ask_date)

    def actions(self) -> list[Action]:
        app = self.app
        return [
            Action(
                pygame.K_g,
                "Groups",
                lambda: app.push(
                    WorkingScreen(
                        app, "Finding the groups", lambda _: groups_of(self.squad), self.show_groups
                    )
                ),
            ),
            Action(pygame.K_t, "Train a network", self.choose_label),
            Action(
                pygame.K_m,
                "Trained network",
                lambda: app.push(
                    FileScreen(
                        app,
                        "Open a trained network",
                        {SUFFIX},
                        self.open,
                        paths.ATHLETES / "models",
                    )
                ),
            ),
        ]

    def show_groups(self, groups: Groups) -> None:
        def draw(figure: FigureBase) -> None:
            charts.draw_groups(list(figure.subplots(1, 2)), groups)

        app, left_out = self.app, len(groups.labels) - sum(groups.sizes)
        words = f"Invented answers. {CAUTION}" if self.squad.invented else CAUTION
        if left_out:
            words += f" {left_out} with too few answers are left out."
        pdf = partial(write_pdf, app, "groups", partial(reports.write_groups, groups))
        app.push(PictureScreen(app, groups.title, words, draw, [Action(pygame.K_e, "PDF", pdf)]))

    def choose_label(self) -> None:
        app, labels = self.app, self.squad.label_columns()
        if not labels:
            raise UserError("To train a network, add a column with each athlete's class.")

        def train(label: str) -> None:
            app.push(
                WorkingScreen(
                    app, "Training", partial(train_classifier, self.squad, label, ()), self.trained
                )
            )

        app.push(
            PickerScreen(
                app,
                "Which column holds what it should learn?",
                {each: each for each in labels},
                train,
            )
        )

    def trained(self, training: Training) -> None:
        path = free_name(paths.ATHLETES / "models", "anxiety", SUFFIX)
        save_document(training.model, path)
        self.open(path)
        self.about = f"{training.summary} {CAUTION}"
        self.app.tell(f"Saved as {path}")

    def open(self, path: Path) -> None:
        if path.suffix.lower() == SUFFIX:
            self.assessed = assess_squad(self.squad, Classifier.load(path))
        else:
            super().open(path)
