import datetime
import re

import pygame
import pytest

from game.meets.entering import EntryList, new_meet
from game.meets.folder import MeetFolder
from game.racing.lineup import Lineup
from game.recordings.standings import qualifying_words
from game.support import paths
from game.ui import draw, routes


def kind(window):
    return type(window.screen).__name__.removesuffix("Screen")


def opened(window, players):
    config = window.app.config
    skaters = EntryList(8, 1, players=players, strength=0.7).skaters(config)
    meet = new_meet("Cup", datetime.date(2027, 1, 2), skaters, [222], 1, config)
    folder = MeetFolder.begin(meet, paths.MEETS / "cup")
    window.app.push(routes.meet(window.app, folder))
    return folder


def hold(window, *names):
    for name in names:
        window.send(pygame.KEYDOWN, key=pygame.key.key_code(name), mod=0, unicode="")
    window.app.frame(0)


def to_the_gun(window):
    window.settle()
    while window.screen.playback.time < 0:
        window.wait(0.25)


def race_flat_out(window):
    window.keys("return")
    to_the_gun(window)
    hold(window, "space")
    while kind(window) == "MeetRace":
        window.wait(1, rate=1)
    window.send(pygame.KEYUP, key=pygame.K_SPACE, mod=0)
    window.wait(12, rate=1)
    assert window.screen.showing_results
    window.keys("return")
    window.settle()


def test_a_meet_is_played_left_taken_up_and_ends_on_its_podium(window):
    folder = opened(window, 1)
    race_flat_out(window)
    window.keys("s", "escape")
    window.choose("Meet")
    assert window.cells(1)[-1] == "next: 222 m, A final"
    window.keys("return")
    race_flat_out(window)
    window.settle()
    assert kind(window) == "Podium"
    assert window.cells(0)[:2] == ["1", "You"]
    assert len(list(folder.path.glob("*.replay"))) == 4
    assert not paths.REPLAYS.exists()
    window.keys("return", "return")
    assert kind(window) == "RinkReplay"


def test_a_race_that_is_left_goes_on_from_there_and_cannot_be_restarted(window):
    folder = opened(window, 1)
    window.keys("return")
    to_the_gun(window)
    screen = window.screen
    window.wait(4)
    assert qualifying_words(screen.race.replay(), 30) == "You are outside the qualifying places"
    window.keys("r", "n")
    assert window.screen is screen
    skated = screen.race.replay().states
    window.keys("escape")
    assert any(map(folder.meet.is_played, MeetFolder(folder.path).meet.waiting()))
    window.keys("return")
    assert window.screen.race.tick == len(skated) - 1
    window.wait(45, rate=1)
    whole = window.screen.replay
    assert whole.header.complete
    assert (whole.states[: len(skated)] == skated).all()


def test_leaving_does_not_wipe_out_a_false_start(window):
    opened(window, 1)
    for _ in range(2):
        window.keys("return")
        while not window.screen.starter.is_ready(window.screen.playback.time):
            window.wait(0.25)
        window.keys("space")
        race = window.screen.race
        window.keys("escape")
    assert race.races.skaters["foul"][0, race.header.featured_seat]


def test_the_agent_skates_a_players_race_once_they_confirm(window):
    folder = opened(window, 1)
    own = window.screen.chosen
    window.keys("g", "return")
    assert own in folder.meet.waiting()
    window.keys("g", "down", "return")
    assert "You" in [result.name for result in folder.meet.race_at(own).results]


def test_a_new_meet_is_watched_or_skipped_to_its_end(window):
    window.choose("Meet")
    window.keys("return", "left", "down", *["left"] * 8, "return")
    assert (kind(window), len(window.screen.meet.skaters)) == ("Bracket", 8)
    window.keys("f")
    window.settle()
    assert (kind(window), window.screen.count) == ("Podium", 8)


def test_a_career_begins_trains_and_comes_back_to_its_meet(window):
    window.choose("Career")
    window.keys("return")
    window.send(pygame.TEXTINPUT, text="../Sam")
    window.keys("return")
    window.settle()
    assert set(window.screen.times) == {500, 1000, 1500}
    window.keys("r")
    assert window.screen.count == 12
    window.keys("escape", "down", "return")
    meet = window.screen.meet
    assert (kind(window), meet.skaters[0].who.name) == ("CareerBracket", "../Sam")
    window.keys("escape")
    window.settle()
    assert window.screen.career.condition.emphasis == {"endurance": 1}
    window.keys("return")
    assert window.screen.meet == meet
    assert [path.name for path in paths.CAREERS.iterdir()] == ["sam"]


@pytest.fixture
def duel(window):
    return window.race(Lineup(500, 3, 2, difficulty="easy", players=2, rivals="ddqn"))


@pytest.mark.parametrize(("key", "faster"), [("space", 0), ("return", 1)])
def test_each_of_two_players_has_their_own_keys(window, duel, key, faster):
    to_the_gun(window)
    hold(window, key)
    window.wait(6)
    progress = duel.races.skaters["progress"][0, duel.header.human_seats]
    assert progress[faster] > progress[1 - faster] + 5
    assert [duel.header.entries[s].name for s in duel.header.human_seats] == [
        "Player 1",
        "Player 2",
    ]


def test_each_of_two_pads_has_its_own_player(window, duel):
    to_the_gun(window)
    for pad, button in ((7, pygame.CONTROLLER_BUTTON_B), (4, pygame.CONTROLLER_BUTTON_A)):
        window.send(pygame.CONTROLLERBUTTONDOWN, button=button, instance_id=pad)
    window.settle()
    assert [keyboard.held for keyboard in duel.keyboards] == [["push"], ["brake"]]


def test_the_second_players_false_start_is_their_own(window, duel):
    for _ in range(2):
        while not window.screen.starter.is_ready(window.screen.playback.time):
            window.wait(0.25)
        window.keys("return")
    assert duel.races.skaters["foul"][0, duel.header.human_seats].astype(bool).tolist() == [
        False,
        True,
    ]


def test_the_goal_and_the_chance_cannot_be_read_as_one_number(window, monkeypatch):
    opened(window, 1)
    written, text = [], draw.text
    monkeypatch.setattr(draw, "text", lambda *a, **k: written.append(a[1]) or text(*a, **k))
    window.keys("return")
    window.wait(6)
    assert any(re.fullmatch(r"qualify \d+%", words) for words in written)
    assert not any(re.search(r"\d \d+%", words) for words in written)
