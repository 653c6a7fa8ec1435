import subprocess

import imageio_ffmpeg
import numpy as np
import pygame
import pytest

from game.racing.lineup import Lineup
from game.ui.film.export import export
from game.ui.sound.cues import crowd_level, cues_of
from game.ui.sound.effects import BELL_NOTE, RATE
from game.ui.sound.speaker import Speaker
from tests.window import Window


def heard(replay, config, path, *span):
    display = config.display.model_copy(update={"video_width": 480, "video_rate": 10})
    list(export(replay, path, display, *span))
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", path, "-ar", str(RATE), "-f", "f32le", "-"]
    return np.frombuffer(subprocess.run(command, capture_output=True, check=True).stdout, "f")


def test_an_mp4_begins_with_the_gun(replay, config, tmp_path):
    samples = heard(replay, config, tmp_path / "a.mp4", 0, 3)
    assert len(samples) / RATE == pytest.approx(3, abs=0.1)
    assert abs(samples).argmax() / RATE < 0.05
    assert abs(samples).max() > 3 * abs(samples[2 * RATE :]).max() > 0.03


def test_the_bell_rings_in_an_mp4_as_the_leader_begins_the_last_lap(replay, config, tmp_path):
    bell = min(result.splits[-2] for result in replay.header.results)
    samples = heard(replay, config, tmp_path / "a.mp4", bell - 1, bell + 1)
    tenths = samples[: 2 * RATE].reshape(20, -1)
    note = abs(tenths @ np.exp(2j * np.pi * BELL_NOTE * np.arange(RATE // 10) / RATE))
    assert (note > note.max() / 4).argmax() in (10, 11)


def test_the_crowd_grows_to_the_finish(replay):
    levels = [crowd_level(replay, tick) for tick in (0, 200, 330, round(replay.finish * 10))]
    assert levels == sorted(set(levels))


@pytest.mark.parametrize("step", [0.016, 0.25])
def test_the_window_plays_each_cue_once_and_none_on_a_seek(replay, monkeypatch, step):
    speaker, played = Speaker(1, False), []
    monkeypatch.setattr(speaker, "play", lambda name, gain: played.append(name))
    for time in np.arange(-1, replay.duration + 1, step):
        speaker.play_race(replay, time, time + step)
    speaker.play_race(replay, 0, 40)
    assert (played.count("gun"), played.count("bell")) == (1, 1)
    whole = [cue.effect for cue in cues_of(replay, 0, len(replay.states) - 1)]
    assert played.count("cheer") == whole.count("cheer") > 0


def test_a_race_runs_with_no_sound_device(config, monkeypatch, capsys):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none at all")
    window = Window(config)
    race = window.race(Lineup(500, 0))
    window.wait(3)
    window.keys("0", "0")
    window.wait(1)
    assert not window.app.speaker.has_device
    assert race.tick >= 20
    assert not capsys.readouterr().err
