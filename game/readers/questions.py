"""What only the user can say about a file, with the answers that they can give."""

import shlex
from dataclasses import dataclass, field

from game.readers.dates import AmbiguousDate
from game.readers.source import STATUSES, Answers
from game.support.errors import Unusable


@dataclass(frozen=True)
class Question:
    about: str  # the cell, as it is written
    words: str
    options: str = field(compare=False)  # the command-line options that answer it
    answers: dict[str, Answers] = field(compare=False)  # by the words that are shown for each

    @property
    def with_options(self) -> str:
        return f"{self.words} Give the file again with {self.options}"


class NeedsAnswer(Unusable):
    """A race that cannot be read until the user has answered."""

    def __init__(self, reason: str, question: Question) -> None:
        super().__init__(reason)
        self.question = question


def about_a_status(cell: str) -> Question:
    return Question(
        cell,
        f"What does the status '{cell}' mean?",
        f"--status {shlex.quote(f'{cell}=PEN')}, or in place of PEN one of "
        + ", ".join(list(STATUSES)[1:]),
        {words: Answers(statuses={cell: status}) for status, words in STATUSES.items()},
    )


def about_a_date(date: AmbiguousDate) -> Question:
    days = {"day first": date.day_first, "month first": date.month_first}
    spelt = {order: f"{day.day} {day:%B %Y}" for order, day in days.items()}
    return Question(
        date.written,
        f"Does {date.written} mean {' or '.join(spelt.values())}?",
        "--dates day-first, or --dates month-first",
        {spelt[order]: Answers(day_first=order == "day first") for order in days},
    )
