"""Lists the saved meets, or the saved careers. The first row starts a new one."""

from abc import abstractmethod
from os.path import getmtime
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
from game.ui.parts.dialogs import ask_text, run_with_progress
from game.ui.parts.file_list import FileListScreen


class _SavedScreen(FileListScreen[Path | None]):
    """Each item is a folder. The first is None, for the row that starts a new one."""

    enter_caption, footer_height = "Open", 44
    first_row_text: str

    def __init__(self, app: App, title: str, folder: Path, file_name: str) -> None:
        super().__init__(app, title)
        self.folder, self.file_name, self.subtitle = folder, file_name, f"Kept in {folder}"

    @abstractmethod
    def row_of(self, path: Path) -> list[str]: ...

    def lay_out(self) -> None:
        """List the most recently played first, and select it."""
        files = sorted(self.folder.glob(f"*/{self.file_name}"), key=getmtime, reverse=True)
        if (items := [None, *(file.parent for file in files)]) != self.items:
            self.items = items
            self.chosen = 1
        self._cells: dict[Path, list[str]] = {}
        super().lay_out()

    def cells(self, path: Path | None) -> list[str]:
        if path is None:
            return [self.first_row_text]
        if path not in self._cells:
            try:
                self._cells[path] = self.row_of(path)
            except UserError:
                self._cells[path] = [path.name, "", "", "cannot be read: open it to see why"]
        return self._cells[path]

    def colour_of(self, path: Path | None) -> style.Colour:
        return style.TEXT if path else style.ACCENT


class MeetsScreen(_SavedScreen):
    columns = (("MEET", 0.0), ("DATE", 0.2), ("ENTRIES", 0.31), ("STATE", 0.64))
    first_row_text = "A new meet…"
    about = "A meet is saved after every race. All its results are simulated."

    def __init__(self, app: App) -> None:
        super().__init__(app, "Meets", paths.MEETS, MEET_FILE)

    def row_of(self, path: Path) -> list[str]:
        meet = MeetFolder(path).meet
        entries = f"{len(meet.skaters)} skaters at {meet.distances}"
        if players := sum(skater.player > 0 for skater in meet.skaters):
            entries += ", one player" if players == 1 else ", two players"
        return [meet.name, str(meet.date), entries, state_words(meet)]

    def pick(self, path: Path | None) -> None:
        app = self.app
        app.push(routes.meet(app, MeetFolder(path)) if path else routes.meet_setup(app))


class CareersScreen(_SavedScreen):
    columns = (("SKATER", 0.0), ("LEVEL", 0.34), ("MEETS", 0.5), ("MEDALS", 0.62))
    first_row_text = "A new career…"
    about = "A career is saved after every race. Its skaters, clubs and meets are all invented."

    def __init__(self, app: App) -> None:
        super().__init__(app, "Careers", paths.CAREERS, CAREER_FILE)

    def row_of(self, path: Path) -> list[str]:
        career = CareerFolder(path).career
        medals = str(career.medals().total())
        return [career.who.name, LEVELS[career.level].name, str(len(career.past)), medals]

    def pick(self, path: Path | None) -> None:
        if path:
            self.show(CareerFolder(path))
        else:
            ask_text(self.app, "Your skater's name", self.begin)

    def begin(self, name: str) -> None:
        def work(_: object) -> CareerFolder:
            career = new_career(name or "You", fresh_seed(), self.app.config)
            stem = slug(career.who.name).lower()
            return CareerFolder.begin(career, free_name(paths.CAREERS, stem, ""))

        run_with_progress(self.app, "Joining a club", work, self.show)

    def show(self, folder: CareerFolder) -> None:
        self.app.push(routes.career(self.app, folder))
