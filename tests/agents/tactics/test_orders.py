import numpy as np
import pytest

from agents.pilots import PILOTS
from agents.scripts.steering import Plans, safe_actions
from agents.tactics.features import possible_orders
from agents.tactics.ordered import OrderedPilot
from game.racing.pilots import load_pilot
from game.rink.actions import BRAKE, EFFORT_OF
from game.rink.line import nearest_action
from game.rink.observation import Observations
from game.rink.orders import Cornering, Order, stretch_at
from game.rink.piloted import PilotedRaces, skate_on
from game.rink.race import Races
from game.rink.results import is_down
from game.rink.state import Tactic
from tests.ice import flying, race_out


class Told(OrderedPilot):
    def __init__(self, order, cornering=Cornering.SAFE):
        self.order, self.cornering, self.asked_at = order, cornering, []

    def choose(self, observations):
        self.asked_at += observations.races.skaters["progress"][0, observations.seat].tolist()
        return self.order, self.cornering


def behind_one_who(config, theirs, own, ticks=150, gap=2):
    races = flying(config, (-14, 0.5, 9.5), (-14 + gap, 0.5, 9.5), distance=1500)
    return race_out(races, [Told(own), Told(theirs)], [0, 1], ticks)[:, 0]


def test_every_order_is_one_of_the_papers_four_tactics():
    assert {order.tactic for order in Order} == set(Tactic)
    assert (Order.REST.tactic, Order.OUTSIDE.tactic) == (Tactic.IDLE, Tactic.LEADING)


def test_an_order_lasts_an_eighth_of_a_lap_and_longer_far_from_the_finish(config):
    lap, pilot = config.track.lap, Told(Order.EVEN)
    race_out(flying(config, (0, 0.5, 10), distance=1500), [pilot])
    eighths = np.diff(pilot.asked_at) / lap * 8
    assert eighths.round().tolist() == [4] * 9 + [2] * 16 + [1] * 39
    assert stretch_at(-1.5, 4.5 * lap, lap) == 0


@pytest.mark.parametrize("order", [Order.REST, Order.FOLLOW])
@pytest.mark.parametrize("theirs", [Order.EASY, Order.BRISK])
def test_one_who_waits_or_follows_stays_on_the_wheel_at_any_pace(config, order, theirs):
    last = behind_one_who(config, theirs, order)[-1]
    assert 0.7 < last["progress"][1] - last["progress"][0] < 3
    assert last["shelter"][0] > 0.2


def test_a_follower_rides_out_a_leaders_surges_hardly_braking_and_ends_the_fresher(config):
    class Surging(Told):
        def choose(self, observations):
            super().choose(observations)
            return (Order.PRESS, Order.ROLL)[len(self.asked_at) % 2], Cornering.SAFE

    races = flying(config, (-14, 0.5, 10), (-12, 0.5, 10), distance=1500)
    states = race_out(races, [Told(Order.FOLLOW), Surging(None)], [0, 1], 500)[:, 0]
    assert (EFFORT_OF[states["action"][:, 0]] == BRAKE).mean() < 0.03
    assert states["fitness"][-1, 0] > states["fitness"][-1, 1] + 0.05
    assert states["progress"][-1, 1] - states["progress"][-1, 0] < 4


def test_a_pace_of_ones_own_lets_a_front_runner_go(config):
    last = behind_one_who(config, Order.FLAT_OUT, Order.SAVE)[-1]
    assert last["progress"][1] - last["progress"][0] > 10


@pytest.mark.parametrize("order", [Order.MOVE_UP, Order.OUTSIDE, Order.FLAT_OUT])
def test_a_slow_leader_is_passed_on_the_outside_without_a_touch(config, order):
    states = behind_one_who(config, Order.EASY, order)
    level = states[np.argmax(states["progress"][:, 0] > states["progress"][:, 1])]
    assert level["offset"][0] - level["offset"][1] > 0.7
    assert states["progress"][-1, 0] > states["progress"][-1, 1] + 1
    assert not states["impact"].any()


def test_covering_keeps_the_lead_that_resting_gives_up(config):
    def lead(order):
        last = behind_one_who(config, order, Order.MOVE_UP, ticks=80)[-1]
        return last["progress"][1] - last["progress"][0]

    assert lead(Order.COVER) > 0 > lead(Order.REST)


def test_tighter_cornering_is_faster_and_strains_the_edge_more(config):
    def alone(cornering):
        races = flying(config, (0, 0.5, 12), distance=500)
        states = race_out(races, [Told(Order.PRESS, cornering)])
        return states["end_time"].max(), np.percentile(states["strain"], 90)

    wide, safe, bold = map(alone, (Cornering.WIDE, Cornering.SAFE, Cornering.BOLD))
    assert wide[0] > safe[0] > bold[0]
    assert wide[1] < safe[1] < bold[1]


def test_nobody_is_followed_passed_or_covered_who_is_not_there(config):
    races = flying(config, (-10, 0.5, 10), (-8, 0.5, 10), (10, 0.5, 10))
    possible = possible_orders(Observations(races, np.zeros(3, int), np.arange(3)))
    last, second, first = ({Order(n + 1) for n in np.flatnonzero(~row)} for row in possible)
    passes = {Order.WIND_UP, Order.MOVE_UP, Order.OUTSIDE, Order.INSIDE}
    assert last == {Order.COVER}
    assert second == passes
    assert first == passes | {Order.FOLLOW, Order.HANG_BACK, Order.COVER}


def midway(config, pilots):
    races = Races.at_start(config.conditions, 500, [1, 2], config.same_bodies())
    piloted = PilotedRaces(races, pilots)
    for _ in range(133):
        piloted.step()
    return piloted


def test_a_snapshot_carries_on_with_the_orders_that_were_given(config):
    pilots = [load_pilot("ddqn").racing_for(1, 0.02)]
    piloted = midway(config, pilots)
    start, without_orders = piloted.snapshot(), piloted.races.snapshot()
    untouched = start.pick([0, 1])
    ends, other_ends = (
        skate_on(each, pilots, 0, lambda skaters: np.zeros(len(skaters), bool), most_ticks=200)
        for each in (start, without_orders)
    )
    for _ in range(200):
        piloted.step()
    assert np.array_equal(ends.skaters, piloted.races.skaters)
    assert np.array_equal(ends.pilot_states, piloted.pilot_states)
    assert not np.array_equal(other_ends.skaters, ends.skaters)
    assert np.array_equal(start.skaters, untouched.skaters)
    assert np.array_equal(start.pilot_states, untouched.pilot_states)


@pytest.mark.parametrize("name", [*PILOTS, "ddqn", "ddqn_1", "late_kicker"])
def test_no_pilot_writes_into_the_race(config, name):
    piloted = midway(config, [load_pilot(name)])
    for _ in range(20):
        before, actions = piloted.races.snapshot(), piloted.choose_actions()
        for part in ("heats", "skaters", "bodies"):
            assert np.array_equal(getattr(piloted.races, part), getattr(before, part))
        piloted.races.step(actions)


def test_the_control_always_gives_the_same_order(config):
    states = midway(config, [load_pilot("constant")]).pilot_states
    assert (states["order"] == Order.FLAT_OUT).all()
    assert (states["cornering"] == Cornering.SAFE).all()


@pytest.mark.parametrize(("distance", "seats"), [(222, 8), (777, 2), (3000, 8)])
@pytest.mark.parametrize("body", ["junior", "world_class"])
def test_agents_get_round_in_any_field(config, distance, seats, body):
    seeds, bodies = range(48 // seats), config.same_bodies(body, seats)
    races = Races.at_start(config.conditions, distance, seeds, bodies)
    states = race_out(races, [load_pilot("ddqn")])
    assert (states["progress"][-1] >= races.heats["length"][0]).all()
    assert (states["foul"][-1] != 0).mean() <= 0.125
    assert is_down(states).any(0).mean() <= 0.25


def test_the_inner_and_outer_ways_skate_inside_and_outside_the_line(config):
    def offset(cornering):
        races = flying(config, (-14, 0.5, 11), distance=1000)
        return race_out(races, [Told(Order.EVEN, cornering)], ticks=200)["offset"].mean()

    ways = Cornering.INNER, Cornering.SAFE, Cornering.OUTER, Cornering.OUTERMOST
    assert (np.diff([offset(way) for way in ways]) > 0.05).all()


def test_steering_takes_the_action_that_the_whole_mask_would_give(config):
    races = Races.at_start(config.conditions, 500, range(8), config.same_bodies())
    piloted, random = PilotedRaces(races, [load_pilot("rival")]), np.random.default_rng(0)
    for _ in range(20):
        for _ in range(17):
            piloted.step()
        seen = next(piloted.views())[1]
        plans, skaters = Plans.blank(seen), races.skaters[seen.race, seen.seat]
        plans.efforts[:] = random.integers(-1, 6, len(skaters))
        plans.headings[:] = skaters["heading"] + random.normal(0, 0.2, len(skaters))
        expected = [
            nearest_action(skater, races.bodies[0, 0], races.track, *wanted, 0.01)
            for skater, *wanted in zip(
                skaters, plans.headings, plans.efforts, seen.allowed, strict=True
            )
        ]
        assert safe_actions(seen, plans, 0.01).tolist() == expected
