"""Inside Line: joins the game and the agents into one command line."""

import os
import sys
from contextlib import nullcontext

from game.support.compiling_ahead import compiling_ahead

WARM_UP = "agents.warm_up:warm_up"


def opens_the_rink(arguments: list[str]) -> bool:
    """A guess from the bare words, since the real parser takes most of a second to import."""
    if arguments[:1] == ["--config"]:
        arguments = arguments[2:]
    words = [word for word in arguments if not word.startswith("--config=")]
    return not words or (words[0] in ("watch", "play", "replay") and "--help" not in words)


def run_command(arguments: list[str] | None) -> None:
    # Imported here, so that compiling has begun by now.
    import typer

    from agents.commands import add_commands
    from agents.pilots import register_pilots
    from benchmarks.command import bench
    from game.commands.cli import run

    def add_all(app: typer.Typer) -> None:
        add_commands(app)
        app.command()(bench)

    register_pilots()
    run(add_all, arguments)


def main(arguments: list[str] | None = None) -> None:
    os.environ.setdefault("NUMBA_OPT", "1")  # compiles sooner, and the kernels run no slower
    for_the_rink = opens_the_rink(sys.argv[1:] if arguments is None else arguments)
    with compiling_ahead(WARM_UP) if for_the_rink else nullcontext():
        run_command(arguments)


if __name__ == "__main__":
    main()
