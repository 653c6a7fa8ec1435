"""The files in tests/cases/reading, as a user adds them."""

import datetime
import re
from pathlib import Path

import pytest

from game.readers.source import open_source
from game.rebuild.importing import races_in, results_of
from game.sport.remarks import sentences
from game.sport.words import summary
from game.support.errors import UserError
from tests.sheets import by_lane

READING = Path(__file__).parents[2] / "cases" / "reading"
VELT = (6.789, 15.753, 24.635, 33.522, 42.241)


@pytest.fixture
def races(config):
    return lambda name: results_of(races_in(open_source(READING / name), config).races)[0]


def test_a_clubs_protocol(races, figures):
    found = races("club_protocol.pdf")
    assert [(r.distance, r.facts.round, r.facts.heat, summary(r)) for r in found] == [
        (
            777,
            "Semi-Finals",
            "1",
            "1 Bo Quill 1:25.410 Q, 2 Ada Velt 1:25.980 Q, 3 Cy van der Marsh 1:29.140, "
            "Gil Tarn PEN",
        ),
        (777, "Semi-Finals", "2", "1 Eli Stroud 1:26.300 Q, 2 Flo Arden 1:27.750 Q, Di Holt DNS"),
        (
            777,
            "A Final",
            "",
            "1 Bo Quill 1:23.870, 2 Eli Stroud 1:24.020, 3 Ada Velt 1:24.660, 4 Flo Arden 1:26.900",
        ),
        (333, "B Final", "", "1 Cy van der Marsh 36.480, 2 Gil Tarn 37.050"),
    ]
    facts = {(r.facts.competition, r.facts.date, r.facts.category, r.facts.sex) for r in found}
    assert facts == {("2026 Harbour Frost Open", datetime.date(2026, 11, 14), "Group 2", None)}
    assert [result.who.label for result in found[0].results[:2]] == [
        *("Bo Quill (Pinecrest Blades, male)", "Ada Velt (Northfield Speedskating, female)")
    ]
    added = figures("season", "add", READING / "club_protocol.pdf")
    assert (added["added"], added["skipped"]) == (4, [])
    assert "Rankings and classifications are no races: passed over" in added["remarks"]


def test_text_that_was_copied_from_a_protocol(races):
    (race,) = races("pdf_text.txt")
    assert (race.distance, race.facts.sex, race.facts.round) == (1000, "female", "Final")
    assert [(r.time, r.mark, r.status) for r in race.results] == [
        *((102.61, "Q", "finished"), (102.95, "Q", "finished"), (107.3, None, "finished")),
        (None, None, "DNS"),
    ]


@pytest.mark.parametrize("name", ["page.html", "results.xls"])
def test_a_saved_page(races, tmp_path, name):
    (tmp_path / name).write_bytes((READING / "saved_page.html").read_bytes())
    (race,) = races(tmp_path / name)
    assert (race.distance, race.facts.sex, race.facts.round) == (500, "female", "Final A")
    assert summary(race) == "1 HALLOWAY Wren 46.204, 2 QUARREL Ines 46.551, 3 FENWOLD Dara 47.930"


def test_the_isus_json_since_2024(races):
    (race,) = races("tour_archive.json")
    assert (race.distance, race.facts.date) == (500, datetime.date(2026, 11, 14))
    assert [(r.lane, r.who.label, r.time, r.splits[1]) for r in race.results] == [
        (2, "Ines QUARREL (CAN, female)", 43.15, 16.26),
        (1, "Dara FENWOLD (NED, female)", 43.55, 16.44),
    ]


def test_a_title_holds_for_all_its_heats(races):
    assert [
        (r.distance, r.facts.sex, r.facts.round, r.facts.heat, len(r.results))
        for r in races("event_over_heats.csv")
    ] == [(1000, "female", "Semi-Finals", heat, 3) for heat in "12"]


@pytest.mark.parametrize("title_lines", [0, 4])
def test_a_ranking_of_times_is_no_race(races, tmp_path, title_lines):
    lines = (READING / "time_ranking.txt").read_text().splitlines(True)
    (tmp_path / "ranking.txt").write_text("".join(lines[title_lines:]))
    with pytest.raises(UserError, match="holds a ranking, and no race"):
        races(tmp_path / "ranking.txt")


def test_dates_in_three_columns(races):
    days = [str(race.facts.date) for race in races("date_in_three_columns.csv")]
    assert days == ["2027-01-16", "2026-10-03"]


def test_an_ambiguous_date_is_asked_about_and_the_answer_is_remembered(figures, listed, tmp_path):
    sheet = READING / "ambiguous_date.csv"
    asked = "Does 03/04/2026 mean 3 April 2026 or 4 March 2026? Give the file again with --dates"
    assert any(asked in remark for remark in figures("season", "add", sheet)["remarks"])
    assert figures("season", "add", sheet, "--dates", "month-first")["corrected"] == 1
    later = sheet.read_text().replace("03/04", "03/11").replace("Ada", "Eve").replace("Bo", "Al")
    (tmp_path / "later.csv").write_text(later)
    figures("season", "add", tmp_path / "later.csv")
    assert sorted(race["date"] for race in listed()) == ["2026-03-04", "2026-03-11"]


@pytest.mark.parametrize(
    ("name", "distance", "relay"),
    [
        ("relay_run_together.csv", 3000, True),
        ("relay_mixed_laps.csv", 2000, True),
        ("relay_only_in_title.csv", 500, False),
    ],
)
def test_what_is_a_relay(races, add, command, name, distance, relay):
    (race,) = races(name)
    assert (race.distance, race.facts.relay) == (distance, relay)
    add(READING / name)
    status, _, _ = command("scout", race.results[0].name)
    assert (status == 0) != relay


@pytest.mark.parametrize("name", ["total_first.txt", "round.csv", "share.txt"])
def test_what_a_stopwatch_shares(races, name):
    (race,) = races(f"stopwatch_{name}")
    assert (race.distance, race.basis.source, race.facts.round) == (500, "stopwatch", "")
    (result,) = race.results
    assert result.splits == pytest.approx((7.4, 17.3, 26.8, 36.4, 46.3), abs=0.05)


@pytest.mark.parametrize("name", ["togo.csv", "togo_rows.csv", "laps_down.csv", "lap_typo.csv"])
def test_the_splits_are_kept(races, name):
    (race,) = races(name)
    assert [len(result.splits) for result in race.results] == [5] * 4
    assert by_lane(race)[0].splits == pytest.approx(VELT)
    told = ("Ada Velt's split 2 cannot be right: it is worked out from the result",)
    assert sentences(race.remarks) == (told if "typo" in name else ())


@pytest.mark.parametrize("name", ["pen_DIS.csv", "pen_DQ1.csv", "pen_polish.csv"])
def test_a_disqualified_skater_does_not_win(races, name):
    assert summary(races(name)[0]) == (
        "1 Bo Quill 42.928, 2 Cy Marsh 42.948, 3 Di Holt 43.143, Ada Velt PEN"
    )


def test_an_unknown_status_is_asked_about(command, add, listed, tmp_path):
    sheet = tmp_path / "cup.csv"
    sheet.write_text((READING / "pen_DIS.csv").read_text().replace("DIS", "wykl."))
    status, _, errors = command("season", "add", sheet)
    assert status == 2
    assert "What does the status 'wykl.' mean? Give the file again with --status" in errors
    assert add(sheet, "--status", "WYKL.=pen") == (1, 0, 0)
    assert add(sheet) == (0, 1, 0)
    assert listed()[0]["results"][0]["name"] == "Bo Quill"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("impossible.csv", "nobody skates 500 m in 4.224 s, as Ada Velt is said to$"),
        ("minutes_dot.csv", "nobody skates 1000 m in 1.32 s, .* write 1:32"),
    ],
)
def test_a_time_that_nobody_can_skate_is_refused(command, name, reason):
    status, _, errors = command("season", "add", READING / name)
    assert status == 2
    assert re.search(reason, errors.strip())


def test_a_carts_clock_unit(figures):
    (test,) = figures("thresholds", READING / "lab_clock_unit.csv")["tests"]
    assert 130 < test["aerobic"]["heart_rate"] < 150 < test["anaerobic"]["heart_rate"] < 180
