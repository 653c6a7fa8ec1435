import json

import pytest

from game.coaching.review import review_without_advice
from game.recordings.replay_file import load_replay
from game.season.back_test import BackTest, Bin
from game.season.before_race import known_before
from game.season.review_cache import PastState
from game.season.words import verdict_on
from tests.pdfs import lines_of, pages_of
from tests.seasons import laps, rivalry, rows, sheet

FIELDS = ("Bo Quill", "Ada Velt", "Cy Marsh", "Di Frost"), ("Em", "Flo", "Gus", "Hal")


@pytest.fixture
def forecast(command, tmp_path):
    command("season", "add", rivalry(tmp_path / "rivalry.csv"))

    def run(*options, columns="", cells="", stage="Heats", fields=FIELDS):
        lines = [
            f"500,{stage},{heat},{lane},{name},{cells if heat == lane == 1 else ''}"
            for heat, field in enumerate(fields, 1)
            for lane, name in enumerate(field, 1)
        ]
        text = "\n".join([f"Distance,Round,Heat,Lane,Name,{columns}", *lines])
        (tmp_path / "list.csv").write_text(text)
        status, output, errors = command("forecast", tmp_path / "list.csv", *options, "--json")
        assert status == 0, errors
        return json.loads(output)

    return run


def shares(found, key="advance"):
    return [[skater[key] for skater in race["skaters"]] for race in found["races"]]


def test_the_places_by_time_are_shared_among_the_heats(forecast):
    usual, told = forecast(), forecast("--advance", 1, "--by-time", 1)
    first, second = map(sum, shares(told))
    assert first + second == pytest.approx(3, abs=0.01)
    assert 1.1 < first < 1.9
    assert shares(told, "win") == shares(usual, "win")
    assert [found["races"][1]["rule"]["assumed"] for found in (usual, told)] == [True, False]


def test_the_columns_say_the_same_as_the_options_which_go_before_them(forecast):
    written = {"columns": "Advance,By time", "cells": "1,1"}
    assert forecast(**written) == forecast("--advance", 1, "--by-time", 1)
    overruled = forecast("--advance", 3, "--by-time", 0, **written)
    assert [*map(sum, shares(overruled))] == pytest.approx([3, 3], abs=0.01)
    (skipped,) = forecast(columns="Advance", cells="2.5")["skipped"]
    assert "'Advance' takes one whole number" in skipped["reason"]


@pytest.mark.parametrize(
    ("options", "total"), [((), 2.5), (("--heats", 4), 2.25), (("--heats", 1), 3)]
)
def test_a_lone_heat_competes_with_the_rest_of_its_round(forecast, options, total):
    found = forecast("--advance", 2, "--by-time", 1, *options, fields=FIELDS[:1])
    assert sum(shares(found)[0]) == pytest.approx(total, abs=0.02)
    assert found["races"][0]["rule"]["assumed"] == (not options)


def test_heats_with_other_numbers_share_no_places(command, tmp_path):
    rules = "2,1", ",", "1,0", "0,"
    lines = (
        f"{n},{name}{'wxyz'[n - 1]},{rule}" for n, rule in enumerate(rules, 1) for name in FIELDS[1]
    )
    (tmp_path / "list.csv").write_text("\n".join(["Heat,Name,Advance,By time", *lines]))
    found = json.loads(command("forecast", tmp_path / "list.csv", "--json")[1])
    assert [*map(sum, shares(found))] == pytest.approx([2.5, 2.5, 1, 2], abs=0.02)
    assert found["races"][3]["rule"] is None


def test_a_final_has_no_rule(forecast):
    assert forecast(stage="Final A", fields=FIELDS[:1])["races"][0]["rule"] is None


def test_the_page_cuts_no_name_and_holds_a_heat_of_eight(forecast, tmp_path):
    long = "Maximiliana Featherstonehaugh-Cholmondeley"
    field = (*FIELDS[0], long, *FIELDS[1][:3])
    forecast("--advance", 3, "--out", tmp_path / "heat.pdf", fields=[field])
    assert len(pages_of(tmp_path / "heat.pdf")) == 1
    lines = lines_of(tmp_path / "heat.pdf")
    assert {"The first 3 go through.", "Goes through", *field[:4], *long.split()} <= {*lines}


def marked_round(path, *heats, stage="Heats"):
    """Each heat is its marks, from the winner in lane 1."""
    races = (
        rows(
            20,
            heat,
            *(
                (f"Skater {'ABCD'[n]}{'xyz'[heat]}", laps(7 + n / 10 + heat / 50, 8.8), mark)
                for n, mark in enumerate(marks)
            ),
            stage=stage,
        )
        for heat, marks in enumerate(heats, 1)
    )
    return sheet(path, *races)


@pytest.fixture
def reviewed(command, tmp_path):
    def run(*heats, stage="Heats"):
        results = marked_round(tmp_path / "round.csv", *heats, stage=stage)
        command("season", "add", results)
        command("import", results, "--out", tmp_path / "round")
        return sorted((tmp_path / "round").glob("*.replay"))

    return run


def test_a_review_knows_the_rounds_rule_and_ends_on_the_marks(reviewed, command):
    files = reviewed(("Q", "q", "", ""), ("Q", "", "", "ADV"))
    first, second = (review_without_advice(load_replay(file), 1) for file in files)
    assert (first.reached, second.reached) == (True, False)
    assert second.chances.success[-1].tolist() == [1, 0, 0, 1]
    assert (second.chances.goal, second.chances.goal_words) == ("advance", "to go through")
    # Neither heat is told which of them had the place by time.
    for race in json.loads(command("chances", *files, "--json")[1])["races"]:
        assert [race["rule"][key] for key in ("places", "by_time", "heats")] == [1, 1, 2]
        assert sum(race["advance"][0]) == pytest.approx(1.5, abs=0.03)


def test_the_goal_of_a_semi_final_is_the_a_final(reviewed):
    (file,) = reviewed(("QA", "QA", "QB", "ADA"), stage="Semi-finals")
    chances = review_without_advice(load_replay(file), 2).chances
    assert (chances.goal_words, chances.success[-1].tolist()) == (
        "to reach the A final",
        [1, 1, 0, 1],
    )


def test_the_marks_give_a_forecast_and_the_back_test_their_rule(command, tmp_path):
    results = marked_round(tmp_path / "round.csv", ("Q", "Q", "Q", "q"), ("Q", "Q", "Q", ""))
    found = json.loads(command("forecast", results, "--json")[1])
    assert [*map(sum, shares(found))] == pytest.approx([3.5, 3.5], abs=0.03)
    command("season", "add", results)
    test = json.loads(command("season", "back-test", "--json")[1])["all"]
    assert test["qualifying_races"] == 2
    assert test["advance_brier"] < test["advance_brier_of_first_two"] / 2
    assert command("season", "back-test")[1].splitlines()[-1].startswith("Verdict: too early")


@pytest.mark.parametrize(
    ("brier", "happened", "verdict"),
    [(0.5, 0.52, "you can trust it"), (0.5, 0.6, "as rough"), (0.78, 0.5, "do not rely")],
)
def test_the_verdict_follows_the_scores(brier, happened, verdict):
    bins = [Bin(500, 0.5, happened)]
    assert verdict in verdict_on(
        BackTest(races=200, brier=brier, brier_of_equal_chances=0.8, win_bins=bins)
    )


def test_what_a_review_keeps_changes_no_chance_and_is_never_stale(command, tmp_path, monkeypatch):
    command("season", "add", rivalry(tmp_path / "rivalry.csv", 28))
    late = rows(29, 1, *((name, laps(7 + n / 9, 8.8)) for n, name in enumerate(FIELDS[0])))
    command("import", sheet(tmp_path / "late.csv", late), "--out", tmp_path / "late")
    race = load_replay(next((tmp_path / "late").glob("*.replay"))).header.race
    heard, learn = [], PastState.learn
    monkeypatch.setattr(PastState, "learn", lambda past, own: (heard.append(own), learn(past, own)))

    def known():
        heard.clear()
        (then,) = known_before([(race, [1, 2, 3, 4])])
        return then.races, then.prospects.scores.tolist(), then.weights.tolist()

    first = known()
    assert (known(), heard) == (first, [])
    # An earlier race drops what was kept. Later ones bring a new fit, which needs all the races.
    for day, field in ((2, FIELDS[1]), (29, ("Ivo", "Jo", "Kit"))):
        more = (
            rows(
                day,
                n,
                *(
                    (f"{name} {'xyz'[n - 1]}", laps(7 + k / 7 + n / 30, 9 + day / 99))
                    for k, name in enumerate(field)
                ),
                stage="Preliminaries",
            )
            for n in range(1, 2 if day == 2 else 4)
        )
        command("season", "add", sheet(tmp_path / f"day {day}.csv", *more))
        assert known()[0] == len(heard) == (29 if day == 2 else 32)
