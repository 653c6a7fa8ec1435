"""`bench`: how fast the engine, training, the window and GIFs are on this machine."""

import typer

from agents.commands.torch_needed import require_torch
from game.commands.context import LazyConfig
from game.commands.options import Json
from game.commands.output import progress_bar, report


def bench(context: typer.Context, as_json: Json = False) -> None:
    """Measure speed and memory. Takes about three minutes."""
    require_torch("bench")
    from benchmarks.speed import BENCHMARKS

    setting: LazyConfig = context.obj
    figures: dict[str, float] = {}
    with progress_bar() as progress:
        for benchmark in progress.track(BENCHMARKS, description="Measuring"):
            figures |= benchmark(setting.config)
    report({name: round(value, 2) for name, value in figures.items()}, as_json)
