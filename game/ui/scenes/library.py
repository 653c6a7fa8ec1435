"""The list of recorded races."""

from functools import partial
from pathlib import Path

import pygame

from game.records.library import Recording, recordings
from game.records.replay import Result
from game.records.replay_file import load_replay
from game.ui import style, widgets
from game.ui.app import App
from game.ui.scenes.scene import ENTER, UP_DOWN, Scene
from game.ui.scenes.theatre import TheatreScene

TOP, ROW_PITCH, SIDE = 116, 46, 40  # at the layout's scale
COLUMNS = {"RECORDED": 0.0, "RACE": 0.16, "WINNER": 0.25, "YOU, OR THE AGENT": 0.45, "FILE": 0.68}


def _outcome(result: Result) -> str:
    if result.time is None:
        return result.status
    return f"place {result.place}, {style.clock_text(result.time, 3)}"


def _cells(recording: Recording) -> list[str]:
    header, name = recording.header, recording.path.name
    if header is None:
        return ["", "", "cannot be read", "open it to see why", name]
    winner = next((r for r in header.results if r.place == 1), None)
    lane = header.entries[header.featured_seat].lane
    own = next((r for r in header.results if r.lane == lane), None)
    ending = "broken off" if own is None or not (header.complete or own.time) else _outcome(own)
    return [
        f"{header.created:%Y-%m-%d %H:%M}",
        f"{header.distance} m",
        f"{winner.name}, {style.clock_text(winner.time, 3)}" if winner and winner.time else "–",
        f"{header.entries[header.featured_seat].name}: {ending}",
        name,
    ]


class LibraryScene(Scene):
    repeats_keys = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.recordings = recordings(app.replays)
        self.chosen = self.first = 0  # indices of the chosen recording and of the top row's

    def lay_out(self) -> None:
        stage, unit = self.app.stage, self.app.unit
        count = min(int((stage.height / unit - TOP) / ROW_PITCH), len(self.recordings))
        self.rows = []
        for row in range(count):
            top = (TOP + row * ROW_PITCH) * unit
            area = pygame.Rect(
                SIDE * unit, top, stage.width - 2 * SIDE * unit, (ROW_PITCH - 5) * unit
            )
            self.rows.append(
                widgets.button(self.app.widgets, area, "", "#row", partial(self.open_row, row))
            )
        self.move(0)

    def shortcuts(self) -> list[widgets.Shortcut]:
        return [
            self.key_shortcut("↑ ↓", "Choose", pygame.K_DOWN),
            self.key_shortcut("PgUp", "Newer", pygame.K_PAGEUP),
            self.key_shortcut("PgDn", "Older", pygame.K_PAGEDOWN),
            self.key_shortcut("Enter", "Play", pygame.K_RETURN),
            ("Esc  Back", self.escape),
        ]

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self.first -= event.y
            self.move(-event.y)
        elif event.type == pygame.DROPFILE:
            self.open(Path(event.file))
        super().handle(event)

    def press(self, key: int) -> None:
        page, everything = len(self.rows), len(self.recordings)
        steps = UP_DOWN | {pygame.K_PAGEUP: -page, pygame.K_PAGEDOWN: page}
        steps |= {pygame.K_HOME: -everything, pygame.K_END: everything}
        if key in steps:
            self.move(steps[key])
        elif key in ENTER and self.recordings:
            self.open(self.recordings[self.chosen].path)

    def move(self, step: int) -> None:
        count, page = len(self.recordings), len(self.rows)
        self.chosen = max(min(self.chosen + step, count - 1), 0)
        self.first = max(min(self.first, self.chosen, count - page), self.chosen - page + 1, 0)
        widgets.highlight(self.rows, self.chosen - self.first)

    def open_row(self, row: int) -> None:
        self.move(self.first + row - self.chosen)
        self.open(self.recordings[self.chosen].path)

    def open(self, path: Path) -> None:
        self.app.push(TheatreScene(self.app, load_replay(path), path.stem))

    def draw(self, screen: pygame.Surface) -> None:
        unit, stage = self.app.unit, self.app.stage
        screen.fill(style.BACKGROUND)
        style.write(screen, "Replays", 40 * unit, bold=True, midleft=(SIDE * unit, 46 * unit))
        where = f"{len(self.recordings)} in {self.app.replays}"
        corner = stage.right - SIDE * unit, 52 * unit
        style.write(screen, where, 15 * unit, style.MUTED, room=stage.width * 0.7, midright=corner)
        if not self.recordings:
            empty = "No races yet. Every race that you watch or play appears here."
            style.write(screen, empty, 22 * unit, style.MUTED, center=stage.center)

    def draw_over_widgets(self, screen: pygame.Surface) -> None:
        unit = self.app.unit
        for row, recording in zip(self.rows, self.recordings[self.first :], strict=False):
            self._write_row(screen, row.rect, _cells(recording), 16 * unit, style.TEXT)
        if self.rows:
            self._write_row(
                screen, self.rows[0].rect.move(0, -36 * unit), list(COLUMNS), 12 * unit, style.MUTED
            )

    def _write_row(
        self,
        screen: pygame.Surface,
        area: pygame.Rect | pygame.FRect,
        cells: list[str],
        size: float,
        colour: style.Colour,
    ) -> None:
        edges, margin = [*COLUMNS.values(), 1.0], 16 * self.app.unit
        for text, left, right in zip(cells, edges, edges[1:], strict=False):
            place = area.left + margin + left * area.width, area.centery
            style.write(
                screen,
                text,
                size,
                colour,
                room=(right - left) * area.width - 1.5 * margin,
                midleft=place,
            )
