import pygame
import pytest

from game.recordings.library import recordings
from game.season.database import changing
from game.sport.athlete import Athlete
from game.support import paths
from game.ui import routes
from game.ui.parts.season import undo_change
from tests.conftest import CASES
from tests.seasons import rivalry


def kind(window):
    return type(window.screen).__name__.removesuffix("Screen")


def typed(window, text):
    window.send(pygame.TEXTINPUT, text=text)
    window.settle()


def row(window, title):
    window.pick(title)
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
    assert season.screen.summary.own.name == "Ada Velt"
    for _ in range(2):
        season.keys("return")
        assert kind(season) == "RinkReplay"
        chosen = season.screen.replay.header.entries[season.screen.seat]
        assert chosen.name == "Ada Velt"  # and not the winner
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
    assert season.details(0).startswith("It is assumed that the first 2 go through.")
    season.keys("g", "left", "down", "right", "return")
    assert season.details(0).startswith("The winner goes through, with 1 more by time")
    assert sum(card.advance for card in season.screen.cards.values()) == pytest.approx(
        1.5, abs=0.02
    )


def test_removing_asks_first(season):
    row(season, "Races")
    season.keys("delete", "return")
    assert season.screen.count == 8
    season.keys("delete", "down", "return")
    assert season.screen.count == 7
    season.keys("escape")
    row(season, "Test the forecast")
    assert "of 7 races" in season.screen.sentences[0]


def press_undo(window):
    window.send(pygame.KEYDOWN, key=pygame.K_z, mod=pygame.KMOD_LCTRL, unicode="")
    window.send(pygame.KEYUP, key=pygame.K_z, mod=0, unicode="")
    window.settle()


def test_two_sheets_that_disagree_are_settled_and_that_is_undone(window, add, listed):
    add(*sorted((CASES / "season/corrected_date").rglob("*.csv")))
    window.choose("Season")
    row(window, "To settle")
    window.keys("return")
    assert window.cells(0) == ["Date", "2026-01-15", "? cup (import 1) says 2026-01-14"]
    window.keys("return", "down", "return")
    assert (listed()[0]["date"], window.screen.headline) == ("2026-01-14", "As it stands")
    press_undo(window)
    assert window.app.notice.startswith("Undone: setting the date to 2026-01-14 in 500 m")
    assert window.screen.headline == "1 fact to settle"


def test_a_name_is_edited_and_the_page_follows(season):
    row(season, "Athletes")
    season.keys("return", "return", "e")
    season.pick("Ada Velt: name")
    season.screen.entry.set_text("Ida Velt")
    season.keys("return", "escape")
    season.settle()
    assert (kind(season), season.screen.count) == ("AthletePage", 7)
    press_undo(season)
    season.settle()
    assert season.screen.count == 8


def test_the_window_goes_on_while_another_copy_writes(season, listed):
    with changing() as other_copy:
        other_copy.execute("DELETE FROM races")
        row(season, "Races")
        assert season.screen.count == 8
        undo_change(season.app)
        waiting = season.screen.job
        season.wait(0.5)
        assert not waiting.ended
        season.keys("escape")
        waiting.wait()
        other_copy.rollback()
    assert (kind(season), len(listed())) == ("Races", 8)


def test_the_sample_season_stays_apart(season):
    row(season, "Try an invented season")
    row(season, "Athletes")
    assert season.screen.count == 24
    season.keys("escape", "escape")
    row(season, "Athletes")
    assert season.screen.count == 4


def test_the_preview_lists_the_remarks_of_every_race(window, tmp_path):
    (tmp_path / "a.csv").write_text("Heat,Lane,Name,Time\n1,1,Ann,42.5\n2,1,Bea,43\n2,3,Cy,44")
    window.drop(tmp_path / "a.csv")
    window.keys("r")
    assert window.cells(0) == ["note", "heat 2", "Nobody is in lane 2"]


def test_a_backup_is_made_and_restored(window, add, listed, tmp_path):
    add(rivalry(tmp_path / "rivalry.csv"))
    window.choose("Backup")
    row(window, "Back up")
    (backup,) = paths.BACKUPS.iterdir()
    paths.SEASON.unlink()
    window.drop(backup)
    window.settle()
    window.keys("down", "return")
    assert (window.screen.about, len(listed())) == ("Restored the season.", 8)


def test_a_replay_in_the_library_follows_the_season(window, add):
    def winner():
        (found,) = recordings(paths.REPLAYS)
        return found.header.results[0].name

    window.drop(CASES / "season/penalty_and_laps/transponder.csv")
    window.keys("return", "escape")
    add(CASES / "season/penalty_and_laps/official.csv")
    assert winner() == "Ada Velt"
    window.choose("Season")
    assert winner() == "Bo Quill"
    press_undo(window)
    assert winner() == "Ada Velt"


def test_a_typed_heat_outlasts_leaving_the_scouting_screen(window):
    window.app.push(routes.scouting(window.app, False))
    window.screen.set_starter(2, Athlete(name="Ada"))
    window.settle()
    window.keys("escape")
    window.app.push(routes.scouting(window.app, False))
    assert window.cells(1)[:2] == ["2", "Ada"]
