"""The study screen's tools for writing notes and drawing on a replay."""

from functools import cached_property

from game.recordings.annotations import Annotations, drawings_at, notes_at, notes_for
from game.recordings.markings import Arrow, Drawing, Line, Marking, Note, Spotlight
from game.rink.state import TICK
from game.support.errors import UserError
from game.ui import routes
from game.ui.parts.pen import Pen, Tool
from game.ui.parts.study.screen import StudyScreen

ARROW_AHEAD, LINE_AHEAD = 4, 15  # ticks of a skater's path that the drawing key traces
SPOTLIGHT_RADIUS = 1.8  # m, when it is drawn with the key


class AnnotationTools:
    def __init__(self, screen: StudyScreen) -> None:
        self.screen, self.app = screen, screen.app
        self.pen = Pen()
        screen.commands |= {
            "note": self.write_note,
            "arrow": self.draw_on_skater,
            "pen": lambda: self.app.notify(self.pen.next_tool()),
            "erase": self.erase,
            "undo": self.undo,
        }

    @cached_property
    def annotations(self) -> Annotations:
        return Annotations(self.screen.file)

    def change_markings(self, add: list[Marking], remove: list[Marking]) -> None:
        self.screen.replay = self.annotations.change(add, remove)
        self.screen.show()

    def write_note(self) -> None:
        screen = self.screen

        def change(add: list[Marking], remove: list[Marking]) -> None:
            self.change_markings(add, remove)
            if add and add[0] not in notes_for(
                screen.replay.header, screen.look.seat, for_coach=True
            ):
                self.app.notify("Kept. While a skater is chosen, only the notes about them show.")

        lane = None if screen.look.seat is None else screen.replay.header.lanes[screen.look.seat]
        note = Note(time=round(screen.tick * TICK, 1), text="", lane=lane)
        screen.push(routes.note(self.app, screen.replay, note, change))

    def draw_on_skater(self) -> None:
        screen = self.screen
        screen.playback.paused, time = True, round(screen.playback.time, 2)
        ahead = screen.replay.states[screen.tick :, screen.seat][: LINE_AHEAD + 1]
        path = ahead[["x", "y"]].tolist()
        drawing: Drawing = Arrow(time=time, start=path[0], end=path[: ARROW_AHEAD + 1][-1])
        if self.pen.tool == Tool.SPOTLIGHT:
            lane = screen.replay.header.lanes[screen.seat]
            drawing = Spotlight(time=time, centre=path[0], radius=SPOTLIGHT_RADIUS, lane=lane)
        elif self.pen.tool == Tool.LINE and len(path) > 1:
            drawing = Line(time=time, points=path)
        self.change_markings([drawing], [])

    def erase(self) -> None:
        screen = self.screen
        header, time = screen.replay.header, screen.playback.time
        shown: list[Marking] = [*notes_at(header, time, screen.look.seat, for_coach=True)]
        for canvas in screen.view.canvases:
            shown += drawings_at(header, time, canvas.is_video)
        if not shown:
            raise UserError("No note or drawing is showing.")
        self.change_markings([], shown)

    def undo(self) -> None:
        if not (replay := self.annotations.undo()):
            raise UserError("There is nothing to undo.")
        self.screen.replay = replay
        self.screen.show()
