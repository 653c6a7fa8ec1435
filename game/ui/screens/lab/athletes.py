"""Lists the athletes' profiles, and opens lab tests and questionnaire files."""

from functools import partial
from pathlib import Path

import pygame

from game.athletes import store as profiles
from game.athletes.profile import Profile
from game.readers.formats import SUFFIXES
from game.season.squad import current_squad
from game.sport.namesakes import namesakes_among
from game.sport.words import marked
from game.support import paths
from game.support.errors import UserError
from game.ui import routes
from game.ui.app import App
from game.ui.parts.base import Hotkey
from game.ui.parts.dialogs import ask_choice, ask_file, ask_text
from game.ui.parts.file_list import FileListScreen
from game.ui.parts.lab.profiles import new_profile


class AthletesScreen(FileListScreen[Path]):
    columns = (("ATHLETE", 0.0), ("BODY", 0.3), ("LAST TEST", 0.45), ("LAST QUESTIONNAIRE", 0.75))
    enter_caption = "Open"
    empty = "No profiles yet. N makes one, and O opens a lab test. Race results are under Season."

    def __init__(self, app: App) -> None:
        super().__init__(app, "Athletes")
        self.subtitle = f"Kept in {paths.ATHLETES}"

    def lay_out(self) -> None:
        self.profiles = profiles.profiles()  # by path, with None for a file that cannot be read
        squad = current_squad()
        self.own = {path for path, each in self.profiles.items() if each and squad.has(each.who)}
        self.items = sorted(self.profiles, key=lambda path: path not in self.own)
        self.namesakes = namesakes_among(each.who for each in self.profiles.values() if each)
        super().lay_out()

    def cells(self, path: Path) -> list[str]:
        profile = self.profiles[path]
        if profile is None:
            return [path.name, "", "cannot be read: open it to see why", ""]
        # Show only dates and no values, since the list may be on a projector in front of the squad.
        records = profile.tests, profile.questionnaires
        dates = [str(entries[-1].date) if entries else "" for entries in records]
        name = profile.who.label if profile.who in self.namesakes else profile.name
        return [marked(name, path in self.own), "fitted" if profile.body else "", *dates]

    def pick(self, path: Path) -> None:
        self.app.push(routes.profile(self.app, path))

    def hotkeys(self) -> list[Hotkey]:
        app = self.app
        samples = {paths.SAMPLE_TESTS: "step tests", paths.SAMPLE_ANSWERS: "a squad's answers"}
        title, suffixes = "Open a test, answers or a profile", {*SUFFIXES, ".json"}
        choose_sample = partial(ask_choice, app, "Invented samples", samples, self.open)
        return [
            Hotkey(pygame.K_n, "New", partial(ask_text, app, "The athlete's name", self.create)),
            Hotkey(pygame.K_o, "Open a file", partial(ask_file, app, title, suffixes, self.open)),
            Hotkey(pygame.K_i, "Invented samples", choose_sample),
            *super().hotkeys(),
        ]

    def create(self, name: str) -> None:
        app = self.app
        new_profile(
            app, profiles.blank_profile(name), lambda path: app.push(routes.profile(app, path))
        )

    def open(self, path: Path) -> None:
        if path.suffix.lower() != ".json":
            self.app.push(routes.lab_file(self.app, path, None))
        elif path.parent == paths.ATHLETES:
            raise UserError(f"{path.name} is in this list already.")
        else:
            self.app.push(routes.profile(self.app, profiles.create(Profile.load(path))))
