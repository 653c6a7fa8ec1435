"""The commands that open the window."""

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
from game.racing.lineup import Start
from game.racing.pilots import RIVAL, SHIPPED_AGENT
from game.racing.road_lineup import RoadLineup
from game.rink.goal import Goal


def show(setting: Setting, on: Start | RoadLineup | Path | None = None) -> None:
    from game.ui.launch import open_window

    open_window(setting.config, on)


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
) -> None:
    """Race the agent and its rivals with the keyboard."""
    setting: Setting = context.obj
    level = (difficulty or setting.config.play.difficulty).lower()
    show(
        setting,
        setting.lineup(
            distance, lane, seed, pilot, body, skaters, real, athletes, rivals, goal, level
        ),
    )


def replay(context: typer.Context, file: Path) -> None:
    """Play a recorded race."""
    show(context.obj, file)
