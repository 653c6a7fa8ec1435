import datetime
import time

import pytest

from game.video.video import open_video
from tests.conftest import CASES
from tests.videos import H264, numbered

APPLE, COPIED = "com.apple.quicktime.creationdate", "creation_time=2026-11-19T20:10:00Z"


@pytest.fixture
def zone(monkeypatch):
    def move_to(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    yield move_to
    monkeypatch.undo()
    time.tzset()


@pytest.mark.parametrize("name", ["WEST+11", "UTC0", "EAST-13"])
def test_the_date_is_that_of_the_filming_in_any_zone(zone, name):
    zone(name)
    assert open_video(CASES / "filmed_date.mov").date == datetime.date(2026, 11, 14)


@pytest.mark.parametrize(
    ("tags", "day"),
    [
        ([f"{APPLE}=2026-11-14T23:50:00-0800", COPIED], 14),
        ([f"{APPLE}=2026-11-14T00:10:00+13:00", COPIED], 14),
        ([f"{APPLE}=2026-11-14T22:00:00+0000", COPIED], 14),
        (["date=2026-11-14T23:50:00+0530", COPIED], 14),
        ([f"{APPLE}=soon", "date=2026", COPIED], 20),
        (["com.samsung.android.utc_offset=-0500", COPIED], 19),
        (["creation_time=1970-01-02T00:00:00Z"], None),
        ([], None),
    ],
)
def test_the_best_tag_gives_the_date(tmp_path, zone, tags, day):
    zone("KST-9")
    noted = [word for tag in tags for word in ("-metadata", tag)]
    clip = numbered(tmp_path / "a.mov", 2, 30, *H264, "-movflags", "use_metadata_tags", *noted)
    assert open_video(clip).date == (day and datetime.date(2026, 11, day))


def test_a_plain_mp4_is_dated_by_its_header(tmp_path, zone):
    zone("UTC0")
    clip = numbered(tmp_path / "a.mp4", 2, 30, *H264, "-metadata", COPIED)
    assert open_video(clip).date == datetime.date(2026, 11, 19)
