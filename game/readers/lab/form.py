"""Reads the form that a metabolic cart prints above or beside its table: "Last name: Velt"."""

import re
from itertools import pairwise

from game.readers.cells import is_blank
from game.readers.headings import vocabulary
from game.readers.lab.channels import KEYS
from game.readers.tables import Row

NAME_KEYS = ("first name", "athlete", "last name")
FACTS = (*NAME_KEYS, "athlete id", "club", "nation", "sex", "date", "maximum")
FORM_WITHIN = 40  # rows beside the table
VALUE_WITHIN = 2  # cells after its label
_TEST_OF = re.compile(
    r"(?i:test\w*) (?:of|for|von|für|de|pour|van|voor|di|per) (\w[\w'-]+ [\w'-]+)"
)
_LABELLED = re.compile(r"([^:=]+)[:=] ?(.*)")


def form_columns(header: Row, below: list[Row]) -> set[int]:
    """Returns the columns of a form beside the table: labels, values and the empty ones after."""
    columns: set[int] = set()
    for n, cell in enumerate(header.cells):
        under = [row.at(n) for row in below[:FORM_WITHIN] if row.at(n)]
        labels = cell.endswith(":") and (not under or any(each.endswith(":") for each in under))
        value = n - 1 in columns and header.at(n - 1).endswith(":")
        if labels or (n - 1 in columns and not cell) or (value and not _is_label(cell)):
            columns.add(n)
    return columns


def facts_in(rows: list[Row]) -> dict[str, str]:
    """Returns the form's values by channel. If a label repeats, the first counts."""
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
    """Whether it is two to four capitalised words, or a few Chinese, Japanese or Korean signs."""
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
