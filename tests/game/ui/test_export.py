import csv
import errno
import subprocess
from dataclasses import replace
from unittest import mock

import imageio_ffmpeg
import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence

from game.recordings.markings import Note
from game.support.errors import UserError
from game.ui import style
from game.ui.film.export import export
from game.ui.film.ffmpeg import encoding, new_frame
from game.ui.views.look import Look
from game.ui.views.race import RaceView
from tests.ice import closest_approach, outside_blocks, sideways_g, speeds


@pytest.fixture
def exported(replay, config, tmp_path):
    def run(name, *span):
        list(export(replay, tmp_path / name, config.display, *span))
        return tmp_path / name

    return run


def test_a_gif_loops_moves_and_runs_in_true_time(exported):
    with Image.open(exported("a.GIF", 10, 13)) as gif:
        frames = [
            (f.info["duration"], np.array(f.convert("RGB"))) for f in ImageSequence.Iterator(gif)
        ]
        assert (gif.size, gif.info["loop"]) == ((960, 540), 0)
    assert [duration for duration, _ in frames] == [50] * 60
    assert all((frames[n][1] != frames[n + 1][1]).any() for n in range(59))
    assert frames[-1][1][0, 0] == pytest.approx(style.BACKGROUND, abs=3)


def test_an_mp4_has_the_size_and_length_asked_for(exported):
    frames = imageio_ffmpeg.read_frames(str(exported("a b%d.mp4", 5, 7)))
    about = next(frames)
    assert (about["size"], about["duration"], sum(1 for _ in frames)) == ((1280, 720), 2, 60)


@pytest.mark.parametrize("failing", ["write", "close"])
def test_an_ffmpeg_that_quits_on_windows_still_says_why(monkeypatch, tmp_path, failing):
    class OnWindows(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            self.stdin.close()
            self.stdin = mock.Mock(**{f"{failing}.side_effect": OSError(errno.EINVAL, "Invalid")})

    imageio_ffmpeg.get_ffmpeg_exe()  # which tries it once, with a process of its own
    monkeypatch.setattr(subprocess, "Popen", OnWindows)
    with (
        pytest.raises(OSError, match=r"ffmpeg failed: .*nonsense"),
        encoding(new_frame(64), 1, ("-nonsense", "1"), tmp_path / "a.mp4") as add_frame,
    ):
        add_frame()


def test_a_still_shows_each_skater_where_they_are_between_ticks(exported, replay):
    picture = pygame.image.load(exported("a.png", 20.05))
    rink = RaceView(replay.header, (1280, 720), 1, 1, Look(chances=np.zeros(0))).camera
    for seat, entry in enumerate(replay.header.entries):
        x, y = rink.point(*(replay.states[name][200:202, seat].mean() for name in "xy"))
        skater = pygame.surfarray.array3d(picture.subsurface((x - 14, y - 14, 28, 28)))
        assert (skater == style.lane_colour(entry.lane)).all(axis=2).sum() > 40


def test_the_csv_is_a_possible_race_with_the_official_times(exported, replay, config):
    with exported("a.csv").open() as file:
        header, *rows = csv.reader(file)
    assert header == ["t", "lane", "x", "y", "speed", "fitness", "place", "tactic"]
    assert {row[7] for row in rows} <= {"leading", "following", "full speed", "idle"}
    t, lane, x, y, speed, _, place = np.array([row[:7] for row in rows], float).reshape(-1, 5, 7).T
    places = (x + 1j * y).T
    np.testing.assert_allclose(speeds(places), speed.T[1:], atol=0.002)
    assert outside_blocks(places, config.track).min() >= 0
    assert (sideways_g(places) < replay.header.bodies["grip"] + 0.01).all()
    assert closest_approach(places) > 0.699
    for result in replay.header.results:
        seat = result.lane - 1
        n = np.flatnonzero((x[seat, :-1] < 0) & (x[seat, 1:] >= 0) & (y[seat, 1:] < 0))
        crossings = t[seat, n] - 0.1 * x[seat, n] / (x[seat, n + 1] - x[seat, n])
        assert crossings == pytest.approx(result.splits, abs=0.001)
        assert (lane[seat, 0], place[seat, -1]) == (result.lane, result.place)


def test_a_csv_range_includes_both_ends(exported):
    times = [
        line.split(",")[0] for line in exported("a.csv", 0.3, 0.7).read_text().splitlines()[1::5]
    ]
    assert times == ["0.3", "0.4", "0.5", "0.6", "0.7"]


@pytest.mark.parametrize(
    ("name", "span", "message"),
    [
        ("a.avi", (), "must end in"),
        ("a.gif", (99,), "runs from 0 to"),
        ("a.gif", (float("nan"),), "runs from 0 to"),
        ("a.csv", (5, 2), "must be later"),
    ],
)
def test_a_bad_request_leaves_nothing(exported, tmp_path, name, span, message):
    with pytest.raises(UserError, match=message):
        exported(name, *span)
    assert not list(tmp_path.iterdir())


def test_a_cancelled_export_leaves_nothing(replay, config, tmp_path):
    steps = export(replay, tmp_path / "a.gif", config.display)
    while next(steps) < 0.03:
        pass
    steps.close()
    assert not list(tmp_path.iterdir())


def test_a_gif_holds_on_a_note_for_as_long_as_it_takes_to_read(replay, config, tmp_path):
    def seconds(text, lane):
        header = replay.header.model_copy(
            update={"notes": (Note(time=10.2, text=text, lane=lane),)}
        )
        out = tmp_path / f"{len(text)}-{lane}.gif"
        list(export(replace(replay, header=header), out, config.display, 10, 10.5, look=Look(1)))
        with Image.open(out) as gif:
            return sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif)) / 1000

    assert seconds("Not for this skater", None) == pytest.approx(0.5)
    assert seconds("Stay on the wheel a lap longer", 2) == pytest.approx(3.5)
