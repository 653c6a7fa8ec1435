"""Prints a workbook's visible cells as JSON lines: a worksheet's name, then [number, cells] for
each row that holds any. It runs as a process of its own, and imports nothing of the product."""

import json
import sys
from collections.abc import Iterable
from datetime import datetime, time, timedelta
from typing import Any

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum


def text_of(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, datetime) and value.year < 1905:  # how a time of day is stored
        value = value.time()
    if isinstance(value, time):
        value = datetime.combine(datetime.min, value) - datetime.min
    if isinstance(value, timedelta):
        value = value.total_seconds()
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def main() -> None:
    book = CalamineWorkbook.from_filelike(sys.stdin.buffer)
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
            continue
        print(json.dumps(about.name))
        sheet = book.get_sheet_by_name(about.name)
        if sheet.start is None:
            continue
        margin = [""] * sheet.start[1]
        rows: Iterable[list[Any]] = sheet.iter_rows(preserve_errors=True)
        for number, values in enumerate(rows, 1):
            if values.count("") < len(values):
                while values[-1] == "":
                    values.pop()
                print(json.dumps([number, [*margin, *map(text_of, values)]]))


if __name__ == "__main__":
    main()
