"""The list of recorded races."""

import pygame

from game.records.library import recordings
from game.records.replay import Header
from game.records.road.replay import RoadHeader
from game.ui import style
from game.ui.app import App
from game.ui.scenes.listing import ListScene


def _own_outcome(header: Header) -> str:
    entry = header.entries[header.featured_seat]
    own = next((result for result in header.results if result.lane == entry.lane), None)
    if entry.role == "rival":
        return ""
    if own is None or not (header.complete or own.time):
        return f"{entry.name}: broken off"
    if own.time is None:
        return f"{entry.name}: {own.status}"
    return f"{entry.name}: place {own.place}, {style.clock_text(own.time, 3)}"


class LibraryScene(ListScene):
    columns = (
        ("RECORDED", 0.0),
        ("RACE", 0.15),
        ("WINNER", 0.23),
        ("YOU, OR THE AGENT", 0.43),
        ("FROM", 0.65),
    )

    def __init__(self, app: App) -> None:
        super().__init__(app, "Replays")
        self.recordings = recordings(app.replays)
        self.subtitle = f"{self.count} in {app.replays}"

    @property
    def count(self) -> int:
        return len(self.recordings)

    def cells(self, index: int) -> list[str]:
        header, name = self.recordings[index].header, self.recordings[index].path.name
        if header is None:
            return ["", "", "cannot be read", "open it to see why", name]
        recorded = f"{header.created:%Y-%m-%d %H:%M}"
        if isinstance(header, RoadHeader):
            won = header.winner.name if header.winner else "–"
            return [recorded, header.title, won, header.verdict, name]
        winner = next((result for result in header.results if result.place == 1), None)
        return [
            recorded,
            header.title,
            f"{winner.name}, {style.clock_text(winner.time, 3)}" if winner and winner.time else "–",
            _own_outcome(header),
            header.origin.title if header.origin else name,
        ]

    def pick(self, index: int) -> None:
        self.open(self.recordings[index].path)

    def draw(self, screen: pygame.Surface) -> None:
        super().draw(screen)
        if not self.recordings:
            empty = "No races yet. Every race that you watch, play or import appears here."
            style.write(
                screen, empty, 22 * self.app.unit, style.MUTED, center=self.app.stage.center
            )
