import json

import numpy as np
import pytest

from game.support import paths
from tests.pdfs import lines_of

NAMES = "Lio Bexsten", "Fen Elmmiro", "Somebody New"


@pytest.fixture
def heat(command, tmp_path):
    assert command("season", "add", paths.SAMPLE_SEASON)[0] == 0
    rows = (f"500,Heats,{lane},{name}" for lane, name in enumerate(NAMES, 1))
    (tmp_path / "heat.csv").write_text("\n".join(["Distance,Round,Lane,Name", *rows]))
    return tmp_path / "heat.csv"


def test_a_heats_plans_are_for_advancing_and_agree_with_the_forecast(command, heat):
    forecast = json.loads(command("forecast", heat, "--json")[1])["races"][0]["skaters"][1]
    found = json.loads(
        command("plan", "--heat", heat, "--skater", NAMES[1], "--count", 40, "--json")[1]
    )
    assert (found["goal"], "lane 2 of 3" in found["heat"]) == ("advance", True)
    mean = np.mean([plan["top_two_rate"] for plan in found["plans"] if plan["level"]])
    assert mean == pytest.approx(forecast["advance"], abs=0.05)
    assert "--heat takes --skater" in command("plan", "--heat", heat)[2]


def test_a_heat_without_a_round_is_for_advancing_even_where_only_the_winner_does(command, heat):
    heat.write_text("\n".join(NAMES))
    asked = "--distance", 500, "--advance", 1, "--by-time", 1, "--json"
    forecast = json.loads(command("forecast", heat, *asked)[1])["races"][0]["skaters"][1]
    found = json.loads(
        command("plan", "--heat", heat, "--skater", NAMES[1], "--count", 6, *asked)[1]
    )
    assert (found["goal"], found["best"]) == ("advance", found["plans"][0]["name"])
    mean = np.mean([plan["advance_rate"] for plan in found["plans"] if plan["level"]])
    assert mean == pytest.approx(forecast["advance"], abs=0.03)


def test_the_plan_is_printed_on_the_heats_page(command, heat, tmp_path):
    command("forecast", heat, "--athlete", NAMES[1], "--out", tmp_path / "heat.pdf")
    words = " ".join(lines_of(tmp_path / "heat.pdf"))
    assert f"The plan for {NAMES[1]}" in words
    assert "2. Let no gap open." in words
