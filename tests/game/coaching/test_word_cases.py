"""The races in tests/cases/words, of which a debrief and a review must say only what is true."""

import csv
from collections import Counter

import pytest

from benchmarks.claims import Check, Start
from benchmarks.debriefs import faults_of
from benchmarks.protocols import races_of
from game.coaching.debrief import debrief
from game.support import paths
from tests.conftest import CASES


@pytest.fixture
def told(figures, tmp_path):
    def run(command, case, lane):
        races = figures("import", CASES / "words" / f"{case}.csv", "--out", tmp_path / case)[
            "races"
        ]
        return figures(command, races[0]["file"], "--lane", lane)

    return run


def test_the_mark_decides_who_went_through_and_a_fall_is_one_event(told):
    by_time, fallen = (told("debrief", "one_fall_and_q", lane) for lane in (3, 4))
    assert "finished 3rd and went through on time" in by_time["why"]
    assert fallen["why"] == (
        "Lay 2nd after lap 5, then took 21.0 s for lap 6, which suggests a fall; "
        "finished 4th and was advanced by the referee."
    )
    assert (by_time["falls"], fallen["falls"]) == ([], [6])
    assert "issed" not in " ".join([*by_time["facts"], *fallen["facts"]])
    assert sum("fall" in fact for fact in fallen["facts"]) == 1


def test_a_pack_behind_a_breakaway_has_not_fallen(told):
    debriefs = [told("debrief", "breakaway_1500", lane) for lane in (1, 2, 3, 4)]
    assert not any(own["falls"] or "fall" in str(own).replace("'falls'", "") for own in debriefs)
    assert debriefs[3]["why"].startswith(
        "Broke away, was 20.5 s clear after lap 5, and was passed by Ann Alder, Bea Birch and "
        "Cy Cedar in the last lap; finished 4th and went out"
    )


def test_no_tactic_is_at_fault_where_a_leader_was_taken_down(told):
    review = told("review", "taken_down_while_leading", 3)
    assert review["why"] == (
        "Led those with splits at the bell, then took 30.0 s for the last lap, which suggests a "
        "fall; finished 3rd and was advanced by the referee, in a race in which Di Dogwood was "
        "penalised."
    )
    assert (review["moments"], review["opening"]) == ([], "")
    assert review["summary"].startswith("No tactic is offered")


def test_whoever_sat_last_is_told_when_to_move(told):
    review = told("review", "sat_last_1500", 6)
    assert review["why"].startswith("Lay 6th at every crossing")
    assert review["opening"].startswith(
        "A move looks to have been open with 6 laps to go: 6th, and 0.16 s behind Eve Elm"
    )
    assert "In real 1500 m races" in review["opening"]
    assert "instead of" not in review["summary"]


def test_a_blank_row_is_not_said_to_have_stayed_at_home(tmp_path):
    (tmp_path / "a.csv").write_text(
        "Lane,Name,Lap 1,Lap 2,Lap 3,Lap 4,Lap 5\n1,Ann,7,9,9,9,9.1\n2,Bea"
    )
    assert (
        debrief(races_of(tmp_path / "a.csv")[0], 2).why == "The sheet has no result and no splits."
    )


def test_nobody_is_said_to_have_led_where_the_winners_row_is_missing(tmp_path):
    text = "Place,Name,Lap 1,Lap 2,Lap 3,Lap 4,Lap 5\n2,Ann,7,9,9,9,9.1\n3,Bea,7.2,9,9,9,9.1"
    (tmp_path / "a.csv").write_text(text)
    told = debrief(races_of(tmp_path / "a.csv")[0], 1)
    assert told.why.startswith("Led those with splits at every crossing")
    assert "The sheet lacks a rival's row" in told.facts[-1]


def test_a_place_by_time_is_a_place_that_counts(tmp_path):
    rows = ["Place,Name,Mark,Lap 1,Lap 2,Lap 3,Lap 4,Lap 5", "1,Ann,Q,7,9,9,9,9.01"]
    rows += ["2,Bea,q,7.4,9,9,9,9.01", "3,Cy,,7.2,9,9,9,9.31"]
    (tmp_path / "a.csv").write_text("\n".join(rows))
    assert debrief(races_of(tmp_path / "a.csv")[0], 3).why == (
        "Lay 2nd at the bell, and was passed by Bea in the last lap; finished 3rd and went out, "
        "0.100 s behind Bea in 2nd."
    )
    (tmp_path / "a.csv").write_text("\n".join(rows).replace(",q,", ",,"))
    told = debrief(races_of(tmp_path / "a.csv")[0], 2, None, {2: 43.2})
    assert told.why.endswith("finished 2nd and went out, 0.210 s short of going through on time.")


def test_every_debrief_of_the_sample_season_agrees_with_its_sheet():
    races, counts = races_of(paths.SAMPLE_SEASON)[:100], Counter()
    with paths.SAMPLE_SEASON.open(encoding="utf-8-sig") as file:
        rows = iter(csv.DictReader(file))
        for race in races:
            own = [as_archived(next(rows)) for _ in race.results]
            assert list(faults_of(race, own, counts, {})) == []
    assert counts["with a fall"] > 5


def as_archived(row):
    laps, elapsed = [row[f"Lap {n + 1}"] for n in range(14)], {}
    for n in range(sum(map(bool, laps))):
        elapsed[f"lap_{n + 1}_elapsedtime"] = f"{sum(map(float, laps[: n + 1])):.3f}"
    place = row["Place"] or row["Result"]
    return {
        "Name": row["Name"],
        "Place": place,
        "Results": row["Result"],
        "Qual.": row["Mark"],
    } | elapsed


@pytest.mark.parametrize(
    "sentence",
    [
        "Missed the first one by 0.200 s, to Ann.",
        "Lay 2nd after lap 2, and was passed by Ann in the last lap; finished 2nd.",
        "Led at the bell; finished 2nd and went out.",
        "Took 9.3 s for the last lap, which suggests a fall.",
        "3rd in 25.300.",
        "Had 4 good laps.",
    ],
)
def test_the_checker_finds_a_false_sentence(sentence):
    ann = Start("Ann", 1, 25.1, "1", "Q", [7.1, 16.1, 25.1])
    bea = Start("Bea", 2, 25.3, "2", "q", [7.0, 16.0, 25.3])
    check = Check([ann, bea], bea, 3, {})
    assert not list(check.faults_in("Led at the bell, and was passed by Ann in the last lap."))
    assert list(check.faults_in(sentence))
