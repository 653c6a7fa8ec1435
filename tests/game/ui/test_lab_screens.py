import pygame

from game.athletes.profile import Profile
from game.athletes.store import create, find
from game.recordings.replay_file import save_replay
from game.support import paths
from game.ui.parts.lab.figure import FigureScreen
from tests.people import CASES, GIRL, GIRLS_LAPS, MAN, MANS_LAPS, profile_of, race_of


def type_in(window, text):
    window.screen.entry.set_text(text)
    window.keys("return")


def drawn(window):
    assert isinstance(window.screen, FigureScreen)
    window.settle()
    return window.screen.picture.size == window.screen.area.size


def test_a_profile_is_made_questioned_and_raced(window):
    window.choose("Athletes")
    window.keys("n")
    type_in(window, "<b>$a$</b>")
    window.keys(*["down"] * 5, "return")
    type_in(window, "45.5")
    window.keys("q", *"5551" + "1115" + "111", "k")
    assert window.app.notice == "Not answered yet: 12."
    window.keys("5", "k", "escape", "t")
    assert drawn(window)
    profile = Profile.load(find("<b>$a$</b>"))
    assert profile.questionnaires[0].factors == {"physical": 5, "competition": 1, "cognitive": 1}
    window.keys("escape", "escape", "escape")
    window.choose("Play")
    window.keys("l", "down", "right", "return", "return")
    assert window.screen.race.header.entries[1].body == profile.replay_body


def test_a_dropped_test_is_shown_reported_and_kept(window):
    window.send(pygame.DROPFILE, file=str(paths.SAMPLE_TESTS))
    window.settle()
    window.keys("return")
    assert drawn(window)
    window.keys("e", "k", "return", "return")
    assert str(Profile.load(find("Skater 1")).tests[0].date) == "2026-05-12"
    assert len(list((paths.ATHLETES / "reports").glob("*.pdf"))) == 1


def test_a_squad_is_grouped_and_trained_on(window):
    window.choose("Athletes")
    window.keys("i", "down", "return", "g")
    assert (window.screen.title, drawn(window)) == ("3 groups in 30 rows", True)
    window.keys("escape", "t", "return")
    classes = [row.predicted_class for row in window.screen.items[:2]]
    assert classes == ["physical", "competition"]


def test_another_athletes_test_is_not_kept_by_a_slip(window):
    eve = create(Profile(name="Eve Test"))
    window.choose("Athletes")
    window.keys("return")
    window.send(pygame.DROPFILE, file=str(CASES / "lab_other_athlete.csv"))
    window.settle()
    window.keys("k", "down", "return", "return", "return")
    assert (Profile.load(eve).aliases, Profile.load(eve).tests) == ((), ())
    window.keys("k", "down", "return", "return", "down", "return", "return")
    assert (Profile.load(eve).aliases, len(Profile.load(eve).tests)) == (("Bea Other",), 1)


def test_namesakes_answers_go_to_a_profile_each(window):
    create(Profile(name="Sam Test"))
    window.send(pygame.DROPFILE, file=str(CASES / "namesakes_answers.csv"))
    window.settle()
    window.keys("return", "return", "return", "down", "return", "return", "return")
    kept = [profile_of(f"Sam Test ({club})").questionnaires for club in ("North", "West")]
    assert [[entry.pressure for entry in entries] for entries in kept] == [[1], [5]]


def test_fitting_to_races_asks_between_namesakes_once(window, config):
    for who, laps in ((GIRL, GIRLS_LAPS), (MAN, MANS_LAPS)):
        save_replay(race_of(config, (who, laps)), paths.REPLAYS / f"{who.club}.replay")
    path = create(Profile(name="Sam Test"))
    window.choose("Athletes")
    window.keys("return", "f")
    window.screen.chosen = [who.club for who in window.screen.items].index("North")
    window.keys("return", "f")
    profile = Profile.load(path)
    assert (window.screen.title, profile.club, profile.sex) == ("Sam Test", "North", "female")
    assert profile.replay_body.peak_power < 0.6 * config.body().peak_power


def test_an_entry_and_then_the_profile_are_removed(window):
    path = create(Profile(name="A", best_times={500: 50, 1000: 110}))
    window.choose("Athletes")
    window.keys("return", "delete", "return", "return")
    assert len(Profile.load(path).best_times) == 2
    window.keys("return", "down", "return")
    assert Profile.load(path).best_times == {1000: 110}
    window.keys("end", "return", "down", "return")
    assert (window.screen.title, window.screen.count, path.exists()) == ("Athletes", 0, False)
