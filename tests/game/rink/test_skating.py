import numpy as np
import pytest

from game.rink.actions import ALONG, BRAKE, FLAT_OUT, GLIDE, HOLD, action
from game.rink.race import Races
from game.rink.state import GRAVITY
from tests.ice import flying, skate


def test_braking_stops_a_skater(config):
    assert skate(flying(config, (0, 1, 8)), 45, action(BRAKE))["speed"][-1] == 0


def test_gliding_loses_speed_to_ice_and_air(config):
    states = skate(flying(config, (-10, 1, 12)), 1, action(GLIDE))
    surface = 1.848  # m², by Du Bois, for 70 kg and 1.75 m
    force = 0.0046 * 70 * GRAVITY + 0.5 * 1.25 * 0.16 * surface * 12**2
    assert 12 - states["speed"][1, 0] == pytest.approx(force / 70 * 0.1, rel=1e-3)


def test_holding_keeps_speed_and_distance_from_the_blocks_for_a_lap(config):
    states = skate(flying(config, (0, 1, 11)), 110)
    assert states["speed"] == pytest.approx(11)
    assert states["offset"] == pytest.approx(1, abs=0.01)
    assert states["progress"][-1] > config.track.lap


def test_each_effort_takes_its_share_of_the_spare_power(config):
    gains = [
        skate(flying(config, (-10, 1, 12)), 1, action(k))["speed"][1, 0] ** 2 - 144
        for k in range(1, 6)
    ]
    assert gains == pytest.approx(gains[0] * np.arange(1, 6))


def test_effort_k_gives_at_most_k_metres_per_second_squared(config):
    assert skate(flying(config, (0, 1, 0)), 1, action(2))["speed"][1, 0] == pytest.approx(0.2)


def test_an_empty_skater_cannot_hold_race_speed(config):
    races = flying(config, (0, 1, 12.5))
    races.skaters["fitness"] = 0
    assert skate(races, 50)["speed"][-1] < 11.7


def test_hard_work_spends_the_reserve_joule_for_joule(config):
    body = config.bodies["elite"]
    states = skate(flying(config, (-10, 1, 10)), 1, action(FLAT_OUT))
    spent = (1 - states["fitness"][1, 0]) * body.reserve
    assert spent == pytest.approx((body.peak_power - body.aerobic_power) * 0.1)


def test_easy_skating_refills_it_slowly(config):
    races = flying(config, (0, 1, 6))
    races.skaters["fitness"] = 0.5
    assert 0.51 < skate(races, 100)["fitness"][-1, 0] < 0.56


def test_too_fast_into_a_corner_carries_a_skater_wide(config):
    held = skate(flying(config, (10, 0.3, 12)), 30)["offset"].max()
    carried = skate(flying(config, (10, 0.3, 14)), 30)["offset"].max()
    assert held < 0.32
    assert carried > 2


def test_left_is_inwards(config):
    assert skate(flying(config, (-10, 3, 10)), 5, action(HOLD, ALONG + 1))["offset"][-1] < 2.5


@pytest.mark.parametrize(
    ("behind", "aside", "saving"),
    [(1, 0, 0.32), (2, 0, 0.256), (2, 0.5, 0.192), (2, 1.1, 0), (7, 0, 0), (-2, 0, 0)],
)
def test_the_draft_fades_with_gap_and_offset(config, behind, aside, saving):
    races = flying(config, (-behind, 1 + aside, 12), (0, 1, 12))
    assert races.skaters["shelter"][0, 0] == pytest.approx(saving)


def test_drafting_saves_fitness_through_corners_too(config):
    states = skate(flying(config, (-1.5, 0.5, 12), (0, 0.5, 12)), 100)
    assert states["shelter"][:, 0].min() > 0.28
    assert states["fitness"][-1, 0] > states["fitness"][-1, 1] + 0.035


def test_nobody_moves_before_their_reaction(config):
    races = Races.at_start(config.conditions, 500, [0], config.same_bodies(count=1))
    races.skaters["reaction"] = 0.25
    speed = skate(races, 4, action(2))["speed"][:, 0]
    assert speed == pytest.approx([0, 0, 0, 0.1, 0.3])
