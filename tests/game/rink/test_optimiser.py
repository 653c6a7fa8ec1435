import pytest

from game.rink.optimiser import best_solo
from game.rink.results import clean_finish


@pytest.mark.parametrize(("distance", "record"), [(500, 39.5), (1000, 80.9), (1500, 127.9)])
def test_the_best_body_comes_near_each_record_and_beats_none(config, distance, record):
    solo = best_solo(config.conditions, config.bodies["world_class"], distance)
    assert record < solo.time < record * 1.035

    for action in solo.actions:
        solo.start.step([[action]])
    assert clean_finish(solo.start.skaters).all()
    assert solo.start.skaters["end_time"][0, 0] == pytest.approx(solo.time)
