"""The lists of saved meets and careers, each with a new one in its first row."""

from abc import abstractmethod
from pathlib import Path

from game.meets.career import LEVELS, new_career
from game.meets.career_folder import CAREER_FILE, CareerFolder
from game.meets.folder import MEET_FILE, MeetFolder
from game.meets.words import state_words
from game.racing.lineup import fresh_seed
from game.support import paths
from game.support.errors import UserError
from game.support.files import free_name, slug
from game.ui import routes, style
from game.ui.app import App
from game.ui.parts.folder import FolderScreen
from game.ui.parts.prompt import PromptScreen
from game.ui.parts.working import WorkingScreen


class _SavedScreen(FolderScreen):
    verb, foot = "Open", 44
    new: str  # the first row
    about: str

    def __init__(self, app: App, title: str, folder: Path, file: str) -> None:
        super().__init__(app, title)
        self.folder, self.file, self.subtitle = folder, file, f"Kept in {folder}"
        self.saved: list[Path] = []

    @abstractmethod
    def row_of(self, path: Path) -> list[str]: ...

    def lay_out(self) -> None:
        """The one that was played last is first, and is chosen."""
        files = sorted(self.folder.glob(f"*/{self.file}"), key=lambda file: -file.stat().st_mtime)
        if (saved := [file.parent for file in files]) != self.saved:
            self.saved, self.chosen = saved, 1
        self._rows: dict[int, list[str]] = {0: [self.new]}
        super().lay_out()

    @property
    def count(self) -> int:
        return len(self.saved) + 1

    def file_of(self, index: int) -> Path | None:
        return self.saved[index - 1] if index else None

    def cells(self, index: int) -> list[str]:
        if index not in self._rows:
            path = self.saved[index - 1]
            try:
                self._rows[index] = self.row_of(path)
            except UserError:
                self._rows[index] = [path.name, "", "", "cannot be read: open it to see why"]
        return self._rows[index]

    def colour_of(self, index: int) -> style.Colour:
        return style.TEXT if index else style.ACCENT

    def details(self, index: int) -> str:
        return self.about


class MeetsScreen(_SavedScreen):
    columns = (("MEET", 0.0), ("DATE", 0.2), ("ENTRIES", 0.31), ("STATE", 0.64))
    new, about = "A new meet…", "A meet is saved after every race. All its results are simulated."

    def __init__(self, app: App) -> None:
        super().__init__(app, "Meets", paths.MEETS, MEET_FILE)

    def row_of(self, path: Path) -> list[str]:
        meet = MeetFolder(path).meet
        entries = f"{len(meet.skaters)} over {meet.distances}"
        entries += ("", ", one player", ", two players")[
            min(sum(s.player > 0 for s in meet.skaters), 2)
        ]
        return [meet.name, str(meet.date), entries, state_words(meet)]

    def pick(self, index: int) -> None:
        app, path = self.app, self.file_of(index)
        app.push(routes.meet(app, MeetFolder(path), False) if path else routes.meet_setup(app))


class CareersScreen(_SavedScreen):
    columns = (("SKATER", 0.0), ("LEVEL", 0.34), ("MEETS", 0.5), ("MEDALS", 0.62))
    new = "A new career…"
    about = "A career is saved after every race. Its skaters, clubs and meets are all invented."

    def __init__(self, app: App) -> None:
        super().__init__(app, "Careers", paths.CAREERS, CAREER_FILE)

    def row_of(self, path: Path) -> list[str]:
        career = CareerFolder(path).career
        medals = str(career.medals().total())
        return [career.who.name, LEVELS[career.level].name, str(len(career.past)), medals]

    def pick(self, index: int) -> None:
        if path := self.file_of(index):
            self.show(CareerFolder(path))
        else:
            self.app.push(PromptScreen(self.app, "Your skater's name", self.begin))

    def begin(self, name: str) -> None:
        def work(_: object) -> CareerFolder:
            career = new_career(name or "You", fresh_seed(), self.app.config)
            stem = slug(career.who.name).lower()
            return CareerFolder.begin(career, free_name(paths.CAREERS, stem, ""))

        self.app.push(WorkingScreen(self.app, "Joining a club", work, self.show))

    def show(self, folder: CareerFolder) -> None:
        self.app.push(routes.career(self.app, folder))
