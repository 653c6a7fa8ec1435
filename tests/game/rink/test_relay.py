"""The relay's engine: the push, the legs, the tag and the referee."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.relay.evaluation import invented_relays
from agents.relay.ordinary import OrdinaryTeams
from game.rink.actions import ACTION_COUNT
from game.rink.piloted import PilotedRaces
from game.rink.relay.exchange import push
from game.rink.relay.legs import planned_legs
from game.rink.relay.state import Call, Exchange
from game.rink.state import MOVE, SKATER, Foul, Phase, blank
from game.sport.relay import Relay


def at_start(config, relay=Relay.OPEN, distance=1000, teams=1, seed=1):
    races = invented_relays(config, relay, np.array([seed]), distance, teams=teams)
    return PilotedRaces(races, [OrdinaryTeams()]), races.relays.teams[0], races.relays.members[0]


def step_until(piloted, reached):
    while not reached():
        assert piloted.races.racing.any()
        piloted.step()


def step_without_pushing(piloted, call=Call.NONE):
    piloted.races.step(piloted.choose_actions() % ACTION_COUNT + ACTION_COUNT * call)


@given(
    speeds=st.tuples(st.floats(0.5, 15), st.floats(0.5, 15)),
    masses=st.tuples(st.floats(30, 110), st.floats(30, 110)),
    work=st.floats(0, 150),
    fitness=st.floats(0, 1),
)
def test_a_push_keeps_momentum_and_adds_only_the_work_that_is_paid_for(
    config, speeds, masses, work, fitness
):
    pusher, behind, ahead, body = blank(SKATER), blank(MOVE), blank(MOVE), config.body().record()
    pusher["fitness"], body["mass"], (behind["speed"], ahead["speed"]) = fitness, masses[0], speeds
    push(pusher, behind, ahead, body, masses[1], work)
    after, paid = (
        np.array([behind["speed"], ahead["speed"]]),
        (fitness - pusher["fitness"]) * body["reserve"],
    )
    assert after @ masses == pytest.approx(np.dot(speeds, masses))
    assert (after**2 - np.square(speeds)) @ masses / 2 <= paid + 1e-6
    assert paid <= work + 1e-6
    assert pusher["fitness"] >= -1e-12
    assert after[1] >= speeds[1]


def test_a_lighter_skater_is_pushed_faster(config):
    def speed_of(mass):
        pusher, behind, ahead = blank(SKATER), blank(MOVE), blank(MOVE)
        pusher["fitness"], behind["speed"], ahead["speed"] = 1, 12, 10
        push(pusher, behind, ahead, config.body().record(), mass, 90.0)
        return ahead["speed"]

    assert speed_of(50.0) > speed_of(80.0) + 0.3


def first_exchange(config, gap):
    """Call the push at `gap` m. Return its kind, the speed that it gave, and any foul."""
    piloted, teams, members = at_start(config)
    while not teams["exchange"][0]:
        due = members["offset"][1] > 0 and 0 < members["progress"][1] - members["progress"][0] < gap
        step_without_pushing(piloted, Call.PUSH if due else Call.NONE)
    kind = teams["exchange"][0]
    for _ in range(3):
        step_without_pushing(piloted)
    return kind, members["speed"][1], members["foul"][1]


def test_a_well_timed_push_beats_an_early_one_and_a_late_one(config):
    good, early, late = (first_exchange(config, gap) for gap in (1.1, 1.6, 0))
    assert [each[0] for each in (good, early, late)] == [
        Exchange.GOOD,
        Exchange.EARLY,
        Exchange.LATE,
    ]
    assert good[1] > max(early[1], late[1]) + 0.15
    assert not any(each[2] for each in (good, early, late))


def test_going_without_a_touch_is_a_penalty(config):
    kind, _, foul = first_exchange(config, 1.9)
    assert (kind, foul) == (Exchange.NO_TOUCH, Foul.NO_TOUCH)


def test_those_who_rest_stay_inside_the_blocks_and_recover(config):
    piloted, teams, members = at_start(config)
    step_until(piloted, lambda: teams["leg"][0] == 1 and members["phase"][0] == Phase.ABSENT)
    tired = members["fitness"][0]
    for _ in range(150):
        piloted.step()
        assert members["offset"][0] < 0
    assert members["fitness"][0] > tired + 0.03


def test_a_teammate_takes_the_tag_after_a_fall(config):
    piloted, teams, members = at_start(config)
    step_until(piloted, lambda: members["progress"][0] > 80)
    members["down"][0] = 15
    step_until(piloted, lambda: teams["racer"][0] != 0)
    assert teams["exchange"][0] == Exchange.TAG
    assert members["down"][0] > 0
    step_until(piloted, lambda: not piloted.races.racing.any())
    assert piloted.races.skaters[["phase", "foul"]][0, 0].tolist() == (Phase.FINISHED, Foul.NONE)


def test_a_skater_who_is_not_there_makes_a_missed_exchange(config):
    piloted, teams, members = at_start(config)
    step_until(piloted, lambda: members["progress"][0] > 140)
    members["speed"][1] = 0
    step_until(piloted, lambda: teams["exchange"][0])
    assert teams[["exchange", "racer", "mark"]][0].tolist() == (Exchange.MISSED, 0, 4)


def test_a_team_whose_fourth_never_skates_is_penalised(config):
    piloted, _, members = at_start(config)
    members["down"][3] = 1000
    step_until(piloted, lambda: not piloted.races.racing.any())
    assert piloted.races.skaters["foul"][0, 0] == Foul.NOT_ALL_SKATED


def test_an_exchange_after_the_line_with_two_laps_to_go_is_a_penalty(config):
    piloted, teams, members = at_start(config)
    last = 7 * config.track.lap
    step_until(piloted, lambda: piloted.races.skaters["progress"][0, 0] > last - 12)
    racer, partner = members[teams["racer"][0]], members[teams["next"][0]]
    for skater, ahead in ((racer, 1.0), (partner, 2.1)):
        skater["x"], skater["y"], skater["progress"] = ahead, -9.0, last + ahead
        skater["offset"], skater["heading"], skater["tangent"] = 1.0, 0, 0
    partner["phase"] = Phase.CHANGING
    step_without_pushing(piloted, Call.PUSH)
    assert partner["foul"] == Foul.LATE_EXCHANGE


def test_a_call_sets_the_length_of_the_next_leg(config):
    piloted, teams, _ = at_start(config, distance=2000)
    step_without_pushing(piloted, Call.TWO_AND_A_HALF)
    step_until(piloted, lambda: teams["leg"][0] == 2)
    assert teams["began"][0] == 3 + 5


def test_the_mixed_relay_has_its_legs_by_rule():
    assert planned_legs([2] * 4, 18, fixed=True) == [(n % 4, 5 if n < 4 else 4) for n in range(8)]


@given(usual=st.lists(st.integers(2, 5), min_size=4, max_size=4), laps=st.integers(9, 45))
def test_any_plan_of_legs_keeps_the_rules(usual, laps):
    members, lengths = zip(*planned_legs(usual, laps, fixed=False), strict=True)
    assert (sum(lengths), lengths[-1], set(members)) == (2 * laps, 4, {0, 1, 2, 3})
    assert min(lengths) >= 2


def test_a_relay_is_the_same_alone_in_a_batch_and_from_a_snapshot(config):
    batch = PilotedRaces(invented_relays(config, Relay.OPEN, np.arange(3), 1000), [OrdinaryTeams()])
    alone = at_start(config, teams=4, seed=2)[0]
    for _ in range(300):
        batch.step()
        alone.step()
    copy = PilotedRaces.from_snapshot(batch.snapshot().pick([2]), batch.pilots)
    for _ in range(300):
        copy.step()
        alone.step()
    assert copy.races.relays.members.tolist() == alone.races.relays.members.tolist()
