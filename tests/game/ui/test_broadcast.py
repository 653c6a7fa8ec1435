from dataclasses import replace

import imageio_ffmpeg
import numpy as np
import pygame
import pytest

from game.coaching.highlights import highlight_spans
from game.racing.lineup import Lineup
from game.recordings.library import record
from game.recordings.replay_file import load_replay
from game.settings.camera_view import CameraView
from game.support import paths
from game.ui import routes
from game.ui.job import in_background
from game.ui.parts.export import ExportScreen
from game.ui.screens.key_help import KeyHelpScreen
from game.ui.views.chance_bar import chance_words
from game.ui.views.figure import Figure
from game.ui.views.look import Look
from game.ui.views.poses import Pose, poses_at
from game.ui.views.race import RaceView
from tests.window import Window


@pytest.fixture(scope="module")
def close_race():
    """Won by 0.017 s, after a pass for the lead at 35.3 s."""
    return load_replay(paths.MENU_RACE)


def view_of(replay, shot, size=(1280, 676)):
    pygame.font.init()
    return RaceView(replay.header, size, 1, 1, Look(shot=shot)), pygame.Surface(size)


@pytest.mark.parametrize("stride", [0, 0.25, 0.5, 0.75])
@pytest.mark.parametrize(("lean", "effort"), [(0, 0), (0, 1), (1.7, 0.7)])
def test_in_the_usual_view_a_skater_is_over_50_px_and_under_1_8_m(replay, stride, lean, effort):
    scale = view_of(replay, CameraView.PACK)[0].camera.scale
    sheet = pygame.Surface((200, 200), pygame.SRCALPHA)
    figure = Figure(sheet, Pose(0, 0, 0, lean, 12, stride, effort), (100, 100), scale)
    figure.draw_body(1)
    figure.draw_helmet(1, 0)
    assert 50 < sheet.get_bounding_rect().width < 1.8 * scale


def test_motion_has_no_kinks_at_the_ticks_and_passes_through_them(close_race):
    poses = [poses_at(close_race, time)[0] for time in np.arange(1000, 1500, 2) / 100]
    places = np.array([complex(pose.x, pose.y) for pose in poses])
    assert places[::5].real == pytest.approx(close_race.states["x"][100:150, 0], abs=1e-4)
    kinks = abs(np.diff(np.unwrap(np.angle(np.diff(places)))))
    by_ticks = abs(np.diff(np.unwrap(close_race.states["heading"][100:150, 0])))
    assert np.percentile(kinks, 90) < 0.4 * np.percentile(by_ticks, 90)


@pytest.mark.parametrize("shot", [CameraView.PACK, CameraView.FOLLOW])
def test_a_moving_camera_keeps_its_subject_and_never_jumps(close_race, shot):
    view, centres = view_of(close_race, shot)[0], []
    for time in np.arange(0, 42, 0.05):
        poses = poses_at(close_race, time)
        view.ice.aim(poses, 2)
        subject = (
            poses[2] if shot == CameraView.FOLLOW else max(poses, key=lambda pose: pose.progress)
        )
        assert view.ice_area.collidepoint(view.camera.point(subject.x, subject.y))
        centres.append(view.camera.coordinates(view.ice_area.center))
    assert np.linalg.norm(np.diff(centres, 2, axis=0), axis=1).max() < 0.8


def test_a_followed_skater_sees_most_of_a_second_ahead(close_race):
    view = view_of(close_race, CameraView.FOLLOW)[0]
    for time in np.arange(3, 40, 0.3):
        view.ice.aim(poses_at(close_race, time), 2)
        ahead = poses_at(close_race, time + 0.7)[2]
        assert view.ice_area.collidepoint(view.camera.point(ahead.x, ahead.y))


def test_the_camera_and_the_mute_are_remembered(window, config):
    window.race(Lineup(500, 0))
    assert window.screen.view.look.shot == CameraView.PACK
    window.keys("v", "v", "0")
    again = Window(config)
    again.race(Lineup(500, 0))
    assert (again.screen.view.look.shot, again.app.speaker.muted) == (CameraView.RINK, True)


def test_live_chances_add_up_and_are_those_of_the_replay(window):
    window.race(Lineup(222, 0))
    live = window.screen.look.chances
    window.wait(28, rate=2)
    in_background(lambda: None).result()  # jobs take turns, so the chances are done by then
    window.settle()
    replayed = window.screen.look.chances
    assert replayed.sum(1) == pytest.approx(1, abs=0.01)
    assert live[: len(replayed)] == pytest.approx(replayed, abs=0.001)


def test_only_what_is_certain_reads_so():
    assert list(map(chance_words, (0, 0.004, 0.5, 0.996, 1))) == [
        "0%",
        "<1%",
        "50%",
        ">99%",
        "100%",
    ]


def test_a_close_race_ends_in_a_photo_and_a_slow_replay_which_any_key_skips(window, close_race):
    window.app.push(routes.race_ended(window.app, close_race, None, print))
    ending = window.screen.ending
    window.wait(2)
    assert [result.time for result in ending.pair] == [42.31, 42.327]
    window.wait(7)
    assert (ending.moment.time, ending.time) == pytest.approx((35.3, 35), abs=0.2)
    window.keys("g")
    assert window.screen.ending is None
    assert window.screen.showing_results


def test_a_replay_shows_few_actions_and_a_question_mark_lists_every_key(
    window, replay, replay_file
):
    window.app.push(routes.replay(window.app, replay, replay_file))
    room = window.screen
    assert len(room.shortcuts()) <= 8
    window.send(pygame.KEYDOWN, key=pygame.K_SLASH, mod=pygame.KMOD_LSHIFT, unicode="/")
    window.settle()
    assert isinstance(window.screen, KeyHelpScreen)
    listed = {name for group in room.captions().values() for name in group}
    assert set(room.commands) - listed == {"pause", "first_moment", "second_moment", "third_moment"}
    window.keys("tab")
    assert window.screen is room
    assert room.showing_results


def test_one_key_writes_the_highlights(window, close_race, tmp_path):
    display = window.app.config.display.model_copy(update={"video_width": 480, "video_rate": 10})
    window.app.config = window.app.config.model_copy(update={"display": display})
    window.app.push(routes.replay(window.app, close_race, tmp_path / "a.replay"))
    window.keys("h")
    while isinstance(window.screen, ExportScreen):
        window.settle()
    about = next(imageio_ffmpeg.read_frames(str(paths.EXPORTS / "a_highlights.mp4")))
    shown = sum(last - first for first, last in highlight_spans(close_race))
    assert about["duration"] == pytest.approx(shown, abs=0.3)
    assert shown < 0.7 * close_race.duration


def test_the_library_sorts_by_a_column_with_numbers_in_order(window, replay):
    for name in ("Heat 10", "heat 2", "Final"):
        record(
            replace(replay, header=replay.header.model_copy(update={"name": name})), paths.REPLAYS
        )
    window.choose("Replays")
    window.keys("tab", "tab", "tab")
    assert [window.cells(n)[2] for n in range(3)] == ["Final", "heat 2", "Heat 10"]
    heading = window.screen.rows[0].rect.move(0, -36).center
    window.click(heading)
    assert window.cells(0)[2] == "Heat 10"
