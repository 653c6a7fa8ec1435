"""What other people's desktops ask of the window. Windows and macOS are only imitated here."""

import os

import pygame
import pytest

from game.recordings.library import record
from game.support import paths
from game.support.fonts import choose_fonts
from game.ui import installed_fonts
from game.ui import window as opening
from tests.window import Window


@pytest.fixture
def text_input(monkeypatch):
    """What SDL has been told. It begins with text input on."""
    told = {"on": True, "area": None}
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: told.update(on=True))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: told.update(on=False))
    monkeypatch.setattr(pygame.key, "set_text_input_rect", lambda area: told.update(area=area))
    return told


def test_text_input_is_on_only_in_a_prompt(text_input, window, replay):
    record(replay, paths.REPLAYS)
    assert not text_input["on"]
    window.choose("Replays")
    for keys in (["f"], ["return", "t"]):  # a search, and a note
        window.keys(*keys)
        assert text_input == {"on": True, "area": window.screen.field}
        window.keys("escape")
        assert not text_input["on"]


def test_text_input_is_on_only_while_splits_are_typed_and_follows_the_box(text_input, window):
    window.choose("Import")
    assert not text_input["on"]
    window.keys("t")
    before = text_input["area"]
    pygame.display.set_mode((800, 450))
    window.settle()
    assert text_input == {"on": True, "area": window.screen.box.rect}
    assert text_input["area"] != before
    window.keys("escape")
    assert not text_input["on"]


@pytest.fixture
def desktops(monkeypatch):
    def imitate(scale, *sizes):
        monkeypatch.setattr(pygame.display, "get_driver", lambda: "imitated")
        monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: sizes)
        monkeypatch.setattr(opening, "desktop_scale", lambda: scale)

    return imitate


@pytest.mark.parametrize(
    ("desktop", "scale", "size"),
    [
        ((1920, 1080), 1.0, (1280, 720)),
        ((1920, 1080), 1.25, (1600, 900)),
        ((1920, 1080), 1.5, (1920, 936)),
        ((3840, 2160), 2.0, (2560, 1440)),
        ((1366, 768), 1.0, (1280, 672)),
    ],
)
def test_the_window_fits_the_desktop_with_readable_text(config, desktops, desktop, scale, size):
    desktops(scale, desktop)
    app = Window(config).app
    assert app.size == size
    assert 14 * app.unit / scale >= 12  # points, of the keys' captions


def test_a_size_is_remembered_in_points_and_cut_on_a_smaller_desktop(config, desktops):
    desktops(2.0, (3840, 2160))
    window = Window(config)
    pygame.display.set_mode((3000, 1800))
    window.settle()
    window.app.close()
    desktops(1.5, (1920, 1080))
    laptop = Window(config).app
    laptop.close()
    desktops(1.0, (1920, 1080))
    assert (laptop.size, Window(config).app.size) == ((1920, 936), (1500, 900))


def test_the_window_opens_on_the_desktop_where_it_fits(desktops, monkeypatch):
    desktops(1.0, (1366, 768), (1920, 1080))
    monkeypatch.setattr(pygame.display, "set_mode", lambda size, _, display: (size, display))
    assert opening.open_surface("1600x900") == ((1600, 900), 1)


def test_sdl_is_told_to_be_dpi_aware_before_it_starts(monkeypatch):
    monkeypatch.delenv("SDL_WINDOWS_DPI_AWARENESS", raising=False)
    seen, init = [], pygame.display.init

    def watched_init():
        seen.append(os.environ.get("SDL_WINDOWS_DPI_AWARENESS"))
        init()

    monkeypatch.setattr(pygame.display, "init", watched_init)
    opening.open_surface("1280x720")
    assert seen == ["permonitorv2"]


@pytest.mark.parametrize(
    ("platform", "files"),
    [
        ("win32", ["malgun.ttf", "msyh.ttc", "YuGothM.ttc"]),
        ("darwin", ["AppleSDGothicNeo.ttc", "Hiragino Sans GB.ttc", "ヒラギノ角ゴシック W3.ttc"]),
    ],
)
def test_each_language_gets_its_own_font(monkeypatch, tmp_path, platform, files):
    folder = tmp_path / "Fonts"
    folder.mkdir()
    monkeypatch.setenv("WINDIR", str(tmp_path))
    monkeypatch.setattr(installed_fonts, "MACOS_FOLDER", folder)
    assert installed_fonts.fonts_that_come_with(platform) == {}
    for name in files:
        (folder / name).touch()
    fonts = installed_fonts.fonts_that_come_with(platform)
    chosen = [choose_fonts(letter, fonts, lambda *_: True)[letter] for letter in "김王さ"]
    assert [fonts[family] for family in chosen] == [(str(folder / name),) * 2 for name in files]
