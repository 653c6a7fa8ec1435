"""A coach's notes and drawings, which are saved in the replay's file as they are made."""

from pathlib import Path

from game.recordings.markings import Drawing, Marking, Note
from game.recordings.replay import Header, Replay
from game.recordings.replay_file import change_header

NOTE_SHOWN = 4.0  # s for which a note stays on the screen
DRAWING_SHOWN = 2.0  # s, likewise


def notes_for(header: Header, seat: int | None, for_coach: bool = False) -> list[Note]:
    """Return the notes about the skater in `seat`. With no seat, the coach's own screen gets all
    the notes, and anything that is shared gets none."""
    if seat is None:
        return list(header.notes) if for_coach else []
    return header.notes_about(header.lanes[seat])


def notes_at(header: Header, time: float, seat: int | None, for_coach: bool) -> list[Note]:
    return [n for n in notes_for(header, seat, for_coach) if -0.06 < time - n.time < NOTE_SHOWN]


def drawings_at(header: Header, time: float, on_video: bool) -> list[Drawing]:
    own = (drawing for drawing in header.drawings if drawing.on_video == on_video)
    return [drawing for drawing in own if -0.06 < time - drawing.time < DRAWING_SHOWN]


def audience(header: Header, lane: int | None) -> str:
    """Say whom a note with this lane is for."""
    if lane is None or lane not in header.lanes:
        return "Coach only"
    return f"For {header.entries[header.seat_of(lane)].name}"


class Annotations:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._done: list[tuple[list[Marking], list[Marking]]] = []  # added, and removed

    def change(self, add: list[Marking], remove: list[Marking]) -> Replay:
        replay = self._write(add, remove)
        self._done.append((add, remove))
        return replay

    def undo(self) -> Replay | None:
        """Undo the last change, or return None if there is none."""
        if not self._done:
            return None
        added, removed = self._done[-1]
        replay = self._write(removed, added)
        self._done.pop()
        return replay

    def _write(self, add: list[Marking], remove: list[Marking]) -> Replay:
        return change_header(self.path, lambda header: header.marked(add, remove))
