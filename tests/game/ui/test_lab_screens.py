import pygame

from game import paths
from game.athletes.profile import Profile, find
from game.ui.scenes.lab.picture import PictureScene


def type_in(window, text):
    window.scene.entry.set_text(text)
    window.keys("return")


def drawn(window):
    assert isinstance(window.scene, PictureScene)
    window.scene.job.result()
    window.settle()
    return window.scene.picture.size == window.scene.area.size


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
    assert window.scene.race.header.entries[1].body == profile.body


def test_a_dropped_test_is_shown_reported_and_kept(window):
    window.send(pygame.DROPFILE, file=str(paths.SAMPLE_TESTS))
    window.settle()
    window.keys("return")
    assert drawn(window)
    window.keys("e", "k", "return", "return", "return")
    assert str(Profile.load(find("Skater 1")).tests[0].date) == "2026-05-12"
    assert len(list((paths.ATHLETES / "reports").glob("*.pdf"))) == 1


def test_a_squad_is_grouped_and_trained_on(window):
    window.choose("Athletes")
    window.keys("i", "down", "return", "g")
    assert (window.scene.title, drawn(window)) == ("3 groups in 30 rows", True)
    window.keys("escape", "t", "return")
    assert [row.classed for row in window.scene.assessed[:2]] == ["physical", "competition"]
