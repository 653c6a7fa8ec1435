"""The commands that open the window."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from game.commands.context import Context, LazyConfig
from game.commands.option_groups import expand_option_groups
from game.commands.race_options import RaceOptions
from game.racing.lineup import Lineup, Start
from game.racing.pilots import RIVAL
from game.racing.road_lineup import RoadLineup
from game.support.errors import UserError


def show(setting: LazyConfig, on: Start | RoadLineup | Path | None = None) -> None:
    """Open the window on a race or a file, or else on the menu."""
    from game.ui.launch import open_window

    open_window(setting.config, on, setting.config_file)


@expand_option_groups
def watch(context: Context, race: RaceOptions) -> None:
    """Watch the agent race ordinary skaters; or, with --rivals ddqn, other agents."""
    show(context.obj, race.lineup(context.obj))


@expand_option_groups
def play(
    context: Context,
    race: RaceOptions,
    difficulty: Annotated[
        str | None, typer.Option(metavar="LEVEL", help="easy, medium or hard.")
    ] = None,
    players: Annotated[
        int, typer.Option(min=1, max=2, metavar="N", help="2 share the keys, or use pads.")
    ] = 1,
) -> None:
    """Race the agent and its rivals with the keyboard."""
    level = (difficulty or context.obj.config.play.difficulty).lower()
    lineup = race.lineup(context.obj, level)
    if players > 1:
        if not isinstance(lineup, Lineup):
            raise UserError("--race has a seat for one player only")
        others = race.pilot if race.rivals == RIVAL else race.rivals
        lineup = replace(lineup, players=players, rivals=others)
    show(context.obj, lineup)


def replay(context: Context, file: Path) -> None:
    """Play a recorded race, or open a video or a playlist."""
    show(context.obj, file)
