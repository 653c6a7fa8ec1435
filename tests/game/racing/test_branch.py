import json

import numpy as np
import pytest

from game.racing.branch import Branch
from game.racing.lineup import Lineup, stand_in
from game.racing.live import LiveRace
from game.recordings.annotations import Annotations
from game.recordings.ghost import ghost_from, original_of
from game.recordings.markings import Note
from game.recordings.replay_file import load_replay
from game.support.errors import UserError


def test_at_every_tick_the_recorded_actions_give_the_rest_of_the_race(config, replay):
    last = int((replay.states["phase"][:, 1] == 1).sum())
    for tick in range(last):
        _, races = Branch.at(replay, tick, lane=2).line_up(config)
        for actions in replay.states["action"][tick + 1 :]:
            races.step(actions[None])
        assert races.skaters[0].tobytes() == replay.states[-1].tobytes()


@pytest.mark.parametrize("tick", [0, 137, 380])
def test_with_the_same_pilots_a_branch_is_the_same_race(config, replay, tick):
    branch = LiveRace(Branch.at(replay, tick, lane=4, pilot="rival"), config).run()
    assert (branch.states == replay.states).all()
    assert (branch.header.parent.id, branch.header.parent.tick) == (replay.header.id, tick)
    assert original_of(branch).progress == pytest.approx(replay.states["progress"][:, 3])


def test_rivals_react_to_another_tactic(command, replay, replay_file, tmp_path):
    out = tmp_path / "b.replay"
    command("branch", replay_file, "--at", 10, "--lane", 1, "--pilot", "idle", "--out", out)
    branch = load_replay(out)
    assert (branch.states[:101] == replay.states[:101]).all()
    assert (branch.states["x"][300, 1:] != replay.states["x"][300, 1:]).any()
    assert np.nanmin(original_of(branch).lead_of(branch.states[:, 0])) < -1


def test_a_seat_whose_race_is_over_is_refused(command, replay, replay_file, tmp_path):
    more = "--out", tmp_path / "b.replay"
    assert "race is over" in command("branch", replay_file, "--at", replay.duration, *more)[2]
    assert "has lanes 1, 2" in command("branch", replay_file, "--at", 1, "--lane", 7, *more)[2]


def test_an_imported_race_can_be_raced_on(command, tmp_path):
    (tmp_path / "s.csv").write_text("Name,1,2,3,4,5\nA,7,9,8.6,8.7,8.9\nB,7.2,9,8.6,8.6,8.9\n")
    found = json.loads(command("import", tmp_path / "s.csv", "--out", tmp_path, "--json")[1])
    output = command(
        "branch", found["races"][0]["file"], "--at", 20, "--out", tmp_path / "b", "--json"
    )
    results = {row["name"]: row for row in json.loads(output[1])["results"]}
    assert results["B"]["splits"][:2] == pytest.approx([7.2, 16.2], abs=0.002)
    assert [row["status"] for row in results.values()] == ["finished"] * 2


def test_a_label_in_a_replay_is_never_loaded_as_a_pilot(replay):
    assert stand_in(replay.header.entries[0].model_copy(update={"pilot": "../x"})) == "rival"


def test_a_ghost_must_have_raced_the_same_distance(config, replay):
    other = LiveRace(Lineup(222, 0, skaters=1), config).run()
    with pytest.raises(UserError, match="500 m too"):
        ghost_from(other, replay.header, 0)


def test_notes_from_two_windows_are_both_kept_and_undone_apart(replay, replay_file):
    first, second = Annotations(replay_file), Annotations(replay_file)
    first.change([Note(time=9, text="one")], [])
    second.change([Note(time=2, text="two")], [])
    assert [note.text for note in load_replay(replay_file).header.notes] == ["two", "one"]
    assert [note.text for note in first.undo().header.notes] == ["two"]
    assert first.undo() is None
    assert (load_replay(replay_file).states == replay.states).all()
