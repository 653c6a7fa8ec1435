import pygame
import pytest

from game.coaching.result_words import DRAFTING
from game.racing.lineup import Lineup
from game.recordings.bests import best_for, own_time
from game.support import paths
from game.ui.screens.guide import LESSONS, WHEEL, GuideScreen
from tests.window import Window


def press(window, name):
    window.send(pygame.KEYDOWN, key=pygame.key.key_code(name), mod=0, unicode="")


def release(window, name):
    window.send(pygame.KEYUP, key=pygame.key.key_code(name), mod=0, unicode="")


def hold(window, name, seconds):
    press(window, name)
    window.wait(seconds, rate=2)
    release(window, name)


def wait_for_ready(window):
    while not window.screen.starter.is_ready(window.screen.playback.time):
        window.wait(0.25)


def test_the_guided_race_waits_at_each_lesson(window):
    window.choose("Learn")
    for number, key in enumerate(("space", "up", "right", "f", "c", "space")):
        window.settle()
        guide, tick = window.screen, window.screen.race.tick
        window.wait(1)
        assert (guide.number, guide.race.tick) == (number, tick)
        press(window, key)
        while window.screen is guide and guide.number == number:
            window.wait(0.2, rate=5)
        release(window, key)
    assert number + 1 == len(LESSONS)
    assert window.app.preferences.recall("guided", "") == "yes"
    assert (len(list(paths.REPLAYS.iterdir())), paths.BESTS.exists()) == (1, False)


@pytest.mark.parametrize("slowness", [0.3, 1.2])
def test_whoever_does_as_the_last_two_lessons_say_drafts_passes_and_wins(window, slowness):
    window.app.push(guide := GuideScreen(window.app, WHEEL))
    window.settle()
    race, seat = guide.race, guide.race.header.featured_seat
    press(window, "c")
    while guide.number == WHEEL:
        window.wait(0.1, rate=10)
    drafted = race.replay().states[race.first_tick :]
    assert (drafted["shelter"][:, seat] > DRAFTING).mean() > 0.8
    assert (drafted["progress"].argmax(1) != seat).all()
    release(window, "c")
    window.wait(1)
    press(window, "space")
    window.wait(slowness, rate=10)
    window.keys("right", "right")
    window.wait(45, rate=1)
    assert window.screen.replay.header.result_of(seat).place == 1


def test_a_lesson_takes_its_key_though_it_was_pressed_at_once(window):
    window.choose("Learn")
    guide = window.screen
    guide._start_lesson(1)
    hold(window, "up", 2)
    assert guide.race.tick > 5


def test_only_a_faster_race_becomes_the_best_and_the_ghost(window):
    times, bests = [], []
    for key in ("up", "space", "f9"):
        header = window.race(Lineup(222, 0, difficulty="easy", skaters=1)).header
        assert bool(window.screen.look.ghost) == bool(times)
        window.wait(-window.screen.playback.time + 0.2)
        hold(window, key, 35)
        times.append(own_time(window.screen.replay.header))
        bests.append(own_time(best_for(header).header))
    assert times[1] < times[0] < times[2]
    assert bests == [times[0], times[1], times[1]]


@pytest.mark.parametrize("key", ["space", "up", "c"])
def test_the_starter_waits_for_a_key_that_is_held_down(window, key):
    race = window.race(Lineup(222, 0, difficulty="easy", skaters=1))
    hold(window, key, 12)
    assert race.tick == 0
    window.wait(3)
    assert (race.tick > 0, race.header.incidents) == (True, ())


def test_a_false_start_is_recalled_and_a_second_is_a_penalty(window):
    race = window.race(Lineup(222, 0, difficulty="easy", skaters=1))
    wait_for_ready(window)
    hold(window, "space", 12)
    assert (race.tick, [each.kind for each in race.header.incidents]) == (0, ["recall"])
    assert not race.races.skaters["foul"].any()
    wait_for_ready(window)
    window.keys("space")
    window.wait(45, rate=1)
    header = window.screen.replay.header
    assert (header.results[0].status, header.results[0].reason) == (
        "PEN",
        "made the second false start",
    )
    assert [each.kind for each in header.incidents] == ["recall", "penalty"]


@pytest.mark.parametrize(("waits", "reaction"), [(0.15, 0.2), (0.55, 0.6), (3, 1.0)])
def test_the_reaction_is_the_players_own(window, waits, reaction):
    race = window.race(Lineup(222, 0, difficulty="easy", skaters=1))
    window.keys("space")  # before "Ready", a key is no false start
    window.app.frame(0)
    window.screen.playback.time = waits
    window.app.frame(0)
    hold(window, "space", 2)
    moving = race.replay().states["speed"][:, 0] > 0
    assert (moving.argmax() - 1) / 10 == pytest.approx(reaction)
    assert not race.header.incidents
    told = f"You reacted in {waits:.2f} s" if waits < 1 else "You missed the start"
    assert window.screen.starter.reaction_words(race.header, 2.0) == told


def test_keys_size_and_choices_are_remembered_until_the_settings_change(
    window, config, config_with
):
    before = paths.DEFAULT_CONFIG.read_bytes()
    window.choose("Keys")
    window.keys("return", "p")
    assert "'p' cannot be the key for both" in window.app.notice
    window.keys("return", "i", "escape")
    window.choose("Play")
    window.keys("left", "down", "left", *["down"] * 3, "right", "return")
    window.app.window.native.size = 1000, 640
    window.settle()
    window.app.close()

    again = Window(config)
    again.choose("Play")
    chosen = [again.screen.options[name].value for name in ("difficulty", "lane", "skaters")]
    assert (again.app.size, again.app.keys.label("push", 2), chosen) == (
        (1000, 640),
        "I",
        ["easy", 5, 6],
    )
    assert Window(config_with("keys: {skating: {push: u}}")).app.keys.label("push") == "U"
    assert paths.DEFAULT_CONFIG.read_bytes() == before


def test_damaged_preferences_are_set_aside_and_begun_afresh(config):
    paths.PREFERENCES.write_text("{")
    window = Window(config)
    window.app.remember({"a": ("", "b")})
    assert "line 1" in window.app.notice
    assert paths.PREFERENCES.with_suffix(".damaged").read_text() == "{"
    assert Window(config).app.preferences.recall("a", "") == "b"


def test_newer_preferences_are_named_and_left_alone(config):
    paths.PREFERENCES.write_text(newer := '{"format": "inside-line-preferences", "version": 9}')
    window = Window(config)
    window.app.remember({"a": ("", "b")})
    assert "newer" in window.app.notice
    assert paths.PREFERENCES.read_text() == newer


def test_a_damaged_best_does_not_stand_in_the_way_of_the_next(window):
    for _ in range(2):
        header = window.race(Lineup(222, 0, difficulty="easy", skaters=1)).header
        window.wait(35, rate=1)
        assert best_for(header).header.id == header.id
        next(paths.BESTS.glob("*.replay")).write_bytes(b"PK")


def test_a_note_that_cannot_be_saved_stays_in_its_box(window, replay_file):
    window.screen.open(replay_file)
    window.keys("t")
    window.screen.entry.set_text("Hold the line")
    replay_file.unlink()
    window.keys("return")
    assert (window.screen.entry.get_text(), window.app.notice_is_error) == ("Hold the line", True)


def test_typed_splits_outlast_a_visit_to_the_menu(window):
    window.choose("Import")
    window.keys("t")
    for text in ("Ann", "7.1"):
        window.send(pygame.TEXTINPUT, text=text)
        window.keys("tab")
    window.keys("escape", "escape", "return", "t")
    assert window.screen.box.get_text() == "Ann  7.1"


@pytest.mark.parametrize(("travel", "held"), [(30000, ["flat_out"]), (9000, [])])
def test_a_gamepad_opens_a_race_and_skates_it(window, travel, held):
    for button in (pygame.CONTROLLER_BUTTON_DPAD_DOWN, *[pygame.CONTROLLER_BUTTON_A] * 2):
        for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            window.send(kind, button=button)
        window.settle()
    for value, expected in ((travel, held), (0, [])):
        window.send(
            pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_TRIGGERRIGHT, value=value
        )
        window.settle()
        assert window.screen.race.keyboard.held == expected


def test_a_file_is_chosen_by_keys_and_its_folder_remembered(window, tmp_path):
    (tmp_path / "b.CSV").write_text(
        "power,hr,lactate\n100,110,1\n150,130,1.5\n200,150,3\n250,170,6"
    )
    (tmp_path / "a.exe").touch()
    window.choose("Athletes")
    window.keys("o", "tab")
    window.screen.entry.set_text(f'"{tmp_path}"')
    window.keys("return", "end", "return")
    assert window.screen.title == "Thresholds"
    window.keys("escape", "o")
    assert window.screen.folder == tmp_path
