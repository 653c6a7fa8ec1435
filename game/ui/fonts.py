"""Renders text in the bundled font, and in a system font for any character that it lacks."""

import itertools
import re
import unicodedata
from functools import lru_cache
from pathlib import Path

import pygame
import pygame.freetype

from game.recordings.legible import NameFallback
from game.recordings.replay import Header
from game.reports.palette import Colour
from game.support import paths
from game.support.fonts import UNKNOWN, choose_fonts
from game.ui.installed_fonts import system_fonts

FONT = paths.ASSETS / "fonts" / "Inter-Medium.ttf"
BOLD_FONT = paths.ASSETS / "fonts" / "Inter-Bold.ttf"
BUNDLED = ""  # the family name that stands for the bundled font

Run = tuple[str, str]  # a font family, and a stretch of text that it can show


def _file_of(family: str, bold: bool) -> Path | str:
    regular, bold_file = (FONT, BOLD_FONT) if family == BUNDLED else system_fonts()[family]
    return bold_file if bold else regular


@lru_cache(maxsize=16)
def _face(family: str) -> pygame.freetype.Font | None:
    """Load a font with freetype, which can report missing glyphs. Return None if it is unusable."""
    pygame.freetype.init()
    try:
        face = pygame.freetype.Font(_file_of(family, bold=False), 12)
    except (OSError, pygame.error):
        return None
    return face if face.scalable else None


@lru_cache(maxsize=50_000)
def _has(family: str, character: str) -> bool:
    face = _face(family)
    return face is not None and face.get_metrics(character)[0] is not None


def _missing(text: str) -> str:
    """Return the characters of the text that the bundled font does not have."""
    non_ascii = (c for c in dict.fromkeys(text) if not c.isascii() and c.isprintable())
    return "".join(character for character in non_ascii if not _has(BUNDLED, character))


@lru_cache(maxsize=4096)
def _families(missing: str) -> dict[str, str]:
    return choose_fonts(missing, system_fonts(), _has) if missing else {}


def is_bundled(text: str) -> bool:
    """Return whether the bundled font can show the text. Widgets have no other font."""
    return text.isascii() or not _missing(text)


def can_show(text: str) -> bool:
    if text.isascii():
        return True
    missing = _missing(unicodedata.normalize("NFC", text))
    return len(_families(missing)) == len(missing)


def legible_names(header: Header) -> NameFallback:
    """Return what replaces a skater's name with their lane if no font can show it."""
    return NameFallback.of(header, can_show)


def _runs(text: str) -> list[Run]:
    if is_bundled(text):
        return [(BUNDLED, text)]
    text = unicodedata.normalize("NFC", text)  # macOS splits Korean syllables into letters.
    missing = _missing(text)
    families = _families(missing)
    shown = (UNKNOWN if c in missing and c not in families else c for c in text)
    runs = itertools.groupby(shown, lambda character: families.get(character, BUNDLED))
    return [(family, "".join(run)) for family, run in runs]


@lru_cache(maxsize=96)
def _font(family: str, size: int, bold: bool) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(_file_of(family, bold), size)


def width_of(text: str, size: int, bold: bool) -> int:
    return sum(_font(family, size, bold).size(run)[0] for family, run in _runs(text))


def line(text: str, size: int, bold: bool, colour: Colour) -> pygame.Surface:
    """Render one line. It has the bundled font's height and baseline, whatever fonts it uses."""
    bundled = _font(BUNDLED, size, bold)
    if is_bundled(text) and bundled.size(text)[0]:
        return bundled.render(text, True, colour)
    image = pygame.Surface((width_of(text, size, bold), bundled.size(" ")[1]), pygame.SRCALPHA)
    left = 0
    for family, run in _runs(text):
        font = _font(family, size, bold)
        width = font.size(run)[0]
        if width:  # SDL refuses to render text of no width, such as a lone accent.
            top = bundled.get_ascent() - font.get_ascent()
            image.blit(font.render(run, True, colour), (left, top))
        left += width
    return image


def paragraph(text: str, size: int, colour: Colour, width: int) -> pygame.Surface:
    """Render text wrapped at `width` px. A width of 0 turns wrapping off."""
    bundled = _font(BUNDLED, size, False)
    if is_bundled(text):
        return bundled.render(text, True, colour, wraplength=width)
    rows = [row for part in text.split("\n") for row in _wrapped(part, size, width)]
    lines = [line(row or " ", size, bold=False, colour=colour) for row in rows]
    pitch = bundled.get_linesize()
    image = pygame.Surface((max(each.width for each in lines), pitch * len(lines)), pygame.SRCALPHA)
    image.blits([(each, (0, n * pitch)) for n, each in enumerate(lines)])
    return image


def _wrapped(text: str, size: int, width: int) -> list[str]:
    """Wrap between words, or anywhere in a long word, since Chinese and Japanese have no spaces."""
    rows, used = [""], 0
    for word in re.findall(r"\S+\s*", text):
        for piece in word if 0 < width / 2 < width_of(word, size, bold=False) else [word]:
            needed = width_of(piece, size, bold=False)
            if rows[-1] and 0 < width < used + needed:
                rows, used = [*rows, ""], 0
            rows[-1] += piece
            used += needed
    return rows
