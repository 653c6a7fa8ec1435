"""The columns that only a sheet of training has."""

from dataclasses import replace

from game.readers.headings import vocabulary
from game.readers.sheets.columns import without_unit
from game.readers.source import IGNORE, Source

MEANINGS = "set", "rep", "start", "passing", "transponder"


def training_meanings(headings: list[str], source: Source) -> dict[int, str]:
    """Returns the meaning of each such column, the first of its kind."""
    known, found = vocabulary("training"), dict[str, int]()
    for n, heading in enumerate(headings):
        if meaning := known.meaning(source.meaning_of(heading) or without_unit(heading)[0]):
            found.setdefault(meaning, n)
    return {n: meaning for meaning, n in found.items()}


def for_races(source: Source) -> Source:
    """Hides the meanings that the user gave them, which the reader of races would refuse."""
    given = source.answers.meanings
    hidden = {h: IGNORE if m.strip().casefold() in MEANINGS else m for h, m in given.items()}
    return replace(source, answers=source.answers.with_changes(meanings=hidden))
