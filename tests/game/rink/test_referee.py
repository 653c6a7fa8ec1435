import numpy as np
import pytest

from game.rink.actions import ALONG, HOLD, action
from game.rink.results import final_places, gaps_to_leader, running_places
from game.rink.state import Foul, Phase
from tests.ice import flying, skate

STRAIGHT_ON, INWARDS, OUTWARDS = (action(HOLD, ALONG + turn) for turn in (0, 1, -1))


def test_passing_inside_the_blocks_is_a_penalty(config):
    skater = skate(flying(config, (13, 0.3, 10)), 4, INWARDS)[-1, 0]
    assert (skater["foul"], skater["phase"]) == (Foul.INSIDE_BLOCKS, Phase.RACING)


def test_cutting_across_the_infield_ends_the_race(config):
    assert skate(flying(config, (0, 0.3, 10)), 30, INWARDS)["phase"][-1, 0] == Phase.STOPPED


def test_hitting_the_boards_is_a_fall(config):
    skater = skate(flying(config, (-14, 5, 12)), 20, action(HOLD, 0))[-1, 0]
    assert (skater["phase"], skater["speed"]) == (Phase.FALLEN, 0)
    assert -15 < skater["y"] < -14.5


def test_running_into_someone_is_the_foul_of_the_one_behind_and_slows_both(config):
    behind, ahead = skate(flying(config, (-12, 1, 12), (-10, 1, 9)), 8)[-1]
    assert (behind["foul"], behind["fouled"], ahead["foul"]) == (Foul.FROM_BEHIND, 1, Foul.NONE)
    assert behind["speed"] <= ahead["speed"] < 9
    assert behind["x"] < ahead["x"]


def test_a_brush_is_no_foul(config):
    states = skate(flying(config, (-11, 1, 10.5), (-10, 1, 10)), 15)
    assert states["impact"].max() == pytest.approx(0.5)
    assert not states["foul"].any()


@pytest.mark.parametrize(
    ("actions", "fouls"),
    [
        ((STRAIGHT_ON, INWARDS), [0, Foul.LANE_CHANGE]),
        ((OUTWARDS, STRAIGHT_ON), [Foul.LANE_CHANGE, 0]),
    ],
)
def test_changing_lane_into_a_level_skater_is_the_foul_of_who_moved(config, actions, fouls):
    final = skate(flying(config, (-12, 1, 12), (-12, 2.2, 12)), 6, *actions)[-1]
    assert final["foul"].tolist() == fouls
    assert (final["speed"] < 12).all()


def test_a_skater_at_rest_is_not_jumped_in_one_tick(config):
    states = skate(flying(config, (-10.75, 1, 15), (-10, 1, 0)), 3)
    assert (states["x"][:, 1] - states["x"][:, 0]).min() >= 0.699


def test_a_close_finish_is_settled_inside_the_tick(config):
    races = flying(config, (-0.30, 1, 10), (-0.36, 2.5, 12.5))
    races.skaters["progress"] += races.heats["length"]
    final = skate(races, 1)[-1]
    assert final["end_time"] == pytest.approx([0.030, 0.0288])
    assert final_places(final).tolist() == [2, 1]


def test_a_penalised_winner_gives_up_the_place(config):
    skaters = flying(config, (0, 1, 0), (2, 1, 0), (4, 1, 0), (6, 1, 0)).skaters[0]
    skaters["phase"], skaters["end_time"] = Phase.FINISHED, [41.0, 41.2, 41.2004, 41.3]
    skaters["foul"][0] = Foul.LANE_CHANGE
    assert final_places(skaters).tolist() == [0, 1, 1, 3]


def test_whoever_stands_still_runs_out_of_time(config):
    states = skate(flying(config, (0, 1, 0), distance=222), 750)
    assert states["phase"][-1, 0] == Phase.STOPPED
    assert states["end_time"][-1, 0] == pytest.approx(222.2 / 3, abs=0.1)


def test_order_goes_by_progress_not_by_distance_skated(config):
    states = skate(flying(config, (10, 0.5, 10), (10, 4, 11)), 35)
    assert running_places(states[[3, -1]]).tolist() == [[2, 1], [1, 2]]


def test_a_gap_is_the_time_between_passing_the_same_point(config):
    states = skate(flying(config, (-10, 1, 10), (-13, 3, 5)), 20)
    # After 2 s the second is at x = -3, which the leader passed at 0.7 s.
    assert gaps_to_leader(states) == pytest.approx(np.array([0, 1.3]))
