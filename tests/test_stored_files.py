"""A file of each stored format, which every later version must open whole. Never rewrite one: a new
format gets a new file beside it. The number in a name is its format's version."""

import csv
import json
import re
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy
import torch
import yaml

from agents.ddqn.run import load_checkpoint
from agents.ddqn.training import Trainer
from agents.league.task import LeagueTask
from game.athletes.anxiety.classifier import Classifier
from game.athletes.lab.similarity import ThresholdModel
from game.athletes.profile import Profile
from game.coaching.drills import saved_drill
from game.meeting.playlist import load_playlist
from game.meeting.segments import segments_of
from game.meets.career_folder import read_career
from game.meets.folder import read_meet
from game.racing.branch import Branch
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.racing.verdict import mishap
from game.recordings.bests import best_for
from game.recordings.replay import Header
from game.recordings.replay_file import load_header, load_replay, save_replay
from game.recordings.thoughts import as_records
from game.rink.orders import Cornering, Order
from game.rink.relay.state import Exchange
from game.rink.state import Foul, Phase, Tactic
from game.road.rules import Move
from game.settings.changes import current_path
from game.settings.config_file import load_config
from game.settings.preferences import read_preferences
from game.sport.remarks import Kind
from game.support import paths
from game.support.documents import load_document, save_document
from game.support.errors import UserError
from game.video.records import load_known

STORED = Path(__file__).parent / "stored"
READERS = {
    "athlete": Profile.load,
    "thresholds": lambda path: load_document(path, ThresholdModel, ""),
    "anxiety": Classifier.load,
    "meet": read_meet,
    "career": read_career,
    "preferences": read_preferences,
    "video": load_known,
    "meeting": load_playlist,
}
# Values that a migration spells anew.
LEVEL = "choices", "Play.difficulty"
RESPELT = {"preferences-1": {(*LEVEL, "usual"): "medium: 92%", (*LEVEL, "chosen"): "easy: 78%"}}
# What the codes in these files mean. Kept apart from the format's own lists, to check them.
FOULS = [Foul.NONE, Foul.INSIDE_BLOCKS, Foul.FROM_BEHIND, Foul.LANE_CHANGE, Foul.JUDGED]
FOULS += [Foul.BRAKING, Foul.WEAVING, Foul.LATE_DIVE, Foul.LAPPED, Foul.FALSE_START]
FOULS += [Foul.FROM_THE_INFIELD, Foul.AFTER_THE_PUSH, Foul.EXCHANGE_LANE, Foul.NO_TOUCH]
FOULS += [Foul.LATE_EXCHANGE, Foul.NOT_ALL_SKATED]
MEANINGS = {
    "phase": [
        Phase.ABSENT,
        Phase.RACING,
        Phase.FINISHED,
        Phase.STOPPED,
        Phase.STOPPED,
        Phase.CHANGING,
    ],
    "exchange": [
        Exchange[name]
        for name in ("NONE", "GOOD", "EARLY", "LATE", "CROWDED", "TAG", "NO_TOUCH", "MISSED")
    ],
    **dict.fromkeys(("foul", "offence", "blamed", "called"), FOULS),
    "tactic": [Tactic.IDLE, Tactic.FOLLOWING, Tactic.LEADING, Tactic.FULL_SPEED],
    "order": [
        Order[name]
        for name in (
            *("NONE", "REST", "EASY", "ROLL", "SAVE", "EVEN", "BRISK", "PRESS", "FOLLOW"),
            *("HANG_BACK", "COVER", "WIND_UP", "MOVE_UP", "OUTSIDE", "INSIDE", "FLAT_OUT"),
        )
    ],
    "cornering": [
        Cornering[name]
        for name in ("WIDE", "SAFE", "BOLD", "TIGHT", "INNER", "INNERMOST", "OUTER", "OUTERMOST")
    ],
    "move": [Move.SPRINT, Move.LEFT, Move.STRAIGHT, Move.RIGHT],
}


def each(*patterns, but=""):
    matching = (path for pattern in patterns for path in STORED.rglob(pattern))
    found = sorted(path for path in matching if not (but and path.match(but)))
    return pytest.mark.parametrize("path", found, ids=lambda path: path.name)


def leaves(fields, place=()):
    """Every value of a JSON or YAML file, by where it stands. A list's length is one of them."""
    if isinstance(fields, list):
        fields = dict(enumerate(fields)) | {"length": len(fields)}
    if not isinstance(fields, dict):
        return {place: fields}
    parts = (leaves(value, (*place, key)) for key, value in fields.items())
    return {where: value for part in parts for where, value in part.items()}


def lost(stored, opened):
    """The stored values that `opened` lacks, or has otherwise."""
    now = leaves(opened.model_dump(mode="json")) | {("version",): stored["version"]}
    return dict(leaves(stored).items() - now.items())


def in_memory(replay, name):
    if name in ("tactic", "by_hand"):
        return replay.tactics if name == "tactic" else replay.by_hand
    if name in ("order", "cornering", "stretch"):
        return replay.pilot_states[name]
    if name.startswith(("member_", "team_")):
        return replay.relay[name.startswith("team_")][name.partition("_")[2]]
    if name.startswith("option_"):
        options, points = as_records(replay.thoughts)
        return (points if name[7:] in ("x", "y") else options)[name[7:]]
    return replay.paths[name[5:]] if name.startswith("path_") else replay.states[name]


@each("*.json", "*.playlist")
def test_a_document_opens_whole(path, tmp_path):
    read = READERS[path.stem.split("-")[0]]
    assert lost(json.loads(path.read_bytes()), read(path)) == RESPELT.get(path.stem, {})
    save_document(read(path), tmp_path / "again.json")
    assert read(tmp_path / "again.json") == read(path)


@each("preferences-*")
def test_the_chosen_level_is_recalled_whatever_its_strength_has_become(path):
    assert read_preferences(path).recall("Play.difficulty", "medium") == "easy"


@each("*.json", "*.playlist")
def test_a_newer_document_is_refused(path, tmp_path):
    fields = json.loads(path.read_bytes()) | {"version": 99, "more": 1}
    (tmp_path / "new.json").write_text(json.dumps(fields))
    with pytest.raises(UserError, match=r"new\.json: format 99 is from a newer Inside Line"):
        READERS[path.stem.split("-")[0]](tmp_path / "new.json")


@each("*.replay")
def test_a_replay_opens_whole(path, tmp_path):
    with np.load(path) as file:
        arrays = dict(file)
    header = json.loads(arrays.pop("header.json"))
    save_replay(load_replay(path), tmp_path / "again.replay")
    for file in (path, tmp_path / "again.replay"):
        replay = load_replay(file)
        assert lost(header, replay.header) == {}
        assert load_header(file) == replay.header
        for name, stored in arrays.items():
            meanings = MEANINGS.get(re.sub("^(path|option|member|team)_", "", name))
            meant = np.array(meanings)[stored] if meanings else stored
            assert np.array_equal(in_memory(replay, name), meant), name


@each("*.yaml")
def test_a_settings_file_opens_whole(path):
    now = leaves(load_config(path).model_dump(mode="json"))
    for place, value in leaves(yaml.safe_load(path.read_bytes())).items():
        # A preset keeps its text.
        assert now[current_path(place)] in (value, str(value).lower()), place


@each("bests/*")
def test_a_best_opens_under_its_name(path):
    paths.BESTS.mkdir()
    shutil.copy(path, paths.BESTS)
    old, config = load_header(path), load_config(STORED / "config-1.yaml")
    you = dict(old.entries[old.featured_seat]) | {"body": config.body()}
    today = Header.now(distance=old.distance, seed=0, conditions=config.conditions, entries=[you])
    assert best_for(today).header == old


def test_a_skater_who_fell_for_good_in_the_first_release_stays_down(tmp_path):
    with np.load(STORED / "imported-1.replay") as file:
        arrays = dict(file)
    arrays["phase"][100:, 0], arrays["end_time"][100:, 0] = 3, 10.0
    with zipfile.ZipFile(tmp_path / "old.replay", "w") as file:
        file.writestr("header.json", arrays.pop("header.json"))
        for name, array in arrays.items():
            with file.open(f"{name}.npy", "w") as member:
                np.save(member, array)
    save_replay(load_replay(tmp_path / "old.replay"), tmp_path / "again.replay")
    replay = load_replay(tmp_path / "again.replay")
    fallen = replay.states[100:, 0]
    assert (fallen["phase"] == Phase.STOPPED).all()
    assert (fallen["down"] > replay.duration).all()
    assert not replay.states["down"][:100, 0].any()
    assert mishap(fallen[-1], replay.header) == (10.0, "fell and did not get up")


def test_the_imported_race_keeps_its_fall_penalty_and_markings():
    replay = load_replay(STORED / "imported-1.replay")
    header, fall = replay.header, replay.header.origin.falls[0]
    assert [result.status for result in header.results] == ["finished", "finished", "PEN"]
    ticks, seats = np.nonzero(replay.states["down"])
    assert set(seats) == {header.seat_of(3)}
    assert ticks[[0, -1]] / 10 == pytest.approx([fall.down, fall.up], abs=0.1)
    assert ([note.lane for note in header.notes], len(header.arrows)) == ([None, None], 1)


@each("*.replay")
def test_a_replay_plays_and_is_exported(path, command, tmp_path):
    replay = load_replay(path)
    assert command("export", path, tmp_path / "all.csv")[0] == 0
    with (tmp_path / "all.csv").open() as file:
        assert len(list(csv.DictReader(file))) == replay.states.size
    for name, time in (("start", 0), ("middle", replay.duration / 2), ("end", replay.duration)):
        still = "export", path, tmp_path / f"{name}.png", "--from", max(time - 0.2, 0)
        assert command(*still)[0] == 0
    assert len({still.read_bytes() for still in tmp_path.glob("*.png")}) == 3


@each("*.replay", but="road-*")
def test_a_replay_is_branched(path, config):
    old = load_replay(path)
    new = LiveRace(Branch.at(old, 60, 1), config).run()
    assert np.array_equal(new.states[:60], old.states[:60])
    assert new.header.complete
    assert new.header.result_in(1).splits


def test_the_playlist_is_shown_without_its_video():
    file = STORED / "meeting-1.playlist"
    video = load_header(STORED / "rink-7.replay").video.fingerprint
    segments = segments_of(load_playlist(file), file, without=[video])
    assert [(s.number, s.asks, bool(s.beside)) for s in segments[:3]] == [
        (1, False, False),
        (2, False, True),
        (3, True, False),
    ]


def test_the_drill_is_skated_and_scored(config):
    drill = saved_drill(STORED / "drill-1.replay", config)
    race = LiveRace(drill.branch, config)
    while not drill.is_over(race.races.skaters[0, drill.branch.seat]):
        race.step()
    assert (drill.name, race.first_tick) == ("Second lap", 80)
    assert drill.score(race.replay().states).words.startswith("Place")


@each("bests/*")
def test_a_new_race_finds_the_best(path, config):
    paths.BESTS.mkdir()
    shutil.copy(path, paths.BESTS)
    race = LiveRace(Lineup(222, seed=9, difficulty="hard"), config)
    assert best_for(race.header).header == load_header(path)


@pytest.mark.parametrize(("scene", "name"), [("rink", "rink"), ("rink", "tree"), ("road", "road")])
def test_a_model_races_and_a_newer_one_is_refused(command, tmp_path, scene, name):
    path = STORED / f"{name}-1.safetensors"
    output = command("evaluate", scene, "--pilot", path, "--count", 5, "--json")[1]
    assert json.loads(output)["races"] == 5
    note = {"note": json.dumps({"format": "inside-line-model", "version": 99})}
    safetensors.numpy.save_file(safetensors.numpy.load_file(path), tmp_path / "new", note)
    assert (
        "new: format 99 is from a newer"
        in command("evaluate", scene, "--pilot", tmp_path / "new")[2]
    )


def test_a_checkpoint_resumes_with_its_settings(command, tmp_path):
    paths.RUNS.mkdir()
    shutil.copy(STORED / "checkpoint-1.safetensors", paths.RUNS / "checkpoint.safetensors")
    resuming = "train", "road", "--out", paths.RUNS, "--resume", "--minutes", 0.06, "--json"
    assert json.loads(command("--config", STORED / "settings.yaml", *resuming)[1])["finished"]
    assert load_config(STORED / "settings.yaml").race.body == "junior"


def test_a_rinks_checkpoint_resumes_as_the_learner_of_one_level(command):
    paths.RUNS.mkdir()
    shutil.copy(STORED / "rink-checkpoint-1.safetensors", paths.RUNS / "checkpoint.safetensors")
    before = load_checkpoint(paths.RUNS)[1].steps
    resuming = "train", "rink", "--out", paths.RUNS, "--resume", "--steps", before + 80, "--json"
    assert command("--config", STORED / "small-learner.yaml", *resuming)[0] == 0
    run = load_checkpoint(paths.RUNS)[1]
    assert (run.preset, run.steps, run.version) == ("ticks", before + 80, 4)


def test_a_leagues_checkpoint_resumes_with_its_learners_and_its_pool(tmp_path):
    shutil.copy(STORED / "league-checkpoint-2.safetensors", tmp_path / "checkpoint.safetensors")
    stored, run = load_checkpoint(tmp_path)
    task = LeagueTask(load_config(STORED / "small-league.yaml"))
    trainer = Trainer(task, run, tmp_path, torch.device("cpu"))
    trainer.resume(stored)
    trainer.checkpoint()
    saved = load_checkpoint(tmp_path)[0]
    for name, array in stored.items():
        kept = saved[name]
        for axis, (before, now) in enumerate(zip(array.shape, kept.shape, strict=True)):
            added = {0: [], 30: range(108, 138), 4: range(19, 23)}[now - before]
            kept = np.delete(kept, np.array(added, int), axis)
        np.testing.assert_equal(kept, array, name)
    updates, run.most_steps = task.agent.updates, run.steps + 3000
    list(trainer.train())
    assert task.agent.updates > updates > 0


def test_a_meet_is_skated_on_to_its_end(command, tmp_path):
    shutil.copy(STORED / "meet-1.json", tmp_path / "meet.json")
    figures = json.loads(command("meet", "--out", tmp_path, "--resume", "--json")[1])
    assert [len(each["races"]) for each in figures["rounds"]] == [2, 2]


@each("season-?.sqlite")
def test_a_season_opens_with_its_races_and_its_merge(path, command):
    shutil.copy(path, paths.SEASON)
    races = json.loads(command("season", "list", "--athlete", "Ada Velt", "--json")[1])["races"]
    rows = [
        (r["name"], r["time"], r["status"], r["mark"]) for race in races for r in race["results"]
    ]
    assert rows == [
        ("Ada Velt", 42.3, "finished", "Q"),
        ("Bo Quill", None, "PEN", None),
        ("Ada Veldt", 41.95, "finished", "Q"),
        ("Bo Quill", 42.45, "finished", None),
    ]
    assert races[0]["results"][0]["splits"] == [7.1, 15.9, 24.7, 33.5, 42.3]
    assert "Undone" in command("season", "undo")[1]


def test_a_season_opens_with_its_squad_and_its_training(command, figures):
    shutil.copy(STORED / "season-3-with-training.sqlite", paths.SEASON)
    squad = figures("squad", "list")["athletes"]
    assert [(each["name"], each["starts"]) for each in squad] == [("Ada Veldt", 2), ("Cai Norn", 0)]
    assert "removing training" in command("season", "undo")[1]
    reps = figures("training", "list")["reps"]
    assert [(r["athlete"], r["set"], r["rep"], r["opening"], r["laps"]) for r in reps] == [
        ("Ada Velt", "Sprints", 1, "flying", [9.4, None, 9.3]),
        ("Ada Velt", "Sprints", 2, "half lap", [7.1, 9.4, 9.5]),
        ("Cai Norn", "Sprints", 1, "flying", [10.1, 10.2, 10.4]),
    ]


def test_a_season_of_version_1_opens_whole_after_a_copy_is_taken(command, figures):
    old = STORED / "season-1-of-many-sheets.sqlite"
    shutil.copy(old, paths.SEASON)
    season = figures("season", "list")
    (copy,) = paths.BACKUPS.iterdir()
    query = """SELECT race, name, lane, place, time, status, splits FROM starts
        JOIN spellings ON spelling = id ORDER BY race, row"""
    rows = [
        (race["id"], *(r[k] for k in ("name", "lane", "place", "time", "status")), str(r["splits"]))
        for race in sorted(season["races"], key=lambda race: race["id"])
        for r in race["results"]
    ]
    with closing(sqlite3.connect(copy)) as database:
        assert (len(rows), rows) == (18, database.execute(query).fetchall())
    assert [(own["id"], own["races"]) for own in season["imports"]] == [
        (6, 1),
        (5, 1),
        (4, 1),
        (3, 2),
        (2, 2),
        (1, 1),
    ]
    assert season["questions"] == [{"race": 3, "other": 5}]  # it had kept them as two
    assert "Ada Velt has no split 2: worked out from the result" in season["races"][-1]["remarks"]

    def races_of(name):
        return [race["id"] for race in figures("season", "list", "--athlete", name)["races"]]

    assert (races_of("Sam Test (North)"), races_of("Yao Lin")) == ([3, 5, 4], [7])
    assert races_of("Ada Veldt") == [1, 3]
    assert "parting VELT Ada (North) from" in command("season", "undo")[1]
    assert races_of("Ada Veldt") == [1, 3, 4]
    assert "merging" in command("season", "undo")[1]
    assert races_of("Ada Veldt") == [3]


def test_the_remarks_of_an_older_replay_are_data_again():
    race = load_header(STORED / "imported-7.replay").race
    assert [remark.kind for remark in race.remarks] == [
        Kind.NO_LANES,
        Kind.WORKED_OUT,
        Kind.SHOWN_AS_FALL,
    ]


def test_a_backup_is_restored_with_every_kind_of_decision(command, figures):
    assert len(figures("restore", STORED / "backup-1.zip")["files"]) == 2
    (race,) = figures("season", "list", "--athlete", "Diane Holt")["races"]
    rows = [(r["name"], r["status"], len(r["splits"])) for r in race["results"]]
    assert (race["round"], rows[2:]) == (
        "Final",
        [("Diane Holt", "finished", 5), ("Ada Velt", "PEN", 5)],
    )
    undone = [
        command("season", "undo")[1].split()[1] for _ in figures("season", "history")["changes"]
    ]
    assert undone == [
        "removing",
        "merging",
        "keeping",
        "taking",
        "going",
        "setting",
        "setting",
        "adding",
    ]
