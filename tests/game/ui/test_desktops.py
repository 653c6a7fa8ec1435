"""What other people's desktops ask of the window. Windows and macOS are only imitated here."""

import os
import sys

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
    window.app.window.native.size = 800, 450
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
    window.app.window.native.size = 3000, 1800
    window.settle()
    window.app.close()
    desktops(1.5, (1920, 1080))
    laptop = Window(config).app
    laptop.close()
    desktops(1.0, (1920, 1080))
    assert (laptop.size, Window(config).app.size) == ((1920, 936), (1500, 900))


def test_the_window_opens_on_the_desktop_where_it_fits(desktops, monkeypatch):
    desktops(1.0, (1366, 768), (1920, 1080))
    monkeypatch.setattr(opening, "Window", lambda size, desktop: (size, desktop))
    assert opening.open_window("1600x900") == ((1600, 900), 1)


class RetinaWindow(pygame.Window):
    """As on a Mac: if it is asked for them, it has two pixels for each point."""

    def __init__(self, *arguments, allow_high_dpi=False, **flags):
        super().__init__(*arguments, **flags)
        self.density, self.pixels = 2 if allow_high_dpi else 1, super().get_surface()

    def get_surface(self):
        if self.pixels.size != (size := tuple(self.density * side for side in self.size)):
            self.pixels = pygame.Surface(size)
        return self.pixels


@pytest.fixture
def retina(monkeypatch, config):
    monkeypatch.setattr(pygame, "Window", RetinaWindow)
    return Window(config)


def click_in_points(window, monkeypatch, pixel):
    place = pixel[0] // 2, pixel[1] // 2
    monkeypatch.setattr(pygame.mouse, "get_pos", lambda: place)
    window.settle()
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        window.send(kind, pos=place, button=1)
        window.settle()
    window.settle()


def test_a_retina_screen_is_drawn_in_its_pixels_and_clicked_in_points(
    text_input, retina, monkeypatch, replay_file
):
    assert retina.app.size == (2560, 1440)
    for name in ("Add races…", "Import"):
        button = retina.screen.buttons[[item.name for item in retina.screen.items].index(name)]
        click_in_points(retina, monkeypatch, button.rect.center)
    retina.keys("t")
    assert text_input["area"].center == pytest.approx(
        [n / 2 for n in retina.screen.box.rect.center], abs=1
    )
    retina.keys("escape", "escape")
    retina.drop(replay_file)
    screen = retina.screen
    click_in_points(retina, monkeypatch, screen.timeline.center)
    assert screen.playback.time == pytest.approx(screen.replay.duration / 2, abs=0.1)


def test_a_retina_window_is_remembered_in_points_and_follows_a_move_to_a_projector(retina, config):
    retina.app.window.native.size, retina.app.window.native.density = (1000, 640), 1
    retina.settle()
    assert (retina.app.size, retina.app.widgets.mouse_pos_scale_factor) == ((1000, 640), [1, 1])
    retina.app.window.native.density = 2
    retina.settle()
    retina.app.close()
    assert Window(config).app.size == (2000, 1280)


def test_the_window_opens_without_pygames_private_module_for_gamepads(monkeypatch, config):
    monkeypatch.setitem(sys.modules, "pygame._sdl2", None)
    window = Window(config)
    window.send(pygame.CONTROLLERDEVICEADDED, device_index=0)
    window.choose("Keys")
    assert (len(window.app.screens), window.app.notice) == (2, "")


def test_sdl_is_told_to_be_dpi_aware_before_it_starts(monkeypatch):
    monkeypatch.delenv("SDL_WINDOWS_DPI_AWARENESS", raising=False)
    seen, init = [], pygame.display.init

    def watched_init():
        seen.append(os.environ.get("SDL_WINDOWS_DPI_AWARENESS"))
        init()

    monkeypatch.setattr(pygame.display, "init", watched_init)
    opening.open_window("1280x720")
    assert set(seen) == {"permonitorv2"}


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
    assert installed_fonts.preinstalled_fonts(platform) == {}
    for name in files:
        (folder / name).touch()
    fonts = installed_fonts.preinstalled_fonts(platform)
    chosen = [choose_fonts(letter, fonts, lambda *_: True)[letter] for letter in "김王さ"]
    assert [fonts[family] for family in chosen] == [(str(folder / name),) * 2 for name in files]
