import numpy as np
import pytest

from game.rink.results import final_places, gaps_to_leader, running_places
from game.rink.state import Foul, Phase
from tests.ice import flying, skate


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
