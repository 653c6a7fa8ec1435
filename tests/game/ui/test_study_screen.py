import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence

from game.coaching import plans
from game.recordings.library import record, recordings
from game.recordings.replay_file import load_replay
from game.support import paths
from game.ui.parts.export import ExportScreen
from game.ui.screens.drill import DrillScreen
from game.ui.screens.plans import PlansScreen
from game.ui.screens.review import ReviewScreen
from game.ui.screens.rink_replay import RinkReplayScreen
from tests import coached


@pytest.fixture
def room(window, replay):
    """Paused at 10 s, in a replay of the library."""
    window.path = record(replay, paths.REPLAYS)
    window.screen.open(window.path)
    window.keys("p", *["right"] * 10)
    return window


def typed(window, text):
    window.send(pygame.TEXTINPUT, text=text)
    window.keys("return")


def test_stepping_and_looping(room):
    room.keys(".", ".", ",")
    assert room.screen.playback.time == pytest.approx(10.1)
    room.keys("[", "right", "]", "space")
    times = [room.wait(0.25) or room.screen.playback.time for _ in range(12)]
    assert 10.09 < min(times) < max(times) < 11.11


def test_a_click_chooses_a_skater_and_a_drag_draws_an_arrow(room, replay):
    view, skater = room.screen.view, replay.states[100, 3]
    room.click(view.camera.point(skater["x"], skater["y"]))
    assert room.screen.look.seat == 3

    room.keys("v", "v")  # the whole rink
    start, end = (room.screen.view.camera.point(*metres) for metres in ((0, 0), (5, -3)))
    room.send(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
    room.send(pygame.MOUSEBUTTONUP, pos=end, button=1)
    room.settle()
    (arrow,) = load_replay(room.path).header.arrows
    assert (arrow.time, arrow.start, arrow.end) == (10, (0, 0), (5, -3))


def test_notes_are_saved_erased_and_undone(room):
    room.keys("t")
    typed(room, "Too wide <b>")
    for key, notes in ((".", ["Too wide <b>"]), ("delete", []), ("z", ["Too wide <b>"]), ("z", [])):
        room.keys(key)
        assert [note.text for note in load_replay(room.path).header.notes] == notes


def test_an_export_is_the_range_as_shown(room):
    def exported(key):
        room.keys(key)
        while isinstance(room.screen, ExportScreen):
            room.wait(0.25)
        return Image.open(max(paths.EXPORTS.iterdir(), key=lambda path: path.stat().st_mtime_ns))

    plain = np.array(exported("i"))
    room.keys("x")
    assert 20 < (np.array(exported("i")) != plain).any(2).sum() < 5000
    room.keys("[", "right", "]", "-")  # a second, at half speed
    assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(exported("g"))) == 2000


def test_another_replay_is_laid_over_as_a_ghost(room):
    room.keys("o", "return")
    assert isinstance(room.screen, RinkReplayScreen)
    own = room.screen.replay.states[:, room.screen.seat]
    assert np.nanmax(abs(room.screen.look.ghost.lead_of(own))) == pytest.approx(0, abs=1e-9)


def test_a_seat_is_taken_and_the_branch_is_recorded(room, replay):
    room.keys("b", "return")
    room.wait(2.5)
    assert room.screen.race.tick == 100
    room.wait(1.5)
    room.keys("escape")
    branch = next(load_replay(r.path) for r in recordings(paths.REPLAYS) if r.header.parent)
    assert branch.header.parent.id == replay.header.id
    assert branch.by_hand[:, 1].tolist() == [False] * 100 + [True] * (len(branch.states) - 100)


def test_the_library_finds_renames_deletes_and_undoes(room):
    room.keys("escape")
    room.choose("Replays")
    room.keys("r")
    typed(room, "../Final =1+1")
    assert room.cells(0)[2] == load_replay(room.path).header.name == "../Final =1+1"
    for search, count in (("semi", 0), ("FINAL rival", 1)):
        room.keys("f")
        typed(room, search)
        assert room.screen.count == count
        room.keys("escape")
    kept = room.path.read_bytes()
    room.keys("delete")
    assert (room.screen.count, room.path.exists()) == (0, False)
    room.keys("z")
    assert (room.screen.count, room.path.read_bytes()) == (1, kept)


def test_a_moment_becomes_a_drill_with_a_score_and_a_retry(room):
    room.keys("d", "return", "escape")
    room.choose("Drills")
    room.keys("end", "return")
    assert isinstance(room.screen, DrillScreen)
    room.wait(16)
    assert room.screen.score.words.startswith("Place")
    room.keys("r")
    assert (room.screen.score, room.screen.race.tick) == (None, 100)
    assert len(recordings(paths.REPLAYS)) == 1


def test_a_review_plays_its_better_line_and_writes_a_report(window, config):
    replay = next(r for r, at in (coached.blundered(config, "wide", n) for n in range(99)) if at)
    window.screen.open(record(replay, paths.REPLAYS))
    window.keys("a")
    assert "Opened in" in " ".join(window.screen.facts)
    window.keys("g")
    assert window.screen.review.chances.places == 2
    window.keys("g", "tab", "return")
    assert isinstance(window.screen, ReviewScreen)
    moment = window.screen.review.moments[0]
    window.keys("1")
    assert window.screen.look.caption == moment.advice
    assert window.screen.loop[0] <= moment.time < window.screen.loop[1]
    window.keys("e")
    assert [path.suffix for path in paths.EXPORTS.iterdir()] == [".pdf"]


def test_plans_are_compared_and_one_is_watched(window, monkeypatch):
    monkeypatch.setattr(plans, "METRES_SKATED", 0)
    monkeypatch.setattr(plans, "MIN_RACES", 5)
    window.choose("Plan")
    window.keys("return")
    assert isinstance(window.screen, PlansScreen)
    name = window.cells(0)[0]
    window.keys("return")
    assert window.screen.race.header.name == f"Plan: {name.lower()}"
