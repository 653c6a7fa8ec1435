import numpy as np
import pytest

from agents.rink.fields import InventedRaces, invent_races, real_events, statistics


def test_statistics_of_known_races():
    splits = np.array(
        [
            [[1, 5, 9], [2, 4, 9.1], [3, 6, 9.2]],
            [[1, 5, 9.2], [2, 6, 9.1], [3, 7, 9]],
            [[1, 5, 9], [2, 6, 9], [3, 7, 10]],
        ]
    )
    figures = statistics(InventedRaces(splits, np.ones((3, 3), bool)))
    assert figures["races"] == 2  # in the third, a skater is over 6% behind
    assert figures["win_share_by_lane"] == [0.5, 0, 0.5]
    assert figures["order_swaps_per_lap"] == [0.5, 2]


@pytest.mark.parametrize("event", real_events())
def test_scripted_fields_are_like_real_ones(config, event):
    (distance, sex), real = event.split("_"), real_events()[event]
    sprint = distance == "500"
    body, seats = config.body(getattr(config.field, sex)), round(real["mean_starters"])
    figures = statistics(invent_races(config, body, int(distance), np.arange(300), seats))
    assert figures["split_median_s"] == pytest.approx(
        real["split_median_s"], rel=0.02 if sprint else 0.04
    )
    if sprint:
        assert 0.5 < figures["win_share_by_position_at_first_split"][0] < 0.75
        assert figures["win_share_by_lane"][0] > figures["win_share_by_lane"][4]
        assert 0.25 < np.mean(figures["order_swaps_per_lap"]) < 0.9
