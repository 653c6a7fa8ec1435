"""Shows and edits one athlete's profile."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pygame

from game.athletes import summary
from game.athletes.entrants import entrant_of
from game.athletes.profile import Profile
from game.racing.lineup import Lineup, fresh_seed, usual_agent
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
from game.ui.parts.base import Hotkey
from game.ui.parts.dialogs import ask_choice, ask_file, ask_text
from game.ui.parts.lab.figure import FigureScreen, write_pdf
from game.ui.parts.lab.profiles import change_profile
from game.ui.parts.labels import distance_labels
from game.ui.parts.lists import CommandListScreen, Line
from game.ui.parts.season import labels_of, open_page, run_season_job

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


class ProfileScreen(CommandListScreen):
    enter_caption = "Change"

    def __init__(self, app: App, path: Path) -> None:
        super().__init__(app)
        self.path, self.profile = path, Profile.load(path)

    def lay_out(self) -> None:
        self.profile = profile = Profile.load(self.path)
        self.title = profile.name
        self.subtitle = ", ".join(filter(None, (profile.club, profile.nation)))
        facts: dict[Any, str] = summary.facts(profile)
        for distance in sorted({*distance_labels(self.app.config), *profile.best_times}):
            facts[distance] = f"{time:g} s" if (time := profile.best_times.get(distance)) else ""
        lines: list[Line] = []
        for fact, text in facts.items():
            title = TITLES.get(fact, f"Best time at {fact} m")
            lines.append((title, text, partial(self.ask, fact, title, text)))
        anxiety = summary.pressure_words(profile) or "fill in the questionnaire"
        lines += [
            ("Body", summary.body_words(profile), self.fit_to_races),
            ("Thresholds", summary.threshold_words(profile) or "open a lab test", self.browse),
            ("Anxiety", anxiety, self.open_questionnaire),
            ("Season", "their races, figures and patterns", self.show_season),
        ]
        for fact, text in summary.identity(profile).items():
            lines.append((TITLES[fact], text, partial(self.ask, fact, TITLES[fact], text)))
        self.items = lines
        super().lay_out()

    def hotkeys(self) -> list[Hotkey]:
        return [
            Hotkey(pygame.K_f, "Fit to races", self.fit_to_races),
            Hotkey(pygame.K_o, "Open a test", self.browse),
            Hotkey(pygame.K_q, "Questions", self.open_questionnaire),
            Hotkey(pygame.K_t, "Trends", self.show_trends),
            Hotkey(pygame.K_e, "PDF", self.report),
            Hotkey(pygame.K_v, "Watch", partial(self.race, None)),
            Hotkey(pygame.K_p, "Play", partial(self.race, self.app.config.play.difficulty)),
            Hotkey(pygame.K_DELETE, "Remove", self.show_entries),
        ]

    def ask(self, fact: str | int, title: str, text: str) -> None:
        def typed(text: str, profile: Profile) -> Profile:
            from game.athletes.body import with_fitted_body
            from game.athletes.editing import with_typed_fact

            return with_fitted_body(with_typed_fact(profile, fact, text), self.app.config)

        app = self.app
        ask_text(app, title, lambda new: change_profile(app, self.path, partial(typed, new)), text)

    def fit_to_races(self, person: Athlete | None = None) -> None:
        """Fit the body to imported races. `person` is the user's choice among namesakes."""

        def fitted(profile: Profile) -> Profile:
            from game.athletes.body import with_best_race, with_fitted_body

            races = (
                (found.header, partial(load_rink_replay, found.path))
                for found in recordings(paths.REPLAYS)
                if isinstance(found.header, Header)
            )
            profile = profile.known_as(person) if person else profile
            return with_fitted_body(
                with_best_race(profile, races, self.app.config), self.app.config
            )

        def ask_which(error: Namesakes) -> None:
            title = f"Which {self.profile.name} is this?"
            labels = {each: each.label for each in error.people}
            ask_choice(self.app, title, labels, self.fit_to_races)

        change_profile(self.app, self.path, fitted, "The best imported race is", ask_which)

    def show_season(self) -> None:
        def work(progress: Progress) -> list[Person]:
            with reading(progress) as database:
                return People.of_starters(database, [who]).fitting(who)

        who = self.profile.who
        run_season_job(self.app, "Reading the season", work, self._show_one_of)

    def _show_one_of(self, people: list[Person]) -> None:
        app, matching = self.app, {person.id: person for person in people}
        if not matching:
            raise UserError("Nobody in the season has this name or id. Add their spelling here.")
        if len(matching) == 1:
            open_page(app, *matching.values())
        else:
            title, labels = f"Which {self.profile.name} is this?", labels_of([*matching.values()])
            ask_choice(app, title, labels, lambda n: open_page(app, matching[n]))

    def show_entries(self) -> None:
        self.app.push(routes.entries(self.app, self.path))

    def browse(self) -> None:
        ask_file(self.app, "Open a lab test, or answers", SUFFIXES, self.open)

    def open(self, path: Path) -> None:
        self.app.push(routes.lab_file(self.app, path, self.path))

    def open_questionnaire(self) -> None:
        self.app.push(routes.questionnaire(self.app, self.path))

    def show_trends(self) -> None:
        profile = self.profile

        def plot(figure: FigureBase) -> None:
            from game.reports.lab_charts import draw_trends

            draw_trends(list(figure.subplots(1, 3)), profile)

        words = f"{summary.threshold_words(profile)}\n{summary.pressure_words(profile)}"
        hotkeys = [Hotkey(pygame.K_e, "PDF", self.report)]
        self.push(FigureScreen(self.app, profile.name, words, plot, hotkeys))

    def report(self) -> None:
        def write(out: Path) -> None:
            from game.reports.lab import write_profile

            write_profile(self.profile, out)

        write_pdf(self.app, f"{self.profile.name} profile", write)

    def race(self, difficulty: str | None) -> None:
        config = self.app.config
        distance, assist, athlete = (
            config.race.distance,
            config.play.assist,
            entrant_of(self.profile),
        )
        lineup = Lineup(
            distance,
            fresh_seed(),
            pilot=usual_agent(config, difficulty),
            difficulty=difficulty,
            assist=assist,
            athlete=athlete,
        )
        self.app.push(routes.race(self.app, lineup))
