import pytest

from game.readers.cells import numbers_of
from game.readers.tables import Row
from game.support.errors import UserError


@pytest.mark.parametrize(
    ("cells", "others", "values"),
    [
        (
            ["1,5", "2.5", "1 234,5", "1,234.5", "−3", "1e3"],
            [],
            [1.5, 2.5, 1234.5, 1234.5, -3, 1000],
        ),
        (["1,234", "0,5"], [], [1.234, 0.5]),
        (["1,234", "974"], ["2.5"], [1234, 974]),
        (["1.234", "974"], ["2,5"], [1234, 974]),
        (["1.234"], [], [1.234]),
    ],
)
def test_numbers_in_any_spelling(cells, others, values):
    assert numbers_of(cells, [Row(1, others)], "here").tolist() == values


def test_a_comma_that_nothing_explains_is_refused():
    with pytest.raises(UserError, match=r"here: '1,234' is ambiguous; write 1234 or 1\.234"):
        numbers_of(["1,234"], [], "here")
