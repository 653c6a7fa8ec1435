"""`train`: an agent from nothing, or on from its last checkpoint."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from agents.commands.torch_needed import require_torch
from game.commands.context import LazyConfig
from game.commands.options import Force, Json, admit_pilot
from game.commands.output import report, showing_progress
from game.racing.pilots import pilot_label
from game.rink.model import SEED_LIMIT
from game.settings.config import preset_of
from game.support.errors import UserError
from game.support.files import check_free, locked
from game.support.paths import MODEL_FILE

if TYPE_CHECKING:
    from agents.ddqn.run import Run
    from agents.ddqn.training import Task

INTERRUPTED = 130  # a shell's exit status for Ctrl-C

Out = Annotated[Path, typer.Option(metavar="DIR", help="Folder for the model and checkpoints.")]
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
Resume = Annotated[bool, typer.Option("--resume", help="Carry on the run in DIR.")]
Device = Annotated[str, typer.Option(metavar="D", help="A torch device, such as cuda.")]

app = typer.Typer(no_args_is_help=True)


@dataclass
class _Request:
    """A run as it was asked for."""

    setting: LazyConfig
    scene: str
    out: Path
    minutes: float | None
    steps: int | None
    preset: str
    seed: int | None
    resume: bool
    device: str
    force: bool
    against: str | None = None

    def __post_init__(self) -> None:
        from agents.ddqn.run import load_checkpoint

        self.checkpoint = load_checkpoint(self.out) if self.resume else None
        if self.checkpoint:
            began_with = self.checkpoint[1].preset
            if self.preset not in ("default", began_with):
                raise UserError(
                    f"--preset {self.preset}: the run in {self.out} has the preset {began_with}"
                )
            self.preset = began_with
            run, label = self.checkpoint[1], self.against and pilot_label(self.against)
            if label != run.against:
                began = f"--against {run.against}" if run.against else "no --against"
                raise UserError(f"{self.out}: the run began with {began}, so resume it with that")

    def train(
        self, make_task: Callable[[], Task[Any]], usual_minutes: float, most_races: int = 0
    ) -> Run:
        from agents.commands.training_run import (
            open_run,
            resume,
            train_until_stopped,
            usable_device,
        )
        from agents.ddqn.training import Trainer

        budget = self.minutes, self.steps, usual_minutes
        run, state = open_run(self.scene, self.out, *budget, self.seed, self.checkpoint, self.force)
        with showing_progress("Getting ready; the first time, the engine compiles"):
            trainer = Trainer(make_task(), run, self.out, usable_device(self.device))
        length = f"--steps {run.most_steps}" if run.most_steps else f"--minutes {run.minutes:g}"
        if state:
            resume(trainer, state, self.out)
            run.command += f", then --resume {length}"
        else:
            file = self.setting.config_file
            run.preset, run.most_races = self.preset, most_races
            run.against = self.against and pilot_label(self.against)
            run.command = f"--config {file.name} " if file else ""
            run.command += f"train {self.scene} {length} --preset {run.preset} --seed {run.seed}"
            run.command += f" --against {run.against}" if run.against else ""
        with locked(self.out, timeout=0):
            train_until_stopped(trainer)
        return run


def _report(run: Run, out: Path, as_json: bool) -> None:
    finished = run.share_done >= 1
    figures = {"model": str(out / MODEL_FILE), "finished": finished}
    figures |= {"seconds": round(run.seconds, 1), "steps": run.steps, "races": run.races}
    report(figures | {"validation": run.chosen}, as_json)
    if not finished:
        typer.echo("Stopped at a checkpoint. Add --resume to carry on.", err=True)
        raise typer.Exit(INTERRUPTED)


@app.command()
def rink(
    context: typer.Context,
    out: Out,
    minutes: Minutes = None,
    steps: Steps = None,
    preset: Preset = "default",
    against: Annotated[
        str | None, typer.Option(metavar="P", help="Train an exploiter: one seat among four of P.")
    ] = None,
    seed: Seed = None,
    resume: Resume = False,
    device: Device = "cpu",
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Train the rink's Double DQN in its league. Ctrl-C stops it at a checkpoint."""
    require_torch("train")
    from agents.experiment.presets import rink_task

    run = out, minutes, steps, preset, seed, resume, device, force
    request = _Request(context.obj, "rink", *run, against and admit_pilot(against))
    config = request.setting.config
    if against:
        if request.preset != "default":
            raise UserError(
                "--against: only the league's learner can be an exploiter; drop --preset"
            )
        exploiting = config.league.exploiting(against, config.race.body)
        config = config.model_copy(update={"league": exploiting})
    usual = (
        config.league
        if request.preset == "default"
        else config.with_preset(request.preset).training
    )
    trained = request.train(partial(rink_task, config, request.preset), usual.minutes)
    _report(trained, out, as_json)


@app.command()
def road(
    context: typer.Context,
    out: Out,
    minutes: Minutes = None,
    steps: Steps = None,
    preset: Preset = "default",
    seed: Seed = None,
    resume: Resume = False,
    device: Device = "cpu",
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Train a rider, and plot its win rate. The presets are post and duel."""
    require_torch("train")
    from agents.road.figure import FIGURE_FILE, plot_win_rate
    from agents.road.task import RoadTask

    request = _Request(
        context.obj, "road", out, minutes, steps, preset, seed, resume, device, force
    )
    settings = request.setting.config.road
    training = preset_of(settings.training, settings.presets, request.preset)
    if not (out / MODEL_FILE).exists():  # where it does, the run's own refusal says more
        check_free(out / FIGURE_FILE, force)
    task = RoadTask(settings.course, training)
    run = request.train(lambda: task, training.minutes, training.most_races)
    plot_win_rate(run, task.rules, out)
    _report(run, out, as_json)
