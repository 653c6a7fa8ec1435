"""Inside Line: joins the game and the agents into one command line."""

from agents.commands import add_commands
from agents.pilots import register_pilots
from game.commands.cli import run


def main(arguments: list[str] | None = None) -> None:
    register_pilots()
    run(add_commands, arguments)


if __name__ == "__main__":
    main()
