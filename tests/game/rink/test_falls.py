"""Wavering, losing an edge, the slide, and what a collision does."""

import numpy as np
import pytest

from agents.scripts.scripted import ScriptedPilot
from game.racing.pilots import load_pilot
from game.rink.actions import HOLD, action
from game.rink.race import Races
from game.rink.results import clean_finish
from game.rink.risk import falls_a_second
from game.rink.state import TICK, Foul, Phase
from tests.ice import Holder, closest_approach, flying, race_out, skate


def test_grip_and_power_waver_by_as_much_as_the_body_says(config):
    bodies = config.same_bodies(count=2)
    bodies["unevenness"] = 0.05, 0
    races = Races.at_start(config.conditions, 500, range(300), bodies)
    states = race_out(races, [ScriptedPilot()], ticks=200)[1:]
    uneven, even = states[..., 0], states[..., 1]
    assert uneven["slip"].min() >= 0
    assert np.sqrt(np.mean(uneven["slip"] ** 2)) == pytest.approx(0.05, rel=0.05)
    assert (uneven["surge"].mean(), uneven["surge"].std()) == pytest.approx((0, 0.05), abs=0.003)
    assert len(set(uneven["slip"][:, 0])) == 10  # a draw every two seconds
    assert not (even["slip"].any() or even["surge"].any())


def test_risk_rises_with_the_grip_in_use_and_with_tiredness(config):
    physics = config.physics
    assert falls_a_second(1, 1, physics) == physics.fall_rate
    eased = 1 - 3 * physics.risk_doubling
    assert falls_a_second(eased, 1, physics) == pytest.approx(physics.fall_rate / 8)
    assert falls_a_second(1 - physics.tired_strain, 0, physics) == pytest.approx(physics.fall_rate)


def test_skaters_fall_as_often_as_that_risk_says(config_with):
    config = config_with("physics: {fall_rate: 0.01}")
    races = Races.at_start(config.conditions, 500, range(800), config.same_bodies(count=1))
    states = race_out(races, [ScriptedPilot()], ticks=300)[..., 0]
    upright = states[(states["down"] == 0) & (states["strain"] > 0.6)]
    risks = [falls_a_second(*s, config.physics) for s in upright[["strain", "fitness"]].tolist()]
    falls = np.count_nonzero(np.diff(states["down"], axis=0) > 0)
    assert falls > 100
    assert falls == pytest.approx(sum(risks) * TICK, rel=0.2)


def test_a_touch_adds_to_the_strain(config):
    states = skate(flying(config, (-11, 1, 10.8), (-10, 1, 10)), 6)
    assert states["strain"].max(0) == pytest.approx(0.8 * config.physics.touch_strain, rel=0.9)
    assert not skate(flying(config, (-13, 1, 10.8), (-10, 1, 10)), 6)["strain"].any()


@pytest.mark.parametrize("pilot", ["scripted", "ddqn"])
@pytest.mark.parametrize("ticks", [2, 8, 15, 22])
def test_a_fallen_skater_slides_straight_into_the_pads_gets_up_and_finishes(config, pilot, ticks):
    races = flying(config, (12, 0.3, 12), distance=500)
    skate(races, ticks)
    races.skaters["down"] = 5
    states = race_out(races, [load_pilot(pilot)])[:, 0, 0]
    lying = states[states["down"] > 0]
    assert len(lying) == pytest.approx(50, abs=1)
    assert np.ptp(lying["heading"]) < 1e-9
    assert lying["offset"][-1] > 5
    assert lying["speed"][-1] == 0
    assert clean_finish(states[-1])
    assert states["speed"][len(lying) + 80] > 9


@pytest.mark.parametrize("pilot", ["scripted", "rival", "ddqn"])
def test_everyone_gets_out_of_a_heap_at_the_pads(config_with, pilot):
    config = config_with("physics: {fall_rate: 0.3}")
    races = Races.at_start(config.conditions, 222, range(60), config.same_bodies(count=8))
    states = race_out(races, [load_pilot(pilot)])
    assert (states["down"] > 0).any(0).mean() > 0.4
    assert (states["phase"][-1] == Phase.FINISHED).all()


def test_hitting_the_boards_is_a_fall(config):
    skater = skate(flying(config, (-14, 5, 12)), 20, action(HOLD, 0))[-1, 0]
    assert (skater["phase"], skater["speed"]) == (Phase.RACING, 0)
    assert skater["down"] > 0
    assert -15 < skater["y"] < -14.5


@pytest.mark.parametrize("masses", [(70, 70), (90, 45)])
def test_a_push_from_behind_speeds_the_one_ahead_and_keeps_momentum(config, masses):
    races = flying(config, (-12, 1, 12), (-10, 1, 9))
    races.bodies["mass"] = masses
    final = skate(races, 8)[-1]
    assert final["speed"] == pytest.approx(np.average([12, 9], weights=masses), abs=0.03)


def test_hitting_a_standing_skater_at_speed_fells_and_moves_both(config):
    states = skate(flying(config, (-13, 1, 12), (-10, 1, 0)), 20)
    assert states["down"][-1].all()
    assert states["speed"][:, 1].max() == pytest.approx(6, abs=0.5)
    assert states["x"][-1, 1] > -5
    assert closest_approach(states["x"] + 1j * states["y"]) >= 0.699


@pytest.mark.parametrize("pilot", ["scripted", "rival", "ddqn"])
@pytest.mark.parametrize("offset", [0.3, 1.2, 2])
def test_pilots_lose_no_speed_over_a_skater_who_is_parked_a_corner_away(config, pilot, offset):
    races = flying(config, (-10, 0.3, 11), (10, offset, 0), distance=500)
    parked = races.skaters[0, 1]
    parked["y"], parked["heading"], parked["tangent"] = -parked["y"], np.pi, np.pi
    parked["progress"] = config.track.lap / 2 - 10
    races.skaters["progress"] += config.track.lap
    states = race_out(races, [load_pilot(pilot), Holder()], [0, 1], ticks=70)[:, 0]
    assert states["speed"][:, 0].min() > 10
    assert not states["impact"].any()


@pytest.mark.parametrize("pilot", ["scripted", "rival", "ddqn"])
@pytest.mark.parametrize("offset", [0.3, 1.2, 2])
def test_pilots_get_round_a_skater_who_lies_in_their_way(config, pilot, offset):
    races = flying(config, (-14, offset, 11.5), (8, offset, 0))
    races.skaters["down"][0, 1] = 10
    states = race_out(races, [load_pilot(pilot)], ticks=40)[:, 0]
    assert not states["impact"].any()
    assert states["foul"][-1, 0] == Foul.NONE
    assert states["progress"][-1, 0] > 20
