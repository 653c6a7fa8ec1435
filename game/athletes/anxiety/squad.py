"""Reads a spreadsheet with a row for each athlete, which holds their answers or other numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from game.athletes.anxiety.questionnaire import Item, Questionnaire
from game.readers.cells import is_blank, is_summary, number_values, numbers_of, says_invented
from game.readers.formats import read_tables
from game.readers.headings import vocabulary, words_of
from game.readers.tables import Row, Table
from game.sport.athlete import Athlete
from game.support.checked import MAX_LABEL_LENGTH
from game.support.errors import UserError

MAX_HEADER_ROW = 50
NAME_PARTS = "first name", "name", "last name"
IDENTITY_COLUMNS = (*NAME_PARTS, "id", "club", "nation", "sex", "date")
MAX_VALUE = 1e12
_LABELLED_NUMBER = re.compile(r"(\d+) ?[-–=:(] ?[^\d]+")  # such as 4 - very much


@dataclass(frozen=True)
class Numbers:
    names: list[str]  # the columns' headings
    values: np.ndarray  # [row, column]; NaN where `problems` says why
    problems: dict[int, list[str]]  # what is wrong, by the index of the row

    @property
    def complete_rows(self) -> np.ndarray:
        return np.asarray(np.isfinite(self.values).all(1))


class Squad:
    def __init__(self, tables: list[Table], source: str, questionnaire: Questionnaire) -> None:
        self.source, self.questionnaire = source, questionnaire
        table = max(tables, key=lambda table: len(table.rows), default=Table("", []))
        answered = (t for t in tables if has_answers([t], questionnaire))
        rows = next(answered, table).rows
        top = rows[:MAX_HEADER_ROW]
        header = max(top, key=lambda r: len(_find_questions(r, questionnaire)), default=Row(0, []))
        self.question_columns = {}  # the column of each question, by its id
        for name, columns in _find_questions(header, questionnaire).items():
            if len(columns) > 1:
                raise UserError(f"{source}, row {header.number}: two columns answer {name}")
            self.question_columns[name] = columns[0]
        if not self.question_columns:
            header = _guess_header(top)
        self.headings = header.cells
        self._identity = self._identity_columns()
        # If only one part of the name has its own column, "name" is the other: Prénom and Nom.
        names = [self._identity[part] for part in NAME_PARTS if part in self._identity]
        self._name_columns = [names[1]] if len(names) == 3 else names
        self._non_features = {*names, self._identity.get("id"), self._identity.get("date")}
        self.rows = [
            row
            for row in rows
            if row.number > header.number
            and row.cells != header.cells
            and not is_summary(row.cells[0])
            and not row.cells[0].startswith("#")
            and (words_of(self._name_in(row)) or re.search(r"\d", "".join(row.cells)))
        ]
        if not self.rows:
            raise UserError(f"{source}: needs a row of headings, and a row for each athlete below")
        self.invented = says_invented([*top, *rows[-5:]])

    @classmethod
    def read(cls, path: Path, questionnaire: Questionnaire) -> "Squad":
        return cls(read_tables(path), str(path), questionnaire)

    def _identity_columns(self) -> dict[str, int]:
        """Return the index of each column that says whose row it is or gives its date."""
        known, columns = vocabulary("sheet"), dict[str, int]()
        for n, heading in sorted(enumerate(self.headings), key=lambda pair: known.rank(pair[1])):
            meaning = known.meaning(heading)
            if meaning in IDENTITY_COLUMNS and n not in self.question_columns.values():
                columns.setdefault(meaning, n)
        return columns

    def _name_in(self, row: Row) -> str:
        """Return the athlete's full name, or their id if the row has no name."""
        parts = [row.at(n) for n in self._name_columns]
        whole = max(parts, key=len, default="")
        if all(set(part.split()) <= set(whole.split()) for part in parts):
            return whole or row.at(self._identity.get("id"))
        return " ".join(parts)

    def column(self, heading: str) -> int:
        headings = [*map(words_of, self.headings)]
        if words_of(heading) not in headings:
            known = ", ".join(self.headings[:30])
            raise UserError(f"{self.source}: has no column '{heading}'; it has {known}")
        return headings.index(words_of(heading))

    def name(self, row: int) -> str:
        return self._name_in(self.rows[row]) or f"Row {self.rows[row].number}"

    def who(self, row: int) -> Athlete | None:
        """Return the athlete in that row, or None if it names nobody."""
        cells = {key: self.rows[row].at(n)[:MAX_LABEL_LENGTH] for key, n in self._identity.items()}
        name = self._name_in(self.rows[row])
        if not name:
            return None
        facts = {k: cells[k] for k in ("id", "club", "nation") if not is_blank(cells.get(k, ""))}
        sex = vocabulary("sex").meaning(cells.get("sex", ""))
        return Athlete.model_validate(facts | {"name": name[:MAX_LABEL_LENGTH], "sex": sex})

    def date(self, row: int) -> str:
        return self.rows[row].at(self._identity.get("date"))

    def label_columns(self) -> list[str]:
        """Return the headings that could hold a class: all but questions, names and dates."""
        taken = {*self._non_features, *self.question_columns.values()}
        return [heading for n, heading in enumerate(self.headings) if heading and n not in taken]

    def answers(self) -> Numbers:
        items = self.questionnaire.items
        if not self.question_columns:
            ids = ", ".join(item.id for item in items)
            raise UserError(f"{self.source}: found no answers; head their columns {ids}")
        problems: dict[int, list[str]] = {}
        columns = [self._answers_to(item, problems) for item in items]
        return Numbers([item.id for item in items], np.column_stack(columns), problems)

    def _answers_to(self, item: Item, problems: dict[int, list[str]]) -> np.ndarray:
        cells = [row.at(self.question_columns.get(item.id)) for row in self.rows]
        read = {cell: number_values(_LABELLED_NUMBER.sub(r"\1", cell)) for cell in set(cells)}
        values = np.array([(read[cell] or (np.nan,))[0] for cell in cells])
        for n in np.flatnonzero(~((values >= item.lowest) & (values <= item.highest))).tolist():
            outside = f"'{cells[n][:40]}', not from {item.lowest} to {item.highest}"
            fault = "empty" if is_blank(cells[n]) else outside
            problems.setdefault(n, []).append(f"{item.id} is {fault}")
            values[n] = np.nan
        return values

    def numbers(self, ignore: Sequence[str] = (), only: Sequence[str] | None = None) -> Numbers:
        """Read the columns named in `only`, or else all that hold mostly numbers."""
        skipped = {*self._non_features, *map(self.column, ignore)}
        wanted = [n for n in range(len(self.headings)) if n not in skipped]
        names, columns, problems = [], [], dict[int, list[str]]()
        for index in wanted if only is None else map(self.column, only):
            heading, cells = self.headings[index], [row.at(index) for row in self.rows]
            values = numbers_of(cells, self.rows, f"{self.source}, column '{heading}'")
            gaps = np.flatnonzero(~(abs(values) < MAX_VALUE)).tolist()
            if only is None and (2 * len(gaps) > len(cells) or not heading):
                continue
            for n in gaps:
                fault = "empty" if is_blank(cells[n]) else f"'{cells[n][:40]}', not a number"
                problems.setdefault(n, []).append(f"{heading} is {fault}")
            values[gaps] = np.nan
            names.append(heading)
            columns.append(values)
        if not columns:
            raise UserError(f"{self.source}: has no column of numbers")
        return Numbers(names, np.column_stack(columns), problems)

    def describe_problems(self, problems: dict[int, list[str]]) -> list[str]:
        """Return a line for each row with problems, which begins with the athlete's name."""
        return [f"{self.name(n)}: {'; '.join(faults)}" for n, faults in sorted(problems.items())]


def _find_questions(row: Row, questionnaire: Questionnaire) -> dict[str, list[int]]:
    """Find each question's columns, by its id, its text, or "Q" and its number. Return nothing if
    fewer than half of the questions are found."""
    headings, question_columns = [*map(words_of, row.cells)], dict[str, list[int]]()
    for number, item in enumerate(questionnaire.items, 1):
        own, text = words_of(item.id), words_of(item.question)
        matching = [n for n, heading in enumerate(headings) if heading == own or text in heading]
        by_number = [n for n, h in enumerate(headings) if h in (f"q{number}", f"question {number}")]
        if matching or by_number:
            question_columns[item.id] = matching or by_number
    return question_columns if 2 * len(question_columns) >= len(questionnaire.items) else {}


def has_answers(tables: list[Table], questionnaire: Questionnaire) -> bool:
    top_rows = (row for table in tables for row in table.rows[:MAX_HEADER_ROW])
    return any(_find_questions(row, questionnaire) for row in top_rows)


def _guess_header(rows: list[Row]) -> Row:
    """Return the fullest row of text above the numbers, or invented headings if there is none."""
    above: list[Row] = []
    for row in rows:
        if 2 * sum(bool(number_values(cell)) for cell in row.cells) > len(row.cells) or (
            above
            and any(map(number_values, row.cells))
            and len(row.cells) == len(above[-1].cells) > 2
        ):
            if not above:
                return Row(0, [f"column {n + 1}" for n in range(len(row.cells))])
            break
        above.append(row)
    return max(above, key=lambda row: sum(map(bool, row.cells)), default=Row(0, []))
