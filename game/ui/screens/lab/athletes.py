"""The list of athletes, and the way into the lab."""

from pathlib import Path

import pygame

from game.athletes import store as profiles
from game.athletes.profile import Profile
from game.readers.formats import SUFFIXES
from game.sport.namesakes import namesakes_among
from game.support import paths
from game.support.errors import UserError
from game.ui import routes
from game.ui.app import App
from game.ui.parts.base import Action
from game.ui.parts.files import FileScreen
from game.ui.parts.folder import FolderScreen
from game.ui.parts.lab.keeping import new_profile
from game.ui.parts.picker import PickerScreen
from game.ui.parts.prompt import PromptScreen


class AthletesScreen(FolderScreen):
    columns = (("ATHLETE", 0.0), ("BODY", 0.3), ("LAST TEST", 0.45), ("LAST QUESTIONNAIRE", 0.75))
    verb = "Open"
    empty = "No profiles yet. N makes one, and O opens a lab test. Race results are under Season."

    def __init__(self, app: App) -> None:
        super().__init__(app, "Athletes")
        self.subtitle = f"Kept in {paths.ATHLETES}"

    def lay_out(self) -> None:
        self.profiles = list(profiles.profiles().items())
        self.namesakes = namesakes_among(each.who for _, each in self.profiles if each)
        super().lay_out()

    @property
    def count(self) -> int:
        return len(self.profiles)

    def file_of(self, index: int) -> Path:
        return self.profiles[index][0]

    def cells(self, index: int) -> list[str]:
        path, profile = self.profiles[index]
        if profile is None:
            return [path.name, "", "cannot be read: open it to see why", ""]
        # No values here: the list may be on a projector, in front of the squad.
        dates = (
            str(own[-1].date) if own else "" for own in (profile.tests, profile.questionnaires)
        )
        name = profile.who.label if profile.who in self.namesakes else profile.name
        return [name, "fitted" if profile.body else "", *dates]

    def pick(self, index: int) -> None:
        self.app.push(routes.profile(self.app, self.file_of(index)))

    def actions(self) -> list[Action]:
        app = self.app
        samples = {paths.SAMPLE_TESTS: "step tests", paths.SAMPLE_ANSWERS: "a squad's answers"}
        title, suffixes = "Open a test, answers or a profile", {*SUFFIXES, ".json"}
        return [
            Action(
                pygame.K_n,
                "New",
                lambda: app.push(PromptScreen(app, "The athlete's name", self.create)),
            ),
            Action(
                pygame.K_o,
                "Open a file",
                lambda: app.push(FileScreen(app, title, suffixes, self.open)),
            ),
            Action(
                pygame.K_i,
                "Invented samples",
                lambda: app.push(PickerScreen(app, "Invented samples", samples, self.open)),
            ),
            *super().actions(),
        ]

    def create(self, name: str) -> None:
        app = self.app
        new_profile(app, profiles.named(name), lambda path: app.push(routes.profile(app, path)))

    def open(self, path: Path) -> None:
        if path.suffix.lower() != ".json":
            self.app.push(routes.lab_file(self.app, path, None))
        elif path.parent == paths.ATHLETES:
            raise UserError(f"{path.name} is in this list already.")
        else:
            self.app.push(routes.profile(self.app, profiles.create(Profile.load(path))))
