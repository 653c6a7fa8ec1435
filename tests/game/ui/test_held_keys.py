import pygame
import pytest

from game.recordings.library import record
from game.support import paths
from game.ui.screens.library import LibraryScreen


@pytest.fixture
def library(window, replay):
    for _ in range(4):
        record(replay, paths.REPLAYS)
    window.choose("Replays")
    return window


def hold(window, name, text=""):
    key = pygame.key.key_code(name)
    for _ in range(3):
        window.send(pygame.KEYDOWN, key=key, mod=0, unicode=text)
        if text:
            window.send(pygame.TEXTINPUT, text=text)
        window.settle()
    window.send(pygame.KEYUP, key=key, mod=0, unicode=text)
    window.settle()


def test_a_held_key_changes_the_screen_once(library):
    library.keys("r")
    for key, depth in (("return", 2), ("return", 3), ("escape", 2), ("escape", 1)):
        hold(library, key)
        assert len(library.app.screens) == depth


def test_a_held_key_moves_on_and_on_but_deletes_once(library):
    hold(library, "down")
    assert library.screen.chosen == 3
    hold(library, "delete")
    assert isinstance(library.screen, LibraryScreen)
    assert library.screen.count == 3


def test_the_key_that_opens_a_prompt_is_not_typed_but_others_repeat(library):
    hold(library, "f", "f")
    hold(library, "a", "a")
    assert library.screen.typed == "aaa"
    hold(library, "backspace")
    assert library.screen.typed == ""
