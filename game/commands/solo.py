"""`solo`: the best time that a body can skate alone."""

import typer

from game.commands.common import BodyName, Distance, Json, Setting, report


def solo(
    context: typer.Context,
    body: BodyName = None,
    distance: Distance = None,
    as_json: Json = False,
) -> None:
    """Search for a body's best line and time, alone on the ice."""
    from game.rink.optimiser import best_solo

    setting: Setting = context.obj
    config = setting.config
    name, distance = (body or config.race.body).lower(), setting.distance(distance)
    best = best_solo(config.conditions, config.body(name), distance)
    report({"body": name, "distance": distance, "time": round(best.time, 3)}, as_json)
