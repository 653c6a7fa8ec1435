"""The system's fonts, as files."""

import os
import sys
from functools import lru_cache
from pathlib import Path

import pygame

Fonts = dict[str, tuple[str, str]]  # by family: the usual file and the bold one

# pygame lets the light weights of YaHei and Yu Gothic take the usual one's place, and on macOS it
# names a family after its file. So the fonts that come with these systems are looked for by file,
# under the names that game.support.fonts ranks.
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
