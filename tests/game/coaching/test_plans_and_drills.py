import json

import numpy as np
import pytest
from scipy.stats import binomtest

from game.coaching.drill_list import BUILT_IN_DRILLS
from game.coaching.drills import Drill, set_up
from game.coaching.next_race import NextRace
from game.coaching.plan_orders import plans_for
from game.coaching.plans import PlannedRace, compare_plans
from game.racing.branch import Branch
from game.racing.live import LiveRace
from game.rink.goal import Goal
from game.rink.results import running_places
from game.support import paths
from game.support.intervals import share_interval


@pytest.mark.parametrize(("hits", "count"), [(0, 20), (7, 320), (50, 50)])
def test_intervals_are_wilsons(hits, count):
    known = binomtest(hits, count).proportion_ci(method="wilson")
    assert share_interval(hits, count) == pytest.approx(list(known), abs=1e-4)


def test_the_inside_lane_wins_more_and_plans_come_best_first(command):
    inside, outside = (
        json.loads(command("plan", "--lane", lane, "--count", 30, "--json")[1])["plans"]
        for lane in (1, 5)
    )
    rates = [plan["win_rate"] for plan in inside]
    assert rates == sorted(rates, reverse=True)
    assert np.mean(rates) > np.mean([plan["win_rate"] for plan in outside]) + 0.2
    assert all(plan["top_two_rate"] >= plan["win_rate"] for plan in inside)


def test_rivals_come_from_a_sheet(command):
    def best(*more):
        output = command("plan", "--races", paths.SAMPLE_SHEET, "--count", 20, "--json", *more)[1]
        return json.loads(output)["plans"][0]["win_rate"]

    assert best("--body", "junior") == 0 < best("--body", "world_class")
    assert "nobody named 'x'" in command("plan", "--races", paths.SAMPLE_SHEET, "--skater", "x")[2]


def test_a_plan_is_skated_as_it_is_named(config):
    heat = NextRace(
        1000, 5, ("Strong", config.body("world_class")), 5, [("R", config.body("club"))] * 4
    )
    plans = {plan.name: plan for plan in plans_for(config.track, 1000, 5)}

    def places(name):
        race = LiveRace(PlannedRace(1000, 1, 5, heat=heat, plan=plans[name]), config).run()
        ticks = np.searchsorted(
            race.states["progress"][:, 4], config.track.lap * np.array([4, 8.9])
        )
        return running_places(race.states[ticks])[:, 4]

    assert places("go to the front, and stay there")[0] == 1
    halfway, late = places("sit 2nd, attack outside with 3 laps to go")
    assert halfway > late == 1


def test_plans_are_ranked_by_the_goal_and_centred_on_the_forecast(config):
    heat = NextRace(500, 3, ("Own", config.body()), 5, forecast=(0.1, 0.3))
    verdicts = compare_plans(heat, config, count=40, goal=Goal.ADVANCE)
    shares = [verdict.top_two.value for verdict in verdicts]
    assert shares == sorted(shares, reverse=True)
    level = [(each.wins.value, each.top_two.value) for each in verdicts if each.level]
    assert np.mean(level, 0) == pytest.approx((0.1, 0.3), abs=0.03)


def test_plans_that_all_lose_are_level(config):
    heat = NextRace(500, 3, ("Own", config.body("junior")), 3, [("R", config.body())] * 2)
    assert all(verdict.level for verdict in compare_plans(heat, config, count=10))


@pytest.mark.parametrize(("kind", "place"), list(zip(BUILT_IN_DRILLS[1:], (2, 2, 1), strict=True)))
def test_a_drill_begins_in_its_situation(config, kind, place):
    drill = set_up(kind, config, seed=0)
    start, seat = drill.branch.past().states[-1], drill.branch.seat
    assert running_places(start)[[seat, drill.rival]].tolist() == [place, 3 - place]
    assert drill.line - start["progress"][seat] == pytest.approx(config.track.lap, abs=2)


@pytest.mark.parametrize(
    ("lead", "outside_by", "foul", "points"),
    [(9, -1, 0, 100), (9, 1, 0, 50), (0, -1, 0, 50), (-9, 0, 0, 0), (9, -1, 2, 0)],
)
def test_the_score_of_an_inside_pass(config, replay, lead, outside_by, foul, points):

    drill = Drill("", "", Branch.at(replay, 0, lane=1), line=100, rival=1, side=-1)
    states = np.zeros((2, 5), replay.states.dtype)
    states["progress"][:, :2], states["speed"] = [[0, 2], [100, 100 - lead]], 12
    states["offset"][:, :2], states["foul"][-1, 0] = (2 + outside_by, 2), foul
    assert drill.score(states).points == points


@pytest.mark.parametrize(("playing", "name"), [(True, "You"), (False, "Agent")])
def test_an_invented_athlete_is_not_called_after_their_body(config, playing, name):
    heat = NextRace(500, 2, ("elite", config.body("elite")), 5, [("R", config.body("club"))] * 4)
    race = PlannedRace(
        500, 1, 2, heat=heat, plan=plans_for(config.track, 500, 5)[0], playing=playing
    )
    assert race.line_up(config)[0].entries[1].name == name
