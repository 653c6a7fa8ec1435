import numpy as np
import pytest

from agents.evaluation.fields import (
    InventedRaces,
    invent_races,
    racecraft,
    real_events,
    real_racecraft,
    statistics,
)


def test_statistics_of_known_races():
    splits = np.array(
        [
            [[1, 5, 9], [2, 4, 9.1], [3, 6, 9.2]],
            [[1, 5, 9.2], [2, 6, 9.1], [3, 7, 9]],
            [[1, 5, 9], [2, 6, 9], [3, 7, 10]],
        ]
    )
    figures = statistics(InventedRaces(splits, *np.zeros((2, 3, 3), bool)))
    assert figures["races"] == 2  # in the third, a skater is over 6% behind
    assert figures["win_share_by_lane"] == [0.5, 0, 0.5]
    assert figures["order_swaps_per_lap"] == [0.5, 2]


def test_racecraft_of_known_races():
    splits = np.array(
        [
            [[10, 20, 30], [10.1, 20.1, 30.1]],
            [[10, 20.2, 30.3], [10.1, 20.1, 30.4]],
            [[10, 24, 34], [10.1, 20.1, 30.1]],
            [[10, 24, 34], [10.1, 20.1, 30.1]],
        ]
    )
    penalised, fell = np.zeros((2, 4, 2), bool)
    penalised[3, 0] = True
    figures = racecraft(InventedRaces(splits, penalised, fell))
    assert (figures["penalised"], figures["lost_3_s_in_a_lap"]) == (1 / 8, round(1 / 7, 3))
    assert (figures["leader_wins"], figures["lead_changes"]) == ([1, 0.5], 1)


@pytest.mark.parametrize("event", real_events())
def test_scripted_fields_are_like_real_ones(config, event):
    (distance, sex), real = event.split("_"), real_events()[event]
    sprint = distance == "500"
    body, seats = config.body(getattr(config.field, sex)), round(real["mean_starters"])
    races = invent_races(config, body, int(distance), np.arange(300 if sprint else 150), seats)
    figures = statistics(races)
    assert figures["split_median_s"] == pytest.approx(
        real["split_median_s"], rel=0.02 if sprint else 0.04
    )
    # Wider than the product's aim, by what so few races can be off by chance.
    craft, real_craft = racecraft(races), real_racecraft()[distance]
    assert craft["leader_wins"] == pytest.approx(real_craft["leader_wins"], abs=0.2)
    assert craft["lead_changes"] == pytest.approx(real_craft["lead_changes"], rel=0.45)
    for rate in ("penalised", "lost_3_s_in_a_lap"):
        assert craft[rate] == pytest.approx(real_craft[rate], rel=0.6)
    if sprint:
        assert figures["win_share_by_lane"][0] > figures["win_share_by_lane"][4]
