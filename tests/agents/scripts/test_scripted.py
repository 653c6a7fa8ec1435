import numpy as np
import pytest

from agents.scripts.scripted import ScriptedPilot
from game.rink.race import Races
from game.rink.results import clean_finish, passing_times
from game.rink.state import Tactic
from tests.ice import Holder, flying, race_out


def field(config, distance, count=100):
    races = Races.at_start(config.conditions, distance, range(count), config.same_bodies())
    states = race_out(races, [ScriptedPilot()]).reshape(-1, count * 5)
    lines = config.track.line_crossings(distance)
    return states, np.array([passing_times(progress, lines) for progress in states["progress"].T])


def test_500_metres_has_real_times_and_the_real_shape(config):
    states, splits = field(config, 500)
    laps = np.median(np.diff(splits, prepend=0), axis=0)
    assert clean_finish(states[-1]).mean() > 0.98
    assert 40.3 < splits[:, -1].min() < np.percentile(splits[:, -1], 85) < 44
    assert laps == pytest.approx([7.12, 8.93, 8.45, 8.58, 8.79], rel=0.03)  # men's real medians
    assert laps[2] < min(laps[1], laps[3]) < laps[4]


@pytest.mark.parametrize(("distance", "fast", "slow"), [(1000, 84.6, 95.07), (1500, 131.5, 158.02)])
def test_the_same_body_finishes_longer_races_in_the_real_range(config, distance, fast, slow):
    states, splits = field(config, distance, 20)
    assert clean_finish(states[-1]).mean() > 0.96
    assert fast < np.percentile(splits[:, -1], 10) < np.percentile(splits[:, -1], 85) < slow


def test_they_fight_for_the_first_corner_then_draft_and_pass(config):
    states, splits = field(config, 500)
    assert states["exertion"][5:15].mean() > 0.95
    assert np.median(states["offset"][40]) < 1.2
    assert (states["shelter"][100:400] > 0.1).mean() > 0.45
    order = splits.reshape(100, 5, 5).argsort(axis=1)
    assert (order[:, :, 1] != order[:, :, -1]).any(axis=1).mean() > 0.4


@pytest.mark.parametrize(("slow_offset", "side"), [(0.2, 1), (2.0, -1)])
def test_a_pass_takes_the_side_that_is_open(config, slow_offset, side):
    races = flying(config, (-14, slow_offset - 0.1, 12), (-9, slow_offset, 9.5))
    races.skaters["progress"] += config.track.lap
    states = race_out(races, [ScriptedPilot(), Holder()], [0, 1], ticks=50)[:, 0]
    level = np.argmax(states["progress"][:, 0] > states["progress"][:, 1])
    assert level > 0
    assert side * (states["offset"][level, 0] - states["offset"][level, 1]) > 0.7
    assert not states["impact"].any()


def test_the_best_script_goes_round_a_spent_leader_on_the_blocks(config):
    races = flying(config, (0, 0.3, 10.6), (1.3, 0.05, 10.6))
    races.skaters["progress"] += 7 * config.track.lap
    races.skaters["fitness"] = 0.18, 0.06
    own, leader = race_out(races, [ScriptedPilot(), Holder()], [0, 1])[-1, 0]
    assert not own["foul"]
    assert own["end_time"] < leader["end_time"]


def test_the_best_script_lets_a_front_runner_go_and_passes_them_when_they_tire(config):
    races = Races.at_start(config.conditions, 1500, range(20), config.same_bodies(count=2))
    states = race_out(races, [ScriptedPilot(), ScriptedPilot(Tactic.FULL_SPEED)], [0, 1])
    script, runner = np.median(states["fitness"][600], axis=0)
    assert script > runner + 0.1
    assert (np.diff(states["end_time"][-1]) > 0).mean() >= 0.8


def test_a_leader_skates_a_tighter_track_against_a_threat_inside(config):
    def entry_offset(*rivals):
        races = flying(config, (-12, 1.2, 13.4), *rivals, distance=500)
        races.skaters["progress"] += config.track.lap
        states = race_out(
            races, [ScriptedPilot(Tactic.FOLLOWING), Holder()], [0, *[1] * len(rivals)], ticks=16
        )
        return states["offset"][-1, 0, 0]

    assert entry_offset((-14, 0.1, 13.4)) < entry_offset() - 0.3


def test_the_four_tactics_are_orders(config):
    def after(order):
        races = flying(config, (0, 0.2, 11.5), (1.5, 0.2, 11.5))
        races.skaters["progress"] += 2 * config.track.lap
        own, rival = race_out(races, [ScriptedPilot(order), Holder()], [0, 1], ticks=200)[-1, 0]
        return own["progress"] - rival["progress"], own["fitness"]

    gap, fitness = np.transpose([after(order) for order in Tactic])
    assert gap[Tactic.IDLE] < -5 < -2.5 < gap[Tactic.FOLLOWING] < 0 < gap[Tactic.LEADING]
    saving = min(fitness[Tactic.IDLE], fitness[Tactic.FOLLOWING])
    assert saving > fitness[Tactic.LEADING] > fitness[Tactic.FULL_SPEED]


def test_a_long_race_starts_slowly_in_file_and_winds_up(config):
    races = Races.at_start(config.conditions, 1500, range(20), config.same_bodies())
    states = race_out(races, [ScriptedPilot(ordinary=True)])
    assert states["speed"][150:300].mean() < 10 < 11.5 < states["speed"][1100:1300].mean()
    assert (states["shelter"][300:1000] > 0.1).mean() > 0.6
