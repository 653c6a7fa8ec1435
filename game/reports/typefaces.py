"""Finds fonts for reports and figures: our own, and the system's for characters that ours lack."""

import unicodedata
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import matplotlib
from fontTools.ttLib import TTFont, TTLibError  # type: ignore[import-untyped]
from matplotlib import font_manager
from matplotlib.font_manager import FontEntry, FontPath

from game.support import paths
from game.support.fonts import UNKNOWN, choose_fonts

REGULAR, BOLD = 400, 700  # weights


class Face(NamedTuple):
    file: str
    number: int = 0  # the index of the font in a collection (.ttc)


class Family(NamedTuple):
    regular: Face
    bold: Face


def _family_in(folder: Path, regular: str, bold: str) -> Family:
    return Family(Face(str(folder / regular)), Face(str(folder / bold)))


INTER = _family_in(paths.ASSETS / "fonts", "Inter-Medium.ttf", "Inter-Bold.ttf")
DEJAVU = _family_in(
    Path(matplotlib.get_data_path(), "fonts", "ttf"), "DejaVuSans.ttf", "DejaVuSans-Bold.ttf"
)


@lru_cache(maxsize=1)
def system_fonts() -> dict[str, Family]:
    """Return the installed fonts by name, also those added since matplotlib cached its list."""
    manager, installed = font_manager.fontManager, set(font_manager.findSystemFonts())
    for file in installed - {font.fname for font in manager.ttflist}:
        with suppress(OSError, RuntimeError, ValueError):  # damaged, or only bitmaps
            manager.addfont(file)
    by_name = defaultdict(list)
    for font in manager.ttflist:
        if font.fname in installed:
            by_name[font.name].append(font)
    return {
        name: Family(_nearest(fonts, REGULAR), _nearest(fonts, BOLD))
        for name, fonts in by_name.items()
    }


def _nearest(fonts: list[FontEntry], weight: int) -> Face:
    def distance(font: FontEntry) -> tuple[bool, bool, int, str]:
        own = int(font_manager.weight_dict.get(str(font.weight), font.weight))
        return font.style != "normal", font.stretch != "normal", abs(own - weight), font.fname

    font = min(fonts, key=distance)
    return Face(font.fname, font.index)


@lru_cache(maxsize=256)
def _can_embed(face: Face) -> bool:
    """A PDF can embed neither colour emoji nor Apple's own outlines, which PingFang has."""
    try:
        with Path(face.file).open("rb") as file:
            tables = set(TTFont(file, fontNumber=face.number, lazy=True).keys())
    except (OSError, TTLibError):
        return False
    outlines, pictures = tables & {"glyf", "CFF "}, tables & {"sbix", "CBDT"}
    return bool(outlines) and not pictures and tables >= {"OS/2", "post", "name"}


@lru_cache(maxsize=50_000)
def _has(face: Face, character: str) -> bool:
    try:
        glyph = font_manager.get_font(FontPath(*face)).get_char_index(ord(character))
    except (OSError, RuntimeError):
        return False
    return bool(glyph) and _can_embed(face)


def _fallbacks(text: str, usual: Family) -> dict[str, Family | None]:
    """Map each character that `usual` lacks to a family that has it, or else to None."""

    def has(family: Family, character: str) -> bool:
        return all(_has(face, character) for face in family)

    found: dict[str, Family | None] = {}
    for character in dict.fromkeys(text):
        if not character.isascii() and character.isprintable() and not has(usual, character):
            found[character] = next((f for f in (INTER, DEJAVU) if has(f, character)), None)
    if lacking := "".join(character for character, family in found.items() if not family):
        system = system_fonts()
        names = choose_fonts(lacking, system, lambda name, character: has(system[name], character))
        found |= {character: system[name] for character, name in names.items()}
    return found


def can_show(text: str) -> bool:
    return all(_fallbacks(unicodedata.normalize("NFC", text), INTER).values())


def with_fonts(text: str, usual: Family) -> tuple[str, list[Family]]:
    """Return the text with "?" for each character that no font has, and the fallback families."""
    text = unicodedata.normalize("NFC", text)  # macOS takes Korean syllables apart
    fallbacks = _fallbacks(text, usual)
    shown = "".join(c if fallbacks.get(c, usual) else UNKNOWN for c in text)
    return shown, list(dict.fromkeys(filter(None, fallbacks.values())))
