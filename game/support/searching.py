"""Finding a row of a list by a few typed letters."""

import re
import unicodedata
from functools import lru_cache

_ACCENTS = re.compile("[\u0300-\u036f]")


@lru_cache(maxsize=100_000)
def folded(text: str) -> str:
    """Without case or accents, since people leave them out."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()


def matches(query: str, text: str) -> bool:
    """Whether it has each of the words, in any order."""
    return all(word in folded(text) for word in folded(query).split())
