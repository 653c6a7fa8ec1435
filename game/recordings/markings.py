"""The coach's part of a replay's header: notes, drawings, and the link to a video."""

from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import Field

from game.recordings.facts import Lane
from game.support.checked import Checked, Label

MAX_POINTS = 200  # of a freehand line

# Measured right and up from the centre, in metres of ice or in hundredths of a video's longer side.
Length = Annotated[float, Field(ge=-1000, le=1000)]
Point = tuple[Length, Length]


class Note(Checked):
    time: float  # s
    text: Label
    lane: Lane | None = None  # of the skater whom it is about; None if it is for the coach alone


class Drawing(Checked):
    time: float  # s
    on_video: bool = False


class Arrow(Drawing):
    start: Point
    end: Point


class Line(Drawing):
    points: tuple[Point, ...] = Field(min_length=2, max_length=MAX_POINTS)


class Spotlight(Drawing):
    centre: Point
    radius: float = Field(gt=0, le=1000)
    lane: Lane | None = None  # of the skater whom it follows, if any


Marking = Note | Drawing
KINDS: dict[str, type[Marking]] = {
    "notes": Note,
    "arrows": Arrow,
    "lines": Line,
    "spotlights": Spotlight,
}


class VideoLink(Checked):
    """The link to a video of the race. It holds no path, because a replay may be shared."""

    fingerprint: str = Field(pattern="^[0-9a-f]{32}$")
    gun: float = Field(ge=0, le=1e6)  # s into the video at which the race starts


class Markings(Checked):
    notes: tuple[Note, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    lines: tuple[Line, ...] = ()
    spotlights: tuple[Spotlight, ...] = ()
    video: VideoLink | None = None

    @property
    def drawings(self) -> list[Drawing]:
        """All the drawings, in the order in which they are painted."""
        return [*self.spotlights, *self.lines, *self.arrows]

    def tied(self, to: VideoLink | None) -> Self:
        """Return a copy linked to a video. If only the gun moved, drawings stay on their frames."""
        old, changed = self.video, self.model_copy(update={"video": to})
        if not (old and to and old.fingerprint == to.fingerprint):
            return changed
        drawn, shift = [each for each in self.drawings if each.on_video], old.gun - to.gun
        return changed.marked(
            [each.with_changes(time=round(each.time + shift, 4)) for each in drawn], drawn
        )

    def notes_about(self, lane: int) -> list[Note]:
        return [note for note in self.notes if note.lane == lane]

    def marked(self, add: Iterable[Marking], remove: Iterable[Marking]) -> Self:
        """Return a copy with these markings added and removed, and all sorted by time."""
        markings: list[Marking] = [*self.notes, *self.drawings, *add]
        for mark in remove:
            if mark in markings:
                markings.remove(mark)
        markings.sort(key=lambda mark: mark.time)
        by_kind = {
            name: tuple(mark for mark in markings if isinstance(mark, kind))
            for name, kind in KINDS.items()
        }
        return self.model_copy(update=by_kind)
