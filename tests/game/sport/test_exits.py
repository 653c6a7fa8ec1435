import pytest

from game.sport.exits import CAUSE_MEANINGS, CAUSE_WORDS, Cause, cause_of_exit
from game.sport.race import Race
from game.sport.result import Result

PACE = [13.0 + 9.5 * n for n in range(9)]  # s, the leader's at each crossing of 1000 m


def skater(lane, behind, **more):
    """`behind` is in seconds: one for each crossing, or one for all."""
    gaps = behind if isinstance(behind, list) else [behind] * len(PACE)
    splits = tuple(round(split + gap, 3) for split, gap in zip(PACE, gaps, strict=True))
    fields = {"place": lane, "time": splits[-1], "splits": splits} | more
    return Result(lane=lane, name=f"Skater {lane}", **fields)


FIRST, SECOND = skater(1, 0, mark="Q"), skater(2, 0.2, mark="Q")
OUT = {"place": None, "time": None, "splits": ()}


def cause(own, rivals=(FIRST, SECOND), cutoffs=None):
    return cause_of_exit(Race("", 1000, (*rivals, own)), own, cutoffs)


@pytest.mark.parametrize(
    ("own", "expected"),
    [
        (skater(3, 0, status="PEN", **OUT), "penalty"),
        (skater(3, 0, status="PEN", mark="YC", **OUT), "penalty"),
        (skater(3, [0.1] * 5 + [12, 14, 15, 16]), "fall"),
        (skater(3, 0, status="DNF", **OUT), "no_time"),
        (skater(3, 0, time=None, splits=()), "no_time"),
        (skater(3, [0.1] * 8 + [0.3]), "passed_late"),
        (skater(3, [0.1] * 7 + [0.3] * 2), "passed_late"),
        (skater(3, [0.1] * 6 + [0.3] * 3), "dropped_back"),
        (skater(3, [0.1] * 3 + [0.4] * 6), "stayed_behind"),
        (skater(3, [0.4] * 7 + [1, 2]), "never_in_contention"),
        (skater(3, 0.4, splits=()), "unknown"),
        (skater(3, 0, status="DNS", **OUT), None),
        (skater(3, 2, mark="q"), None),
        (skater(3, 2, mark="QB"), None),
        (skater(3, [0.1] * 5 + [12, 14, 15, 16], mark="ADV"), None),
    ],
)
def test_an_exit_has_one_cause(own, expected):
    assert cause(own) == expected


def test_nobody_goes_out_of_a_race_without_marks():
    assert cause(skater(3, 0, status="PEN", **OUT), (skater(1, 0), skater(2, 0.2))) is None


def test_a_time_is_missed_only_from_a_place_that_went_through_by_time_and_not_by_much():
    own = skater(3, 0.4)
    assert cause(own, cutoffs={3: own.time - 0.2}) == "missed_on_time"
    assert cause(skater(3, 0.4, splits=()), cutoffs={3: own.time - 0.2}) == "missed_on_time"
    for cutoffs in ({2: own.time - 0.2}, {3: own.time - 3}, {3: own.time + 0.2}):
        assert cause(own, cutoffs=cutoffs) == "stayed_behind"
    assert cause(skater(3, [0.1] * 8 + [0.4]), cutoffs={3: own.time - 0.2}) == "passed_late"


def test_the_marks_say_which_places_qualify():
    own = skater(3, [0.1] * 8 + [0.3])
    assert cause(own, (FIRST, skater(2, 0.2))) == "stayed_behind"
    semi = skater(1, 0, mark="QA"), skater(2, 0.05, mark="QB"), skater(3, 0.2, mark="QB")
    assert cause(skater(4, [0.1] * 8 + [0.3]), semi) == "passed_late"


def test_a_missing_rival_leaves_it_open_unless_they_were_out_of_reach_anyway():
    late = [0.1] * 8 + [0.5]
    assert cause(skater(3, late), (SECOND,)) == "unknown"
    rivals = FIRST, SECOND, skater(3, 0.3, splits=())
    assert cause(skater(4, late), rivals) == "unknown"
    assert cause(skater(4, 2), rivals) == "never_in_contention"


def test_every_cause_has_its_words():
    assert set(CAUSE_WORDS) == set(CAUSE_MEANINGS) == set(Cause)
