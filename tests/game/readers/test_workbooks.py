import datetime

import openpyxl
import pytest

from game.readers.formats import read_tables
from game.readers.tables import Row
from game.support.errors import UserError


def saved(path, cells):
    book = openpyxl.Workbook()
    for place, value in cells.items():
        book.active[place] = value
    book.create_sheet("Hidden").sheet_state = "hidden"
    book.save(path)
    return path


def test_cells_keep_their_rows_and_columns_and_become_text(tmp_path):
    cells = {"C3": "Name", "D3": 8.8, "B5": datetime.timedelta(seconds=63.42), "D5": "#DIV/0!"}
    (table,) = read_tables(saved(tmp_path / "a.xlsx", cells))
    assert table.rows == [Row(3, ["", "", "Name", "8.8"]), Row(5, ["", "63.42", "", "#DIV/0!"])]


@pytest.mark.parametrize("far", ["ALM1", "CV1000000"])
def test_a_worksheet_past_the_limits_is_refused(tmp_path, far):
    with pytest.raises(UserError, match="past the limit"):
        read_tables(saved(tmp_path / "a.xlsx", {"A1": 1, far: 2}))


def test_cells_that_would_need_all_the_memory_get_a_sentence(tmp_path):
    with pytest.raises(UserError, match=r"a\.xlsx: "):
        read_tables(saved(tmp_path / "a.xlsx", {"A1": 1, "XFD1048576": 2}))
