"""Sheets that overlap, correct and thin out each other. Each case is right in every order."""

import itertools

import pytest

from game.season.people import everyone
from tests.conftest import CASES

SEASON = CASES / "season"


def orders(case):
    sheets = sorted(path for path in (SEASON / case).rglob("*") if path.is_file())
    return pytest.mark.parametrize(
        "sheets",
        list(itertools.permutations(sheets)),
        ids=lambda order: " ".join(f"{path.parent.name}/{path.stem}" for path in order),
    )


@pytest.fixture
def races(add, listed, sheets):
    for sheet in sheets:
        add(sheet)
    return listed()


def column(race, key):
    return [row[key] for row in race["results"]]


def athletes():
    return sorted((person.label, person.starts) for person in everyone().by_id.values())


@orders("penalty_and_laps")
def test_laps_never_lift_a_penalty(races, figures):
    (race,) = races
    assert column(race, "name") == ["Bo Quill", "Cy Marsh", "Di Holt", "Ada Velt"]
    assert column(race, "place") == [1, 2, 3, None]
    assert column(race, "time") == [42.928, 42.948, 43.143, None]
    assert (column(race, "status")[-1], column(race, "mark")[:2]) == ("PEN", ["Q", "Q"])
    assert column(race, "lane") == [2, 3, 4, 1]
    assert [splits[0] for splits in column(race, "splits")] == [7.131, 7.03, 7.269, 6.789]
    assert (race["round"], race["remarks"], figures("season", "list")["questions"]) == (
        "Heats",
        [],
        [],
    )


@orders("two_weeks")
def test_next_weeks_race_is_another(races):
    assert sorted(column(race, "time")[0] for race in races) == [46.55, 47.31]


@orders("typed")
def test_what_is_typed_next_is_another_race(races):
    assert sorted(column(race, "time")[1] for race in races) == [42.29, 44.29]


@orders("same_file_name")
def test_a_thinner_sheet_wipes_out_nothing(races):
    (race,) = races
    assert column(race, "lane") == column(race, "place") == [1, 2, 3, 4]
    assert [len(splits) for splits in column(race, "splits")] == [5] * 4
    assert [who["club"] for who in column(race, "athlete")] == ["North", "South", "North", "West"]


@orders("corrected_date")
def test_the_date_given_last_counts(races, sheets):
    day = {"a": "2026-01-14", "b": "2026-01-15"}[sheets[-1].parent.name]
    assert [race["date"] for race in races] == [day]


@orders("corrected_club")
def test_the_club_given_last_counts(races, sheets):
    club = {"cup": "Wset", "cup_fixed": "West"}[sheets[-1].stem]
    assert [column(race, "athlete")[-1]["club"] for race in races] == [club]
    assert (f"Di Holt ({club})", 1) in athletes()
    assert len(athletes()) == 4


@orders("overlapping")
def test_removing_a_sheet_leaves_what_another_holds(races, sheets, command, listed):
    day_1 = 1 + [sheet.stem for sheet in sheets].index("day1")
    assert command("season", "remove", "--import", day_1)[0] == 0
    assert len(races) == 2
    assert [race["results"] for race in listed()] == [race["results"] for race in races]


@orders("run_together")
def test_names_that_have_run_together(races):
    assert [starts for _, starts in athletes()] == [2, 2]


def test_mc_in_capitals(add):
    add(SEASON / "mc_in_capitals.csv")
    assert [starts for _, starts in athletes()] == [2, 2]


def test_a_junior_and_a_master_are_two_people_and_a_question(add, figures):
    add(SEASON / "namesakes_by_category.csv")
    labels = ["Sam Test (North, Junior E)", "Sam Test (North, Masters)"]
    assert [sorted(pair) for pair in figures("season", "similar")["pairs"]] == [labels]
    bests = [figures("scout", label)["distances"]["500"]["best_time"] for label in labels]
    assert bests == [62.241, 46.241]


def test_two_who_raced_each_other_are_two_though_their_names_have_the_same_words(add, figures):
    add(SEASON / "swapped_names.csv")
    assert [figures("scout", name)["wins"] for name in ("Lin Yao", "Yao Lin")] == [1, 0]
    assert figures("season", "similar")["pairs"] == []
