import numpy as np
import pytest

from game.coaching.next_race import NextRace
from game.coaching.plan_orders import plans_for
from game.coaching.plan_words import conclusion
from game.coaching.plans import going_through, verdicts_on
from game.rink.goal import Goal
from game.sport.qualifying import Rule


@pytest.fixture
def ranked(config):
    def run(*successes, forecast=None):
        """Each plan wins so many of 90 races, which are others than the other plans'."""
        places = np.full((len(successes), 90), 4)
        for n, count in enumerate(successes):
            places[n, np.arange(20 * n, 20 * n + count) % 90] = 1
        heat = NextRace(500, 1, ("Own", config.body()), 5, forecast=forecast)
        plans = plans_for(config.track, 500, 5)[: len(places)]
        return verdicts_on(plans, places, np.ones(places.shape), heat, Rule(), Goal.ADVANCE)

    return run


def test_a_forecast_does_not_blow_up_a_few_lucky_races(ranked):
    verdicts = ranked(0, 2, 1, forecast=(0.05, 0.2))
    assert [each.simulated for each in verdicts] == [2 / 90, 1 / 90, 0]
    assert [each.through.value for each in verdicts] == pytest.approx([0.21, 0.2, 0.19], abs=0.002)
    assert "All the others are level with it" in conclusion(verdicts)


def test_only_what_is_close_is_level_and_the_best_is_named(ranked):
    verdicts = ranked(22, 30, 5, 29)
    assert [each.standing for each in verdicts] == ["best", "level", "unsure", "behind"]
    assert conclusion(verdicts) == (
        f"Best to advance: {verdicts[0].plan.name}, at about 33%. One other is level with it, "
        "within 3 points. One more is behind by no more than luck could explain in 90 races."
    )
    assert conclusion(ranked(0, 0)).startswith("No plan reached the goal")


def test_a_fast_time_at_the_next_place_goes_through_more_often():
    places, times = np.array([[3] * 100, [2, 4, 0, 1] * 25]), np.tile(np.arange(100.0), (2, 1))
    through = going_through(places, times, Rule(2, 2, 8))
    assert through[0].mean() == pytest.approx(2 / 8, abs=0.005)
    assert through[0, 0] > 0.99 > 0.01 > through[0, -1]
    assert through[1, :4].tolist() == [1, 0, 0, 1]
    assert not going_through(places, times, Rule(2))[0].any()
