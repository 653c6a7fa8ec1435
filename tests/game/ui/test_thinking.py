"""The agent's search in the window."""

import threading

import numpy as np
import pytest
from PIL import Image

from agents.lookahead.pilot import LookaheadPilot
from game.coaching.thinking import choice_ticks
from game.racing.invented import STYLES
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.ui.job import in_background
from game.ui.views.thinking import COLOURS


def agent_of(window):
    return next(e.pilot for e in window.screen.race.header.entries if e.role == "agent")


def test_watch_shows_the_search(window):
    window.keys("return", "return")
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


def test_one_key_shows_the_thinking_and_another_steps_from_choice_to_choice(window):
    race = window.race(Lineup(500, 4, pilot="lookahead"))
    window.wait(5)
    assert not window.screen.view.thinking.options
    window.keys("9")
    assert window.screen.view.thinking.mark == "CHOSEN"
    stops = []
    for rate in (10, 60, 7):  # At 60 the clock has to wait for the search, exactly at the choice.
        window.keys(".")
        for _ in range(3 * rate):
            window.app.frame(1 / rate)
        while not window.screen.playback.paused:
            window.wait(1 / rate, rate)
        assert window.screen.playback.paused
        stops.append(window.screen.view.thinking.tick)
    ticks = [thought.tick for thought in race.replay().thoughts]
    assert stops == ticks[ticks.index(stops[0]) :][:3]


def test_a_replay_is_stepped_by_choices_for_any_skater(window, replay, replay_file):
    window.drop(replay_file)
    window.screen.choose(0)
    window.screen.seek(20)
    window.keys("9", ".", ".", ",")
    tick = next(each for each in choice_ticks(replay, 0, 400) if each > 200)
    assert window.screen.tick == tick
    in_background(lambda: None).result()
    window.settle()
    shown = window.screen.view.thinking
    assert (shown.tick, shown.mark, len(shown.options)) == (tick, "AGENT'S PICK", 3)


def test_a_player_is_not_shown_the_thinking_while_they_race(window):
    window.app.shows_thinking = True
    window.race(Lineup(500, 4, difficulty="easy"))
    window.keys("9")
    assert window.screen.view.look.thinker is None


def test_an_export_draws_the_thinking(command, replay_file, tmp_path):
    def pixels_of_the_second_option(*options):
        out = tmp_path / "a.png"
        assert command("export", replay_file, out, "--from", 20, "--force", *options)[0] == 0
        with Image.open(out) as picture:
            return (np.array(picture.convert("RGB")) == COLOURS[1]).all(2).sum()

    assert pixels_of_the_second_option("--camera", "follow") < 20
    assert pixels_of_the_second_option("--thinking") > 500


def test_watch_has_a_choice_of_distance_field_and_agent(window):
    window.keys("return", "right", "down", "left", "down", "down", "left", "return")
    header = window.screen.race.header
    rivals = [entry for entry in header.entries if entry.role == "rival"]
    assert (header.distance, agent_of(window)) == (1000, "ddqn")
    assert sorted(entry.habit for entry in rivals) == sorted(STYLES)
    assert not any(entry.name.startswith("Rival") for entry in rivals)
