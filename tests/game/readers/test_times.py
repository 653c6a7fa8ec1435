import pytest

from game.readers.times import number_of, timing_of


@pytest.mark.parametrize(
    "cell",
    [
        *("63.42", "63,42", "1:03.42", "1:03,42", "01:03.420", "0:01:03.42", "1.03.42", "1:03:42"),
        *(
            "1'03\"42",
            "1'03.42",
            "1m03.42s",
            "63.42 s",
            "63.42s",
            "6.342e+01",
            "63.42 WR",
            "63.42Q",
        ),
        *("[2] 1:03.42 (8.80)", "8.80 (63.42)", "63.42 (3)"),
    ],
)
def test_spellings_of_one_time(cell):
    assert timing_of(cell).time == pytest.approx(63.42)
    assert timing_of(cell).decimals == 2


@pytest.mark.parametrize(
    ("cell", "status"),
    [
        ("PEN", "PEN"),
        ("dq", "PEN"),
        ("PEN - arm block", "PEN"),
        ("YC", "PEN"),
        ("DNF.", "DNF"),
        ("DNS", "DNS"),
        ("NA", None),
        ("0.00", None),
    ],
)
def test_cells_with_no_time(cell, status):
    timing = timing_of(cell)
    assert (timing.time, timing.ending.status, timing.readable) == (None, status, True)


@pytest.mark.parametrize("cell", ["8.8o", "about 9", "#DIV/0!", "-8.8", "inf", "8.1 8.2 8.3"])
def test_nonsense_is_not_a_time(cell):
    assert not timing_of(cell).readable


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        ("500m", 500),
        ("1,500 m", 1500),
        ("1 000m", 1000),
        ("1500.0", 1500),
        ("Lap 2", 2),
        ("0,5", 0.5),
        ("3.0", 3),
        ("1.000000e+00", 1),
        ("NA", None),
    ],
)
def test_numbers(cell, number):
    assert number_of(cell) == number
