"""Whom a note is for, and where it may and may not be seen."""

import numpy as np
import pygame
import pytest
from PIL import Image

from game.recordings.library import record, recordings
from game.recordings.replay_file import load_replay
from game.support import paths


@pytest.fixture
def room(window, replay):
    """Paused at 2 s, in a replay of the library."""
    window.path = record(replay, paths.REPLAYS)
    window.screen.open(window.path)
    window.keys("p", "right", "right")
    return window


def write(room, text, *keys):
    room.keys("t")
    room.send(pygame.TEXTINPUT, text=text)
    room.keys(*keys)


def notes(room):
    return [(note.text, note.lane) for note in load_replay(room.path).header.notes]


def test_a_note_is_the_coachs_unless_a_skater_is_chosen(room):
    write(room, "Mine", "return")
    room.keys("down", "down")
    write(room, "Hers", "return")
    write(room, "His", "down", "return")
    write(room, "Mine too")
    room.click(room.screen.buttons[0].rect.center)
    room.keys("return")
    assert notes(room) == [("Mine", None), ("Hers", 2), ("His", 3), ("Mine too", None)]
    room.keys("delete")  # only what is showing
    assert [text for text, _ in notes(room)] == ["Mine", "His", "Mine too"]


def test_a_note_is_given_to_a_skater_afterwards(room):
    write(room, "Wide", "return")
    room.keys("right", "t", "tab", "return", "down", "return")
    (note,) = load_replay(room.path).header.notes
    assert (note.time, note.text, note.lane) == (2, "Wide", 1)
    room.keys("z")
    assert notes(room) == [("Wide", None)]


@pytest.mark.parametrize(("keys", "kept"), [((), 1), (("tab",), 1), (("escape",), 0)])
def test_a_half_typed_note_is_kept_when_the_window_closes(room, keys, kept):
    write(room, "First", "return")
    write(room, "Too wi", "down", *keys)
    room.send(pygame.QUIT)
    room.app.frame(0)
    assert notes(room) == [("First", None), ("Too wi", 1)][: 1 + kept]


def test_a_picture_holds_only_the_notes_about_the_chosen_skater(room, command, tmp_path):
    def pictures(name):
        for n, lane in enumerate(([], ["--lane", 1], ["--lane", 2])):
            command("export", room.path, tmp_path / f"{name}{n}.png", "--from", 2, *lane)
        room.keys("i")
        files = [*sorted(tmp_path.glob(f"{name}?.png")), *paths.EXPORTS.iterdir()]
        pixels = [np.array(Image.open(file)) for file in files]
        files[-1].unlink()
        return pixels

    before = pictures("before")
    write(room, "Mine", "return")
    write(room, "Hers", "down", "down", "return")
    changed = [bool((a != b).any()) for a, b in zip(before, pictures("after"), strict=True)]
    assert changed == [False, False, True, False]
    assert "without notes" in room.app.notice


def test_branches_and_drills_hold_no_notes(room):
    write(room, "Mine", "return")
    room.keys("d", "return", "b", "return")
    room.wait(4)
    room.keys("escape")
    made = [r.header for r in recordings(paths.REPLAYS) + recordings(paths.DRILLS)]
    assert [header.notes for header in made if header.parent] == [(), ()]
