"""`evaluate`: a pilot's record over many races."""

from dataclasses import asdict
from typing import Annotated

import numpy as np
import typer

from game.commands.common import Distance, Json, PilotName, Seed, Setting, progress_bar, report
from game.records.lineup import SHIPPED_AGENT
from game.rink.model import SEED_LIMIT

MOST_RACES = 100_000

app = typer.Typer(no_args_is_help=True)


@app.command()
def rink(
    context: typer.Context,
    pilot: PilotName = SHIPPED_AGENT,
    count: Annotated[int, typer.Option(min=1, max=MOST_RACES, metavar="N", help="Races.")] = 500,
    distance: Distance = None,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """The pilot takes one seat, lane after lane, against scripted skaters in the same body."""
    from agents.rink.evaluation import evaluate

    setting: Setting = context.obj
    distance, skater = setting.distance(distance), setting.load_pilot(pilot)
    seeds = np.random.default_rng(seed).integers(SEED_LIMIT, size=count)
    with progress_bar() as progress:
        task = progress.add_task("Racing", total=count)
        result = evaluate(
            skater, setting.config, distance, seeds, lambda n: progress.advance(task, n)
        )
    report(asdict(result), as_json)
