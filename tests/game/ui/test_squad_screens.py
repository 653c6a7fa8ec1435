"""The squad's screens, and the upright film."""

import time
from dataclasses import replace

import pygame
import pytest

from game.rebuild.from_season import replay_of
from game.recordings.markings import Note
from game.recordings.replay_file import load_rink_replay
from game.support import paths
from game.ui.film.camera import Camera
from game.ui.film.ffmpeg import phone_options
from game.ui.views.look import Look
from game.video.video import open_video
from tests.squads import SETS, meets_text, north_as_the_squad


@pytest.fixture
def north(command, tmp_path):
    north_as_the_squad(command, tmp_path)


def typed(window, text):
    window.screen.entry.set_text(text)
    window.keys("return")


def press(window, name, at, mod=0):
    """The event's own time must count, so the one that the app would give it is replaced."""
    event = pygame.Event(pygame.KEYDOWN, key=pygame.key.key_code(name), mod=mod, time=at)
    window.screen.handle(event)
    while window.screen.shown is not window.screen.watch:
        window.app.frame(0)


def test_the_squad_is_named_sorted_and_reported_on(window, command, tmp_path):
    (tmp_path / "meets.csv").write_text(meets_text())
    command("season", "add", tmp_path / "meets.csv")
    window.choose("Table")
    assert window.screen.empty_text().startswith("Nobody is in the squad yet")
    window.keys("n", "down", "return", "down", "return")
    assert [window.cells(row)[:2] for row in (0, 1)] == [
        ["Cai Norn", "43.300"],
        ["Dan Oske", "46.100"],
    ]
    window.keys("v")
    assert window.cells(0)[0] == "Dan Oske"
    window.keys("r", "return", "return")
    assert {file.name for file in (paths.EXPORTS / "Autumn-Cup").iterdir()} == {
        *("coach.pdf", "Cai-Norn.pdf", "Dan-Oske.pdf")
    }
    window.keys("n", "return", "return", "escape")  # takes the first of them out
    assert window.screen.count == 1
    window.keys("escape")
    window.choose("Season")
    window.keys("return")
    assert window.cells(0)[0] == "★ Dan Oske"


def test_a_dropped_sheet_of_training_is_asked_about_and_shown_by_set(window, north, tmp_path):
    (tmp_path / "sets.csv").write_text(SETS + "2026-11-10,4 laps flying,1,Ada Velt,9.2,9.1,9.2,9.3")
    window.drop(tmp_path / "sets.csv")
    assert window.screen.title == "Is this training?"
    window.keys("return", "return")
    window.choose("Training")
    assert window.cells(0) == ["★ Ada Velt (North)", "3", "2", "2026-11-10"]
    window.keys("return")
    assert window.cells(1) == ["2026-11-03", "2", "37.50", "9.47", "9.30", "0.30"]
    assert "it was 9.00 s, at 500 m" in window.details(0)
    window.keys("return", "return", "down", "return", "escape")
    assert window.screen.count == 1


def test_every_lap_that_the_stopwatch_shows_is_in_the_file(window, north, figures, command):
    window.choose("Stopwatch")
    window.keys("return")
    for name, at in (("1", 0), ("2", 1), ("1", 9.41), ("1", 12), ("2", 10.52), ("3", 11)):
        press(window, name, at)
    press(window, "1", 13, pygame.KMOD_LSHIFT)
    press(window, "1", 18.8)
    reps = figures("training", "list")["reps"]
    assert [(r["athlete"], r["laps"]) for r in reps] == [
        ("Ada Velt", [9.41, 9.39]),
        ("Bo Kest", [9.52]),
    ]
    window.keys("escape", "escape")
    assert "2 repetitions saved" in window.app.notice
    command("season", "undo")
    assert figures("training", "list")["reps"] == []


def test_a_key_keeps_the_time_at_which_it_came(window, north):
    window.choose("Stopwatch")
    window.keys("return")
    window.send(pygame.KEYDOWN, key=pygame.K_1, mod=0)
    window.app._listen_until(0)
    before_the_frame = time.perf_counter()
    window.app.frame(0)
    assert window.screen.watch.presses[0].time < before_the_frame


def test_a_schedule_is_timed_and_raced(window, north):
    window.choose("Schedule")
    assert window.screen.title == "500 m in 43.50"
    window.keys("return")
    typed(window, "46")
    laps = window.screen.schedule.laps
    window.keys("t")
    assert [window.screen.timed.target(0, n) for n in range(5)] == list(laps)
    window.keys("escape", "r")
    assert window.screen.look.ghost.finish(window.screen.race.header) == pytest.approx(46, abs=0.01)
    race = window.screen
    while window.screen is race:
        if race.playback.time > 0:
            race.race.keyboard.hold("push")
        race.update(0.5)
    assert window.screen.result.why(0)[-1].endswith("the schedule for 500 m in 46.00.")


def test_an_upright_film_has_the_why_and_only_that_skaters_notes(north, config, command, tmp_path):
    path = replay_of(2, config).path
    replay = load_rink_replay(path)
    notes = [Note(time=9, lane=3, text="Lower"), Note(time=20, lane=2, text="Wake up")]
    replay = replace(replay, header=replay.header.marked(notes, []))
    camera = Camera(replay, 1280, config.display, Look(replay.header.seat_of(3), upright=True))
    assert camera.render(10).size == (720, 1280)
    assert camera.view.words_at(10) == ("Lower", True)
    assert camera.view.words_at(21)[0].startswith("Ada Velt: ")
    assert command("export", path, tmp_path / "a.mp4", "--shape", "phone", "--to", 1)[0] == 0
    assert open_video(tmp_path / "a.mp4").duration == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("seconds", [45, 140, 280])
def test_an_upright_films_bit_rate_keeps_it_under_16_mb(seconds):
    picture, buffer, sound = map(int, phone_options(seconds)[1::2])
    assert ((picture + sound) * seconds + buffer) / 8 < 15.5e6


def test_a_key_that_is_passed_on_by_the_key_help_times_a_lap(window, north):
    window.choose("Stopwatch")
    window.keys("return", "f1", "1")
    assert window.screen.watch.is_running(0)
