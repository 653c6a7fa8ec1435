"""A scenario for each ruling in docs/model.md. Skaters are given as (x, offset, speed)."""

import numpy as np
import pytest

from agents.scripts.scripted import ScriptedPilot
from game.rink.actions import ALONG, BRAKE, FLAT_OUT, GLIDE, HOLD, action
from game.rink.state import NOBODY, Foul, Phase, Tactic
from tests.ice import Holder, flying, race_out, skate, skate_in_turn

ON, IN, OUT = (action(HOLD, ALONG + turn) for turn in (0, 1, -1))
SHARP_IN = action(HOLD, ALONG + 2)
BRAKING = action(BRAKE)


def fouls(states):
    return states["foul"][-1].tolist()


class InTurn:
    """Takes each of its actions for so many ticks, over and over."""

    def __init__(self, ticks, *actions):
        self.actions = np.repeat(actions, ticks)

    def act(self, observations):
        return [self.actions[observations.races.heats["tick"][0] % len(self.actions)]]


def test_passing_inside_the_blocks_is_a_penalty(config):
    skater = skate(flying(config, (13, 0.3, 10)), 4, IN)[-1, 0]
    assert (skater["foul"], skater["phase"]) == (Foul.INSIDE_BLOCKS, Phase.RACING)


def test_cutting_across_the_infield_ends_the_race(config):
    assert skate(flying(config, (0, 0.3, 10)), 30, IN)["phase"][-1, 0] == Phase.STOPPED


@pytest.mark.parametrize(
    ("actions", "expected"),
    [((ON, IN), [0, Foul.LANE_CHANGE]), ((OUT, ON), [Foul.LANE_CHANGE, 0])],
)
def test_changing_lane_into_a_level_skater_is_the_foul_of_who_moved(config, actions, expected):
    assert fouls(skate(flying(config, (-12, 1, 12), (-12, 2.2, 12)), 6, *actions)) == expected


def test_two_who_move_into_each_other_are_neither_penalised(config):
    states = skate(flying(config, (-12, 1, 12), (-12, 2.6, 12)), 5, OUT, IN)
    assert states["impact"].max() > config.rules.brush_speed
    assert fouls(states) == [0, 0]


@pytest.mark.parametrize("faster_by", [0.8, 1, 1.5, 2])
@pytest.mark.parametrize(("swerve", "their_offset"), [(OUT, 2.5), (IN, 0.5)])
def test_a_leader_who_swerves_into_a_faster_skater_is_penalised(
    config, faster_by, swerve, their_offset
):
    races = flying(config, (-12, 1.5, 10), (-14, their_offset, 10 + faster_by))
    states = skate_in_turn(races, (8, swerve, ON), (12,))
    assert states["impact"].any()
    assert fouls(states) == [Foul.LANE_CHANGE, 0]
    assert states["fouled"][-1, 0] == 1


def test_it_is_a_penalty_too_if_the_other_checks_and_there_is_no_touch(config):
    races = flying(config, (-11, 1.5, 10), (-14, 2.5, 11.5))
    states = skate_in_turn(races, (5, OUT, ON), (3, OUT, BRAKING), (5, ON, BRAKING))
    assert not states["impact"].any()
    assert fouls(states) == [Foul.LANE_CHANGE, 0]


def test_closing_the_door_in_good_time_is_no_foul(config):
    races = flying(config, (-9, 1.5, 10), (-14, 0.5, 11))
    states = skate_in_turn(races, (8, IN, ON), (8,), (6, ON, BRAKING))
    assert abs(np.diff(states["offset"][-1])) < 0.2
    assert fouls(states) == [0, 0]


def test_whoever_runs_into_a_door_that_was_closed_in_time_is_penalised(config):
    races = flying(config, (-8, 1.5, 9), (-14, 0.5, 10.6))
    assert fouls(skate_in_turn(races, (9, IN, ON), (30,))) == [0, Foul.FROM_BEHIND]


def test_braking_without_cause_in_front_of_a_skater_is_a_penalty(config):
    states = skate(flying(config, (-12, 1, 11), (-13.5, 1, 11)), 12, BRAKING, ON)
    assert fouls(states) == [Foul.BRAKING, 0]


@pytest.mark.parametrize("ticks", [2, 3, 5, 10])
def test_braking_and_sprinting_in_turn_penalises_the_leader_alone(config, ticks):
    races = flying(config, (-12, 0.3, 11), (-13.3, 0.3, 11), distance=1500)
    pilots = [InTurn(ticks, BRAKING, action(FLAT_OUT)), ScriptedPilot(Tactic.FOLLOWING)]
    assert fouls(race_out(races, pilots, [0, 1], ticks=150)[:, 0]) == [Foul.BRAKING, 0]


def test_a_skater_who_is_drawing_away_is_no_cause_to_brake(config):
    races = flying(config, (-11, 2, 11.8), (-12, 1, 11), (-13.5, 1, 11))
    assert fouls(skate(races, 12, ON, BRAKING, ON)) == [0, Foul.BRAKING, 0]


def test_braking_for_someone_ahead_is_nobodys_foul(config):
    races = flying(config, (-8.5, 1, 9.5), (-12, 1, 11), (-13.3, 1, 11))
    states = skate_in_turn(races, (7, ON, BRAKING, ON), (3, ON, ON, BRAKING))
    assert states["impact"][:, 2].max() > config.rules.brush_speed
    assert fouls(states) == [0, 0, 0]


def test_slowing_the_pace_gradually_is_no_foul(config):
    races = flying(config, (-12, 0.3, 11), (-13.3, 0.3, 11))
    pilots = [InTurn(1, action(GLIDE)), ScriptedPilot(Tactic.FOLLOWING)]
    states = race_out(races, pilots, [0, 1], ticks=60)[:, 0]
    assert states["speed"][-1, 0] < 9.5
    assert fouls(states) == [0, 0]


def one_block(config):
    """The follower steps out, and the leader steps out in front of them."""
    races = flying(config, (-11.5, 1, 10), (-14, 1, 10))
    return races, skate_in_turn(races, (3, ON, OUT), (5, OUT, OUT), (2, OUT, ON))


def test_one_move_to_cover_a_follower_is_no_foul(config):
    _, states = one_block(config)
    assert states["blocked_side"][-1, 0] == 1
    assert fouls(states) == [0, 0]


def test_a_second_move_on_the_same_straight_is_weaving(config):
    races, _ = one_block(config)
    states = skate_in_turn(races, (4, ON, IN), (4, IN, IN), (3, IN, ON))
    assert not states["impact"].any()
    assert fouls(states) == [Foul.WEAVING, 0]


def test_changing_line_twice_with_nobody_trying_to_pass_is_no_foul(config):
    races = flying(config, (-11.5, 1, 10), (-14, 1, 10))
    assert fouls(skate_in_turn(races, (8, OUT, ON), (8, IN, ON), (8, OUT, ON))) == [0, 0]


@pytest.mark.parametrize(
    ("behind_at_the_block", "expected"), [(0.6, [0, Foul.LATE_DIVE]), (0, [Foul.LANE_CHANGE, 0])]
)
def test_a_pass_inside_must_be_level_at_the_first_block(config, behind_at_the_block, expected):
    block = config.track.straight / 2
    races = flying(config, (block - 10, 1.2, 10), (block - 10.3 - behind_at_the_block, 0.4, 10.3))
    states = skate_in_turn(races, (10,), (6, IN, ON))
    assert states["impact"].max() > config.rules.brush_speed
    assert fouls(states) == expected


def test_running_into_a_skater_who_holds_line_and_pace_is_a_penalty(config):
    behind, ahead = skate(flying(config, (-12, 1, 12), (-10, 1, 9)), 8)[-1]
    assert (behind["foul"], behind["fouled"], ahead["foul"]) == (Foul.FROM_BEHIND, 1, Foul.NONE)


def test_a_tight_track_is_no_foul(config):
    races = flying(config, (-12, 0.05, 10.5), (-13.3, 0.3, 10.5))
    states = race_out(races, [Holder(), ScriptedPilot(Tactic.LEADING)], [0, 1], ticks=100)
    assert fouls(states[:, 0]) == [0, 0]


def test_a_brush_is_no_foul(config):
    states = skate(flying(config, (-11, 1, 10.5), (-10, 1, 10)), 15)
    assert states["impact"].max() == pytest.approx(0.5)
    assert fouls(states) == [0, 0]


def test_jostling_in_the_first_strides_is_no_foul(config):
    states = skate(flying(config, (2, 1, 5), (2, 2, 5)), 4, ON, SHARP_IN)
    assert states["impact"].max() > config.rules.brush_speed
    assert fouls(states) == [0, 0]


def test_a_brush_that_brings_the_other_down_is_a_penalty(config):
    races = flying(config, (14.5, 0.3, 10.5), (15.5, 0.3, 10))
    while not races.skaters["impact"].any():
        skate(races, 1)
    races.physics["fall_rate"], races.skaters["strain"][0, 1] = 1, 3
    states = skate(races, 2)
    assert states["down"][-1, 1] > 0
    assert fouls(states) == [Foul.FROM_BEHIND, 0]


def test_whoever_falls_alone_and_takes_another_down_is_not_penalised(config):
    races = flying(config, (-10, 1, 12), (-12, 1, 12))
    races.skaters["down"][0, 0] = 5
    states = skate(races, 20)
    assert states["down"][-1].all()
    assert fouls(states) == [0, 0]


def lapping(config, offset):
    races = flying(config, (-6, offset, 8), (-14, 0.3, 12))
    races.skaters["progress"][0, 1] += config.track.lap
    return races


def test_a_lapped_skater_who_stays_in_the_way_is_penalised(config):
    states = skate(lapping(config, 0.3), 22)
    assert fouls(states) == [Foul.LAPPED, 0]


def test_a_lapped_script_moves_to_the_outside(config):
    states = race_out(lapping(config, 0.3), [ScriptedPilot(), Holder()], [0, 1], ticks=22)[:, 0]
    assert states["offset"][-1, 0] > 2.5
    assert (fouls(states), states["met"][-1, 0]) == ([0, 0], NOBODY)
