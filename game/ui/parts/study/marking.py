"""Notes and drawings on a replay."""

from collections.abc import Callable
from functools import cached_property

from game.recordings.annotations import Annotations, drawings_at, notes_at, notes_for
from game.recordings.markings import Arrow, Drawing, Line, Marking, Note, Spotlight
from game.rink.state import TICK
from game.support.errors import UserError
from game.ui import routes
from game.ui.parts.pen import Pen, Tool
from game.ui.parts.study.room import Room, Tools

ARROW_AHEAD, LINE_AHEAD = 4, 15  # ticks of a skater's path that the key draws
SPOTLIGHT = 1.8  # m, the radius of the key's


class MarkingTools(Tools):
    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.pen = Pen()

    @cached_property
    def annotations(self) -> Annotations:
        return Annotations(self.room.file)

    def commands(self) -> dict[str, Callable[[], None]]:
        return {
            "note": self.write_note,
            "arrow": self.draw_on_skater,
            "pen": lambda: self.app.tell(self.pen.next_tool()),
            "erase": self.erase,
            "undo": self.undo,
        }

    def mark(self, add: list[Marking], remove: list[Marking]) -> None:
        self.room.replay = self.annotations.change(add, remove)
        self.room.show()

    def write_note(self) -> None:
        room = self.room

        def change(add: list[Marking], remove: list[Marking]) -> None:
            self.mark(add, remove)
            if add and add[0] not in notes_for(room.replay.header, room.look.seat, for_coach=True):
                self.app.tell("Kept. While a skater is chosen, only the notes about them show.")

        lane = None if room.look.seat is None else room.replay.header.lanes[room.look.seat]
        note = Note(time=round(room.tick * TICK, 1), text="", lane=lane)
        room.push(routes.note(self.app, room.replay, note, change))

    def draw_on_skater(self) -> None:
        room = self.room
        room.playback.paused, time = True, round(room.playback.time, 2)
        path = room.replay.states[["x", "y"]][room.tick :, room.seat][: LINE_AHEAD + 1].tolist()
        drawing: Drawing = Arrow(time=time, start=path[0], end=path[: ARROW_AHEAD + 1][-1])
        if self.pen.tool == Tool.SPOTLIGHT:
            lane = room.replay.header.lanes[room.seat]
            drawing = Spotlight(time=time, centre=path[0], radius=SPOTLIGHT, lane=lane)
        elif self.pen.tool == Tool.LINE and len(path) > 1:
            drawing = Line(time=time, points=path)
        self.mark([drawing], [])

    def erase(self) -> None:
        room = self.room
        header, time = room.replay.header, room.playback.time
        shown: list[Marking] = [*notes_at(header, time, room.look.seat, for_coach=True)]
        for canvas in room.view.canvases:
            shown += drawings_at(header, time, canvas.is_video)
        if not shown:
            raise UserError("No note or drawing is showing.")
        self.mark([], shown)

    def undo(self) -> None:
        if not (replay := self.annotations.undo()):
            raise UserError("There is nothing to undo.")
        self.room.replay = replay
        self.room.show()
