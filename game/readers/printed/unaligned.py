"""Sorts a row's words into columns by what they are, where copying has lost their positions."""

import itertools
import re
from collections import Counter, defaultdict
from typing import NamedTuple

from game.readers.cells import is_blank
from game.readers.endings import ending_of
from game.readers.headings import vocabulary
from game.readers.printed.grid import Cells
from game.readers.printed.lines import NAME_MEANINGS, meaning_of
from game.readers.printed.pieces import Line, is_number, is_outcome
from game.readers.times import is_time

TEXT_MEANINGS = (*NAME_MEANINGS, "club", "nation", "category", "sex")
_NATION = re.compile(r"[A-Z]{3}(?:-\w+)?")
_WORD = re.compile(r"(?i:no time)|\S+(?: \([\d:.,]+\))?")  # 16.26 (9.21) counts as one word


class RowParts(NamedTuple):
    """A row's cells or words, in three groups."""

    numbers: list[str]  # before the name
    words: list[str]
    outcomes: list[str]  # from the first time or mark on
    run_together: bool  # whether only single spaces stand between them


def split_row(line: Line) -> RowParts:
    run_together = len(line.pieces) == 1
    cells = _WORD.findall(line.texts[0]) if run_together else line.texts
    begins = next((n for n, cell in enumerate(cells) if _is_text(cell)), len(cells))
    outcomes = (n for n in range(begins, len(cells)) if _ends_the_words(cells, n, begins))
    ends = next(outcomes, len(cells))
    return RowParts(cells[:begins], cells[begins:ends], cells[ends:], run_together)


def _is_text(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not (is_outcome(cell) and cell.isupper())


def _ends_the_words(cells: list[str], n: int, begins: int) -> bool:
    """Whether the name and club end at cell `n`. A mark before more words is a name: LE PEN Ada."""
    if is_time(cells[n]):
        return True
    later = cells[n + 1 :]
    return n > begins and is_outcome(cells[n]) and all(len(c) < 4 or is_outcome(c) for c in later)


class NameSplitter:
    """Works out where a name ends and a club begins, from all the rows of a text."""

    def __init__(self, rows: list[tuple[list[str], RowParts]]) -> None:
        """Each row comes with its table's headings."""
        rows = [(headings, row) for headings, row in rows if row.run_together]
        by_helmet = defaultdict(set)
        for _, row in rows:
            by_helmet[(*row.numbers[-1:], *row.words[:1])].add(tuple(row.words))
        # A list of skaters and a result have a name in common, and then go on differently.
        several = {key: ways for key, ways in by_helmet.items() if len(ways) > 1 and len(key) > 1}
        self.known = {key: _words_in_common(ways) for key, ways in several.items()}
        plain = {tuple(r.words): r for headings, r in rows if len(_text_columns(headings)) == 2}
        self.clubs = Counter(words[self._end(row) :] for words, row in plain.items())
        coded = [len(words) < 4 and _NATION.fullmatch(words[-1]) for words in plain if words]
        self.of_nations = 2 * sum(map(bool, coded)) > len(coded)  # even under the heading Club
        self.guessed = False

    def _end(self, row: RowParts) -> int:
        """Counts the words of the name: two unless more is known, plus any like van der."""
        if (known := self.known.get((*row.numbers[-1:], *row.words[:1]), 0)) > 1:
            return known
        capitals = [n for n, word in enumerate(row.words) if not word.islower()]
        return capitals[1] + 1 if len(capitals) > 1 else len(row.words)

    def name_and_rest(self, row: RowParts, then: str | None) -> tuple[list[str], list[str]]:
        """Splits the row's words after the name. `then` is the meaning of the next column."""
        words, end = row.words, self._end(row)
        nations = [n for n, word in enumerate(words) if n and _NATION.fullmatch(word)]
        if nations and (then == "nation" or (self.of_nations and nations[-1] == len(words) - 1)):
            end = nations[-1]
        elif self.known.get((*row.numbers[-1:], *words[:1]), 0) < 2:
            shared = (n for n in range(end, len(words)) if self._is_shared(words, n, end))
            end = next(shared, end)
            self.guessed = True
        return words[:end], words[end:]

    def _is_shared(self, words: list[str], start: int, own_start: int) -> bool:
        return self.clubs[tuple(words[start:])] > (start == own_start)

    def club_in(self, words: list[str]) -> list[str]:
        return next((words[n:] for n in range(len(words)) if self.clubs[tuple(words[n:])]), [])


def _words_in_common(ways: set[tuple[str, ...]]) -> int:
    """Counts the words with which all of them begin."""
    columns = zip(*ways, strict=False)
    return sum(1 for _ in itertools.takewhile(lambda words: len(set(words)) == 1, columns))


def _text_columns(headings: list[str]) -> list[int]:
    return [n for n, heading in enumerate(headings) if meaning_of(heading) in TEXT_MEANINGS]


def cells_by_kind(headings: list[str], row: RowParts, names: NameSplitter) -> Cells:
    """Puts the numbers before the name, the words, and the times and marks under headings."""
    meanings, wordy = [meaning_of(heading) for heading in headings], _text_columns(headings) or [0]
    cells: Cells = {}
    before = list(range(wordy[0]))
    while len(before) > len(row.numbers):  # whoever did not finish has no place
        before.remove(next((n for n in before if meanings[n] in ("place", "position")), before[0]))
    spare = len(row.numbers) - len(before)
    cells |= {(-1, count): cell for count, cell in enumerate(row.numbers[:spare], 1)}
    cells |= {(n, 0): cell for n, cell in zip(before, row.numbers[spare:], strict=True)}

    words, after = list(row.words), list(range(wordy[-1] + 1, len(headings)))
    counted: list[str] = []
    for n in after:  # such as a lane or a place, between the club and the time
        if meanings[n] in ("time", "result") or len(words) < 2 or not is_number(words[-1]):
            break
        counted.insert(0, words.pop())
    cells |= _words(meanings, wordy, row._replace(words=words), names)
    for cell in (*counted, *row.outcomes):
        ending = ending_of(cell)
        if is_blank(cell) or is_time(cell) or is_number(cell):
            unfit = ("mark",) if is_number(cell) else ("mark", "place", "lane")
            fitting = [n for n in after if meanings[n] not in unfit]
        elif ending and not ending.mark:
            fitting = [n for n in after if meanings[n] in ("time", "result", "mark")]
        else:
            fitting = [n for n in after if meanings[n] == "mark"]
        column = (fitting[0], 0) if fitting else (len(headings) - 1, 1)
        cells[column] = f"{cells.get(column, '')} {cell}".lstrip()
        after = [n for n in after if n != column[0] or meanings[n] == "mark" or not fitting]
    return cells


def _words(
    meanings: list[str | None], wordy: list[int], row: RowParts, names: NameSplitter
) -> Cells:
    if not row.run_together:
        between = range(wordy[0], wordy[-1] + 1)
        columns = between if len(between) == len(row.words) else wordy
        *firsts, last = columns
        cells = {(n, 0): cell for n, cell in zip(firsts, row.words, strict=False)}
        return cells | {(last, 0): " ".join(row.words[len(firsts) :])}
    others = [n for n in wordy[1:] if meanings[n] not in NAME_MEANINGS]
    if not others or meanings[wordy[0]] not in NAME_MEANINGS:
        return {(wordy[0], 0): " ".join(row.words)}
    name, rest = names.name_and_rest(row, meanings[others[0]])
    found = {wordy[0]: name, others[0]: rest}
    if len(others) > 1:
        # The longest, since a lone letter may be an age class.
        sexes = sorted(filter(vocabulary("sex").meaning, rest), key=len, reverse=True)
        nations = [word for word in rest if _NATION.fullmatch(word)]
        by_meaning = {"sex": sexes[:1], "nation": nations[:1], "club": names.club_in(rest)}
        left = [word for word in rest if not any(word in taken for taken in by_meaning.values())]
        found = {wordy[0]: name} | {n: by_meaning.get(meanings[n] or "", []) for n in others}
        if len(open_ := [n for n in others if not found[n]]) == 1 and len(wordy) == len(others) + 1:
            found[open_[0]] = left if wordy[-1] - wordy[0] < len(wordy) else []
    return {(n, 0): " ".join(words) for n, words in found.items()}
