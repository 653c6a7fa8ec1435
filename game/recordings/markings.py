"""The coach's part of a replay's header: notes and arrows."""

from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import Field

from game.recordings.facts import Lane
from game.support.checked import Checked, Label

Metres = Annotated[float, Field(ge=-1000, le=1000)]


class Note(Checked):
    time: float  # s
    text: Label
    lane: Lane | None = None  # of the skater whom it is about; None if it is for the coach alone


class Arrow(Checked):
    time: float  # s
    start: tuple[Metres, Metres]
    end: tuple[Metres, Metres]


class Markings(Checked):
    notes: tuple[Note, ...] = ()
    arrows: tuple[Arrow, ...] = ()

    def notes_about(self, lane: int) -> list[Note]:
        return [note for note in self.notes if note.lane == lane]

    def marked(self, add: Iterable[Note | Arrow], remove: Iterable[Note | Arrow]) -> Self:
        """A copy with these changes, in order of time."""
        markings: list[Note | Arrow] = [*self.notes, *self.arrows, *add]
        for mark in remove:
            if mark in markings:
                markings.remove(mark)
        markings.sort(key=lambda mark: mark.time)
        notes = tuple(mark for mark in markings if isinstance(mark, Note))
        arrows = tuple(mark for mark in markings if isinstance(mark, Arrow))
        return self.model_copy(update={"notes": notes, "arrows": arrows})
