"""Clips that an editor has cut without encoding them again."""

import json

import numpy as np
import pytest

from game.support import paths
from game.support.errors import UserError
from game.video.records import update_video_record
from game.video.video import open_video
from tests.conftest import CASES
from tests.videos import H264, HEVC, bangs_heard, edit, numbered, numbers, pictures

VARYING = "-vf", "select='lt(n,60)+not(mod(n,3))'", "-fps_mode", "passthrough"


def test_a_clip_with_its_middle_cut_out_has_every_frame_at_its_time(tmp_path):
    content = (CASES / "middle_cut_out.mp4").read_bytes()
    (tmp_path / "whole.mp4").write_bytes(content.replace(b"edts", b"free"))
    cut, whole = open_video(CASES / "middle_cut_out.mp4"), open_video(tmp_path / "whole.mp4")
    assert cut.times == pytest.approx(np.arange(210) / 30)
    shown = pictures(cut, map(cut.frame_at, [1, 2.5, 6.9]))
    assert np.array_equal(shown, pictures(whole, map(whole.frame_at, [1, 5.5, 9.9])))


@pytest.mark.parametrize(
    ("name", "stored", "now"),
    [
        # The first release showed the picture that reads 6.9 at 3.9667 s, two frames late.
        ("middle_cut_out.mp4", [1.0, 3.9667, 6.0667], [1.0, 3.9, 6.0]),
        ("interlaced.mp4", [0.04, 0.4, 0.96], [0.04, 0.4, 0.96]),
    ],
)
def test_marks_of_the_first_release_stay_on_their_pictures(name, stored, now):
    found, crossings = open_video(CASES / name), [{"time": t, "lane": 1} for t in stored[1:]]
    race = {"title": "a", "gun": stored[0], "distance": 222, "crossings": crossings}
    fields = {"format": "inside-line-video", "version": 1, "path": name, "races": [race]}
    paths.VIDEOS.mkdir()
    (paths.VIDEOS / f"{found.fingerprint}.json").write_text(json.dumps(fields))
    for _ in range(2):  # they are moved only once
        (kept,) = update_video_record(found)
        assert [kept.gun, *(crossing.time for crossing in kept.crossings)] == now
    assert found.times[[found.frame_at(time) for time in now]] == pytest.approx(now)


@pytest.mark.parametrize(
    "codec",
    [H264, HEVC, (*H264, "-bf", "0"), (*H264, "-movflags", "negative_cts_offsets")],
    ids=["B-frames", "open groups", "no B-frames", "negative offsets"],
)
def test_parts_are_shown_in_the_order_of_their_list(tmp_path, codec):
    cuts = (0.4, 0.6), (3.1, 0.5), (1.6, 1.0), (1.8, 0.3)
    found = open_video(edit(numbered(tmp_path / "a.mp4", 120, 30, *codec), *cuts))
    kept = [*range(12, 30), *range(93, 108), *range(48, 78), *range(54, 63)]
    assert found.times == pytest.approx(np.arange(len(kept)) / 30)
    assert numbers(found, range(len(kept))) == kept
    for frame in (18, 35, 71):
        assert numbers(found, [frame, frame - 1]) == [kept[frame], kept[frame - 1]]


def test_a_pause_before_the_first_frame_does_not_count_and_a_later_one_does(tmp_path):
    whole = numbered(tmp_path / "a.mov", 90, bang_at=2.5)
    found = open_video(edit(whole, (None, 0.7), (0, 1), (None, 0.5), (2, 1)))
    assert numbers(found, map(found.frame_at, [0, 1.4, 1.5, 2])) == [0, 29, 60, 75]
    assert bangs_heard(found) == pytest.approx([2], abs=0.005)


def test_the_sound_is_cut_with_the_picture(tmp_path):
    whole = numbered(tmp_path / "a.mp4", 240, bang_at=6)
    found = open_video(edit(whole, (0.2, 1), (5.7, 1), (3, 1), (5.2, 2)))
    assert bangs_heard(found) == pytest.approx([1.3, 3.8], abs=0.005)
    assert numbers(found, map(found.frame_at, [1.3, 3.8])) == [180, 180]


def test_a_varying_rate_keeps_its_times_after_a_cut(tmp_path):
    whole = numbered(tmp_path / "a.mp4", 120, 30, *H264, *VARYING)
    found = open_video(edit(whole, (0, 0.1), (1.9, 0.4)))
    assert found.times * 30 == pytest.approx([0, 1, 2, 3, 4, 5, 6, 9, 12])
    assert numbers(found, range(9)) == [0, 1, 2, 57, 58, 59, 60, 63, 66]


def test_a_length_that_is_rounded_up_takes_in_no_further_frame(tmp_path):
    found = open_video(edit(numbered(tmp_path / "a.mp4", 60), (0, 0.134), (1, 0.1)))
    assert numbers(found, range(len(found.times))) == [0, 1, 2, 3, 30, 31, 32]


def test_a_file_in_fragments_is_shown_whole(tmp_path):
    fragments = "-movflags", "frag_keyframe+delay_moov"
    found = open_video(numbered(tmp_path / "a.mp4", 90, 30, *H264, *fragments, bang_at=2))
    assert (len(found.times), numbers(found, [89, 0])) == (90, [89, 0])
    assert bangs_heard(found) == pytest.approx([2], abs=0.005)


def test_a_pause_of_weeks_is_taken_for_damage(tmp_path):
    with pytest.raises(UserError, match="its clock is damaged"):
        open_video(edit(numbered(tmp_path / "a.mp4", 9), (0, 0.1), (None, 2e6), (0.1, 0.1)))


def test_too_many_parts_are_refused(tmp_path):
    with pytest.raises(UserError, match="limit of 1,000 parts"):
        open_video(edit(numbered(tmp_path / "a.mp4", 9), *[(0, 0.1)] * 1001))
