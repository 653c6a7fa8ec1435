"""One athlete's profile."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pygame

from game import paths
from game.athletes import summary
from game.athletes.profile import Profile, update
from game.readers.formats import SUFFIXES
from game.records.library import recordings
from game.records.lineup import Lineup, fresh_seed
from game.records.replay import Header
from game.records.replay_file import load_rink_replay
from game.ui.app import App
from game.ui.scenes.files import FileScene
from game.ui.scenes.lab.opening import open_in_lab
from game.ui.scenes.lab.picture import PictureScene, write_pdf
from game.ui.scenes.lab.questionnaire import QuestionnaireScene
from game.ui.scenes.listing import ListScene
from game.ui.scenes.prompt import PromptScene
from game.ui.scenes.race import RaceScene
from game.ui.scenes.scene import Action
from game.ui.scenes.setup import distance_labels
from game.ui.scenes.working import WorkingScene

if TYPE_CHECKING:
    from matplotlib.figure import FigureBase

TITLES: dict[str | int, str] = {
    "name": "Name",
    "sex": "Sex: female or male",
    "height": "Height, in m or cm",
}
TITLES |= {"mass": "Mass, in kg", "max_heart_rate": "Maximum pulse, in bpm"}
Row = tuple[str, str, Callable[[], None]]  # a title, its value, and what Enter does


def change_profile(
    app: App, path: Path, change: Callable[[Profile], Profile], said: str = ""
) -> None:
    def done(profile: Profile) -> None:
        app.lay_out()
        if said:
            app.tell(f"{said} in {profile.name}'s profile.")

    app.push(WorkingScene(app, "Updating the profile", lambda _: update(path, change), done))


class ProfileScene(ListScene):
    columns = (("", 0.0), ("", 0.25))
    verb = "Change"

    def __init__(self, app: App, path: Path) -> None:
        super().__init__(app, "")
        self.path, self.profile = path, Profile.load(path)

    def lay_out(self) -> None:
        self.profile = profile = Profile.load(self.path)
        self.title = profile.name
        facts: dict[Any, str] = summary.facts(profile)
        for distance in sorted({*distance_labels(self.app.config), *profile.best_times}):
            facts[distance] = f"{time:g} s" if (time := profile.best_times.get(distance)) else ""
        self.lines: list[Row] = []
        for fact, text in facts.items():
            title = TITLES.get(fact, f"Best time at {fact} m")
            self.lines.append((title, text, partial(self.ask, fact, title, text)))
        self.lines += [
            ("Body", summary.body_words(profile), self.fit_to_races),
            ("Thresholds", summary.threshold_words(profile) or "open a lab test", self.browse),
            (
                "Anxiety",
                summary.pressure_words(profile) or "fill in the questionnaire",
                self.question,
            ),
        ]
        super().lay_out()

    @property
    def count(self) -> int:
        return len(self.lines)

    def cells(self, index: int) -> list[str]:
        return list(self.lines[index][:2])

    def pick(self, index: int) -> None:
        self.lines[index][2]()

    def actions(self) -> list[Action]:
        return [
            Action(pygame.K_f, "Fit to races", self.fit_to_races),
            Action(pygame.K_o, "Open a test", self.browse),
            Action(pygame.K_q, "Questions", self.question),
            Action(pygame.K_t, "Trends", self.show_trends),
            Action(pygame.K_e, "PDF", self.report),
            Action(pygame.K_v, "Watch", partial(self.race, None)),
            Action(pygame.K_p, "Play", partial(self.race, self.app.config.play.difficulty)),
        ]

    def ask(self, fact: str | int, title: str, text: str) -> None:
        def typed(text: str, profile: Profile) -> Profile:
            from game.athletes.body import refitted
            from game.athletes.entries import typed_in

            return refitted(typed_in(profile, fact, text), self.app.config)

        app = self.app
        app.push(
            PromptScene(
                app, title, lambda new: change_profile(app, self.path, partial(typed, new)), text
            )
        )

    def fit_to_races(self) -> None:
        def fitted(profile: Profile) -> Profile:
            from game.athletes.body import refitted, with_best_race

            races = (
                (found.header, partial(load_rink_replay, found.path))
                for found in recordings(paths.REPLAYS)
                if isinstance(found.header, Header)
            )
            return refitted(with_best_race(profile, races, self.app.config), self.app.config)

        change_profile(self.app, self.path, fitted, "The best imported race is")

    def browse(self) -> None:
        self.app.push(FileScene(self.app, "Open a lab test, or answers", SUFFIXES, self.open))

    def open(self, path: Path) -> None:
        open_in_lab(self.app, path, self.path)

    def question(self) -> None:
        self.app.push(QuestionnaireScene(self.app, self.path))

    def show_trends(self) -> None:
        profile = self.profile

        def draw(figure: FigureBase) -> None:
            from game.athletes.charts import draw_trends

            draw_trends(list(figure.subplots(1, 3)), profile)

        words = f"{summary.threshold_words(profile)}\n{summary.pressure_words(profile)}"
        self.app.push(
            PictureScene(
                self.app, profile.name, words, draw, [Action(pygame.K_e, "PDF", self.report)]
            )
        )

    def report(self) -> None:
        def write(out: Path) -> None:
            from game.athletes.reports import write_profile

            write_profile(self.profile, out)

        write_pdf(self.app, f"{self.profile.name} profile", write)

    def race(self, difficulty: str | None) -> None:
        config = self.app.config
        lineup = Lineup(
            config.race.distance,
            fresh_seed(),
            difficulty=difficulty,
            assist=config.play.assist,
            athlete=self.profile.skater,
        )
        self.app.push(RaceScene(self.app, lineup))
