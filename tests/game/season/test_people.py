import json

import pytest

from game.season.database import reading
from game.season.people import People
from game.season.sheet_import import add_sheets
from game.sport.athlete import Athlete
from game.sport.race import Race
from game.sport.result import Result


def entered(*athletes):
    """Each wins a race of their own."""
    results = (
        Result(lane=1, name=who.name, athlete=who, place=1, time=41.0 + n)
        for n, who in enumerate(athletes)
    )
    add_sheets([("sheet", [Race(f"Race {n}", 500, (result,)) for n, result in enumerate(results)])])
    return starts()


def starts():
    with reading() as database:
        return sorted(person.starts for person in People(database).by_id.values())


def named(name, **facts):
    return Athlete(name=name, **facts)


@pytest.mark.parametrize(
    ("athletes", "expected"),
    [
        ([named("VELT Ada"), named("Ada Velt"), named("AdaVELT", club="North")], [3]),
        ([named("Ada Velt", club="North"), named("Ada Velt", club="South")], [1, 1]),
        (
            [named("Sam Test", sex="male"), named("Sam Test", sex="female"), named("Sam Test")],
            [1, 1, 1],
        ),
        ([named("Ada Velt", id="7", club="North"), named("Ada Velt", id="7", club="South")], [2]),
        ([named("Ada Velt", id="10422"), named("A. Marsh", id="10422")], [2]),
        ([named("Ada", id="10422", club="North"), named("Bo", id="10422", club="South")], [1, 1]),
        ([named("Sam O'Test"), named("Sam O\u2019Test")], [2]),
        ([named("Ada Velt", id="1"), named("Bo Quill", id="1")], [1, 1]),
        ([named("Ada Velt", id="1"), named("Ada Velt", id="2")], [1, 1]),
        ([named("Ada Velt"), named("Ada Veldt")], [1, 1]),
        ([named("Kit McVeagh"), named("McVEAGH Kit"), named("MCVEAGH, Kit")], [3]),
        ([named("KitMcVEAGH"), named("McVEAGHKit"), named("Kit Mc Veagh")], [3]),
        ([named("Ann DiMarco"), named("DiMARCO Ann"), named("DIMARCO Ann")], [3]),
        ([named("DiHOLT"), named("HOLTDi"), named("Di Holt")], [3]),
        ([named("vanTARNAnnLouise"), named("Ann Louise van Tarn")], [2]),
        ([named("Lane 1"), named("Lane 1")], []),
    ],
)
def test_who_is_one_athlete(athletes, expected):
    assert entered(*athletes) == expected


def test_similar_names_are_suggested_and_merging_and_parting_are_undone(command):
    entered(named("CHOI Min Seo"), named("Minseo Choi"), named("Bo Quill"))
    pairs = json.loads(command("season", "similar", "--json")[1])["pairs"]
    assert [sorted(pair) for pair in pairs] == [["CHOI Min Seo", "Minseo Choi"]]
    command("season", "merge", *pairs[0])
    assert json.loads(command("scout", "Choi Minseo", "--json")[1])["starts"] == 2
    assert command("season", "part", "CHOI Min Seo")[0] == 0
    assert starts() == [1, 1, 1]
    for expected in ([1, 2], [1, 1, 1]):
        command("season", "undo")
        assert starts() == expected
    assert "adding sheet (3 races)" in command("season", "undo")[1]
    assert "no change to undo" in command("season", "undo")[2]


def test_two_who_have_met_are_never_merged(command):
    results = tuple(Result(lane=n, name=f"Twin {n}", place=n) for n in (1, 2))
    add_sheets([("sheet", [Race("", 500, results)])])
    assert "so they are two" in command("season", "merge", "Twin 1", "Twin 2")[2]


def test_an_athlete_is_found_by_name_or_id_and_namesakes_are_asked_about(command):
    entered(named("Sam Test", club="North", id="77"), named("Sam Test", club="South", id="78"))
    assert "Which Sam Test is meant" in command("scout", "TEST Sam")[2]
    for name in ("77", "Sam Test (North)"):
        assert json.loads(command("scout", name, "--json")[1])["athlete"]["club"] == "North"
    assert "Is it Sam Test?" in command("scout", "Sam Tost")[2]
