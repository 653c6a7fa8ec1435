"""The commands that open the window."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from game.commands.context import Context, LazyConfig
from game.commands.option_groups import expand_option_groups
from game.commands.race_options import RaceOptions
from game.racing.lineup import Lineup, Start, usual_agent
from game.racing.pilots import RIVAL, SHIPPED_AGENT
from game.racing.relay_lineup import RelayLineup
from game.racing.road_lineup import RoadLineup
from game.support.errors import UserError


def show(setting: LazyConfig, on: Start | RoadLineup | Path | None = None) -> None:
    """Open the window on a race or a file, or else on the menu."""
    from game.ui.launch import open_window

    open_window(setting.config, on, setting.config_file)


@expand_option_groups
def watch(context: Context, race: RaceOptions) -> None:
    """Watch the agent look ahead among ordinary skaters. --pilot ddqn is its network alone."""
    agent = SHIPPED_AGENT if race.real_race else usual_agent(context.obj.config, None)
    lineup = race.lineup(context.obj, agent=agent)
    if isinstance(lineup, Lineup) and race.rivals == RIVAL:
        lineup = replace(lineup, named=True)
    show(context.obj, lineup)


@expand_option_groups
def play(
    context: Context,
    race: RaceOptions,
    difficulty: Annotated[
        str | None, typer.Option(metavar="LEVEL", help="easy, medium, hard or expert.")
    ] = None,
    players: Annotated[
        int, typer.Option(min=1, max=2, metavar="N", help="2 share the keys, or use pads.")
    ] = 1,
) -> None:
    """Race the agent and its rivals with the keyboard."""
    level = (difficulty or context.obj.config.play.difficulty).lower()
    lineup = race.lineup(context.obj, level, usual_agent(context.obj.config, level))
    if players > 1:
        if not isinstance(lineup, Lineup | RelayLineup):
            raise UserError("--race has a seat for one player only")
        others = lineup.pilot if race.rivals == RIVAL else race.rivals
        lineup = replace(lineup, players=players, rivals=others)
    show(context.obj, lineup)


def replay(context: Context, file: Path) -> None:
    """Play a recorded race, or open a video or a playlist."""
    show(context.obj, file)
