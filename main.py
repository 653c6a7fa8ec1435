"""Inside Line: joins the game and the agents into one command line."""

from agents.commands import add_commands
from agents.pilots import load_pilot, load_rider
from game.commands.cli import run


def main(arguments: list[str] | None = None) -> None:
    run(load_pilot, load_rider, add_commands, arguments)


if __name__ == "__main__":
    main()
