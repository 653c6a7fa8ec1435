import random
import time

import numpy as np
import psutil
import pytest

from game.support.errors import UserError
from game.video import frames, packets
from game.video.frames import FrameCache
from game.video.player import Player
from game.video.sound import Sound
from game.video.video import open_video
from tests.videos import H264, HEVC, ffmpeg, number_of, numbered, numbers, pictures

# All of the first 60 frames, then every third.
VARYING = "-vf", "select='lt(n,60)+not(mod(n,3))'", "-fps_mode", "passthrough"
KEPT = [n for n in range(240) if n < 60 or n % 3 == 0]


@pytest.mark.parametrize(("name", "codec", "rate"), [("a.mp4", H264, 60), ("a.MOV", HEVC, 240)])
def test_each_frame_has_its_own_time_and_is_found_from_anywhere(
    tmp_path, monkeypatch, name, codec, rate
):
    found = open_video(numbered(tmp_path / name, 240, rate, *codec, *VARYING))
    assert found.times == pytest.approx(np.array(KEPT) / rate, abs=1e-4)
    every = list(range(len(KEPT)))
    assert numbers(found, every[::-1]) == KEPT[::-1]
    monkeypatch.setattr(frames, "CACHE_SIZE", 1)
    monkeypatch.setattr(frames, "MAX_BACKWARD_BATCH", 0)
    order = [*range(27, 21, -1), *random.Random(0).sample(every, 8)]  # around a key frame
    assert numbers(found, order) == [KEPT[frame] for frame in order]


def test_a_video_on_its_side_is_shown_upright(tmp_path):
    side = numbered(tmp_path / "side.mov", 10, 30, *H264, "-vf", "transpose=1")
    assert open_video(side).size == (108, 192)
    ffmpeg("-display_rotation", 90, "-i", side, "-c", "copy", tmp_path / "a.mov")
    found = open_video(tmp_path / "a.mov")
    assert (found.size, numbers(found, [5, 2])) == ((192, 108), [5, 2])


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
@pytest.mark.parametrize("mirror", [(), ("-display_hflip",)])
def test_every_turn_and_mirroring_is_undone_as_players_do(tmp_path, degrees, mirror):
    ffmpeg("-f", "lavfi", "-i", "testsrc2=s=96x64:d=0.1", plain := tmp_path / "plain.mp4")
    ffmpeg("-display_rotation", degrees, *mirror, "-i", plain, "-c", "copy", tmp_path / "a.mp4")
    (own,) = pictures(open_video(tmp_path / "a.mp4"), [0])
    usual = ffmpeg(
        "-i", tmp_path / "a.mp4", "-frames", 1, "-pix_fmt", "rgb24", "-f", "rawvideo", "-"
    )
    assert abs(own.ravel().astype(int) - np.frombuffer(usual, np.uint8)).mean() < 3


def test_a_trimmed_video_begins_where_it_was_cut(tmp_path):
    whole = numbered(tmp_path / "whole.mp4", 120, bang_at=2)
    ffmpeg("-ss", 1.2, "-i", whole, "-c", "copy", tmp_path / "cut.mp4")
    found = open_video(tmp_path / "cut.mp4")
    assert (len(found.times), numbers(found, [0, 60, 3])) == (84, [36, 96, 39])
    loud = abs(Sound(found, 8000).samples(-1, 24000, wait=True)) > 8000
    assert np.argmax(loud) / 8000 - 1 == pytest.approx(0.8, abs=0.01)


def test_sound_stays_in_step_in_a_later_minute(tmp_path):
    found = open_video(numbered(tmp_path / "a.mp4", 130, 2, bang_at=61))
    loud = abs(Sound(found, 8000).samples(59, 32000, wait=True)) > 8000
    assert np.argmax(loud) / 8000 == pytest.approx(2, abs=0.01)


@pytest.mark.parametrize(("taken_at", "seconds"), [(240, 0.25), (60, 2)])
def test_slow_motion_that_says_so_is_timed_at_real_speed(tmp_path, taken_at, seconds):
    noted = "-movflags", "use_metadata_tags", "-metadata", f"com.android.capture.fps={taken_at}.0"
    found = open_video(numbered(tmp_path / "a.mp4", 61, 30, *H264, *noted))
    assert found.duration == pytest.approx(seconds)


def test_only_a_few_frames_are_held(tmp_path):
    reader = FrameCache(open_video(numbered(tmp_path / "a.mp4", 300)))
    for frame in range(300):
        reader.read(frame)
    assert len(reader.held) == frames.CACHE_SIZE


def test_a_reader_that_is_dropped_leaves_no_decoder_running(tmp_path):
    reader = FrameCache(open_video(numbered(tmp_path / "a.mp4", 300)))
    before = set(psutil.Process().children())
    reader.read(0)
    (decoder,) = set(psutil.Process().children()) - before
    del reader
    assert not decoder.is_running()


def test_the_frames_before_a_jump_are_decoded_before_they_are_asked_for(tmp_path):
    found = open_video(numbered(tmp_path / "a.mp4", 400))
    player = Player(found, 8000)
    for frame in range(350, 150, -10):
        ready, give_up = range(frame - 30, frame + 1), time.monotonic() + 30
        while not all(n in player._frames.held for n in ready) and time.monotonic() < give_up:
            player.picture(found.times[frame])
            time.sleep(0.001)
        for back in (frame - 1, frame - 10):
            assert number_of(player.picture(found.times[back]).pixels, found.size) == back
    assert len(player._frames.held) <= frames.CACHE_SIZE + 1
    player.release()


def test_the_way_that_ffmpeg_writes_its_log_does_not_matter(tmp_path, monkeypatch):
    monkeypatch.setenv("AV_LOG_FORCE_COLOR", "1")
    found = open_video(numbered(tmp_path / "a.mp4", 60, bang_at=1))
    assert (numbers(found, [40, 3]), found.has_sound) == ([40, 3], True)


def test_what_is_no_video_gets_a_sentence(tmp_path, monkeypatch):
    good = numbered(tmp_path / "good.mp4", 200, 30, *H264, "-movflags", "+faststart")
    ffmpeg("-f", "lavfi", "-i", "sine=d=1", tmp_path / "sound.mp4")
    (tmp_path / "text.mp4").write_text("Lane,Lap 1")
    (tmp_path / "empty.mov").touch()
    (tmp_path / "short.mp4").write_bytes(good.read_bytes()[:-1500])
    (tmp_path / "last.mp4").write_bytes(good.read_bytes()[:-3])
    ffmpeg(
        "-f",
        "lavfi",
        "-i",
        "color=s=8448x4352",
        "-frames",
        1,
        "-c:v",
        "mjpeg",
        tmp_path / "huge.mov",
    )
    (tmp_path / "folder.mp4").mkdir()
    causes = {
        "sound.mp4": "sound, but no video",
        "text.mp4": "not an MP4 or MOV video",
        "empty.mov": "not an MP4 or MOV video",
        "short.mp4": "cut short",
        "last.mp4": "cut short",
        "huge.mov": "limit of 8K",
        "folder.mp4": "not a file",
        "absent.mp4": "cannot be read",
    }
    for name, cause in causes.items():
        with pytest.raises(UserError, match=cause):
            open_video(tmp_path / name)
    monkeypatch.setattr(packets, "MAX_FRAMES", 199)
    with pytest.raises(UserError, match="limit of 199 frames"):
        open_video(good)


@pytest.mark.parametrize("name", ["a.mp4", "a.MTS"])
def test_a_list_of_other_files_is_not_followed(tmp_path, name):
    numbered(tmp_path / "private.mp4", 10)
    (tmp_path / name).write_text("ffconcat version 1.0\nfile private.mp4\n")
    assert ffmpeg("-i", tmp_path / name, "-f", "framecrc", "-")  # as ffmpeg does by itself
    with pytest.raises(UserError, match="not an MP4 or MOV video"):
        open_video(tmp_path / name)


@pytest.mark.parametrize("name", ["-i.mp4", "concat:a|b.mp4", "경기 %03d.mp4"])
def test_a_name_is_only_a_name(tmp_path, monkeypatch, name):
    numbered(tmp_path / name, 5)
    monkeypatch.chdir(tmp_path)
    assert numbers(open_video(type(tmp_path)(name)), [4]) == [4]


def test_damage_is_told_and_shifts_no_later_frame(tmp_path):
    content = bytearray(numbered(tmp_path / "a.mp4", 300).read_bytes())
    middle = content.index(b"moov") // 2
    content[middle : middle + 600] = bytes(600)
    (tmp_path / "a.mp4").write_bytes(content)
    found, lost = open_video(tmp_path / "a.mp4"), []
    player = Player(found, 8000)
    for frame in range(300):
        try:
            last = player.exact_picture(found.times[frame])
        except UserError as error:
            lost.append(str(error))
    assert lost
    assert all("the video is damaged at" in words for words in lost)
    assert (last.frame, number_of(last.pixels, found.size)) == (299, 299)
