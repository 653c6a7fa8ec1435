import datetime
import zipfile

import pytest

from game.recordings.annotations import Annotations
from game.recordings.markings import Line, Note
from game.recordings.replay_file import load_header
from game.season.database import reading
from game.season.races import load_races
from game.sport.remarks import sentences
from game.support import paths
from game.support.errors import UserError
from game.video.marks import MarkedRace
from game.video.records import update_video_record, video_path
from game.video.saving import save_marked_race
from game.video.timing import race_of, suspect_marks
from game.video.video import open_video
from tests.videos import numbered

SPLITS = {1: [7.2, 16.1, 24.8, 33.6, 42.6], 2: [7.4, 16.3, 25.0, 33.8, 42.5]}


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    return open_video(numbered(tmp_path_factory.mktemp("club videos") / "heat.mp4", 600, 10))


def marked(changed=(), **facts):
    race = MarkedRace(title="heat", gun=3, distance=500, **facts)
    for lane, splits in (SPLITS | dict(changed)).items():
        for split in splits:
            race = race.crossed(lane, 3 + split)
    return race


def test_marks_become_a_result(video, config):
    race = race_of(marked(names={2: "Ada Velt"}), video, config.conditions)
    rows = [(r.name, r.place, r.time, list(r.splits)) for r in race.results]
    assert rows == [("Ada Velt", 1, 42.5, SPLITS[2]), ("Lane 1", 2, 42.6, SPLITS[1])]
    assert sentences(race.remarks) == ("Timed from a video, whose frames are up to 0.100 s apart",)


def test_a_second_press_nearby_moves_the_mark():
    assert marked().crossed(1, 19.0).splits_of(1) == [7.2, 16.0, 24.8, 33.6, 42.6]


@pytest.mark.parametrize("missed", range(5))
def test_a_missed_mark_is_pointed_out_where_it_was_due(video, config, missed):
    race = marked({1: SPLITS[1][:missed] + SPLITS[1][missed + 1 :]})
    (doubt,) = suspect_marks(race, config.track)
    assert (doubt.lane, doubt.time) == (1, pytest.approx(3 + SPLITS[1][missed], abs=0.5))
    with pytest.raises(UserError, match="Lane 1 has"):
        race_of(race, video, config.conditions)


@pytest.mark.parametrize("extra", [20.0, 53.0])
def test_a_mark_too_many_is_pointed_out(config, extra):
    (doubt,) = suspect_marks(marked({1: [*SPLITS[1], extra]}), config.track)
    assert (doubt.time, doubt.words) == (3 + extra, "Lane 1 has 6 marks, and 500 m has 5 crossings")


def test_a_mark_that_a_stray_key_moved_is_pointed_out(config):
    (doubt,) = suspect_marks(marked().crossed(1, 3 + 27.1), config.track)
    assert (doubt.time, doubt.words) == (30.1, "Lane 1 has only 6.50 s between marks 3 and 4")


def test_a_fall_is_no_missed_mark(config):
    assert suspect_marks(marked({1: [7.2, 16.1, 34.0, 44.0, 54.0]}), config.track) == []


def test_a_penalty_and_a_skater_who_gave_up_have_no_place(video, config):
    race = marked({3: [7.6, 16.5]}, endings={2: "PEN", 3: "DNF"})
    rows = [(r.lane, r.place, r.status) for r in race_of(race, video, config.conditions).results]
    assert rows == [(1, 1, "finished"), (2, None, "PEN"), (3, None, "DNF")]


def test_a_gun_that_is_too_late_is_refused(video, config):
    with pytest.raises(UserError, match=r"faster than anyone skates\. Check the gun"):
        race_of(marked().with_changes(gun=7), video, config.conditions)


def test_filed_again_a_race_is_corrected_and_keeps_its_notes(video, config):
    path, changes = save_marked_race(marked(), video, config)
    assert changes.added == 1
    markings = [Note(time=1, text="Lower"), Line(time=1, on_video=True, points=[(0, 0), (9, 9)])]
    Annotations(path).change(markings, [])
    again, changes = save_marked_race(
        marked(names={1: "Bo Quill"}).with_changes(gun=2.5), video, config
    )
    assert (again, changes.corrected, list(paths.REPLAYS.iterdir())) == (path, ["heat"], [path])
    header = load_header(path)
    on_its_frame = [markings[0], markings[1].with_changes(time=1.5)]
    assert (header.video.gun, [*header.notes, *header.lines]) == (2.5, on_its_frame)
    with reading() as database:
        (entered,) = load_races(database)
    assert [(r.name, r.time) for r in entered.race.results] == [("Lane 2", 43), ("Bo Quill", 43.1)]
    assert b"club videos" not in zipfile.ZipFile(path).read("header.json")


def test_a_video_is_known_again_under_another_name(tmp_path):
    first = open_video(numbered(tmp_path / "a.mp4", 10))
    update_video_record(first, lambda _: (marked(),))
    moved = first.path.rename(tmp_path / "b.mp4")
    numbered(tmp_path / "a.mp4", 11)
    assert video_path(first.fingerprint) is None
    assert update_video_record(open_video(moved)) == (marked(),)
    assert video_path(first.fingerprint) == moved


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("video_first", [True, False])
def test_a_video_and_its_official_sheet_are_one_race(
    video, config, add, listed, tmp_path, named, video_first
):
    splits = {
        1: [7.2, 16.1, 25.0, 33.8, 42.6],
        2: [7.4, 16.3, 25.1, 33.9, 42.5],
        3: [7.6, 16.6, 25.5, 34.4, 43.3],
        4: [7.8, 16.9, 25.9, 34.9, 43.9],
    }
    names = {1: "Ada Velt", 2: "Bo Quill", 3: "Cy Marsh", 4: "Di Holt"}
    race = marked(splits, names=names if named else {}, date=datetime.date(2026, 1, 14))
    rows = "2,Bo Quill,PEN,", "1,Ada Velt,42.571,1", "3,Cy Marsh,43.342,2", "4,Di Holt,43.911,3"
    lines = [
        "Date,Distance,Round,Heat,Lane,Name,Result,Place",
        *(f"2026-01-14,500,Heats,3,{row}" for row in rows),
    ]
    (tmp_path / "official.csv").write_text("\n".join(lines))
    if video_first:
        save_marked_race(race, video, config)
    add(tmp_path / "official.csv")
    path, _ = save_marked_race(race, video, config)
    (entered,) = listed()
    told = [(r["name"], r["time"], r["splits"][0]) for r in entered["results"]]
    assert told == [
        ("Ada Velt", 42.571, 7.2),
        ("Cy Marsh", 43.342, 7.6),
        ("Di Holt", 43.911, 7.8),
        ("Bo Quill", None, 7.4),
    ]
    assert list(paths.REPLAYS.iterdir()) == [path]
    assert [(r.name, r.time, r.splits[0]) for r in load_header(path).results] == told
