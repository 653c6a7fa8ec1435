"""The commands that open the window."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from game.commands.common import (
    Athletes,
    BodyName,
    Distance,
    Lane,
    PilotName,
    RaceGoal,
    RealRace,
    Rivals,
    Seed,
    Setting,
    Skaters,
)
from game.racing.lineup import Lineup, Start
from game.racing.pilots import RIVAL, SHIPPED_AGENT
from game.racing.road_lineup import RoadLineup
from game.rink.goal import Goal
from game.support.errors import UserError


def show(setting: Setting, on: Start | RoadLineup | Path | None = None) -> None:
    from game.ui.launch import open_window

    open_window(setting.config, on, setting.config_file)


def watch(
    context: typer.Context,
    distance: Distance = None,
    lane: Lane = None,
    seed: Seed = None,
    pilot: PilotName = SHIPPED_AGENT,
    body: BodyName = None,
    skaters: Skaters = None,
    real: RealRace = None,
    athletes: Athletes = None,
    rivals: Rivals = RIVAL,
    goal: RaceGoal = Goal.WIN,
) -> None:
    """Watch the agent race ordinary skaters; or, with --rivals ddqn, other agents."""
    show(
        context.obj,
        context.obj.lineup(
            distance, lane, seed, pilot, body, skaters, real, athletes, rivals, goal
        ),
    )


def play(
    context: typer.Context,
    distance: Distance = None,
    lane: Lane = None,
    seed: Seed = None,
    pilot: PilotName = SHIPPED_AGENT,
    body: BodyName = None,
    skaters: Skaters = None,
    real: RealRace = None,
    athletes: Athletes = None,
    rivals: Rivals = RIVAL,
    goal: RaceGoal = Goal.WIN,
    difficulty: Annotated[
        str | None, typer.Option(metavar="LEVEL", help="easy, medium or hard.")
    ] = None,
    players: Annotated[
        int, typer.Option(min=1, max=2, metavar="N", help="2 share the keys, or use pads.")
    ] = 1,
) -> None:
    """Race the agent and its rivals with the keyboard."""
    setting: Setting = context.obj
    level = (difficulty or setting.config.play.difficulty).lower()
    lineup = setting.lineup(
        distance, lane, seed, pilot, body, skaters, real, athletes, rivals, goal, level
    )
    if players > 1:
        if not isinstance(lineup, Lineup):
            raise UserError("--race has a seat for one player only")
        others = pilot if rivals == RIVAL else rivals
        lineup = replace(lineup, players=players, rivals=others)
    show(setting, lineup)


def replay(context: typer.Context, file: Path) -> None:
    """Play a recorded race, or open a video or a playlist."""
    show(context.obj, file)
