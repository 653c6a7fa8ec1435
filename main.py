"""Inside Line: joins the game and the agents into one command line."""

import typer

from agents.commands import add_commands
from agents.pilots import register_pilots
from benchmarks.command import bench
from game.commands.cli import run


def _add_commands(app: typer.Typer) -> None:
    add_commands(app)
    app.command()(bench)


def main(arguments: list[str] | None = None) -> None:
    register_pilots()
    run(_add_commands, arguments)


if __name__ == "__main__":
    main()
