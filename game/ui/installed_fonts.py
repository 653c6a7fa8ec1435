"""Finds the font files that are installed on this computer."""

import os
import sys
from functools import lru_cache
from pathlib import Path

import pygame

Fonts = dict[str, tuple[str, str]]  # the regular and the bold file of each family

# pygame may pick a light weight of YaHei or Yu Gothic as the regular one, and on macOS it names a
# family after its file. So the fonts that come with these systems are looked up by file name, and
# listed under the family names that game.support.fonts uses.
ON_WINDOWS = {
    "malgungothic": ("malgun.ttf", "malgunbd.ttf"),
    "microsoftyahei": ("msyh.ttc", "msyhbd.ttc"),
    "yugothic": ("YuGothM.ttc", "YuGothB.ttc"),
}
ON_MACOS = {
    "applesdgothicneo": ("AppleSDGothicNeo.ttc", "AppleSDGothicNeo.ttc"),
    "hiraginosansgb": ("Hiragino Sans GB.ttc", "Hiragino Sans GB.ttc"),
    "hiraginosans": ("ヒラギノ角ゴシック W3.ttc", "ヒラギノ角ゴシック W6.ttc"),
}
MACOS_FOLDER = Path("/System/Library/Fonts")


@lru_cache(maxsize=1)
def system_fonts() -> Fonts:
    pygame.font.init()
    listed = {
        name: (regular, pygame.font.match_font(name, bold=True) or regular)
        for name in pygame.font.get_fonts()
        if (regular := pygame.font.match_font(name))
    }
    return listed | preinstalled_fonts(sys.platform)


def preinstalled_fonts(platform: str) -> Fonts:
    if platform == "win32":
        return _existing(ON_WINDOWS, Path(os.environ.get("WINDIR", "C:/Windows")) / "Fonts")
    return _existing(ON_MACOS, MACOS_FOLDER) if platform == "darwin" else {}


def _existing(fonts: Fonts, folder: Path) -> Fonts:
    found = {}
    for family, names in fonts.items():
        regular, bold = (folder / name for name in names)
        if regular.is_file():
            found[family] = str(regular), str(bold if bold.is_file() else regular)
    return found
