"""Shows the points table of a career's level, with what is known of each rival."""

from game.meets.career import LEVELS, Career
from game.meets.skaters import HOW_TO_BEAT
from game.ui import style
from game.ui.app import App
from game.ui.parts.lists import ListScreen


class RivalsScreen(ListScreen[str]):
    columns = (
        ("SKATER", 0.0),
        ("CLUB", 0.26),
        ("WAY OF RACING", 0.44),
        ("POINTS", 0.63),
        ("YOU AGAINST THEM", 0.74),
    )
    enter_caption, footer_height = "Done", 34

    def __init__(self, app: App, career: Career) -> None:
        super().__init__(app, f"{LEVELS[career.level].name} level")
        self.career = career
        self.points = career.points()
        self.subtitle = "All invented"
        self.rivals = {rival.who.name: rival for rival in career.rivals[career.level]}
        self.items = sorted([career.who.name, *self.rivals], key=lambda name: -self.points[name])

    def cells(self, name: str) -> list[str]:
        if (rival := self.rivals.get(name)) is None:
            return [name, self.career.who.club, "you", str(self.points[name])]
        ahead, behind = self.career.head_to_head(name)
        met = f"ahead in {ahead}, behind in {behind}" if ahead or behind else "not met yet"
        return [name, rival.who.club, rival.style, str(self.points[name]), met]

    def colour_of(self, name: str) -> style.Colour:
        return style.TEXT if name in self.rivals else style.ACCENT

    def details(self, name: str) -> str:
        rival = self.rivals.get(name)
        return f"{rival.who.name}: {HOW_TO_BEAT[rival.style]}" if rival else ""
