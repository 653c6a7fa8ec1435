"""Fonts for a figure's text: matplotlib's own, and the system's for whatever that lacks."""

import unicodedata
from contextlib import suppress
from functools import lru_cache

from matplotlib import font_manager
from matplotlib.figure import FigureBase
from matplotlib.text import Text

from game.support.fonts import UNKNOWN, choose_fonts

USUAL_FAMILY = "DejaVu Sans"


@lru_cache(maxsize=1)
def system_fonts() -> dict[str, str]:
    """A file of each family. matplotlib's own list lacks any installed since it first ran."""
    manager, installed = font_manager.fontManager, set(font_manager.findSystemFonts())
    for file in installed - {font.fname for font in manager.ttflist}:
        with suppress(OSError, RuntimeError, ValueError):  # damaged, or only bitmaps
            manager.addfont(file)
    return {font.name: font.fname for font in manager.ttflist if font.fname in installed}


@lru_cache(maxsize=50_000)
def _has(family: str, character: str) -> bool:
    usual = family == USUAL_FAMILY
    try:
        file = font_manager.findfont(family) if usual else system_fonts()[family]
        return bool(font_manager.get_font(file).get_char_index(ord(character)))
    except (OSError, RuntimeError):
        return False


def _fallbacks(text: str) -> dict[str, str | None]:
    """A family, if there is one, for each character that the usual font lacks."""
    foreign = (c for c in dict.fromkeys(text) if not c.isascii() and c.isprintable())
    lacking = "".join(character for character in foreign if not _has(USUAL_FAMILY, character))
    families = choose_fonts(lacking, system_fonts(), _has) if lacking else {}
    return {character: families.get(character) for character in lacking}


def can_show(text: str) -> bool:
    return all(_fallbacks(unicodedata.normalize("NFC", text)).values())


def fit_fonts(figure: FigureBase) -> None:
    """Give each text the fonts that it needs, so that none is drawn as boxes."""
    for label in figure.findobj(Text):
        text = unicodedata.normalize("NFC", label.get_text())
        if fallbacks := _fallbacks(text):
            label.set_text("".join(c if fallbacks.get(c, USUAL_FAMILY) else UNKNOWN for c in text))
            label.set_fontfamily([USUAL_FAMILY, *dict.fromkeys(filter(None, fallbacks.values()))])
