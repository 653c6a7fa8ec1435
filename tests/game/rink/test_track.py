import math

import pytest

from game.rink.track import board_clearance, lap_position, locate
from game.support.errors import UserError


def test_the_lap_is_111_metres(config):
    assert config.track.lap == pytest.approx(111.12, abs=0.02)


@pytest.mark.parametrize(("distance", "laps"), [(500, 4.5), (777, 7), (1000, 9), (1500, 13.5)])
def test_laps_of_the_usual_distances(config, distance, laps):
    assert config.track.laps(distance) == laps
    assert len(config.track.line_crossings(distance)) == math.ceil(laps)


@pytest.mark.parametrize("distance", [0, -500, 50, 530, 10**9])
def test_other_distances_are_refused(config, distance):
    with pytest.raises(UserError, match="half laps"):
        config.track.laps(distance)


def test_half_lap_races_start_opposite_the_finish(config):
    assert config.track.start_dot(1, 500) == (0, 8.5)
    assert config.track.start_dot(3, 1000) == pytest.approx((0, -11.1))


def test_the_sixth_starter_stands_behind_the_first(config):
    assert config.track.start_dot(6, 1000) == pytest.approx((-1.5, -13.7))
    assert config.track.start_dot(6, 500) == pytest.approx((1.5, 13.7))
    behind_dots = [config.track.start_dot(lane, 500)[1] for lane in (6, 7, 8)]
    assert behind_dots == [config.track.start_dot(lane, 500)[1] for lane in (5, 4, 3)]


@pytest.mark.parametrize(
    ("x", "y", "share"), [(0, -9, 0), (23.425, 0, 0.25), (0, 9, 0.5), (-23.425, 0, 0.75)]
)
def test_progress_runs_anticlockwise_from_the_finish(config, x, y, share):
    radius, tangent = locate(config.track.straight, float(x), float(y))
    assert radius == pytest.approx(9)
    position = lap_position(config.track.record(), float(x), tangent)
    assert position == pytest.approx(share * config.track.lap)


@pytest.mark.parametrize(
    ("x", "y", "clearance"), [(0, 14, 1), (-28, 0, 2), (0, -16, -1), (24.5, 10.5, 3.5)]
)
def test_distance_to_the_boards(config, x, y, clearance):
    assert board_clearance(config.track.record(), float(x), float(y)) == pytest.approx(clearance)
