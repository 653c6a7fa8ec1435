"""Joins the lines of a cell that was too narrow for its text."""

import itertools
import math
import statistics

from game.readers.printed.lines import NAME_MEANINGS, is_title, meaning_of
from game.readers.printed.pieces import Line, Piece, has_figures, is_number, is_outcome

# Distances from one line's middle to another's, as shares of their height.
CENTRED, NEXT_LINE = 0.8, 1.6
LARGE = 1.3  # large type is this many times the usual height
PADDING = 1.0  # a cell's left and right padding together, as a share of the height


def join_wrapped_cells(header: Line, lines: list[Line]) -> tuple[Line, list[Line]]:
    if lines and _is_more_of_the_header(lines[0], header):
        header, lines = _join_lines(header, lines[0]), lines[1:]
    kept: list[Line] = []
    above: Line | None = None  # the first line of a cell that is centred beside its row
    latest = header  # the last line that was printed, which may be joined to an earlier one
    for n, line in enumerate(lines):
        if above:
            line, above = _join_lines(line, above), None
        elif not has_figures(line):
            below = lines[n + 1] if n + 1 < len(lines) else None
            if kept and _is_data(kept[-1]) and _is_near(line, kept[-1], CENTRED):
                kept[-1], latest = _join_lines(kept[-1], line), line
                continue
            if below and _is_data(below) and _is_near(line, below, CENTRED):
                above = line
                continue
            if kept and _is_data(kept[-1]) and _continues(line, latest, kept[-1]):
                kept[-1], latest = _join_lines(kept[-1], line), line
                continue
        kept.append(latest := line)
    return header, kept


def with_centred_cells(page: list[Line]) -> list[Line]:
    """Joins a cell's lines that stand evenly above and below its row. Unlike a line that belongs to
    the row before, they are nearer to this row than to anything else."""
    kept: list[Line] = []
    n = 0
    while n < len(page):
        before = page[n - 1] if n else None
        if n + 2 < len(page) and _stand_evenly(page[n], page[n + 1], page[n + 2], before):
            kept.append(_join_lines(_join_lines(page[n + 1], page[n]), page[n + 2]))
            n += 3
        else:
            kept.append(page[n])
            n += 1
    return kept


def _stand_evenly(above: Line, row: Line, below: Line, before: Line | None) -> bool:
    up, down = row.middle - above.middle, below.middle - row.middle
    if abs(up - down) > 0.1 * row.height or up > NEXT_LINE * row.height or len(row.pieces) < 2:
        return False
    apart = up < CENTRED * row.height or (before and above.middle - before.middle > 1.1 * up)
    stacked = all(any(piece.overlap(p) > 0 for p in below.pieces) for piece in above.pieces)
    plain = not any(has_figures(line) or is_title(line) for line in (above, below))
    return bool(apart) and stacked and plain and len(above.pieces) < len(row.pieces)


def with_whole_titles(lines: list[Line]) -> list[Line]:
    """Joins a title in large type that runs on into a second line."""
    usual = statistics.median(line.height for line in lines)
    left = min(line.pieces[0].left for line in lines)
    right = max(line.pieces[-1].right for line in lines)
    kept = lines[:1]
    for above, line in itertools.pairwise(lines):
        large = abs(line.height - above.height) < 0.1 * usual and line.height > LARGE * usual
        alone = len(line.pieces) == len(above.pieces) == 1
        width = above.pieces[0].right - above.pieces[0].left + _first_word(line.pieces[0])
        full = width + line.height > right - left
        if large and alone and full and _is_near(line, above, NEXT_LINE) and not is_title(line):
            title = kept[-1].pieces[0]
            title = title._replace(text=f"{title.text} {line.texts[0]}")
            kept[-1] = kept[-1]._replace(pieces=[title])
        else:
            kept.append(line)
    return kept


def _first_word(piece: Piece) -> float:
    """Estimates the width of the piece's first word."""
    return (piece.right - piece.left) * len(piece.text.partition(" ")[0]) / len(piece.text)


def _is_data(line: Line) -> bool:
    return len(line.pieces) > 1 and has_figures(line)


def _is_near(line: Line, other: Line, within: float) -> bool:
    return abs(line.middle - other.middle) < within * other.height


def _is_more_of_the_header(line: Line, header: Line) -> bool:
    """Whether the line continues the header, as Pos. under Start, with nothing under Name."""
    names = [piece for piece in header.pieces if meaning_of(piece.text) in NAME_MEANINGS]
    under = [[over for over in header.pieces if piece.overlap(over) > 0] for piece in line.pieces]
    fits = all(len(over) == 1 and over[0] not in names for over in under)
    plain = not any(map(is_outcome, line.texts)) and all(len(text) < 12 for text in line.texts)
    near = _is_near(line, header, NEXT_LINE)
    return bool(names) and fits and plain and near and not is_title(line)


def _continues(line: Line, latest: Line, row: Line) -> bool:
    """Whether each piece begins with a word for which the cell above it had no room."""

    def was_too_long(piece: Piece) -> bool:
        over = [above for above in latest.pieces if piece.overlap(above) > 0]
        if len(over) != 1 or abs(over[0].left - piece.left) > line.height / 4:
            return False
        room = next((p.left for p in row.pieces if p.left >= over[0].right), math.inf)
        wordy = not (is_number(over[0].text) or is_outcome(over[0].text))
        return wordy and over[0].right + _first_word(piece) + PADDING * line.height > room

    near = _is_near(line, latest, NEXT_LINE)
    return near and all(map(was_too_long, line.pieces)) and not is_title(line)


def _join_lines(line: Line, more: Line) -> Line:
    pieces = list(line.pieces)
    for piece in more.pieces:
        if not (cell := next((cell for cell in pieces if piece.overlap(cell) > 0), None)):
            pieces.append(piece)
            continue
        first, second = (cell, piece) if more.middle > line.middle else (piece, cell)
        text = first.text + ("" if first.text.endswith("-") else " ") + second.text
        whole = Piece(text, min(cell.left, piece.left), max(cell.right, piece.right))
        pieces[pieces.index(cell)] = whole
    return line._replace(pieces=sorted(pieces, key=lambda piece: piece.left))
