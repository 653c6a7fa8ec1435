"""Relays in the window."""

from itertools import pairwise

import pygame

from game.racing.live import LiveRace
from game.recordings.teams import PUSH_AT
from game.sport.relay import Relay
from game.support import paths
from game.ui.parts.labels import RelayEvent
from game.ui.views.poses import poses_at
from tests.relays import NAMES, gap_to_next, practice


def choose_event(window, event):
    row = list(window.screen.options).index("distance")
    while window.screen.options["distance"].value != event:
        window.screen.cycle(row, 1)


def test_watch_and_play_offer_a_relay_and_keep_their_other_choices(window):
    for name, role in (("Watch", "agent"), ("Play", "human")):
        window.choose(name)
        before = {name: option.value for name, option in window.screen.options.items()}
        choose_event(window, RelayEvent(Relay.MIXED, 2000))
        window.keys("return")
        header = window.screen.race.header
        assert (header.title, len(header.members)) == ("Mixed 2000 m relay", 16)
        assert header.entries[header.featured_seat].role == role
        window.keys("escape")
        choose_event(window, before["distance"])
        assert {name: option.value for name, option in window.screen.options.items()} == before
        window.keys("escape")


def test_the_lesson_waits_for_the_first_push_and_ends_with_the_debrief(window):
    window.choose("Learn the relay")
    lesson, race = window.screen, window.screen.race
    window.wait(1)
    assert race.tick == 0
    window.send(pygame.KEYDOWN, key=pygame.K_UP, mod=0, unicode="")
    window.keys("x")  # too soon, and so not heeded
    window.wait(25, rate=10)
    assert (0.7 < gap_to_next(race) < PUSH_AT, race.races.relays.teams["leg"][0, 0]) == (True, 0)
    window.keys("x")
    while window.screen is lesson:
        lesson.update(0.1)
    assert window.screen.replay.header.result_of(0).legs[1].exchange == "good"
    window.screen.perform("review")
    assert any(
        fact.startswith("1 of 5 exchanges went well") for fact in window.screen.summary.facts
    )


def test_the_camera_does_not_jump_at_an_exchange(config):
    replay = LiveRace(practice(teams=1), config).run()
    tick = replay.relay.teams["leg"][:, 0].argmax()
    places = [complex(*poses_at(replay, tick / 10 + n / 60)[0][:2]) for n in range(-20, 50)]
    assert max(abs(a - b) for a, b in pairwise(places)) < 0.3


def test_a_relay_plan_is_made_printed_and_raced(window, command, monkeypatch):
    monkeypatch.setattr("game.coaching.relay_plans.METRES_RACED", 12_000)
    monkeypatch.setattr("game.coaching.relay_plans.LEG_LAPS", (1.0, 1.5))
    for name in NAMES[:4]:
        command("athlete", "set", name, "--best", "500=45")
    window.choose("Relay plan")
    window.keys("return", "tab", "escape", "return")
    order = [place.who.name for place in window.screen.chosen_item.plan]
    assert window.cells(0)[0].startswith(order[0])
    window.keys("e")
    assert len(list(paths.EXPORTS.glob("relay*.pdf"))) == 1
    window.keys("r")
    header = window.screen.race.header
    assert [member.name for member in header.entries[header.human_seats[0]].members] == order
