import pygame
import pytest

from game.season.page import page_of
from game.season.people import everyone
from game.ui import draw, routes, style
from tests.seasons import exits_sheet


@pytest.fixture
def page(window, add, tmp_path):
    add(exits_sheet(tmp_path / "cup.csv"))
    window.app.push(routes.athlete_page(window.app, page_of(everyone().called("Ada Velt"))))
    window.settle()
    return window.screen


def test_a_cause_opens_its_races_and_a_penalty_gets_its_reason(window, page):
    window.keys("right", "right")
    assert (page.count, page.cells(page.items[0])[-1]) == (1, "Passed late")
    window.keys("left", "r", "return")
    window.settle()
    assert (page.count, page.cells(page.items[0])[-1]) == (1, "Penalty: Lane change")
    window.keys("escape")
    assert (window.screen, page.count) == (page, 6)
    window.keys("r", "return", "end", "return")  # from another race, to clear it
    window.settle()
    assert page.page.penalty_reasons == {"not recorded": 1}


def test_dates_and_a_round_hold_for_the_page_and_the_head_to_head(window, page):
    window.keys("f", "return")
    window.screen.entry.set_text("2026-03-03")
    window.keys("return", "escape")
    assert (page.count, page.page.exits.starts) == (4, 2)
    window.keys("h")
    assert window.cells(0) == ["Bo Quill · beat them in 2 of 3 meetings"]
    window.keys("return", "f", "down", "down", "return", "end", "return", "escape")
    assert window.screen.sentences[0] == "Ahead in their one meeting."


def test_a_page_with_no_race_left_says_so(window, page):
    window.keys("f", "return")
    window.screen.entry.set_text("2026-12-01")
    window.keys("return", "escape", "right", "return", "e")
    assert (window.screen, page.count) == (page, 0)
    assert "their races run from 2026-03-01" in window.app.notice


def test_a_long_title_takes_two_lines_before_it_is_cut(window, monkeypatch):
    title, written = "Quarter-finals · The Long Winter Invitational of the Northern Lakes", []
    monkeypatch.setattr(draw, "text", lambda _, text, size, *a, **k: written.append((text, size)))
    draw.cell_text(pygame.Surface((1, 1)), title, 16, style.TEXT, 260, (0, 0))
    assert " ".join(text for text, _ in written) == title
    assert max(draw.text_width(*line) for line in written) <= 260
