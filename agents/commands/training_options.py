"""The options that `train` takes for every scene."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from game.commands.options import Force, Json
from game.rink.model import SEED_LIMIT

Minutes = Annotated[float | None, typer.Option(metavar="M", help="The whole run's length.")]
Steps = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="Instead of minutes: a seed then gives the same model."),
]
Preset = Annotated[str, typer.Option(metavar="NAME", help="Another learner of the settings.")]
Seed = Annotated[
    int | None,
    typer.Option(min=0, max=SEED_LIMIT - 1, metavar="N", help="Of the network and its races."),
]


@dataclass
class TrainingOptions:
    out: Annotated[Path, typer.Option(metavar="DIR", help="Folder for the model and checkpoints.")]
    minutes: Minutes = None
    steps: Steps = None
    preset: Preset = "default"
    seed: Seed = None
    resume: Annotated[bool, typer.Option("--resume", help="Carry on the run in DIR.")] = False
    device: Annotated[str, typer.Option(metavar="D", help="A torch device, such as cuda.")] = "cpu"
    force: Force = False
    as_json: Json = False
