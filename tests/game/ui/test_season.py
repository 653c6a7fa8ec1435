import pygame
import pytest

from game.support import paths
from tests.seasons import rivalry


def kind(window):
    return type(window.screen).__name__.removesuffix("Screen")


def typed(window, text):
    window.send(pygame.TEXTINPUT, text=text)
    window.settle()


def row(window, title):
    window.screen.pick([line[0] for line in window.screen.lines].index(title))
    window.settle()


@pytest.fixture
def season(window, command, tmp_path):
    command("season", "add", rivalry(tmp_path / "rivalry.csv"))
    window.choose("Season")
    return window


def test_what_the_window_imports_goes_in(window, tmp_path):
    window.send(pygame.DROPFILE, file=str(rivalry(tmp_path / "two.csv", 2)))
    window.settle()
    window.keys("return")
    assert (window.app.notice, len(list(paths.REPLAYS.iterdir()))) == ("Season: 2 added.", 2)


def test_from_a_search_to_a_page_a_debrief_and_the_race_rebuilt(season):
    row(season, "Athletes")
    typed(season, "vélt a")
    assert season.screen.count == 1
    season.keys("return")
    assert (season.screen.title, season.screen.count) == ("Ada Velt · 500 m", 8)
    season.keys("h")
    typed(season, "bo")
    season.keys("return")
    assert season.screen.sentences[0] == "Ahead in 0 and behind in 8 of 8 meetings."
    season.keys("return")
    assert season.screen.told.own.name == "Ada Velt"
    for _ in range(2):
        season.keys("return")
        assert kind(season) == "RinkReplay"
        season.keys("escape")
    assert len(list(paths.REPLAYS.iterdir())) == 1


def test_a_page_leads_to_a_profile_and_back(season):
    row(season, "Athletes")
    season.keys("return", "p")
    assert season.screen.profile.name == "Ada Velt"
    row(season, "Season")
    season.keys("p")
    assert (kind(season), len(list(paths.ATHLETES.glob("*.json")))) == ("Profile", 1)


def test_a_heat_is_picked_typed_and_printed(season):
    row(season, "Scout a heat")
    for name in ("ada", "quill", "Zed New"):
        season.keys("return")
        typed(season, name)
        season.keys("return")
    season.keys("home", "y", "e")
    cards = season.screen.cards
    assert [card.who.name for card in cards.values()] == ["Ada Velt", "Bo Quill", "Zed New"]
    assert cards[2].win > cards[1].win
    assert cards[2].against[0].startswith("Ada Velt: ahead in 0")
    assert len(list(paths.EXPORTS.glob("*.pdf"))) == 1


def test_removing_asks_first(season):
    row(season, "Races")
    season.keys("delete", "return")
    assert season.screen.count == 8
    season.keys("delete", "down", "return")
    assert season.screen.count == 7
    season.keys("escape")
    row(season, "Test the forecast")
    assert "of 7 races" in season.screen.sentences[0]
