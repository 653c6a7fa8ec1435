"""The commands that open the window."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from game.commands.common import Distance, Lane, PilotName, Seed, Setting
from game.records.lineup import SHIPPED_AGENT, Lineup


def show(setting: Setting, on: Lineup | Path | None = None) -> None:
    from game.ui.launch import open_window

    open_window(setting.config, setting.load_pilot, on)


def watch(
    context: typer.Context,
    distance: Distance = None,
    lane: Lane = None,
    seed: Seed = None,
    pilot: PilotName = SHIPPED_AGENT,
) -> None:
    """Watch the agent race scripted skaters."""
    show(context.obj, context.obj.lineup(distance, lane, seed, pilot))


def play(
    context: typer.Context,
    distance: Distance = None,
    lane: Lane = None,
    seed: Seed = None,
    pilot: PilotName = SHIPPED_AGENT,
    difficulty: Annotated[
        str | None, typer.Option(metavar="LEVEL", help="easy, medium or hard.")
    ] = None,
) -> None:
    """Race the agent and scripted skaters with the keyboard."""
    setting: Setting = context.obj
    level = (difficulty or setting.config.play.difficulty).lower()
    show(setting, replace(setting.lineup(distance, lane, seed, pilot), difficulty=level))


def replay(context: typer.Context, file: Path) -> None:
    """Play a recorded race."""
    show(context.obj, file)
