import numpy as np
import pytest

from game.racing.branch import snapshot_at
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.racing.pilots import pilot_label
from game.recordings.replay_file import load_replay
from game.rink.race import Races
from game.rink.results import stage_of
from game.support import paths
from game.support.errors import UserError


@pytest.mark.parametrize("tick", [0, 1, 137, 400])
def test_the_recorded_actions_reproduce_the_race_from_any_tick(replay_file, tick):
    replay = load_replay(replay_file)
    races = Races.from_snapshot(snapshot_at(replay, [tick]))
    for actions in replay.states["action"][tick + 1 :]:
        races.step([actions])
    assert races.skaters[0].tobytes() == replay.states[-1].tobytes()


def test_results_are_in_order_with_a_split_for_each_crossing(replay):
    results = replay.header.results
    assert [result.place for result in results] == [1, 2, 3, 4, 5]
    assert [result.time for result in results] == sorted(result.time for result in results)
    assert all(len(result.splits) == 5 and result.splits[-1] == result.time for result in results)


def test_a_tactic_label_holds_for_a_whole_stage(replay):
    stages, tactics = stage_of(replay.states[:400]), replay.tactics[:400]
    changes = np.diff(tactics, axis=0)[2:] != 0
    assert changes.sum() > 20
    assert (np.diff(stages, axis=0)[1:-1] != 0)[changes].all()


def test_a_foul_is_given_with_its_reason(config):
    race = LiveRace(Lineup(500, 0, lane=1, difficulty="easy", assist=False), config)
    race.keyboard.press("flat_out")
    race.keyboard.press("move_in")
    last = race.run().header.results[-1]
    assert (last.name, last.status, last.place, last.time) == ("You", "PEN", None, None)
    assert last.reason.startswith("went inside the blocks at ")


def test_a_seat_that_was_taken_over_says_so(config):
    race = LiveRace(Lineup(500, 0, lane=3), config)
    for tick in range(60):
        if tick in (20, 30):
            race.toggle_keyboard()
        race.step()
    replay = race.finished_replay()
    assert np.argwhere(replay.by_hand).tolist() == [[tick, 2] for tick in range(21, 31)]
    assert replay.header.entries[2].pilot == "ddqn+human"
    assert not replay.header.complete
    assert replay.header.result_in(3).status == "DNF"


def test_difficulty_changes_the_rivals_bodies_and_not_the_humans(config):
    entries = Lineup(500, 0, lane=4, difficulty="easy").line_up(config)[0].entries
    assert sorted(entry.role for entry in entries) == ["agent", "human", "rival", "rival", "rival"]
    assert entries[3].body == config.bodies["elite"]
    powers = [entry.body.peak_power for entry in entries if entry.role != "human"]
    assert len(set(powers)) == 4
    assert np.mean(powers) == pytest.approx(0.78 * entries[3].body.peak_power, rel=0.1)


def test_a_lane_outside_the_field_is_refused(config):
    with pytest.raises(UserError, match="lanes 1 to 5"):
        Lineup(500, 0, lane=6).check(config)


@pytest.mark.parametrize(
    "path", ["/home/someone/mine", "runs/mine/model.safetensors", "mine.safetensors"]
)
def test_a_replay_does_not_give_away_where_a_model_lies(path):
    assert pilot_label(path) == "mine"


def test_the_sample_in_format_1_still_opens():
    replay = load_replay(paths.DEFAULT_CONFIG.parent / "replays" / "sample.replay")
    winner = replay.header.results[0]
    assert (replay.header.distance, len(winner.splits)) == (500, 5)
    assert replay.states["end_time"][-1, winner.lane - 1] == pytest.approx(winner.time, abs=5e-4)
