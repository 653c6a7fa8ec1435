"""`solo`: the best time that a body can skate alone."""

from typing import Annotated

import typer

from game.commands.common import Distance, Json, Setting, report
from game.errors import UserError


def solo(
    context: typer.Context,
    body: Annotated[
        str | None, typer.Option(metavar="NAME", help="One of the bodies in the settings.")
    ] = None,
    distance: Distance = None,
    as_json: Json = False,
) -> None:
    """Search for a body's best line and time, alone on the ice."""
    from game.rink.optimiser import best_solo

    setting: Setting = context.obj
    config = setting.config
    name, distance = (body or config.race.body).lower(), setting.distance(distance)
    if name not in config.bodies:
        raise UserError(f"--body {name}: the bodies are {', '.join(config.bodies)}")
    best = best_solo(config.conditions, config.bodies[name], distance)
    report({"body": name, "distance": distance, "time": round(best.time, 3)}, as_json)
