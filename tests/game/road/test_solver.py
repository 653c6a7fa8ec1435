import copy
import itertools

import numpy as np
import pytest

from game.road.race import RoadRaces
from game.road.solver import Solution
from game.support.errors import UserError


@pytest.mark.parametrize(
    ("habit", "rate", "digits"),
    [
        ((0, 0, 1, 0), 0, 9),
        ((1, 1, 1, 1), 0.3495, 4),
        ((1, 0, 0, 0), 0.4449, 4),
        (None, 0.99997, 5),
    ],
)
def test_the_known_win_rates(config, habit, rate, digits):
    assert round(Solution(config.road.course.rules(), habit).win_rate, digits) == rate


def test_its_chances_are_those_of_searching_the_engine_under_other_rules(config_with):
    course = "rows: 9, columns: 5, energy: 1, rival_energy: 7, sidestep: 1, slipstream: [3, 0, 1]"
    rules = config_with(f"road: {{course: {{{course}}}}}").road.course.rules()
    known = {}

    def searched(races):
        key = str(races.riders[["row", "column", "energy"]])
        if key not in known:
            known[key] = np.zeros(4)
            for moves in itertools.product(range(4), repeat=2):
                later = copy.deepcopy(races)
                later.step([moves])
                won = later.results[0] > 0 if later.over[0] else searched(later).max()
                known[key][moves[0]] += won / 4
        return known[key]

    races = RoadRaces(rules, 1)
    races.riders[["row", "column", "energy"]][0] = [(3, 0, 1), (4, 2, 7)]
    chances = Solution(rules).chances(races.riders)[0]
    assert chances == pytest.approx(searched(races))
    assert len(set(chances)) > 2


def test_it_refuses_a_duel_and_a_road_too_large(config, config_with):
    with pytest.raises(UserError, match="duel"):
        Solution(config.road.course.rules(duel=True))
    with pytest.raises(UserError, match="too many"):
        Solution(config_with("road: {course: {rows: 64, columns: 16}}").road.course.rules())
