"""A spreadsheet with a row for each athlete: their answers, or any other numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from game.athletes.anxiety.questionnaire import Item, Questionnaire
from game.readers.cells import is_blank, is_summary, numbers_of, readings, says_invented
from game.readers.formats import read_tables
from game.readers.headings import vocabulary, words_of
from game.readers.tables import Row, Table
from game.sport.athlete import Athlete
from game.support.checked import LONGEST_LABEL
from game.support.errors import UserError

HEADER_WITHIN = 50  # rows
ABOUT_A_ROW = ("name", "first name", "last name", "id", "club", "nation", "sex", "date")
LARGEST = 1e12
_EXPLAINED = re.compile(r"(\d+) ?[-–=:(] ?[^\d]+")  # such as 4 - very much


@dataclass(frozen=True)
class Numbers:
    names: list[str]  # of the columns
    values: np.ndarray  # [row, column]; NaN where `problems` says why
    problems: dict[int, list[str]]  # by row

    @property
    def whole(self) -> np.ndarray:
        return np.asarray(np.isfinite(self.values).all(1))


class Squad:
    def __init__(self, tables: list[Table], source: str, questionnaire: Questionnaire) -> None:
        self.source, self.questionnaire = source, questionnaire
        table = max(tables, key=lambda table: len(table.rows), default=Table("", []))
        answered = (t for t in tables if has_answers([t], questionnaire))
        rows = next(answered, table).rows
        top = rows[:HEADER_WITHIN]
        header = max(top, key=lambda row: len(_asked_in(row, questionnaire)), default=Row(0, []))
        self.asked = {}  # the column of each question, by its id
        for name, columns in _asked_in(header, questionnaire).items():
            if len(columns) > 1:
                raise UserError(f"{source}, row {header.number}: two columns answer {name}")
            self.asked[name] = columns[0]
        if not self.asked:
            header = _header_of(top)
        self.headings = header.cells
        self._about = self._columns_about()
        # Beside only one part of a name, "name" is the other, as in Prénom and Nom.
        names = [self._about[k] for k in ("first name", "name", "last name") if k in self._about]
        self._names = [names[1]] if len(names) == 3 else names
        self._naming = {*names, self._about.get("id"), self._about.get("date")}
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

    def _columns_about(self) -> dict[str, int]:
        """By meaning, the columns that say whose a row is, and of when."""
        known, columns = vocabulary("sheet"), dict[str, int]()
        for n, heading in sorted(enumerate(self.headings), key=lambda pair: known.rank(pair[1])):
            meaning = known.meaning(heading)
            if meaning in ABOUT_A_ROW and n not in self.asked.values():
                columns.setdefault(meaning, n)
        return columns

    def _name_in(self, row: Row) -> str:
        """Or else the id."""
        parts = [row.at(n) for n in self._names]
        whole = max(parts, key=len, default="")
        if all(set(part.split()) <= set(whole.split()) for part in parts):
            return whole or row.at(self._about.get("id"))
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
        """None if the row names nobody."""
        cells = {
            meaning: self.rows[row].at(n)[:LONGEST_LABEL] for meaning, n in self._about.items()
        }
        name = self._name_in(self.rows[row])
        if not name:
            return None
        facts = {k: cells[k] for k in ("id", "club", "nation") if not is_blank(cells.get(k, ""))}
        sex = vocabulary("sex").meaning(cells.get("sex", ""))
        return Athlete.model_validate(facts | {"name": name[:LONGEST_LABEL], "sex": sex})

    def date(self, row: int) -> str:
        return self.rows[row].at(self._about.get("date"))

    def label_columns(self) -> list[str]:
        """The headings that are neither a question nor the name nor the date."""
        taken = {*self._naming, *self.asked.values()}
        return [heading for n, heading in enumerate(self.headings) if heading and n not in taken]

    def answers(self) -> Numbers:
        items = self.questionnaire.items
        if not self.asked:
            ids = ", ".join(item.id for item in items)
            raise UserError(f"{self.source}: found no answers; head their columns {ids}")
        problems: dict[int, list[str]] = {}
        columns = [self._answers_to(item, problems) for item in items]
        return Numbers([item.id for item in items], np.column_stack(columns), problems)

    def _answers_to(self, item: Item, problems: dict[int, list[str]]) -> np.ndarray:
        cells = [row.at(self.asked.get(item.id)) for row in self.rows]
        read = {cell: readings(_EXPLAINED.sub(r"\1", cell)) for cell in set(cells)}
        values = np.array([(read[cell] or (np.nan,))[0] for cell in cells])
        for n in np.flatnonzero(~((values >= item.lowest) & (values <= item.highest))).tolist():
            scale = f"'{cells[n][:40]}', not from {item.lowest} to {item.highest}"
            problems.setdefault(n, []).append(
                f"{item.id} is {'empty' if is_blank(cells[n]) else scale}"
            )
            values[n] = np.nan
        return values

    def measures(self, ignore: Sequence[str] = (), only: Sequence[str] | None = None) -> Numbers:
        """`only` these columns, or else all that are mostly numbers."""
        skipped = {*self._naming, *map(self.column, ignore)}
        wanted = [n for n in range(len(self.headings)) if n not in skipped]
        names, columns, problems = [], [], dict[int, list[str]]()
        for index in wanted if only is None else map(self.column, only):
            heading, cells = self.headings[index], [row.at(index) for row in self.rows]
            values = numbers_of(cells, self.rows, f"{self.source}, column '{heading}'")
            gaps = np.flatnonzero(~(abs(values) < LARGEST)).tolist()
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

    def named(self, problems: dict[int, list[str]]) -> list[str]:
        return [f"{self.name(n)}: {'; '.join(faults)}" for n, faults in sorted(problems.items())]


def _asked_in(row: Row, questionnaire: Questionnaire) -> dict[str, list[int]]:
    """A question's column is headed by its id, by its text, or by Q and its number."""
    headings, asked = [*map(words_of, row.cells)], dict[str, list[int]]()
    for number, item in enumerate(questionnaire.items, 1):
        own, text = words_of(item.id), words_of(item.question)
        fits = [n for n, heading in enumerate(headings) if heading == own or text in heading]
        fits = fits or [
            n for n, h in enumerate(headings) if h in (f"q{number}", f"question {number}")
        ]
        asked |= {item.id: fits} if fits else {}
    return asked if 2 * len(asked) >= len(questionnaire.items) else {}


def has_answers(tables: list[Table], questionnaire: Questionnaire) -> bool:
    return any(
        _asked_in(row, questionnaire) for table in tables for row in table.rows[:HEADER_WITHIN]
    )


def _header_of(rows: list[Row]) -> Row:
    """The fullest row of text above the first with mostly numbers; made up if there is none."""
    above: list[Row] = []
    for row in rows:
        if 2 * sum(bool(readings(cell)) for cell in row.cells) > len(row.cells) or (
            above and any(map(readings, row.cells)) and len(row.cells) == len(above[-1].cells) > 2
        ):
            if not above:
                return Row(0, [f"column {n + 1}" for n in range(len(row.cells))])
            break
        above.append(row)
    return max(above, key=lambda row: sum(map(bool, row.cells)), default=Row(0, []))
