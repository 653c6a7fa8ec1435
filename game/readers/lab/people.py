"""Whose test each row belongs to."""

from itertools import groupby
from typing import NamedTuple

from game.readers.cells import is_blank
from game.readers.headings import vocabulary
from game.sport.athlete import Athlete, name_key
from game.support.checked import LONGEST_LABEL


class Owner(NamedTuple):
    """As written. Rows that agree on all of it are one test."""

    name: str
    id: str
    club: str
    nation: str
    sex: str
    test: str
    date: str

    @property
    def who(self) -> Athlete | None:
        if not (self.name or self.id):
            return None
        facts = {
            "name": self.name or self.id,
            "id": self.id,
            "club": self.club,
            "nation": self.nation,
        }
        sex = vocabulary("sex").meaning(self.sex)
        return Athlete.model_validate(
            {k: text[:LONGEST_LABEL] for k, text in facts.items()} | {"sex": sex}
        )


def owners_of(texts: dict[str, list[str]], form: dict[str, str], count: int) -> list[Owner]:
    """For each of `count` rows, from their columns by channel, or else from the form."""
    naming = ("first name", "athlete", "last name")
    if not texts.keys().isdisjoint(naming):  # then the form may name whoever ran the tests
        form = {key: fact for key, fact in form.items() if key == "date"}

    def cells(key: str) -> list[str]:
        return texts.get(key) or [form.get(key, "")] * count

    parts = zip(*(_filled_down(cells(key)) for key in naming), strict=True)
    names = [_joined(*own) for own in parts]
    facts = [_by_athlete(cells(key), names) for key in ("athlete id", "club", "nation", "sex")]
    tests, dates = _filled_down(cells("test")), _filled_down(cells("date"))
    if len(set(tests)) == count > 1:  # it numbers the rows
        tests = [""] * count
    return [Owner(*own) for own in zip(names, *facts, tests, dates, strict=True)]


def _joined(first: str, whole: str, last: str) -> str:
    """Beside a first name, Name or Nom is the last."""
    if not (first or last):
        return whole
    said = set(name_key(whole).split())
    first, last = ("" if said >= {*name_key(part).split()} else part for part in (first, last))
    return " ".join(filter(None, (first, whole, last)))


def _filled_down(cells: list[str]) -> list[str]:
    """A name stands once for its rows, as in merged cells, and may differ in case."""
    spellings: dict[str, str] = {}
    filled = [""]
    for cell in cells:
        filled.append(spellings.setdefault(cell.casefold(), cell) if cell else filled[-1])
    return filled[1:]


def _by_athlete(cells: list[str], names: list[str]) -> list[str]:
    """Filled in among the rows of one name, and never on to the next athlete's."""
    filled: list[str] = []
    for _, run in groupby(zip(names, cells, strict=True), lambda pair: pair[0]):
        own = ["" if is_blank(cell) else cell for _, cell in run]
        filled += _filled_down([next(filter(None, own), ""), *own[1:]])
    return filled
