"""Writes a CSV file that a spreadsheet opens as it is meant."""

import csv
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from game.support.files import atomic_write
from game.support.spreadsheet_text import as_text


@contextmanager
def writing_sheet(path: Path, overwrite: bool) -> Iterator[Callable[[Iterable[object]], object]]:
    """Yield a function that writes a row. Text stays text, even if it looks like a formula."""
    # Without a byte order mark, Excel would read the file in the local code page.
    with (
        atomic_write(path, overwrite) as draft,
        draft.open("w", newline="", encoding="utf-8-sig") as file,
    ):
        sheet = csv.writer(file, lineterminator="\n")
        yield lambda row: sheet.writerow([as_text(c) if isinstance(c, str) else c for c in row])
