import json

import pytest

from game.coaching.debrief import debrief
from game.readers.sheets.reader import read_sheet
from game.readers.source import open_source
from tests.conftest import CASES
from tests.seasons import laps, rows, sheet

HEAT = rows(
    1,
    2,
    ("Ada", [7.0, 8.8, 8.8, 8.9, 9.4]),
    ("Bo", laps(7.15, 8.8), "Q"),
    ("Cy", [7.3, 8.8, 8.8, 8.8, 9.1], "Q"),
    ("Di", [7.1, 8.8, 17.0, 9.5, 9.5]),
    ("Ed", laps(7.5, 9.0), "PEN"),
)


def facts(config, tmp_path, lane):
    (race,) = read_sheet(open_source(sheet(tmp_path / "h.csv", HEAT)), config.conditions).races
    return debrief(race, lane).facts


def test_a_leader_who_is_caught(config, tmp_path):
    assert facts(config, tmp_path, 1) == [
        "3rd in 42.900, 0.550 s behind Bo.",
        "Missed the first two by 0.100 s, to Cy.",
        "Opened in 7.00 s from lane 1, and led Di by 0.10 s.",
        "Last lap: passed by Bo and Cy (1st to 3rd).",
        "The last two laps took 18.30 s, 0.70 s slower than the winner's.",
    ]


def test_a_winner_a_fall_and_a_penalty(config, tmp_path):
    assert facts(config, tmp_path, 2)[0] == "Won in 42.350, 0.450 s ahead of Cy, and qualified."
    assert "Lap 3, with 3 to go: went by Di, whose lap suggests a fall (3rd to 2nd)." in facts(
        config, tmp_path, 2
    )
    assert facts(config, tmp_path, 4)[-1] == "Took 17.0 s for lap 3, which suggests a fall."
    assert facts(config, tmp_path, 5)[0] == "Penalised."


def test_the_command_gives_the_places_at_each_crossing(command, tmp_path):
    command("import", sheet(tmp_path / "h.csv", HEAT), "--out", tmp_path / "out")
    (file,) = (tmp_path / "out").iterdir()
    told = json.loads(command("debrief", file, "--lane", 3, "--json")[1])
    assert (told["places"], len(told["field"])) == ([4, 4, 3, 3, 2], 5)
    assert "lanes 1, 2, 3, 4, 5" in command("debrief", file, "--lane", 7)[2]


@pytest.mark.parametrize(
    ("case", "fact"),
    [
        ("results_missing_first_lap", "Opened in 7.31 s (worked out from the result) from lane 2."),
        ("fall_in_first_half_lap", "Took 14.9 s for the opening lap, which suggests a fall."),
    ],
)
def test_what_was_not_timed_is_said_to_be_inferred(command, tmp_path, case, fact):
    command("import", CASES / f"{case}.csv", "--out", tmp_path / "out")
    output = command("debrief", *(tmp_path / "out").iterdir(), "--json")[1]
    assert any(each.startswith(fact) for each in json.loads(output)["facts"])
