"""A searchable list of the warnings and notes that came of reading a file."""

from typing import NamedTuple

from game.ui import style
from game.ui.app import App
from game.ui.parts.search import SearchScreen


class ListedRemark(NamedTuple):
    kind: str  # such as warning, note or skipped
    about: str  # the race that it is about, or empty if it is about all of them
    words: str


class RemarksScreen(SearchScreen[ListedRemark]):
    columns = (("", 0.0), ("RACE", 0.09), ("REMARK", 0.4))
    enter_caption, footer_height = "Back", 80

    def __init__(self, app: App, remarks: list[ListedRemark]) -> None:
        super().__init__(app, "Remarks")
        self.all_items = remarks

    def cells(self, remark: ListedRemark) -> list[str]:
        return [remark.kind, remark.about or "all", remark.words]

    def colour_of(self, remark: ListedRemark) -> style.Colour:
        return style.TEXT if remark.kind == "note" else style.ACCENT

    def details(self, remark: ListedRemark) -> str:
        return f"{remark.about or 'All races'}: {remark.words}."
