"""Writes a report to its file. The PDF libraries are slow to import, so they load only then."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from game.reports.figures import figure_style
from game.reports.typefaces import INTER
from game.support.files import atomic_write
from game.support.parallel import Progress

if TYPE_CHECKING:
    from game.reports.report import Report


@contextmanager
def writing_report(
    out: Path, overwrite: bool = False, progress: Progress = lambda _: None
) -> Iterator[Report]:
    """Yield an empty report, and save it afterwards. `progress` follows only the saving."""
    from game.reports.report import Report

    with figure_style(INTER), atomic_write(out, overwrite) as draft:
        report = Report()
        yield report
        report.save(draft, progress)
