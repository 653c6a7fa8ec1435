import json

import pytest

from agents.evaluation.ratings import Pairing, ratings
from game.racing.pilots import load_pilot
from game.support.errors import UserError


def test_ten_times_the_strength_is_400_points():
    table = [Pairing("b", "a", 1000, 41_000), Pairing("a", "b", 10_000, 14_000)]
    assert list(ratings(table).items()) == [("a", 200), ("b", -200)]


def test_the_league_agrees_with_evaluate(command):
    race = "--distance", 222, "--count", 20, "--json"
    found = json.loads(command("league", "--pilot", "rival", "--pilot", "idle", *race)[1])
    alone = json.loads(
        command("evaluate", "rink", "--pilot", "rival", "--rivals", "idle", *race)[1]
    )
    row = found["table"][0]
    assert (row["pilot"], row["rivals"], row["win_rate"]) == ("rival", "idle", alone["win_rate"])
    assert row["interval"][0] < row["win_rate"] <= row["interval"][1]
    assert list(found["ratings"]) == ["rival", "idle"]


@pytest.mark.parametrize(
    ("pilots", "message"),
    [
        (["rival", "rival"], "two or more"),
        (["rival", "no_such_module:Pilot"], "No module named 'no_such_module'"),
        (["rival", "json:Missing"], "no attribute 'Missing'"),
        (["rival", "json:loads"], "expected a class"),
    ],
)
def test_wrong_pilots_get_a_sentence(command, pilots, message):
    status, _, error = command("league", *(part for name in pilots for part in ("--pilot", name)))
    assert status == 2
    assert message in error


def test_a_name_that_did_not_come_by_a_command_is_never_imported():
    with pytest.raises(UserError, match="expected"):
        load_pilot("tests.ice:Holder")
