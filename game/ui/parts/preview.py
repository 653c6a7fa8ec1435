"""Shows how a file was read before it is imported: its encoding, what each column means, and its
first race or test. The user's corrections are remembered for files with the same header."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import pygame

from game.readers.questions import Question
from game.readers.source import (
    IGNORE,
    NO_ANSWERS,
    Answers,
    ColumnUse,
    Source,
    UnclearColumns,
    open_source,
    save_answers,
)
from game.readers.times import is_time, timing_of
from game.sport.race import Race
from game.sport.words import counted
from game.support.errors import UserError
from game.support.files import ENCODINGS, RARER_ENCODINGS
from game.support.parallel import Progress
from game.ui import style
from game.ui.app import App
from game.ui.parts.base import ENTER, Hotkey
from game.ui.parts.dialogs import ask_choice, ask_text
from game.ui.parts.lists import ListScreen
from game.ui.parts.remarks import ListedRemark, RemarksScreen
from game.ui.screen import Screen
from game.ui.views.race_panel import draw_race_panel

LAPS_FROM_HERE, TYPED = "laps from here", "typed"  # two special entries in the list of meanings
UNANSWERED = "not answered"
ENCODING_NAMES = ENCODINGS | RARER_ENCODINGS
MOST_LAPS = 14  # in the list of meanings; a higher lap can be typed


@dataclass(frozen=True)
class Preview:
    columns: list[ColumnUse]
    meanings: list[str]  # the meanings that the user can give to a column
    summary: str = ""
    race: Race | None = None
    lines: list[str] = field(default_factory=list)
    fault: str = ""
    next_screen: Callable[[], Screen] | None = None  # None if the file cannot be used as it is read
    remarks: list[ListedRemark] = field(default_factory=list)  # about the whole file
    questions: Sequence[Question] = ()


Reader = Callable[[Source], Preview]  # It is slow, and may raise Unclear.


class PreviewScreen(ListScreen[Question | ColumnUse | str]):
    """The rows are the reader's questions, the name of the encoding, and the file's columns."""

    columns = (("COLUMN", 0.0), ("HOLDS", 0.29), ("IS READ AS", 0.7))
    width_share, escape_caption = 0.52, "Cancel"

    def __init__(
        self,
        app: App,
        source: Source,
        path: Path | None,
        read: Reader,
        meanings: Callable[[], list[str]],
        enter_caption: str = "Import",
    ) -> None:
        """`path` is None for pasted or typed text. `meanings` gives the meanings to offer if `read`
        fails."""
        super().__init__(app, "Preview")
        self.source, self.path, self.read, self.meanings = source, path, read, meanings
        self.enter_caption = enter_caption
        self.overrides = NO_ANSWERS  # what the user has said about the encoding and the columns
        self.preview = Preview([], [])
        self.answers: dict[Question, str] = {}  # An unanswered question has an empty answer.
        self.asked: set[Question] = set()
        self.subtitle = source.name if path is None else path.name
        self._read_again(NO_ANSWERS)

    def _read_again(self, overrides: Answers) -> None:
        source, shown = self.source, self.preview.columns
        reopen, self.overrides = overrides.encoding != self.overrides.encoding, overrides

        def work(progress: Progress) -> tuple[Source, Preview]:
            updated = source.with_answers(overrides)
            try:
                if reopen and self.path:
                    updated = open_source(self.path, overrides, progress)
                return updated, self.read(updated)
            except UserError as error:
                columns = error.columns if isinstance(error, UnclearColumns) else shown
                if not columns:
                    raise
                return updated, Preview(columns, self.meanings(), fault=_error_text(error, updated))

        self.start_job(work, self._show)

    def _show(self, read: tuple[Source, Preview]) -> None:
        self.source, self.preview = read
        for question in self.preview.questions:
            self.answers.setdefault(question, "")
        encoding = [self.source.encoding] if self.source.encoding else []
        columns = self.preview.columns
        self.items = [*self.answers, *encoding, *columns] if columns else []
        self.app.lay_out()

    def cells(self, row: Question | ColumnUse | str) -> list[str]:
        if isinstance(row, Question):
            return ["(a question)", row.about, self.answers[row] or UNANSWERED]
        if isinstance(row, str):
            name = ENCODING_NAMES.get(row, "Plain text" if row == "ascii" else "Unicode")
            return ["(the encoding)", name, row]
        return [
            row.heading,
            row.example,
            row.meaning or _unused(self.source.meaning_of(row.heading)),
        ]

    def colour_of(self, row: Question | ColumnUse | str) -> style.Colour:
        return style.ACCENT if self.cells(row)[2] in (_unused(None), UNANSWERED) else style.TEXT

    def hotkeys(self) -> list[Hotkey]:
        hotkeys = [Hotkey(pygame.K_TAB, "Change it, or click it", self.change_chosen)]
        if remarks := self.preview.remarks:
            caption = counted(len(remarks), "remark")
            hotkeys.append(Hotkey(pygame.K_r, caption, self.show_remarks))
        return hotkeys

    def show_remarks(self) -> None:
        self.push(RemarksScreen(self.app, self.preview.remarks))

    def change_chosen(self) -> None:
        if self.items:
            self.pick(self.chosen_item)

    def press(self, key: int) -> None:
        if key in ENTER:
            self.accept()
        else:
            super().press(key)

    def pick(self, row: Question | ColumnUse | str) -> None:
        if self.job:
            return
        if isinstance(row, Question):
            self._ask(row)
        elif isinstance(row, str):
            labels = {name: f"{words} ({name})" for name, words in ENCODING_NAMES.items()}
            self._choose("The encoding", labels, row, self._set_encoding)
        else:
            self._ask_meaning(row)

    def _ask_meaning(self, column: ColumnUse) -> None:
        labels = {IGNORE: "nothing: leave it out"}
        meanings = [meaning for meaning in self.preview.meanings if meaning != IGNORE]
        if "opening" in meanings:
            labels[LAPS_FROM_HERE] = "lap 1, and the times to its right are laps 2, 3 and so on"
            meanings += [f"lap {n + 1}" for n in range(MOST_LAPS)]
        labels |= {meaning: meaning for meaning in meanings}
        labels[TYPED] = "type a meaning, perhaps with its unit"
        self._choose(f"{column.heading} is", labels, column.meaning, partial(self._set, column))

    def _choose(
        self, title: str, labels: dict[str, str], now: str | None, done: Callable[[str], None]
    ) -> None:
        ask_choice(self.app, title, labels, done, list(labels).index(now) if now in labels else 0)

    def _ask(self, question: Question) -> None:
        def record(answer: str) -> None:
            self.answers[question] = answer
            self._read_again(question.answers[answer].over(self.overrides))

        self.asked.add(question)
        labels = {answer: answer for answer in question.answers}
        self._choose(question.words, labels, self.answers[question], record)

    def _set_encoding(self, encoding: str) -> None:
        self._read_again(Answers(encoding=encoding).over(self.overrides))

    def _set(self, column: ColumnUse, meaning: str) -> None:
        meanings = {column.heading: meaning}
        if meaning == TYPED:
            title = f"What {column.heading} means, such as lap 1 (ms) or power (W)"
            ask_text(self.app, title, partial(self._set, column))
            return
        if meaning == LAPS_FROM_HERE:
            later = self.preview.columns[self.preview.columns.index(column) + 1 :]
            timed = _laps_after(column, later)
            meanings = {c.heading: f"lap {n}" for n, c in enumerate([column, *timed], 1)}
        self._read_again(Answers(meanings=meanings).over(self.overrides))

    def accept(self) -> None:
        if self.job:
            return
        if unasked := [updated for updated in self.preview.questions if updated not in self.asked]:
            self._ask(unasked[0])
            return
        if self.preview.next_screen is None:
            raise UserError("It cannot be used as it is read. Tab changes the chosen row.")
        self.app.replace(self.preview.next_screen())
        save_answers(self.source, self.overrides, self.preview.columns)

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        unit, area, preview = self.app.unit, self.area_beside_list(), self.preview
        headline = "Reading…" if self.job else preview.summary or "It cannot be read yet"
        race, about = preview.race, ""
        if race:
            distance = f"{race.distance} m" if race.distance else "no distance"
            about = f"The first: {race.title}{'' if distance in race.title else f', {distance}'}"
        draw_race_panel(surface, area, unit, headline, race, about, preview.lines, preview.fault)


def _unused(override: str | None) -> str:
    return "left out" if override == IGNORE else override or "not used"


def _laps_after(first: ColumnUse, later: list[ColumnUse]) -> list[ColumnUse]:
    """Return the later columns that hold times, except a last one that is the laps' total."""

    def time_in(column: ColumnUse) -> float:
        cells = filter(is_time, column.example.split(" · "))
        return timing_of(next(cells, "")).time or 0.0

    timed = [c for c in later if c.meaning not in ("result", "mark") and time_in(c)]
    *laps, last = map(time_in, (first, *timed))
    return timed[:-1] if len(laps) > 2 and last > 0.9 * sum(laps) else timed


def _error_text(error: UserError, source: Source) -> str:
    """Word the error for the window, replacing any advice about command line options."""
    cause = str(error).removeprefix(source.name).lstrip(":, ")
    if "--column" in cause:
        cause = cause[: max(map(cause.partition("--column")[0].rfind, (". ", "; ", ": ")))]
        cause += ". Choose a column on the left, and say what it means"
    return f"{cause[:1].upper()}{cause[1:]}."
