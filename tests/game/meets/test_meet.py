import datetime
import json
import shutil

import numpy as np
import pytest

from game.meets.entering import EntryList, new_meet
from game.meets.folder import MEET_FILE, SHEET, MeetFolder, read_meet
from game.meets.meet import Slot
from game.meets.start import MeetStart
from game.racing.lineup import Entrant
from game.racing.live import LiveRace
from game.readers.source import Answers, open_source
from game.rebuild.importing import races_in
from game.recordings.replay_file import load_header, load_replay
from game.settings.config_file import load_config
from game.sport.athlete import Athlete
from game.support import paths
from game.support.errors import UserError

DAY = datetime.date(2027, 1, 2)
SHARED = "lane", "name", "place", "time", "status", "mark"
NAMES = "=1+1", "Zoë O'Neil, Jr", "김 하나"


def begun(path, config, distances=(500,), count=11, **entries):
    skaters = EntryList(count, 5, **entries).skaters(config)
    return MeetFolder.begin(new_meet("Club night", DAY, skaters, distances, 5, config), path)


def skate_round(folder, config):
    folder.skate(folder.meet.waiting(), config, lambda _: None)


@pytest.fixture(scope="module")
def held(tmp_path_factory):
    config = load_config()
    athletes = [Entrant(Athlete(name=name, club="North"), config.body("club")) for name in NAMES]
    folder = begun(tmp_path_factory.mktemp("meet"), config, athletes=athletes)
    while folder.meet.waiting():
        skate_round(folder, config)
    return folder


def test_each_race_is_a_replay_with_its_final_marks(held):
    marks = set()
    for slot in held.meet.slots():
        stored, race = load_header(held.replay_of(slot)), held.meet.race_at(slot)
        assert [(r.name, r.mark) for r in stored.results] == [
            (r.name, r.mark) for r in race.results
        ]
        marks |= {result.mark for result in stored.results}
    assert {"Q", "q", "QA", "QB"} <= marks
    assert not paths.REPLAYS.exists()


def test_skaters_race_for_their_rounds_places_by_time_too(held):
    goals = {
        (
            each.places + each.by_time / len(each.races),
            load_header(held.replay_of(slot)).entries[0].races_for,
        )
        for slot in held.meet.slots()
        if (each := held.meet.round_at(slot)).places
    }
    assert all(expected == stored for expected, stored in goals)
    assert any(stored % 1 for _, stored in goals)


def test_the_sheet_reads_back_the_same(held, config):
    found = races_in(open_source(held.path / SHEET, Answers()), config, None).races
    for read, written in zip((each.race for each in found), held.meet.races(), strict=True):
        assert (read.facts, read.distance, read.invented) == (written.facts, 500, True)
        for theirs, ours in zip(read.results, written.results, strict=True):
            assert [getattr(theirs, key) for key in SHARED] == [
                getattr(ours, key) for key in SHARED
            ]
            assert (theirs.who, theirs.splits) == (ours.who, pytest.approx(ours.splits))
    assert ",=1+1" not in (held.path / SHEET).read_text(encoding="utf-8")


def test_agents_race_to_qualify_and_then_to_win_and_come_back_a_little_tired(held):
    heat, final = (load_replay(held.replay_of(slot)) for slot in (Slot(0, 0, 0), Slot(0, 2, 1)))
    assert (heat.header.places_raced_for, final.header.places_raced_for) == (2, 1)
    assert (heat.states["fitness"][0] == 1).all()
    assert ((final.states["fitness"][0] > 0.88) & (final.states["fitness"][0] < 0.98)).all()


def test_the_field_is_drawn_around_the_coachs_athletes(held, config):
    invented = [skater.body.peak_power for skater in held.meet.skaters if not skater.fitted]
    assert len(invented) == 8
    assert np.mean(invented) == pytest.approx(config.body("club").peak_power, rel=0.05)


def test_a_meet_that_is_killed_while_saving_goes_on_to_the_same_end(
    held, config, tmp_path, monkeypatch
):
    folder = MeetFolder.begin(
        new_meet("Club night", DAY, held.meet.skaters, [500], 5, config), tmp_path
    )
    folder.skate(folder.meet.waiting()[:2], config, lambda _: None)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr("game.meets.folder.save_document", lambda *_, **__: exit())
        skate_round(folder, config)
    folder = MeetFolder(tmp_path)
    assert folder.meet.waiting() == [Slot(0, 0, 2)]
    folder.replay_of(Slot(0, 0, 0)).unlink()
    while folder.meet.waiting():
        skate_round(folder, config)
    assert folder.meet == held.meet


def test_a_race_is_recorded_once_whichever_copy_skates_it(config, tmp_path):
    one, slot = begun(tmp_path, config, (222,)), Slot(0, 0, 0)
    other, replay = MeetFolder(tmp_path), LiveRace(MeetStart.of(one.meet, slot), config).run()
    one.record(slot, replay)
    with pytest.raises(UserError, match="skated meanwhile"):
        other.record(slot, replay)
    assert other.meet == one.meet


@pytest.mark.parametrize(
    "damage",
    [
        lambda meet: meet["skaters"].pop(),
        lambda meet: meet["fitness"].pop(),
        lambda meet: meet["events"][0].update(distance=123),
        lambda meet: meet["events"][0]["rounds"].pop(),
        lambda meet: meet["events"][0]["rounds"][1]["races"][0]["skaters"].append(70),
        lambda meet: meet["events"][0]["rounds"][0]["races"][0]["results"].pop(0),
        lambda meet: meet["skaters"][4].update(style="os:system"),
    ],
)
def test_a_damaged_meet_is_refused(held, tmp_path, damage):
    fields = json.loads((held.path / MEET_FILE).read_bytes())
    damage(fields)
    (tmp_path / MEET_FILE).write_text(json.dumps(fields))
    with pytest.raises(UserError, match=MEET_FILE):
        read_meet(tmp_path / MEET_FILE)


def test_the_command_skates_each_distance_from_rest(command, tmp_path):
    asked = "meet", "--out", tmp_path / "cup", "--entries", 8, "--seed", 3, "--json"
    figures = json.loads(command(*asked, "--distance", 222, "--distance", 333)[1])
    names = [(each["distance"], each["name"]) for each in figures["rounds"]]
    assert names == [(d, name) for d in (222, 333) for name in ("Semi-finals", "Finals")]
    assert len({row["name"] for row in figures["ranking"]}) == 8
    opener = figures["rounds"][2]["races"][0]
    assert (load_replay(tmp_path / opener["file"]).states["fitness"][0] == 1).all()
    assert opener["results"][0]["mark"] == "QA"

    assert "holds a meet" in command(*asked)[2]
    assert json.loads(command(*asked, "--resume")[1]) == figures
    assert command(*asked, "--distance", 222, "--force")[0] == 0
    assert not list((tmp_path / "cup").glob("333m*"))


def test_the_command_leaves_a_users_sheet_and_makes_no_folder_for_bad_input(
    held, command, tmp_path
):
    shutil.copy(held.path / SHEET, tmp_path)
    assert "already exists" in command("meet", "--out", tmp_path)[2]
    for bad in (("--distance", 123), ("--entries", 7), ("--date", "soon"), ("--body", "none")):
        assert command("meet", "--out", tmp_path / "new", *bad)[0] == 2
    assert not (tmp_path / "new").exists()
