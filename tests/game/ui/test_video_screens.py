import numpy as np
import pygame
import pytest

from game.recordings.markings import VideoLink
from game.recordings.replay_file import load_header, load_replay
from game.support import paths
from game.ui.parts.videos import choose_video
from game.ui.views.look import Look
from game.ui.views.pair import PairView
from game.video.player import Footage, Player
from game.video.records import update_video_record
from game.video.saving import link_video
from game.video.video import open_video
from tests.videos import H264, bang_in, frames_of, number_in, numbered


@pytest.fixture
def clip(tmp_path):
    return numbered(tmp_path / "heat.mp4", 500, 10, bang_at=4)


@pytest.fixture
def tied(clip, replay_file):
    update_video_record(video := open_video(clip))
    link_video(replay_file, VideoLink(fingerprint=video.fingerprint, gun=2))
    return replay_file


def shown_number(window, player, view, time):
    player.exact_picture(time)
    window.settle()
    return number_in(pygame.surfarray.array3d(window.app.surface.subsurface(view.area))[:, 9, 1])


def test_a_race_is_marked_by_keys_and_opens_beside_its_video(window, clip):
    before = clip.read_bytes()
    window.drop(clip)
    screen = window.screen
    window.keys("1")
    assert window.app.notice.startswith("Mark the gun first")
    window.keys("right", "right", ".", "g")
    assert shown_number(window, screen.player, screen.view, screen.playback.time) == 21
    for lap in (7, 9, 9, 9, 9):
        window.keys(*["right"] * lap, "1", ".", "2", ",")
    window.keys("up", "delete", "return")
    assert "Lane 2 has no mark near 34.1" in window.app.notice
    window.keys("z", "escape")
    window.drop(clip)  # its marks were saved as they were made
    window.keys("return")
    window.settle()
    room = window.screen
    assert [r.splits for r in room.replay.header.results] == [
        (7, 16, 25, 34, 43),
        (7.1, 16.1, 25.1, 34.1, 43.1),
    ]
    room.seek(10)
    window.keys(".")
    footage = room.look.footage
    assert shown_number(window, footage.player, room.view.footage, 12.2) == 122
    assert clip.read_bytes() == before
    assert not [file for file in paths.VIDEOS.iterdir() if file.stat().st_size > 5000]


@pytest.mark.parametrize("name", ["00001.MTS", "heat.m2ts"])
def test_a_camcorders_file_is_dropped_or_chosen(window, tmp_path, name):
    window.drop(numbered(tmp_path / name, 30, 10, *H264, "-f", "mpegts"))
    window.keys("right", ".")
    screen = window.screen
    assert shown_number(window, screen.player, screen.view, screen.playback.time) == 11
    window.keys("escape")
    chosen = []
    choose_video(window.app, "Choose", chosen.append)
    window.screen.open(tmp_path)
    window.keys("end", "return")
    assert [video.path.name for video in chosen] == [name]


def test_a_gun_after_a_race_begins_another(window, clip):
    window.drop(clip)
    window.keys("g", "right", "g", *["right"] * 7, "1", "page down", "g")
    assert [(race.gun, len(race.crossings)) for race in window.screen.races] == [(1, 1), (18, 0)]


def test_any_replay_is_tied_by_its_gun(window, clip, replay_file):
    window.drop(replay_file)
    window.drop(clip)
    window.keys("right", "right", "right", "return")
    assert (load_header(replay_file).video.gun, window.screen.look.footage.gun) == (3, 3)


def test_a_video_that_has_moved_is_asked_for(window, clip, tied):
    moved = clip.rename(clip.with_name("final.mp4"))
    window.drop(tied)
    assert "has moved" in window.app.notice
    window.keys("u", "return")
    assert window.screen.title == "Where is heat.mp4 now?"
    window.drop(moved)
    assert window.screen.look.footage.gun == 2


def test_lines_and_spotlights_stay_on_the_picture_that_they_were_drawn_on(window, tied):
    window.drop(tied)
    window.settle()
    room = window.screen
    room.seek(10)
    window.keys("q")
    window.drag(*(room.view.footage.point(*place) for place in ((0, 0), (10, 10), (20, 0))))
    window.keys("q")
    ice = room.view.canvases[0]
    lane, place = min(ice.skaters().items(), key=lambda pair: room.replay.header.seat_of(pair[0]))
    window.drag(ice.map.point(*place), ice.map.point(place[0], place[1] + 1))
    (line,), (light,) = load_header(tied).lines, load_header(tied).spotlights
    assert (line.on_video, line.points) == (True, ((0, 0), (10, 10), (20, 0)))
    assert (light.on_video, light.lane, light.radius) == (False, lane, pytest.approx(1, abs=0.02))
    window.keys("delete")
    assert load_header(tied).drawings == []


def test_a_film_has_the_right_frames_and_the_videos_sound(command, clip, replay_file, tmp_path):
    out, beside = tmp_path / "out.mp4", ("--video", clip, "--gun", 2.5)
    assert command("export", replay_file, out, "--from", 1, "--to", 2, *beside)[0] == 0
    look = Look(footage=Footage(Player(open_video(clip), 8000), 2.5))
    area = PairView(load_replay(replay_file), pygame.Rect(0, 0, 1280, 720), 1, 1, look).footage.area
    rows = [frame[area.centery, area.left : area.right, 1] for frame in frames_of(out)]
    assert list(map(number_in, rows)) == np.repeat(range(35, 45), 3).tolist()
    assert bang_in(out) == pytest.approx(0.5, abs=0.02)


def test_the_command_refuses_what_does_not_fit(command, clip, replay_file, tmp_path):
    out, before = tmp_path / "out.mp4", clip.read_bytes()
    for arguments, cause in (
        ((out, "--video", clip), "needs --gun"),
        ((out, "--gun", 1), "needs --video"),
        ((out, "--video", clip, "--gun", 60), "runs from 0 to 49.9 s"),
        ((out, "--video", replay_file, "--gun", 1), "not an MP4 or MOV"),
        ((clip, "--video", clip, "--gun", 1, "--force"), "is what is being read"),
    ):
        status, _, said = command("export", replay_file, *arguments)
        assert (status, cause in " ".join(said.split())) == (2, True)
    assert command("replay", tmp_path / "absent.mov")[0] == 2
    assert (out.exists(), clip.read_bytes()) == (False, before)
