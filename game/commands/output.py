"""What commands write: checks of their output files, progress bars, and printed results."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import Progress

from game.support.errors import UserError
from game.support.files import check_free


def check_replay_name(out: Path, force: bool) -> None:
    if out.suffix.lower() in (".gif", ".mp4", ".png", ".csv"):
        raise UserError(f"{out}: this writes a replay, such as heat.replay; `export` converts one")
    check_free(out, force)


def check_suffix(out: Path | None, suffix: str, force: bool) -> None:
    """Refuse an output file, if one is asked for, that has the wrong suffix or exists already."""
    if out is None:
        return
    if out.suffix.lower() != suffix:
        raise UserError(f"{out}: the name must end in {suffix}")
    check_free(out, force)


def progress_bar() -> Progress:
    console = Console(stderr=True)
    return Progress(
        console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False
    )


@contextmanager
def showing_progress(work: str) -> Iterator[Callable[[float], None]]:
    """Show a progress bar, and yield a function that takes the fraction of `work` done."""
    with progress_bar() as progress:
        task = progress.add_task(work, total=1)
        yield lambda share: progress.update(task, completed=share)


def print_json(*parts: Mapping[str, Any], **fields: Any) -> None:
    """Print one JSON object, with the keys of `parts` followed by `fields`."""
    merged = {key: value for part in (*parts, fields) for key, value in part.items()}
    print(json.dumps(merged, indent=1, allow_nan=False))


def report(figures: dict[str, Any], as_json: bool) -> None:
    """Print named values, as JSON or in two columns."""
    if as_json:
        print_json(figures)
        return
    width = max(map(len, figures))
    for name, value in figures.items():
        print(f"{name.replace('_', ' '):<{width}}  {value}")


def with_undo_hint(words: str) -> str:
    return f"Done: {words}. `season undo` takes it back."


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """Print columns as wide as their cells. The first is aligned left, and the others right."""
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        print(name.ljust(first), *map(str.rjust, cells, others), sep="  ")
