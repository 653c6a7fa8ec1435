"""Every remark on a file, as a list."""

from typing import NamedTuple

from game.ui import style
from game.ui.app import App
from game.ui.parts.searching import SearchScreen


class ListedRemark(NamedTuple):
    kind: str  # such as warning, note or skipped
    about: str  # which race; empty for all
    words: str


class RemarksScreen(SearchScreen):
    columns = (("", 0.0), ("RACE", 0.09), ("REMARK", 0.4))
    verb, foot = "Back", 80

    def __init__(self, app: App, remarks: list[ListedRemark]) -> None:
        super().__init__(app, "Remarks")
        self.remarks = remarks

    def rows_to_search(self) -> list[list[str]]:
        return [[each.kind, each.about or "all", each.words] for each in self.remarks]

    def colour_of(self, index: int) -> style.Colour:
        return style.TEXT if self.remarks[self.shown[index]].kind == "note" else style.ACCENT

    def details(self, index: int) -> str:
        remark = self.remarks[self.shown[index]]
        return f"{remark.about or 'All races'}: {remark.words}."

    def pick_found(self, index: int) -> None:
        self.app.back()
