import json
from dataclasses import replace

import numpy as np
import pytest

from game.racing.branch import Branch
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.recordings.intentions import intention_at
from game.recordings.replay_file import load_replay
from game.rink.goal import Goal
from game.rink.orders import Cornering, Order
from game.rink.results import running_places


def test_race_fills_the_field_with_agents_who_race_to_advance(command, tmp_path):
    more = "--rivals", "ddqn", "--goal", "advance", "--lane", 2, "--seed", 1, "--json"
    rows = json.loads(command("race", "--out", tmp_path / "a.replay", *more)[1])["results"]
    assert {row["pilot"] for row in rows} == {"ddqn"}
    assert sorted(row["name"] for row in rows) == ["Agent", *(f"Rival {n}" for n in (1, 3, 4, 5))]
    assert {entry.places for entry in load_replay(tmp_path / "a.replay").header.entries} == {2}


def test_where_all_would_advance_the_goal_is_to_win(config):
    assert [Goal.ADVANCE.places(config.rules, starters) for starters in (2, 3)] == [1, 2]


@pytest.mark.parametrize("changes", [{"goal": Goal.ADVANCE}, {"difficulty": "easy"}])
def test_a_goal_or_a_level_changes_the_agents_orders(config_with, changes):
    config = config_with("play: {levels: {easy: 1, hard: 1}}")
    usual = Lineup(500, 3, 1, difficulty="hard", rivals="ddqn")
    first, second = (LiveRace(each, config).run() for each in (usual, replace(usual, **changes)))
    assert not np.array_equal(first.pilot_states["order"][:300], second.pilot_states["order"][:300])


def test_a_branch_keeps_each_agents_goal(config):
    race = LiveRace(Lineup(500, 5, 2, rivals="ddqn", goal=Goal.ADVANCE), config).run()
    again = LiveRace(Branch.at(race, 123, 2), config).run()
    assert np.array_equal(again.states["progress"], race.states["progress"])


def test_the_words_are_of_the_order_that_was_given(replay):
    seat, states = replay.header.featured_seat, replay.states.copy()
    told = replace(replay, states=states, pilot_states=replay.pilot_states.copy())
    tick = int(np.flatnonzero(states["tangent"][60:, seat] == 0)[0]) + 60  # on a straight
    own, others = states[tick, seat], np.arange(5) != seat
    pilot = told.pilot_states[tick, seat]
    pilot["cornering"], own["exertion"] = Cornering.TIGHT, 0.3
    for ahead, order, words in (
        (2, Order.REST, "waiting in third"),
        (1, Order.OUTSIDE, "going outside on this straight"),
        (0, Order.REST, "easing the pace in front, on a tight track"),
    ):
        states["progress"][tick, others] = own["progress"] + np.where(np.arange(4) < ahead, 1, -1)
        pilot["order"] = order
        assert running_places(states[tick])[seat] == ahead + 1
        assert intention_at(told, tick, seat).full == words


def test_only_a_tactical_pilot_has_intentions(replay, config):
    seat = replay.header.featured_seat
    assert all(intention_at(replay, tick, seat) for tick in range(1, 100))
    assert not any(intention_at(replay, tick, seat + 1) for tick in range(100))
    scripted = LiveRace(Branch.at(replay, 100, seat + 1, "scripted"), config).run()
    assert not any(intention_at(scripted, tick, seat) for tick in range(115, 400))
