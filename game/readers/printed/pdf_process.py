"""Prints a PDF's text as JSON lines: for each page, a list of its pieces of text, each as
[text, left, right, middle, height] in points, with the middle growing downwards.

It runs as a process of its own, and imports nothing of the product. PDFium is built without
JavaScript here, and follows no link."""

import ctypes
import json
import math
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import pypdfium2
import pypdfium2.raw as pdfium

MOST_ON_A_PAGE = 200_000  # characters
# Gaps between two characters, as shares of their height.
KERNED, TOUCHING, A_SPACE, WIDEST_SPACE = -0.25, 0.03, 0.13, 0.45
ASLANT = 0.05  # text that is tilted by more than this share of a right angle is left out
HYPHEN = 2  # PDFium's code for a hyphen that ends a line


@dataclass(slots=True)
class Piece:
    text: str
    left: float
    right: float
    middle: float
    height: float
    angle: int  # degrees
    reach: float  # its right end, with any spaces after it
    last: float  # the left of its last character
    drawn_by: int  # the address of the text object that drew its last character
    drawn: int = 1  # characters that this object has drawn
    spaces: int = 0
    in_parts: bool = False  # whether several objects drew it

    def takes(
        self, letter: str, left: float, drawn_by: int, has_spaces: bool, at_a_column: bool
    ) -> bool:
        """Whether the letter continues this piece. Cells may be closer than words are, but each
        cell is drawn by its own text object."""
        gap, in_one_go = (left - self.reach) / self.height, drawn_by == self.drawn_by
        if self.spaces > 1:
            return False
        if in_one_go or not has_spaces:
            return KERNED < gap < WIDEST_SPACE or (in_one_go and left == self.last)  # a ligature
        # Some programs draw anew wherever two letters are kerned.
        capital = not self.spaces and letter.isupper()
        begins_anew = capital and (self.text[-1].islower() or (at_a_column and self.drawn > 2))
        widest = TOUCHING if self.drawn > 2 and not self.spaces else A_SPACE
        return abs(gap) < TOUCHING or (KERNED < gap < widest and not begins_anew)


def pieces_of(page: pypdfium2.PdfTextPage, columns: set[float]) -> Iterator[Piece]:
    """Yields the page's pieces. `columns` are known left edges, at which a long name is cut."""
    text, box, piece = page.raw, pdfium.FS_RECTF(), None
    letters = []
    for n in range(page.count_chars()):
        code = pdfium.FPDFText_GetUnicode(text, n)
        letter = "-" if code == HYPHEN else chr(min(code, sys.maxunicode))
        if code and not (letter.isspace() and pdfium.FPDFText_IsGenerated(text, n)):
            letters.append((n, letter))
    has_spaces = any(letter == " " for _, letter in letters)
    drawn_by, angle, aslant = 0, 0, False
    for n, letter in letters:
        pdfium.FPDFText_GetLooseCharBox(text, n, box)
        before = drawn_by
        drawn_by = ctypes.cast(pdfium.FPDFText_GetTextObject(text, n), ctypes.c_void_p).value or 0
        if drawn_by != before:
            turns = math.degrees(pdfium.FPDFText_GetCharAngle(text, n)) / 90
            aslant = not math.isfinite(turns) or abs(turns - round(turns)) > ASLANT
            angle = 0 if aslant else 90 * round(turns) % 360
        if aslant:  # as a watermark is
            continue
        left, right, top, bottom = upright(box, angle)
        middle, height = (top + bottom) / 2, bottom - top
        if not (height > 0 and math.isfinite(left + right + middle + height)):
            continue
        level = piece and piece.angle == angle and abs(middle - piece.middle) < piece.height / 2
        at_a_column = round(left, 1) in columns
        if letter.isspace():
            if piece and level and abs(left - piece.reach) < WIDEST_SPACE * piece.height:
                piece.spaces, piece.reach = piece.spaces + 1, right
        elif piece and level and piece.takes(letter, left, drawn_by, has_spaces, at_a_column):
            parted = piece.spaces or left - piece.reach > A_SPACE * piece.height
            piece.text += f" {letter}" if parted else letter
            piece.in_parts |= drawn_by != piece.drawn_by
            piece.right = piece.reach = right
            piece.drawn = piece.drawn + 1 if drawn_by == piece.drawn_by else 1
            piece.last, piece.drawn_by, piece.spaces = left, drawn_by, 0
        else:
            if piece:
                yield piece
            piece = Piece(letter, left, right, middle, height, angle, right, left, drawn_by)
    if piece:
        yield piece


def upright(box: pdfium.FS_RECTF, angle: int) -> tuple[float, float, float, float]:
    """Returns left, right, top and bottom, with the page turned so that the text is upright."""
    if angle == 90:  # clockwise
        return -box.top, -box.bottom, -box.right, -box.left
    if angle == 180:
        return -box.right, -box.left, box.bottom, box.top
    if angle == 270:
        return box.bottom, box.top, box.left, box.right
    return box.left, box.right, -box.top, -box.bottom


def text_of(page: pypdfium2.PdfTextPage) -> list[tuple[object, ...]]:
    """Returns the pieces, without those that run another way than most, as a margin note does."""
    pieces = list(pieces_of(page, set()))
    if any(piece.in_parts for piece in pieces):
        lefts = Counter(round(piece.left, 1) for piece in pieces)
        pieces = list(pieces_of(page, {left for left, count in lefts.items() if count > 2}))
    usual = [angle for angle, _ in Counter(piece.angle for piece in pieces).most_common(1)]
    rows: list[tuple[object, ...]] = []
    for piece in (piece for piece in pieces if piece.angle in usual):
        text = piece.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        box = piece.left, piece.right, piece.middle, piece.height
        rows.append((text, *(round(points, 2) for points in box)))
    return rows


def main() -> None:
    """Prints the number of pages, and then each page. A page that is only a picture is null. A word
    in place of a page says why the reading stopped."""
    try:
        document = pypdfium2.PdfDocument(sys.stdin.buffer.read())
    except pypdfium2.PdfiumError as error:
        if error.err_code != pdfium.FPDF_ERR_PASSWORD:
            raise
        print(json.dumps("password"))
        return
    print(len(document), flush=True)
    for page in document:
        text = page.get_textpage()
        if text.count_chars() > MOST_ON_A_PAGE:
            print(json.dumps("crowded"))
            return
        pieces = text_of(text)
        pictured = not pieces and any(page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
        print(json.dumps(None if pictured else pieces), flush=True)
        page.close()


if __name__ == "__main__":
    main()
