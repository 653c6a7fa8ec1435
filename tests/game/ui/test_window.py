"""The screens, driven by events."""

import pygame
import pytest

from game.racing.lineup import Lineup
from game.recordings.library import record, recordings
from game.recordings.replay_file import load_replay
from game.rink.actions import EFFORT_OF
from game.sport.words import clock_text, ordinal
from game.support import paths
from game.support.errors import UserError
from game.ui.app import App
from tests.window import Window


def test_enter_twice_reaches_a_moving_race(window):
    window.keys("return", "return")
    window.wait(3)
    assert window.screen.race.races.skaters["speed"].min() > 3


@pytest.mark.parametrize("rate", [3, 24, 144])
def test_the_race_ticks_at_10_hz_at_any_frame_rate(window, rate):
    race = window.race(Lineup(500, 0))
    window.screen.playback.time = -0.05
    window.wait(2, rate)
    assert race.tick == 20


def test_pause_and_speed(window):
    race = window.race(Lineup(500, 0))
    window.screen.playback.time = -0.05
    window.keys("p")
    window.wait(1)
    assert race.tick == 0
    window.keys("p", "=")
    window.wait(1)
    assert race.tick == 20


def test_a_tap_within_one_frame_is_skated_after_a_take_over(window):
    race = window.race(Lineup(500, 0, lane=1))
    window.wait(2)
    window.keys("t", "b")
    before = race.tick
    window.wait(0.5)
    efforts = EFFORT_OF[race.replay().states["action"][before + 1 :, 0]]
    assert efforts[0] == -2
    assert (efforts[1:] >= 0).all()
    window.keys("t")
    assert not race.is_played


def test_the_choices_of_play_reach_the_race_after_a_countdown(window):
    window.keys("down", "return", "left", "down", "right", "right", "return")
    assert (window.screen.lineup.difficulty, window.screen.lineup.lane) == ("easy", 2)
    window.wait(2.75)
    assert window.screen.race.tick == 0
    window.wait(1)
    assert window.screen.race.tick > 0


def test_a_finished_race_is_recorded_once_and_shows_its_result(window):
    window.race(Lineup(500, 0))
    window.wait(48, rate=1)
    assert window.screen.showing_results
    window.keys("escape")
    assert [item.header.complete for item in recordings(paths.REPLAYS)] == [True]


def test_restarting_and_closing_both_record_the_race_so_far(window):
    window.race(Lineup(500, 7))
    window.wait(3)
    window.keys("r")
    race = window.screen.race
    assert (race.tick, race.header.seed) == (0, 7)
    window.wait(3)
    window.send(pygame.QUIT)
    window.app.frame(0)
    lengths = [len(load_replay(item.path).states) for item in recordings(paths.REPLAYS)]
    assert not window.app.screens
    assert len(lengths) == 2
    assert max(lengths) == race.tick + 1


def test_a_race_that_cannot_be_recorded_says_so_and_can_still_be_exported(window):
    paths.REPLAYS.write_text("a file where the folder should be")
    window.race(Lineup(500, 0))
    window.wait(49, rate=1)
    assert "cannot be written" in window.app.notice
    window.wait(10, rate=1)
    window.keys("c")
    window.wait(5)
    assert [path.suffix for path in paths.EXPORTS.iterdir()] == [".csv"]


def test_a_replay_is_listed_played_and_sought(window, replay):
    record(replay, paths.REPLAYS)
    window.choose("Replays")
    window.click(window.screen.rows[0].rect.center)
    window.wait(2)
    window.keys("space", "right", "right", "left")
    window.wait(1)
    assert window.screen.playback.time == pytest.approx(3)
    window.click(window.screen.timeline.center)
    assert window.screen.playback.time == pytest.approx(replay.duration / 2, abs=0.1)


def test_escape_cancels_an_export_and_stays(window, replay):
    record(replay, paths.REPLAYS)
    window.choose("Replays")
    window.keys("return", "g", "escape")
    assert window.screen.replay.header == replay.header
    assert not list(paths.EXPORTS.iterdir())


def test_a_bad_file_is_a_sentence_in_a_window_that_stays_open(window, tmp_path):
    (tmp_path / "notes.safetensors").write_text("no model")
    window.keys("down", "return")
    window.send(pygame.DROPFILE, file=str(tmp_path / "notes.safetensors"))
    window.settle()
    assert "notes.safetensors: not a trained model" in window.app.notice
    assert window.screen is window.app.screens[1]


@pytest.mark.parametrize("skaters", [1, 8])
def test_any_field_and_window_size_can_be_raced(config_with, capsys, skaters):
    window = Window(
        config_with(f"race: {{skaters: {skaters}}}\ndisplay: {{width: 800, height: 900}}")
    )
    window.race(Lineup(222, 0, difficulty="hard"))
    window.wait(35, rate=1)
    assert len(window.screen.replay.header.results) == skaters
    assert "Traceback" not in capsys.readouterr().err


def test_an_unknown_key_name_is_refused(config_with):
    with pytest.raises(UserError, match=r"keys\.viewing\.pause: there is no key named 'paws'"):
        App(config_with("keys: {viewing: {pause: paws}}"))


@pytest.mark.parametrize(
    ("seconds", "text"), [(41.6324, "41.632"), (59.9996, "1:00.000"), (127.9, "2:07.900")]
)
def test_times_read_as_on_a_scoreboard(seconds, text):
    assert clock_text(seconds, 3) == text


def test_the_library_names_a_race_by_who_what_and_the_result(window, replay):
    record(replay, paths.REPLAYS)
    window.choose("Replays")
    place = ordinal(replay.header.result_of(1).place)
    assert window.cells(0)[1:3] == ["500 m", f"Agent: {place} of 5"]
