"""The agent's search in the window."""

import threading

import numpy as np
import pytest

from agents.lookahead.pilot import LookaheadPilot
from game.racing.lineup import Lineup
from game.racing.live import LiveRace


def agent_of(window):
    return next(e.pilot for e in window.screen.race.header.entries if e.role == "agent")


def test_watch_shows_the_search(window):
    window.keys("return")
    assert agent_of(window) == "lookahead"


@pytest.mark.parametrize(
    ("level", "agent", "pilot"),
    [
        ("hard", "", "ddqn"),
        ("expert", "", "lookahead"),
        (None, "", "lookahead"),
        (None, "ddqn", "ddqn"),
    ],
)
def test_play_has_the_levels_own_agent_unless_another_is_chosen(window, level, agent, pilot):
    window.choose("Play")
    window.screen.options["difficulty"].value, window.screen.options["pilot"].value = level, agent
    window.keys("return")
    assert agent_of(window) == pilot


def test_at_the_expert_level_the_agent_has_the_players_body(config):
    entries = Lineup(500, 0, difficulty="expert").line_up(config)[0].entries
    assert [e.body for e in entries if e.role != "rival"] == [config.body()] * 2


def test_a_slow_search_holds_the_clock_and_changes_nothing(window, config, monkeypatch):
    lineup, may_search, weigh = (
        Lineup(500, 4, pilot="lookahead"),
        threading.Event(),
        LookaheadPilot.weigh,
    )
    monkeypatch.setattr(LookaheadPilot, "weigh", lambda *each: may_search.wait(30) and weigh(*each))
    race = window.race(lineup)
    for _ in range(20):
        window.app.frame(0.25)
    assert (race.tick, window.screen.playback.time) == (0, 0)
    may_search.set()
    window.wait(8)
    plain = LiveRace(lineup, config)
    while plain.tick < race.tick:
        plain.step()
    assert race.tick > 50
    assert np.array_equal(race.replay().states, plain.replay().states)
