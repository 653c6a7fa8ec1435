"""Interlaced video, and the transport streams that camcorders write."""

import datetime

import numpy as np
import pytest

from game.support.errors import UserError
from game.video.video import open_video
from tests.camcorder import field_by_field
from tests.conftest import CASES
from tests.videos import H264, bangs_heard, edit, ffmpeg, number_in, numbered, numbers, pictures

AVCHD = "-c:a", "ac3", "-ar", "48000", "-f", "mpegts", "-mpegts_m2ts_mode", "1"


def interlaced(order="tff", *filters):
    weaving = ",".join([f"interlace=scan={order}:lowpass=0", *filters])
    return *H264, "-vf", weaving, "-flags", "+ildct+ilme"


def test_an_interlaced_bar_is_clean_and_moves_in_fifty_steps_a_second():
    found = open_video(CASES / "interlaced.mp4")
    assert found.times == pytest.approx(np.arange(50) / 50)
    bars = np.array(pictures(found, range(50)))[:, 40:140, :, 1] < 128
    assert (bars == bars[:, :1]).all()
    assert set(np.diff(bars[:, 0].argmax(1))) == {6}  # px


@pytest.mark.parametrize(
    ("name", "order", "rate", "more"),
    [
        ("a.mov", "bff", 50, ("-video_track_timescale", "25")),
        ("a.MTS", "tff", 50, AVCHD),
        ("a.m2ts", "bff", 60000 / 1001, AVCHD),
        ("hdv.m2ts", "tff", 50, ("-c:v", "mpeg2video", "-bf", "2", "-q:v", "2")),
    ],
)
def test_each_field_is_a_step(tmp_path, name, order, rate, more):
    found = open_video(numbered(tmp_path / name, 160, rate, *interlaced(order), *more, bang_at=1.5))
    assert found.times == pytest.approx(np.arange(160) / rate, abs=1e-4)
    assert numbers(found, range(160)) == [*range(160)]
    assert [numbers(found, [n])[0] for n in (50, 105, 159)] == [50, 105, 159]
    assert bangs_heard(found) == pytest.approx([1.5], abs=0.012)  # AC-3 is late by 5 ms, MP2 by 11


def test_fields_that_are_stored_apart_and_the_camcorders_date(tmp_path):
    found = open_video(field_by_field(tmp_path / "a.mts", 60, datetime.date(2026, 11, 14)))
    assert found.times == pytest.approx(np.arange(60) / 50)
    assert numbers(found, [41, 40, 59, 0, 1]) == [41, 40, 59, 0, 1]
    assert found.date == datetime.date(2026, 11, 14)


def test_interlaced_video_may_be_cut_and_turned(tmp_path):
    whole = numbered(tmp_path / "whole.mp4", 100, 50, *interlaced())
    ffmpeg("-display_rotation", 270, "-i", whole, "-c", "copy", tmp_path / "a.mp4")
    found = open_video(edit(tmp_path / "a.mp4", (0.2, 0.08), (1.4, 0.08)))
    seen = [number_in(picture[:, 50, 1]) for picture in pictures(found, range(len(found.times)))]
    assert (found.size, seen) == ((108, 192), [10, 11, 12, 13, 70, 71, 72, 73])


def test_pixels_that_are_not_square_are_made_so(tmp_path):
    narrow = interlaced("tff", "scale=144:108", "setsar=4/3")
    found = open_video(numbered(tmp_path / "a.mts", 10, 50, *narrow, *AVCHD))
    assert (found.size, numbers(found, [7])) == ((192, 108), [7])


@pytest.mark.parametrize("start", [0, 4000, 2**33 / 90000 - 4], ids=["0", "late", "wrapping"])
def test_the_clock_may_start_anywhere(tmp_path, start):
    late = "-output_ts_offset", start
    found = open_video(numbered(tmp_path / "a.MTS", 200, 25, *H264, *AVCHD, *late, bang_at=6))
    assert found.times == pytest.approx(np.arange(200) / 25)
    assert [numbers(found, [n])[0] for n in (0, 30, 77, 199)] == [0, 30, 77, 199]
    assert bangs_heard(found) == pytest.approx([6], abs=0.01)


def test_sound_stays_in_step_in_a_later_minute(tmp_path):
    found = open_video(numbered(tmp_path / "a.mts", 320, 5, *H264, *AVCHD, bang_at=60.2))
    assert bangs_heard(found) == pytest.approx([60.2], abs=0.01)


def test_a_piece_of_a_recording_begins_at_its_first_key_frame(tmp_path):
    content = numbered(tmp_path / "a.mts", 150, 25, *H264, "-sc_threshold", 0, *AVCHD).read_bytes()
    (tmp_path / "a.mts").write_bytes(content[len(content) // 4 : -len(content) // 8])
    found = open_video(tmp_path / "a.mts")
    assert numbers(found, [0, 1, 60]) == [50, 51, 110]


def test_recordings_that_are_joined_end_to_end_get_a_sentence(tmp_path):
    content = numbered(tmp_path / "a.mts", 50, 25, *H264, *AVCHD).read_bytes()
    (tmp_path / "a.mts").write_bytes(2 * content)
    with pytest.raises(UserError, match="joins several recordings"):
        open_video(tmp_path / "a.mts")
