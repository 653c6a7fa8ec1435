"""What headings and the words in cells mean, in any language that headings.csv knows."""

import re
import unicodedata
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path

from game.readers.tables import table_of_text
from game.support import paths
from game.support.errors import UserError
from game.support.files import read_text

MAX_BYTES = 1_000_000
_ACCENTS = re.compile("[\u0300-\u036f'\u2019]")  # also the dot and the stroke of V'O2
_FIRST_ASIAN = "\u2e80"
_WORD = re.compile(r"\d+(?:[.,]\d+)?|[^\W\d_]+|#")


@lru_cache(maxsize=50_000)
def words_of(text: str) -> str:
    """Turns Start_Position, startPosition and "Start position." into "start position", and Lap1
    into "lap 1". Accents are dropped, since people leave them out."""
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    text = re.sub(r"(?<=[a-z\d][a-z])(?=[A-Z][a-z])", " ", unicodedata.normalize("NFC", text))
    return " ".join(_WORD.findall(text.casefold()))


def key_of(text: str) -> str:
    """Returns only the text's letters and digits, in lower case."""
    return words_of(text).replace(" ", "")


class Vocabulary:
    """Maps the spellings of one kind of word, such as a sheet's headings, to their meanings."""

    def __init__(self, rows: list[list[str]]) -> None:
        """Each row is a meaning and its spellings. If a spelling repeats, the first counts."""
        self.meanings = list(dict.fromkeys(row[0] for row in rows))
        self._known: dict[str, tuple[str, int]] = {}
        pairs = [(row[0], spelling) for row in rows for spelling in row[1:]]
        for meaning, spelling in [*zip(self.meanings, self.meanings, strict=True), *pairs]:
            if key := key_of(spelling):
                self._known.setdefault(key, (meaning, len(self._known)))

    def meaning(self, text: str) -> str | None:
        return self._known.get(key_of(text), (None, 0))[0]

    def rank(self, text: str) -> int:
        """Ranks a spelling. Of two columns with one meaning, the lower rank is the surer."""
        return self._known.get(key_of(text), (None, len(self._known)))[1]

    def within(self, text: str) -> set[str]:
        """Returns the meanings of the words in a text, except abbreviations like the m of 500 m.
        Chinese, Japanese and Korean are written without spaces, so any part of a word counts."""
        words = words_of(text).split()
        found = {word for word in words if len(word) > 2 or not word.isascii()}
        if joined := [word for word in words if word >= _FIRST_ASIAN]:
            found |= {k for k in self._known if len(k) > 1 and any(k in word for word in joined)}
        return {self._known[word][0] for word in found if word in self._known}


def _rows_in(path: Path) -> list[tuple[int, str, list[str]]]:
    """Returns each row as its number, its kind, and a list of the meaning and its spellings."""
    rows = table_of_text(read_text(path, MAX_BYTES).text, str(path)).rows
    data = (row for row in rows if len(row.cells) > 1 and not row.at(0).startswith("#"))
    entries = ((r.number, r.at(0).lower(), [r.at(1).lower(), *r.cells[3:]]) for r in data)
    return [entry for entry in entries if entry[1] != "kind"]


@cache
def _vocabularies() -> dict[str, Vocabulary]:
    shipped = _rows_in(paths.HEADINGS)
    own = _rows_in(paths.OWN_HEADINGS) if paths.OWN_HEADINGS.is_file() else []
    known = dict.fromkeys((kind, cells[0]) for _, kind, cells in shipped)
    for number, kind, cells in own:
        if (kind, cells[0]) not in known or len(cells) < 2:
            meanings = ", ".join(meaning for other, meaning in known if other == kind)
            raise UserError(
                f"{paths.OWN_HEADINGS}, row {number}: a row is a kind, a meaning, a language and "
                "then spellings, as in 'sheet,lane,pl,tor'"
                + (f". The meanings of '{kind}' are {meanings}" if meanings else "")
            )
    by_kind = defaultdict(list)
    for _, kind, cells in (*own, *shipped):
        by_kind[kind].append(cells)
    return {kind: Vocabulary(rows) for kind, rows in by_kind.items()}


def vocabulary(kind: str) -> Vocabulary:
    """Returns one kind of words. The user's own spellings go before the shipped ones."""
    return _vocabularies()[kind]
