import json
import re
from dataclasses import replace

import numpy as np
import pytest
from pypdf import PdfReader

from benchmarks.forecast import plain_brier
from benchmarks.invented_seasons import Kind, season_of
from benchmarks.patterns import careers_in, shuffled
from game.season.back_test import back_test_of, run_trials
from game.season.patterns import patterns_of
from tests.seasons import laps, rivalry, rows, sheet


@pytest.fixture
def ask(command, tmp_path):
    command("season", "add", rivalry(tmp_path / "rivalry.csv"))

    def run(*arguments):
        status, output, errors = command(*arguments, "--json")
        assert status == 0, errors
        return json.loads(output)

    return run


def text_of(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(pdf).pages]


def test_the_page_says_why_an_athlete_loses(ask, tmp_path):
    ada = ask("scout", "Ada Velt", "--against", "Bo Quill", "--out", tmp_path / "ada.pdf")
    assert (ada["starts"], ada["wins"], ada["penalties"]) == (8, 0, 0)
    assert (
        "Opened slower than most of the field in 8 of 8 clean races at 500 m; "
        "about 3 would be usual for their rating and lanes." in ada["patterns"]
    )
    assert ada["against"][:2] == [
        "Ahead in 0 and behind in 8 of 8 meetings.",
        "Opened slower in 8 of 8, typically by 0.15 s.",
    ]
    figures = {
        each["name"]: (each["own"], each["others"]) for each in ada["distances"]["500"]["figures"]
    }
    assert figures["Opener, s"] == ("7.35", "7.20")
    assert figures["Place with 3 laps to go"] == ("3.0", "2.3")
    assert "The latest race" in text_of(tmp_path / "ada.pdf")[0]

    cy = ask("scout", "Cy Marsh")
    assert any(
        line.startswith("Lost more pace in the last lap than most of the field in 8 of 8 clean")
        for line in cy["patterns"]
    )
    assert {"name": "Was passed, last 2 laps", "own": "8 of 8", "others": "0 of 24"} in (
        cy["distances"]["500"]["figures"]
    )
    assert [(lap["to_go"], lap["lost"]) for lap in cy["distances"]["500"]["passes"]][-2:] == [
        (1, 0),
        (0, 16),
    ]


def test_it_says_when_there_are_too_few_races(command, tmp_path):
    command("season", "add", rivalry(tmp_path / "few.csv", 3))
    page = json.loads(command("scout", "Cy Marsh", "--json")[1])
    assert (page["patterns"], page["remark"][:13]) == ([], "Too few races")


LISTS = {
    "plain": "Distance,Heat,Lane,Name\n500,1,3,QUILL Bo\n500,1,1,Di Frost\n500,1,2,New Comer\n",
    "titled": "Town Cup\n\n500 m, heat 1\nCouloir;Nom\n3;Bo Quill\n1;Di Frost\n2;New Comer\n",
    "with times": "Lane,Name,Distance,Result\n3,Bo Quill,500,50.1\n"
    "1,Di Frost,500,41.2\n2,New Comer,500,\n",
    "empty laps": "Distance,Lane,Name,Result,Lap 1,Lap 2\n500,3,Bo Quill,,,\n"
    "500,1,Di Frost,,,\n500,2,New Comer,,,\n",
}


def test_a_start_list_is_forecast_the_same_however_it_is_written(ask, tmp_path):
    chances = []
    for name, text in LISTS.items():
        (tmp_path / f"{name}.csv").write_text(text)
        (race,) = ask("forecast", tmp_path / f"{name}.csv")["races"]
        assert [skater["lane"] for skater in race["skaters"]] == [3, 1, 2], name
        chances.append([(skater["win"], skater["advance"]) for skater in race["skaters"]])
    assert chances[1:] == chances[:-1]
    (bo, di, new), advance = zip(*chances[0], strict=True)
    assert (bo + di + new, sum(advance)) == pytest.approx((1, 2), abs=0.01)
    assert di < new < bo
    assert new > 0.1


def test_typed_names_make_heats_and_a_page_for_each(ask, tmp_path):
    eight = "\n".join(
        ["Ada Velt", "Bo Quill", "Cy Marsh", "Di Frost", *(f"New {n}" for n in "ABCD")]
    )
    (tmp_path / "typed.txt").write_text(f"{eight}\n\nCy Marsh\nDi Frost\n")
    asked = "forecast", tmp_path / "typed.txt", "--distance", 500, "--out", tmp_path / "heat.pdf"
    assert [len(race["skaters"]) for race in ask(*asked, "--athlete", "Ada Velt")["races"]] == [
        8,
        2,
    ]
    (page,) = text_of(tmp_path / "heat.pdf")
    assert re.search(r"2 Bo Quill [^%]*\d+% \d+% 2 2 1 7\.20 8\.80 0–8 3 Cy Marsh", page)
    assert "It is assumed that the first 2 go through." in page
    assert "Not in the season" in page


def test_the_forecast_follows_new_results(ask, command, tmp_path):
    (tmp_path / "list.csv").write_text(LISTS["plain"])
    before = ask("forecast", tmp_path / "list.csv")["races"][0]["skaters"][2]["win"]
    wins = (
        rows(day, 1, ("Bo Quill", laps(7.2, 8.8)), ("New Comer", laps(7, 8.5))) for day in (20, 21)
    )
    command("season", "add", sheet(tmp_path / "later.csv", *wins))
    assert ask("forecast", tmp_path / "list.csv")["races"][0]["skaters"][2]["win"] > before + 0.2
    assert ask("season", "back-test")["all"]["races"] == 8


@pytest.fixture(scope="module")
def invented(config):
    return season_of(Kind(("club",), 60, 0.08, 6, entered=30), config, 3)


def test_the_forecast_beats_a_plain_rating(invented):
    assert back_test_of(run_trials(invented, len(invented))).brier < min(
        plain_brier(invented, r) for r in (0.3, 0.7)
    )


def test_no_forecast_depends_on_its_own_race_or_a_later_one(invented):
    def turned(entered):
        """The same starters in the same lanes, finishing in the opposite order."""
        results = entered.race.results
        lanes = [
            r.model_copy(update={"lane": o.lane})
            for r, o in zip(results, results[::-1], strict=True)
        ]
        return replace(
            entered,
            race=replace(entered.race, results=tuple(lanes)),
            athletes=entered.athletes[::-1],
        )

    real, other = (
        run_trials(invented, len(invented)),
        run_trials([*invented[:100], *map(turned, invented[100:])], len(invented)),
    )
    for n in (99, 100):
        assert np.sort(real[n].win) == pytest.approx(np.sort(other[n].win), abs=0.03 * (n == 100))
    assert np.sort(real[150].win) != pytest.approx(np.sort(other[150].win), abs=0.03)


def test_few_athletes_get_a_pattern_once_the_results_are_shuffled(invented):
    careers = careers_in(shuffled(invented, 0))
    named = [bool(patterns_of(races, athlete)) for athlete, races in careers.items()]
    assert len(named) == 60
    assert sum(named) < 9
