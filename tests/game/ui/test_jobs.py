"""A screen's background job."""

import threading

import pygame
import pytest

from game.racing.lineup import Lineup
from game.support import paths
from game.support.errors import UserError
from game.ui import routes
from game.ui.job import in_background
from game.ui.parts import live_race
from game.ui.parts.progress import ProgressScreen


@pytest.fixture
def free():
    """Holds work up until it is set."""
    event = threading.Event()
    yield event
    event.set()


def press_escape(window):
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        window.send(kind, key=pygame.K_ESCAPE, mod=0, unicode="")
    window.app.frame(0)


def test_work_that_is_left_before_its_turn_is_not_done(window, free):
    first, done = in_background(free.wait), []
    while not first.running():
        window.app.frame(0)
    window.app.push(screen := ProgressScreen(window.app, "", done.append, print))
    job = screen.job
    window.app.back()
    free.set()
    job.wait()
    in_background(list).result()
    assert done == []


def test_progress_is_followed_and_escape_stops_the_work_at_its_next_report(window, free):
    begun, steps = threading.Event(), []

    def work(progress):
        progress(0.25)
        begun.set()
        free.wait()
        progress(0.5)
        steps.append("went on")

    window.app.push(screen := ProgressScreen(window.app, "", work, steps.append))
    begun.wait()
    window.wait(2)
    job = screen.job
    assert (job.fraction, job.waited) == (0.25, 2)
    press_escape(window)
    free.set()
    job.wait()
    window.settle()
    assert (steps, len(window.app.screens)) == ([], 1)


@pytest.mark.parametrize(
    ("error", "words"), [(UserError("No ice."), "No ice."), (KeyError(1), "Something went wrong")]
)
def test_an_error_is_told_on_the_screen_before(window, capsys, error, words):
    def work(_):
        raise error

    window.choose("Keys")
    before, results = window.screen, []
    window.app.push(ProgressScreen(window.app, "", work, results.append))
    window.settle()
    assert (window.screen, results) == (before, [])
    assert window.app.notice.startswith(words)
    assert ("Traceback" in capsys.readouterr().err) == isinstance(error, KeyError)


def test_the_window_draws_and_answers_escape_while_a_race_compiles(window, free, monkeypatch):
    monkeypatch.setattr(live_race, "prepare_race", lambda *_: free.wait())
    window.app.push(routes.race(window.app, Lineup(500, 0)))
    pictures = set()
    for _ in range(3):
        window.app.frame(1)
        pictures.add(pygame.image.tobytes(window.app.surface, "RGB"))
    assert len(pictures) == 3  # it counts the seconds
    press_escape(window)
    assert len(window.app.screens) == 1


def test_a_cancelled_export_leaves_no_file_and_the_replay_goes_on(window, replay_file):
    held = threading.Event()
    in_background(held.wait)  # so the replay's chances are still waiting their turn
    window.drop(replay_file)
    room = window.screen
    window.keys("m", "escape")
    held.set()
    room._chances.result()
    window.settle()
    assert (window.screen, window.app.notice) == (room, "Export cancelled")
    assert list(paths.EXPORTS.iterdir()) == []
