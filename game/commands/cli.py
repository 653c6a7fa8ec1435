"""Builds the command line from the commands of `game` and those that `add_commands` adds."""

import inspect
import io
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from game.commands import (
    anxiety,
    athlete,
    backup,
    chances,
    coaching,
    export,
    forecast,
    importing,
    meet,
    plan,
    race,
    relay_plan,
    road,
    schedule,
    scouting,
    season,
    squad,
    thresholds,
    training,
    window,
)
from game.commands.context import LazyConfig
from game.support.errors import UserError

BAD_INPUT = 2


def run(add_commands: Callable[[typer.Typer], None], arguments: list[str] | None) -> None:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

    @app.callback(invoke_without_command=True)
    def start(
        context: typer.Context,
        config: Annotated[
            Path | None, typer.Option(metavar="FILE", help="YAML to lay over the defaults.")
        ] = None,
    ) -> None:
        """Inside Line, a short track race simulator. With no command it opens the menu."""
        context.obj = LazyConfig(config)
        if context.invoked_subcommand is None:
            window.show(context.obj)

    for command in (
        window.watch,
        window.play,
        road.road,
        window.replay,
        race.race,
        meet.meet,
        race.solo,
        export.export,
        coaching.branch,
        coaching.review,
        chances.chances,
        coaching.debrief,
        scouting.scout,
        forecast.forecast,
        plan.plan,
        relay_plan.relay_plan,
        schedule.schedule,
        thresholds.thresholds,
        thresholds.tune_thresholds,
        backup.backup,
        backup.restore,
    ):
        app.command()(command)
    app.command("import")(importing.import_sheet)
    app.add_typer(season.app, name="season")
    app.add_typer(squad.app, name="squad")
    app.add_typer(training.app, name="training")
    app.add_typer(anxiety.app, name="anxiety")
    app.add_typer(athlete.app, name="athlete")
    add_commands(app)
    for each in app.registered_commands:  # Typer would cut a long summary short
        each.short_help = (inspect.getdoc(each.callback) or "").partition("\n\n")[0]
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console may be unable to print a name
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(arguments)
    except UserError as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_INPUT)
