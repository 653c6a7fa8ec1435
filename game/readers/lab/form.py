"""The form that a cart sets above or beside its table, with such as "Last name: Velt"."""

import re
from itertools import pairwise

from game.readers.cells import is_blank
from game.readers.headings import vocabulary
from game.readers.lab.channels import KEYS
from game.readers.tables import Row

FACTS = (
    "athlete",
    "first name",
    "last name",
    "athlete id",
    "club",
    "nation",
    "sex",
    "date",
    "maximum",
)
FORM_WITHIN = 40  # rows beside the table
VALUE_WITHIN = 2  # cells after its label
_TEST_OF = re.compile(
    r"(?i:test\w*) (?:of|for|von|für|de|pour|van|voor|di|per) (\w[\w'-]+ [\w'-]+)"
)
_LABELLED = re.compile(r"([^:=]+)[:=] ?(.*)")


def form_columns(header: Row, below: list[Row]) -> set[int]:
    """Each column of labels, with that of their values and the empty ones after it."""
    columns: set[int] = set()
    for n, cell in enumerate(header.cells):
        under = [row.at(n) for row in below[:FORM_WITHIN] if row.at(n)]
        labels = cell.endswith(":") and (not under or any(each.endswith(":") for each in under))
        value = n - 1 in columns and header.at(n - 1).endswith(":")
        if labels or (n - 1 in columns and not cell) or (value and not _is_label(cell)):
            columns.add(n)
    return columns


def facts_in(rows: list[Row]) -> dict[str, str]:
    """By channel. Of two with one label, the first counts."""
    facts: dict[str, str] = {}
    for row, under in pairwise([*rows, Row(0, [])]):
        for n, cell in enumerate(row.cells):
            labelled = _LABELLED.fullmatch(cell)
            label, value = labelled.groups() if labelled else (cell, "")
            key = KEYS.get(vocabulary("lab").meaning(label.partition("(")[0]) or "")
            if key not in FACTS:
                continue
            after = next(filter(None, row.cells[n + 1 : n + 1 + VALUE_WITHIN]), "")
            before = row.at(n - 1) if n else ""
            if not labelled and _is_label(after or before):  # a row of labels over one of values
                value = under.at(n)
            value = value or after
            if key and not is_blank(value) and not _is_label(value):
                facts.setdefault(key, value)
    titled = (found[1] for row in rows if (found := _TEST_OF.search(row.at(0))))
    if (name := next(filter(looks_like_a_name, titled), "")) and "last name" not in facts:
        facts.setdefault("athlete", name)
    return facts


def looks_like_a_name(text: str) -> bool:
    """Two or three capitalised words, or a few characters of Chinese, Japanese or Korean."""
    words = re.split(r"[ ,'-]+", text)
    if not all(map(str.isalpha, words)):
        return False
    if text.lower() == text.upper():
        return 2 <= len("".join(words)) <= 5
    return 2 <= len(words) <= 4 and words[0][0].isupper() and words[-1][0].isupper()


def _is_label(cell: str) -> bool:
    known = vocabulary("lab").meaning(cell) or vocabulary("lab word").meaning(cell) == "unrelated"
    labelled = _LABELLED.fullmatch(cell)
    return bool(labelled and not cell[0].isdigit()) or bool(known and len(cell) > 2)
