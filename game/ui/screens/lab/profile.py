"""One athlete's profile."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pygame

from game.athletes import summary
from game.athletes.entrants import entrant_of
from game.athletes.profile import Profile
from game.racing.lineup import Lineup, fresh_seed
from game.readers.formats import SUFFIXES
from game.recordings.library import recordings
from game.recordings.replay import Header
from game.recordings.replay_file import load_rink_replay
from game.season.database import reading
from game.season.people import People, Person
from game.sport.athlete import Athlete
from game.sport.namesakes import Namesakes
from game.support import paths
from game.support.errors import UserError
from game.support.parallel import Progress
from game.ui import routes
from game.ui.app import App
from game.ui.parts.base import Action
from game.ui.parts.files import FileScreen
from game.ui.parts.lab.keeping import change_profile
from game.ui.parts.lab.picture import PictureScreen, write_pdf
from game.ui.parts.labels import distance_labels
from game.ui.parts.listing import Line, LinesScreen
from game.ui.parts.picker import PickerScreen
from game.ui.parts.prompt import PromptScreen
from game.ui.parts.season import labels_of, open_page, waiting_for

if TYPE_CHECKING:
    from matplotlib.figure import FigureBase

TITLES: dict[str | int, str] = {
    "name": "Name",
    "sex": "Sex: female or male",
    "height": "Height, in m or cm",
}
TITLES |= {"mass": "Mass, in kg", "max_heart_rate": "Maximum pulse, in bpm"}
TITLES |= {"club": "Club", "nation": "Nation", "id": "Id, as sheets give it"}
TITLES["aliases"] = "Other spellings, parted by ;"


class ProfileScreen(LinesScreen):
    verb = "Change"

    def __init__(self, app: App, path: Path) -> None:
        super().__init__(app, "")
        self.path, self.profile = path, Profile.load(path)

    def lay_out(self) -> None:
        self.profile = profile = Profile.load(self.path)
        self.title, self.subtitle = (
            profile.name,
            ", ".join(filter(None, (profile.club, profile.nation))),
        )
        facts: dict[Any, str] = summary.facts(profile)
        for distance in sorted({*distance_labels(self.app.config), *profile.best_times}):
            facts[distance] = f"{time:g} s" if (time := profile.best_times.get(distance)) else ""
        self.lines: list[Line] = []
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
        self.lines.append(("Season", "their races, figures and patterns", self.show_season))
        for fact, text in summary.identity(profile).items():
            self.lines.append((TITLES[fact], text, partial(self.ask, fact, TITLES[fact], text)))
        super().lay_out()

    def actions(self) -> list[Action]:
        return [
            Action(pygame.K_f, "Fit to races", self.fit_to_races),
            Action(pygame.K_o, "Open a test", self.browse),
            Action(pygame.K_q, "Questions", self.question),
            Action(pygame.K_t, "Trends", self.show_trends),
            Action(pygame.K_e, "PDF", self.report),
            Action(pygame.K_v, "Watch", partial(self.race, None)),
            Action(pygame.K_p, "Play", partial(self.race, self.app.config.play.difficulty)),
            Action(pygame.K_DELETE, "Remove", self.show_entries),
        ]

    def ask(self, fact: str | int, title: str, text: str) -> None:
        def typed(text: str, profile: Profile) -> Profile:
            from game.athletes.body import refitted
            from game.athletes.entries import typed_in

            return refitted(typed_in(profile, fact, text), self.app.config)

        app = self.app
        app.push(
            PromptScreen(
                app, title, lambda new: change_profile(app, self.path, partial(typed, new)), text
            )
        )

    def fit_to_races(self, person: Athlete | None = None) -> None:
        """`person` is the user's choice among namesakes."""

        def fitted(profile: Profile) -> Profile:
            from game.athletes.body import refitted, with_best_race

            races = (
                (found.header, partial(load_rink_replay, found.path))
                for found in recordings(paths.REPLAYS)
                if isinstance(found.header, Header)
            )
            profile = profile.known_as(person) if person else profile
            return refitted(with_best_race(profile, races, self.app.config), self.app.config)

        def ask_which(doubt: Namesakes) -> None:
            title = f"Which {self.profile.name} is this?"
            labels = {each: each.label for each in doubt.people}
            self.app.push(PickerScreen(self.app, title, labels, self.fit_to_races))

        change_profile(self.app, self.path, fitted, "The best imported race is", ask_which)

    def show_season(self) -> None:
        def work(progress: Progress) -> list[Person]:
            with reading(progress) as database:
                return People.of_starters(database, [who]).fitting(who)

        who = self.profile.who
        self.push(waiting_for(self.app, "Reading the season", work, self._show_one_of))

    def _show_one_of(self, people: list[Person]) -> None:
        app, fitting = self.app, {person.id: person for person in people}
        if not fitting:
            raise UserError("Nobody in the season has this name or id. Add their spelling here.")
        if len(fitting) == 1:
            open_page(app, *fitting.values())
        else:
            title, labels = f"Which {self.profile.name} is this?", labels_of([*fitting.values()])
            app.push(PickerScreen(app, title, labels, lambda n: open_page(app, fitting[n])))

    def show_entries(self) -> None:
        self.app.push(routes.entries(self.app, self.path))

    def browse(self) -> None:
        self.app.push(FileScreen(self.app, "Open a lab test, or answers", SUFFIXES, self.open))

    def open(self, path: Path) -> None:
        self.app.push(routes.lab_file(self.app, path, self.path))

    def question(self) -> None:
        self.app.push(routes.questionnaire(self.app, self.path))

    def show_trends(self) -> None:
        profile = self.profile

        def draw(figure: FigureBase) -> None:
            from game.reports.lab_charts import draw_trends

            draw_trends(list(figure.subplots(1, 3)), profile)

        words = f"{summary.threshold_words(profile)}\n{summary.pressure_words(profile)}"
        self.app.push(
            PictureScreen(
                self.app, profile.name, words, draw, [Action(pygame.K_e, "PDF", self.report)]
            )
        )

    def report(self) -> None:
        def write(out: Path) -> None:
            from game.reports.lab import write_profile

            write_profile(self.profile, out)

        write_pdf(self.app, f"{self.profile.name} profile", write)

    def race(self, difficulty: str | None) -> None:
        config = self.app.config
        lineup = Lineup(
            config.race.distance,
            fresh_seed(),
            difficulty=difficulty,
            assist=config.play.assist,
            athlete=entrant_of(self.profile),
        )
        self.app.push(routes.race(self.app, lineup))
