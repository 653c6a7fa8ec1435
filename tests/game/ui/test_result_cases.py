"""Panels, boards, lists, reviews and reports all show the official result."""

import json
from dataclasses import replace

import pygame
import pytest

from game.coaching.review import review
from game.racing.branch import Branch
from game.racing.live import LiveRace
from game.racing.news import news_at
from game.recordings.legible import NO_FONT
from game.recordings.markings import Note
from game.recordings.replay_file import load_replay, save_replay
from game.recordings.standings import standings_at
from game.sport.race import Race, RaceFacts
from game.sport.result import Result
from game.support import paths
from game.ui import draw, fonts
from game.ui.views.result_board import draw_result_board, draw_results
from game.ui.views.standings import row_words
from tests.fonts import font_file, install_for_reports, made_face
from tests.official import CASES, imported, three_skaters, with_results
from tests.pdfs import lines_of

NAMES = "김하늘", "王小雪"
AREA = pygame.Rect(0, 0, 1280, 720)


@pytest.fixture
def case(command):
    return lambda name: imported(command, CASES / name, paths.REPLAYS)


@pytest.fixture
def written(monkeypatch):
    """Every line that is drawn, as it is after any cut."""
    lines, line = [], fonts.line
    monkeypatch.setattr(fonts, "line", lambda text, *how: lines.append(text) or line(text, *how))
    draw._rendered.cache_clear()
    return lines


@pytest.fixture
def report_of(command, tmp_path):
    """The texts of the PDF that `review` writes."""

    def report(file, lane):
        assert command("review", file, "--lane", lane, "--out", tmp_path / f"{lane}.pdf")[0] == 0
        return lines_of(tmp_path / f"{lane}.pdf")

    return report


@pytest.fixture
def install_fonts(monkeypatch, tmp_path):
    """The system's fonts become just these, given as characters by family."""

    def forget():
        caches = fonts._face, fonts._has, fonts._families, fonts._font
        for cache in (*caches, draw._rendered):
            cache.cache_clear()

    def install(families):
        files = {
            name: font_file(tmp_path / f"{name}.ttf", made_face(name, text))
            for name, text in families.items()
        }
        monkeypatch.setattr(fonts, "system_fonts", lambda: {n: (f, f) for n, f in files.items()})
        install_for_reports(monkeypatch, files.values())
        forget()

    yield install
    forget()


def panel(replay, time=999):
    tick = replay.tick_at(time)[0]
    return [
        (standing.place, replay.header.lanes[standing.seat], *row_words(replay, tick, standing))
        for standing in standings_at(replay, tick)
    ]


def last_news(replay):
    return news_at(replay, len(replay.states) - 1)


def test_a_penalised_skater_who_crosses_first_is_not_first(case):
    replay = load_replay(case("pen_crosses_first.csv"))
    assert panel(replay, 42)[0][:3] == (1, 1, "Leader")
    assert [row[:3] for row in panel(replay, 43.1)][::2] == [(1, 2, "Leader"), (None, 1, "PEN")]
    assert panel(replay) == [
        (1, 2, "43.530", "winner", ""),
        (2, 3, "44.230", "+0.700", ""),
        (None, 1, "PEN", "penalised", ""),
    ]
    assert news_at(replay, 431) == ["Penalty: Ada Velt"]
    assert last_news(replay)[0] == "Winner: Bo Quill, 43.530"


def test_a_dead_heat_has_two_winners(case, window):
    replay = load_replay(case("tie.csv"))
    assert [row[0] for row in panel(replay)] == [1, 1, 3]
    assert {row[2:4] for row in panel(replay)[:2]} == {("43.530", "dead heat")}
    assert last_news(replay) == ["Dead heat: Ada Velt and Bo Quill, 43.530"]
    assert review(replay, 2).chances.win[-1].tolist() == [1, 1, 0]
    window.choose("Replays")
    assert window.cells(0)[3] == "Ada Velt and Bo Quill, 43.530"


def test_places_stand_against_the_times(command, tmp_path):
    changes = {1: {"place": 2, "mark": "q"}, 2: {"place": 1, "mark": "Q"}}
    replay = with_results(three_skaters(command, tmp_path), changes)
    assert panel(replay)[:2] == [(1, 2, "43.000", "winner", "Q"), (2, 1, "42.500", "finished", "q")]
    assert (news_at(replay, 427), last_news(replay)) == ([], ["Winner: Bo, 43.000"])
    assert review(replay, 0).chances.win[-1].tolist() == [0, 1, 0]


def test_nobody_wins_where_the_winners_row_is_missing(command, written, report_of, tmp_path):
    replay = with_results(
        three_skaters(command, tmp_path), {n: {"place": n + 1} for n in (1, 2, 3)}
    )
    assert ([row[0] for row in panel(replay)], last_news(replay)) == ([2, 3, 4], [])
    draw_result_board(pygame.Surface(AREA.size), AREA, 1, replay.header)
    assert "43.000" in written
    assert not [line for line in written if line.startswith("+")]
    save_replay(replay, tmp_path / "r.replay")
    words = " ".join(report_of(tmp_path / "r.replay", 2))
    assert "Place 3, 43.000" in words
    assert "The winner is not on the ice" in words
    assert "To the winner" not in words


def test_no_time_is_a_finish(command, report_of, tmp_path):
    replay = three_skaters(command, tmp_path, third="7.6,9.1,,,,DNF")
    no_time = {"status": "finished", "place": 3, "reason": None, "mark": "ADA"}
    replay = with_results(replay, {3: no_time})
    assert panel(replay)[2] == (3, 3, "No time", "finished", "ADA")
    news = {line for tick in range(400) for line in news_at(replay, tick)}
    assert news == {"Cy: place 3, with no more splits, advanced to the A final"}
    save_replay(replay, tmp_path / "r.replay")
    assert "Place 3, no time (advanced to the A final)" in report_of(tmp_path / "r.replay", 3)
    printed = command("branch", tmp_path / "r.replay", "--at", 35, "--out", tmp_path / "b")[1]
    assert "3 3 Cy No time" in " ".join(printed.split())


def test_a_board_for_a_race_without_a_replay(written):
    name = "Patinage de vitesse Sainte-Foy–Sillery 2"
    results = [Result(lane=n, name=f"Team {n}", place=n, time=245.0 + n) for n in range(1, 11)]
    results += [
        Result(lane=11, name=name, place=11, mark="ADV"),
        Result(lane=12, name="Last", status="PEN", mark="YC"),
    ]
    facts = RaceFacts(
        competition="Club Cup", sex="female", round="Semifinals", heat="2", relay=True
    )
    draw_results(pygame.Surface(AREA.size), AREA, 1, Race("", None, tuple(results), facts))
    assert {"Relay result", "Club Cup · Women · Semifinals · Heat 2", name} <= set(written)
    assert {"4:06.000", "+9.000", "No time", "ADV", "PEN", "YC"} <= set(written)
    assert not [line for line in written if "…" in line]


def test_a_rivals_penalty_stands_in_the_review_and_in_a_branch(case, command, config, tmp_path):
    file = case("pen_in_review.csv")
    found = json.loads(command("review", file, "--lane", 1, "--json")[1])
    assert 0 < found["chances"]["win"][-2][1] < 1  # it was not known before the finish
    assert found["chances"]["win"][-1] == [1, 0]
    assert "the penalty stands" in found["basis"]
    assert found["moments"] == []  # no choice could have lost it

    race = LiveRace(Branch.at(load_replay(file), 200, lane=1), config)
    results = race.run().header.results
    assert [(r.lane, r.place, r.status) for r in results] == [(1, 1, "finished"), (2, None, "PEN")]
    assert [row[:2] for row in panel(race.replay())] == [(1, 1), (None, 2)]  # also while live


def test_the_penalised_skaters_own_seat_is_raced_without_it(case, command, tmp_path):
    file = case("pen_in_review.csv")
    found = json.loads(command("review", file, "--lane", 2, "--json")[1])
    assert found["outcome"].startswith("PEN")
    assert "raced without the penalty" in found["basis"]
    assert found["chances"]["win"][1][1] > 0.5
    assert found["chances"]["win"][-1] == [1, 0]

    printed = command("branch", file, "--at", 20, "--lane", 2, "--out", tmp_path / "b")[1]
    assert "raced without the penalty" in printed
    branch = load_replay(tmp_path / "b")
    assert branch.header.result_of(1).status == "finished"
    assert news_at(branch, 205) == ["Bea Test races without the penalty"]


def test_a_better_line_keeps_a_rivals_penalty(command, tmp_path):
    header, *rows = paths.SAMPLE_SHEET.read_text().splitlines()
    (tmp_path / "s.csv").write_text("\n".join([header, *rows[10:15]]))
    replay = load_replay(imported(command, tmp_path / "s.csv", tmp_path))
    rival = [result.lane for result in replay.header.results if result.lane != 1][-1]
    replay = with_results(replay, {rival: {"status": "PEN", "place": None, "time": None}})
    found = next(filter(None, (review(replay, n).moments for n in range(5) if n != rival - 1)))
    assert {moment.better.header.result_of(rival - 1).status for moment in found} == {"PEN"}


def test_an_athletes_pdf_holds_all_their_notes_and_no_others(report_of, tmp_path):
    replay = load_replay(CASES / "note_about_other_skater.replay")
    own = [Note(time=n / 2, text=f"$a^$ own{n} " + "word " * 50, lane=1) for n in range(40)]
    notes = (*replay.header.notes, Note(time=1, text="Her start is slow", lane=2), *own)
    replay = replace(replay, header=replay.header.model_copy(update={"notes": notes}))
    save_replay(replay, tmp_path / "r.replay")
    first, second = (" ".join(report_of(tmp_path / "r.replay", lane)) for lane in (1, 2))
    assert all(f"own{n} " in first for n in range(40))
    assert ("start is slow" in first, "start is slow" in second) == (False, True)
    assert "knee" not in first + second


def test_names_show_in_any_font_that_has_their_glyphs(
    case, window, install_fonts, written, report_of
):
    install_fonts({"Malgun Gothic": "x", "Odd One": NAMES[0], "Odd Two": NAMES[1] + "さくら"})
    file = case("cjk_names.csv")
    window.screen.open(file)
    window.keys("tab")
    assert set(NAMES) <= set(written)
    assert NO_FONT not in written
    assert fonts.width_of("".join(NAMES) + "さくら", 20, False) == 9 * 20
    assert {f"{NAMES[0]}: 500 m, lane 1", f"2 {NAMES[1]}"} <= set(report_of(file, 1))


def test_without_a_font_lanes_stand_for_names(
    case, command, install_fonts, written, report_of, window
):
    install_fonts({})
    file = case("cjk_names.csv")
    assert command("export", file, file.with_suffix(".png"))[0] == 0
    assert {"Lane 1", "Lane 2", "Winner: Lane 1, 1:00.000", NO_FONT} <= set(written)
    window.choose("Replays")
    assert NO_FONT in window.details(0)
    window.keys("return", "tab", "t", "down")
    texts = report_of(file, 2)
    assert {"Lane 2: 500 m, lane 2", f"{NO_FONT}."} <= set(texts)
    assert not [line for line in (*written, *texts) if any(name in line for name in NAMES)]
    assert load_replay(file).header.entries[0].name == NAMES[0]
