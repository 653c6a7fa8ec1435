"""Loads the anxiety questionnaire and its weights, either of which a team may replace.

Weights come from pairwise comparisons, by Saaty's analytic hierarchy process (AHP).
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self, get_args

import numpy as np
from pydantic import Field, ValidationError, model_validator

from game.readers.cells import number_values
from game.readers.formats import read_tables
from game.readers.headings import words_of
from game.readers.tables import Row
from game.support import paths
from game.support.checked import Checked, first_error
from game.support.errors import UserError

Factor = Literal["physical", "competition", "cognitive"]
FACTORS: tuple[Factor, ...] = get_args(Factor)
MAX_ITEMS = 200
CAUTION = "A coaching aid, not a diagnosis. The questionnaire is not a validated instrument."
# Saaty's mean consistency index of random matrices, by their size.
RANDOM_INDEX = 0, 0, 0, 0.58, 0.9, 1.12, 1.24, 1.32, 1.41, 1.45, 1.49, 1.51, 1.54, 1.56, 1.57, 1.59
MAX_RATIO = 0.1  # the highest consistency ratio that is acceptable


class Item(Checked):
    id: str = Field(min_length=1, max_length=40)
    factor: Factor
    question: str = Field(min_length=1, max_length=300)
    reversed: bool = False  # true if a high answer means less pressure
    lowest: int = Field(1, ge=0, le=9)
    highest: int = Field(5, ge=1, le=10)
    weight: float = Field(1.0, gt=0, le=1000)

    @model_validator(mode="after")
    def _has_a_range(self) -> Self:
        if self.highest <= self.lowest:
            raise ValueError("highest must be above lowest")
        return self

    def pressure(self, answer: float) -> float:
        return self.lowest + self.highest - answer if self.reversed else answer


@dataclass(frozen=True)
class Questionnaire:
    items: tuple[Item, ...]
    consistency_ratio: float | None = None  # of the comparisons that gave the weights

    @property
    def scale(self) -> tuple[int, int]:
        return self.items[0].lowest, self.items[0].highest

    @property
    def basis(self) -> str:
        basis = "Scores run from {} (calm) to {}.".format(*self.scale)
        ratio = self.consistency_ratio
        if ratio is not None:
            basis += f" The weights' consistency ratio is {ratio:.2f}"
            basis += ": the comparisons contradict each other." if ratio > MAX_RATIO else "."
        return basis


def load_questionnaire(questions: Path | None = None, weights: Path | None = None) -> Questionnaire:
    """Files not given are taken from the athletes' folder, or else the defaults are used."""
    own, matrix = paths.ATHLETES / "questionnaire.csv", paths.ATHLETES / "weights.csv"
    items = _read_items(questions or (own if own.is_file() else paths.QUESTIONNAIRE))
    weights = weights or (matrix if matrix.is_file() else None)
    return _with_weights(items, weights) if weights else Questionnaire(items)


def _rows(path: Path) -> list[Row]:
    return [row for table in read_tables(path)[:1] for row in table.rows]


def _read_items(path: Path) -> tuple[Item, ...]:
    rows, items = _rows(path), dict[str, Item]()
    header = next(
        (r for r in rows if {"id", "factor", "question"} <= {*map(words_of, r.cells)}), None
    )
    if header is None or not 0 < len(below := rows[rows.index(header) + 1 :]) <= MAX_ITEMS:
        raise UserError(
            f"{path}: needs the columns id, factor and question, and 3 to {MAX_ITEMS} rows"
        )
    for row in below:
        fields = {words_of(k): v for k, v in zip(header.cells, row.cells, strict=False) if v}
        fields = {
            k: v if k in ("id", "question") else v.lower().replace(",", ".")
            for k, v in fields.items()
        }
        try:
            item = Item.model_validate({k: v for k, v in fields.items() if k in Item.model_fields})
        except ValidationError as error:
            raise UserError(f"{path}, row {row.number}: {first_error(error)}") from None
        if items.setdefault(words_of(item.id), item) is not item:
            raise UserError(f"{path}, row {row.number}: the id {item.id} is used twice")
    if missing := [f for f in FACTORS if all(item.factor != f for item in items.values())]:
        raise UserError(f"{path}: has no question for the factor {missing[0]}")
    if len({(item.lowest, item.highest) for item in items.values()}) > 1:
        raise UserError(f"{path}: all questions must have the same lowest and highest answer")
    return tuple(items.values())


def ahp_weights(matrix: np.ndarray) -> tuple[np.ndarray, float]:
    """Return the weights that a pairwise comparison matrix implies, and its consistency ratio."""
    values, vectors = np.linalg.eig(matrix)
    first, size = values.real.argmax(), len(matrix)
    weights, index = abs(vectors[:, first].real), (values.real[first] - size) / (size - 1)
    return weights / weights.sum(), max(float(index / RANDOM_INDEX[min(size, 15)]), 0.0)


def _with_weights(items: tuple[Item, ...], path: Path) -> Questionnaire:
    """Read weights from a matrix that compares either the three factors or all the questions."""
    rows = _rows(path)
    for names in (list[str](FACTORS), [words_of(item.id) for item in items]):
        for header in rows[:20]:
            if {*names} <= {*map(words_of, header.cells)}:
                weights, ratio = ahp_weights(_read_matrix(names, header, rows, path))
                by_name = dict(zip(names, weights.tolist(), strict=True))
                return Questionnaire(tuple(_weighted(i, items, by_name) for i in items), ratio)
    raise UserError(f"{path}: needs a row and a column for each of {', '.join(FACTORS)}")


def _weighted(item: Item, items: tuple[Item, ...], weights: dict[str, float]) -> Item:
    """A question takes its own weight from the matrix, or else its share of its factor's."""
    total = sum(other.weight for other in items if other.factor == item.factor)
    weight = weights.get(words_of(item.id)) or weights[item.factor] * item.weight / total
    return item.model_copy(update={"weight": weight})


def _read_matrix(names: list[str], header: Row, rows: list[Row], path: Path) -> np.ndarray:
    """Read cells such as 3 or 1/5. An empty cell is the reciprocal of the one opposite."""
    headings = [*map(words_of, header.cells)]
    by_name = {words_of(row.cells[0]): row for row in rows if row is not header}
    matrix = np.full((len(names), len(names)), np.nan)
    for i, j in np.ndindex(matrix.shape):
        cell = by_name[names[i]].at(headings.index(names[j])) if names[i] in by_name else ""
        parts = [(number_values(part.strip()) or (0.0,))[0] for part in [*cell.split("/"), "1"][:2]]
        if cell and not (min(parts) > 0 and 0.1 <= parts[0] / parts[1] <= 9):
            raise UserError(f"{path}: {names[i]} against {names[j]}: '{cell}' is not from 1/9 to 9")
        matrix[i, j] = parts[0] / parts[1] if cell else 1 if i == j else np.nan
    matrix = np.where(np.isnan(matrix), 1 / matrix.T, matrix)
    for i, j in np.argwhere(~(abs(matrix * matrix.T - 1) < 0.11)):
        pair = f"{names[i]} against {names[j]}"
        raise UserError(f"{path}: {pair} is missing, or not the inverse of its mirror")
    return matrix
