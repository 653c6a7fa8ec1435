"""Matches what a user types into a search box against the rows of a list."""

import re
import unicodedata
from functools import lru_cache

_ACCENTS = re.compile("[\u0300-\u036f]")


@lru_cache(maxsize=100_000)
def folded(text: str) -> str:
    """Remove case and accents, since people leave them out when they type."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()


def matches(query: str, text: str) -> bool:
    """Whether the text contains every word of the query, in any order."""
    return all(word in folded(text) for word in folded(query).split())
