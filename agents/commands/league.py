"""`league`: pilots against each other."""

from typing import Annotated

import numpy as np
import typer

from agents.pilots import DIRTY, FIRST_AGENT, SIMPLE
from game.commands.context import LazyConfig
from game.commands.options import Distance, Json, Seed, admit_pilot
from game.commands.output import progress_bar, report
from game.racing.pilots import RIVAL, SCRIPTED, SHIPPED_AGENT, load_pilot
from game.rink.model import SEED_LIMIT
from game.support.errors import UserError
from game.support.intervals import share_interval

USUAL_PILOTS = SHIPPED_AGENT, FIRST_AGENT, SCRIPTED, RIVAL, *SIMPLE, *DIRTY


def league(
    context: typer.Context,
    pilots: Annotated[
        list[str] | None,
        typer.Option("--pilot", metavar="P", help="Give two or more. Default: those built in."),
    ] = None,
    distance: Distance = None,
    count: Annotated[
        int, typer.Option(min=1, max=20_000, metavar="N", help="Races for each pairing.")
    ] = 100,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Race each pilot among four of each other, in the same body, and rate them."""
    from agents.evaluation.ratings import pairings, ratings

    setting: LazyConfig = context.obj
    names = list(dict.fromkeys(pilots or USUAL_PILOTS))
    if len(names) < 2:
        raise UserError("--pilot: a league needs two or more different pilots")
    for name in names:
        load_pilot(admit_pilot(name))  # so that a wrong name is refused before any race
    seeds = np.random.default_rng(seed).integers(SEED_LIMIT, size=count)
    with progress_bar() as progress:
        raced = pairings(names, setting.config, setting.distance(distance), seeds)
        table = list(progress.track(raced, len(names) * (len(names) - 1), description="Racing"))
    rated = ratings(table)
    shares = {(row.pilot, row.rivals): row.wins / count for row in table}
    if as_json:
        rows = [
            {
                "pilot": row.pilot,
                "rivals": row.rivals,
                "win_rate": round(row.wins / count, 4),
                "interval": share_interval(row.wins, count),
            }
            for row in table
        ]
        report({"table": rows, "ratings": rated}, as_json=True)
        return
    width = max(map(len, names))
    print(
        f"Each row's pilot races four of each column's, {count} times. A fair share of wins is 20%."
    )
    print(f"{'':{width + 3}}  rating" + "".join(f"{n:>6}" for n in range(1, len(names) + 1)))
    for n, (name, rating) in enumerate(rated.items(), 1):
        cells = ("" if other == name else f"{shares[name, other]:.0%}" for other in rated)
        print(f"{n:>2} {name:<{width}}  {rating:>+6}" + "".join(f"{cell:>6}" for cell in cells))
