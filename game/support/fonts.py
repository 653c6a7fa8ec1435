"""Chooses among the system's fonts for characters that our own fonts lack."""

import re
import unicodedata
from collections.abc import Callable, Iterable

UNKNOWN = "?"  # in the place of a character that no font has

# The fonts of Windows, macOS and Linux, a line for each. The three languages share many characters,
# but each draws them in its own way.
_KOREAN = (
    *("malgungothic", "gulim"),
    *("applesdgothicneo", "applegothic"),
    *("notosanscjkkr", "nanumgothic"),
)
_JAPANESE = (
    *("yugothic", "yugothicregular", "meiryo", "msgothic"),
    *("hiraginosans", "hiraginokakugothicpron"),
    *("notosanscjkjp", "ipagothic"),
)
_CHINESE = (
    *("microsoftyahei", "microsoftjhenghei", "simsun"),
    *("hiraginosansgb", "heitisc"),  # not PingFang, which FreeType cannot always draw
    *("notosanscjksc", "wenquanyizenhei"),
)
_ALL_THREE = ("arialunicodems", "arialunicode")
_PLACEHOLDERS = ("lastresort", "adobeblank", "adobenotdef")  # have a box for every character


def choose_fonts(
    characters: str, families: Iterable[str], has: Callable[[str, str], bool]
) -> dict[str, str]:
    """Map each character to a family for which `has(family, character)` is true, if there is one. A
    single family for all of them is preferred, so that a name looks uniform."""
    ranked = _ranked(families, characters)
    for family in ranked:
        if all(has(family, character) for character in characters):
            return dict.fromkeys(characters, family)
    found = {c: next((family for family in ranked if has(family, c)), "") for c in characters}
    return {character: family for character, family in found.items() if family}


def _ranked(families: Iterable[str], characters: str) -> list[str]:
    scripts = {unicodedata.name(character, "").partition(" ")[0] for character in characters}
    usual: tuple[str, ...] = _CHINESE + _JAPANESE + _KOREAN + _ALL_THREE
    if "HANGUL" in scripts:
        usual = _KOREAN + usual
    elif scripts & {"HIRAGANA", "KATAKANA"}:
        usual = _JAPANESE + usual

    keys = {family: re.sub(r"\W", "", family.lower()) for family in families}

    def rank(family: str) -> tuple[int, bool, str]:
        key = keys[family]
        return usual.index(key) if key in usual else len(usual), "sans" not in key, key

    return sorted((f for f, key in keys.items() if not key.startswith(_PLACEHOLDERS)), key=rank)
