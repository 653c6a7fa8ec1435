"""Works out which athlete's test each row of a lab's table belongs to."""

from itertools import groupby
from typing import NamedTuple

from game.readers.cells import is_blank
from game.readers.headings import vocabulary
from game.readers.lab.form import NAME_KEYS
from game.sport.athlete import Athlete, name_key
from game.support.checked import MAX_LABEL_LENGTH


class Owner(NamedTuple):
    """What a row says of its athlete and test. Rows that agree on all of it are one test."""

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
        facts = {"name": self.name or self.id, "id": self.id, "club": self.club}
        facts["nation"] = self.nation
        short = {fact: text[:MAX_LABEL_LENGTH] for fact, text in facts.items()}
        return Athlete.model_validate(short | {"sex": vocabulary("sex").meaning(self.sex)})


def owners_of(texts: dict[str, list[str]], form: dict[str, str], count: int) -> list[Owner]:
    """Returns the owner of each of `count` rows, from the columns of text or else the form."""
    if not texts.keys().isdisjoint(NAME_KEYS):  # then the form may name whoever ran the tests
        form = {key: fact for key, fact in form.items() if key == "date"}

    def cells(key: str) -> list[str]:
        return texts.get(key) or [form.get(key, "")] * count

    parts = zip(*(_filled_down(cells(key)) for key in NAME_KEYS), strict=True)
    names = [_full_name(*row) for row in parts]
    facts = [_by_athlete(cells(key), names) for key in ("athlete id", "club", "nation", "sex")]
    tests, dates = _filled_down(cells("test")), _filled_down(cells("date"))
    if len(set(tests)) == count > 1:  # then the column only numbers the rows
        tests = [""] * count
    return [Owner(*row) for row in zip(names, *facts, tests, dates, strict=True)]


def _full_name(first: str, whole: str, last: str) -> str:
    """Joins the parts of a name. Beside a first name, a column Name or Nom is the last name."""
    if not (first or last):
        return whole
    words = set(name_key(whole).split())
    first, last = ("" if words >= {*name_key(part).split()} else part for part in (first, last))
    return " ".join(filter(None, (first, whole, last)))


def _filled_down(cells: list[str]) -> list[str]:
    """Fills empty cells from above, as for merged cells, and evens out differences of case."""
    spellings: dict[str, str] = {}
    filled = [""]
    for cell in cells:
        filled.append(spellings.setdefault(cell.casefold(), cell) if cell else filled[-1])
    return filled[1:]


def _by_athlete(cells: list[str], names: list[str]) -> list[str]:
    """Fills empty cells among the rows of one name, and never on into the next athlete's."""
    filled: list[str] = []
    for _, run in groupby(zip(names, cells, strict=True), lambda pair: pair[0]):
        theirs = ["" if is_blank(cell) else cell for _, cell in run]
        filled += _filled_down([next(filter(None, theirs), ""), *theirs[1:]])
    return filled
