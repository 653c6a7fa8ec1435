import pytest

from game.sport.qualifying import ASSUMED_RULE, Rule, rule_by_marks, went_through
from game.sport.race import Race, RaceFacts
from game.sport.result import Result
from game.sport.stages import is_before_the_final, rule_of


def marks(text):
    """From first place on. A dot is no mark, and an underscore a row that is missing."""
    return [(n, mark.strip(".") or None) for n, mark in enumerate(text.split(), 1) if mark != "_"]


def race(text, stage="Heats", heat="1"):
    results = tuple(Result(lane=n, name=f"S{n}", place=n, mark=mark) for n, mark in marks(text))
    return Race("", 500, results, RaceFacts(round=stage, heat=heat))


@pytest.mark.parametrize(
    ("heats", "rule"),
    [
        (["Q Q q .", "Q Q . ADV", "Q Q q ."], Rule(2, 2)),
        (["Q . .", "Q q ."], Rule(1, 1)),
        (["Q Q Q .", "Q Q . .", "Q Q . ."], Rule(2, 1)),
        (["_ Q q .", "Q _ . .", "Q Q . ."], Rule(2, 1)),
        (["_ _ q ."], Rule(2, 1)),
        (["QA QA qA QB", "QA QA QB qB"], Rule(2, 1, to_the_a_final=True)),
        ([". . ADV"], None),
    ],
)
def test_a_rounds_marks_show_its_rule(heats, rule):
    assert rule_by_marks([marks(heat) for heat in heats]) == rule


def test_the_rule_says_nothing_of_which_heat_had_the_place_by_time():
    first, second = race("Q Q q ."), race("Q Q . .", heat="2")
    assert rule_of(first, [second]) == rule_of(second, [first]) == Rule(2, 1, 2)


def test_what_is_only_assumed_is_said():
    assert rule_of(race(". . .")) == ASSUMED_RULE
    assert ASSUMED_RULE.words == "It is assumed that the first 2 go through."
    assert Rule(1, 2).among(["1"]).words == (
        "The winner goes through, with 2 more by time from the round, which is assumed to have "
        "4 heats."
    )
    assert Rule(3, 2).among(["1", "5"]).words.endswith("by time from the round's 5 heats.")
    assert ASSUMED_RULE.with_numbers(None, 1, 1).among(["1"]).share_by_time == 1


@pytest.mark.parametrize(
    ("stage", "leads_on"),
    [
        ("Eighthfinals", True),
        ("Rep.Semifinals", True),
        ("FinalB", False),
        ("RankingRaces-Heats", False),
    ],
)
def test_which_rounds_lead_to_another(stage, leads_on):
    assert is_before_the_final(RaceFacts(round=stage)) == leads_on


@pytest.mark.parametrize(
    ("text", "through"),
    [("Q . q ADV", "1011"), ("QA qA QB ADB ADA", "11001"), (". . . ADV", "1101")],
)
def test_the_mark_decides_who_went_through(text, through):
    results = race(text).results
    assert "".join(str(int(went_through(own, results, 2))) for own in results) == through
