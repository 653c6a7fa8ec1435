"""`schedule`: the laps for a target time."""

from typing import Annotated

import typer

from game.athletes import store as profiles
from game.commands.context import Context
from game.commands.options import Distance, Json
from game.commands.output import print_json, print_table
from game.season.database import reading
from game.season.schedule import HEADINGS, own_laps, schedule_for, target_time
from game.season.squad_naming import member_called
from game.season.training import training_of


def schedule(
    context: Context,
    time: Annotated[str, typer.Option(metavar="T", help="Such as 45.5 or 1:32.4.")],
    distance: Distance = None,
    athlete: Annotated[
        str | None, typer.Option(metavar="A", help="Use the shape of their own races.")
    ] = None,
    as_json: Json = False,
) -> None:
    """The laps for a target time."""
    config, metres, history = context.obj.config, context.obj.distance(distance), []
    if athlete is not None:
        with reading() as database:
            member = member_called(database, athlete, profiles.people().values())
            history = own_laps(training_of(database, member), metres, config.track)
    found = schedule_for(metres, target_time(time, "--time"), config.conditions, history)
    if as_json:
        about = {"distance": metres, "time": found.time, "basis": found.basis}
        print_json(about, laps=found.laps, splits=found.splits, own_times=found.own)
        return
    print(found.title)
    print_table([HEADINGS, *found.rows])
    print(found.basis)
