"""The thinking that is shown is the search's own, live and in a replay."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.key_player import racer, skate
from benchmarks.thinking import is_same, saved_and_opened, was_skated, watched
from game.coaching.live_chances import chances_by_tick
from game.coaching.option_words import option_words
from game.coaching.thinking import Thinker, choice_ticks, searched_thought
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.racing.pilots import LOOKAHEAD
from game.recordings.thoughts import PATH_STEP
from game.rink.orders import Order
from game.support.errors import UserError
from game.ui.views.thinking import Thinking


@pytest.fixture(scope="module")
def watch(config):
    """Its first laps are skated by the network alone."""
    return watched(Lineup(777, 6, pilot=LOOKAHEAD), config)


def test_every_choice_that_is_marked_was_skated(watch):
    replay, shown = watch
    assert 25 < len(replay.thoughts) < len(shown)
    assert all(was_skated(replay, thought) for thought in shown)
    others = (each._replace(orders=each.orders % Order.FLAT_OUT + 1) for each in shown)
    assert not any(was_skated(replay, thought) for thought in others)


def test_a_replay_shows_what_the_live_race_did(watch):
    opened, thinker = saved_and_opened(watch[0]), Thinker()
    assert all(is_same(each, thinker.thought_at(opened, *each[:2])) for each in watch[1])


def test_showing_the_thinking_changes_nothing_in_the_race(watch, config):
    plain = LiveRace(Lineup(777, 6, pilot=LOOKAHEAD), config).run()
    assert np.array_equal(plain.states, watch[0].states)


def test_the_line_of_the_choice_is_where_the_skater_went(watch):
    replay, misses = watch[0], []
    for each in replay.thoughts:
        later = replay.states[each.tick + 3 * PATH_STEP, each.seat]
        misses.append(abs(each.paths[0, 3] - complex(later["x"], later["y"])))
    assert np.median(misses) < 0.15


def test_the_choice_is_shown_first_with_its_own_chance(watch):
    replay = watch[0]
    for thought in watch[1]:
        shown = Thinking.of(replay, thought.tick, thought.seat, thought)
        assert shown.mark == "CHOSEN"
        assert shown.options[0][:3] == (
            *option_words(replay, thought.tick, thought)[0],
            thought.chances[0],
        )
        assert len({option[:2] for option in shown.options}) == 3


def test_for_a_player_it_shows_what_the_agent_would_do_and_sees_no_future(config):
    replay = skate(LiveRace(Lineup(500, 1, 3, difficulty="medium"), config), racer)
    tick = choice_ticks(replay, 2, 200)[-1]
    thought = Thinker().thought_at(replay, tick + 1, 2)
    assert Thinking.of(replay, tick, 2, thought).mark == "AGENT'S PICK"
    assert is_same(thought, searched_thought(replay.until(tick + 1), tick, 2))
    on_the_panel = chances_by_tick(replay)[tick, 2]
    assert thought.chances[0] == pytest.approx(on_the_panel, abs=0.2)


def test_an_option_names_the_skater_just_ahead(replay):
    seat, leader = np.argsort(replay.states["progress"][200])[-2:]
    thought = searched_thought(replay, 200, int(seat))
    thought = thought._replace(orders=[Order.ROLL], cornering=[0])
    assert option_words(replay, 200, thought)[0].move == f"sit on {replay.header.lanes[leader]}"
    assert option_words(replay, 200, thought._replace(seat=leader))[0].move == "roll along"


def test_a_replay_with_an_impossible_chance_is_refused(watch):
    first = watch[0].thoughts[0]
    with pytest.raises(UserError, match="impossible chance"):
        saved_and_opened(replace(watch[0], thoughts=(first._replace(chances=first.chances + 1),)))
