"""`train`: an agent from nothing, or on from its last checkpoint."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agents.commands.torch_needed import require_torch
from game.commands.common import Force, Json, Setting, report
from game.rink.model import SEED_LIMIT
from game.settings.config import preset_of
from game.settings.training import SceneTraining
from game.support.errors import UserError
from game.support.files import check_free, editing
from game.support.paths import MODEL_FILE

if TYPE_CHECKING:
    from agents.ddqn.training import Run, Task

INTERRUPTED = 130  # a shell's exit status for Ctrl-C

Out = Annotated[Path, typer.Option(metavar="DIR", help="Folder for the model and checkpoints.")]
Minutes = Annotated[float | None, typer.Option(metavar="M", help="The whole run's length.")]
Preset = Annotated[str, typer.Option(metavar="NAME", help="Another learner of the settings.")]
Seed = Annotated[
    int | None,
    typer.Option(min=0, max=SEED_LIMIT - 1, metavar="N", help="Of the network and its races."),
]
Resume = Annotated[bool, typer.Option("--resume", help="Carry on the run in DIR.")]
Device = Annotated[str, typer.Option(metavar="D", help="A torch device, such as cuda.")]

app = typer.Typer(no_args_is_help=True)


@dataclass
class _Order:
    """A run as it was asked for."""

    setting: Setting
    scene: str
    out: Path
    minutes: float | None
    preset: str
    seed: int | None
    resume: bool
    device: str
    force: bool

    def __post_init__(self) -> None:
        from agents.ddqn.training import load_checkpoint

        self.checkpoint = load_checkpoint(self.out) if self.resume else None
        if self.checkpoint:
            began_with = self.checkpoint[1].preset
            if self.preset not in ("default", began_with):
                raise UserError(
                    f"--preset {self.preset}: the run in {self.out} has the preset {began_with}"
                )
            self.preset = began_with

    def carry_out(self, task: Task, training: SceneTraining, most_races: int = 0) -> Run:
        from agents.commands.training_run import open_run, train_until_stopped, usable_device
        from agents.ddqn.training import Trainer

        run, state = open_run(
            self.scene,
            self.out,
            self.minutes,
            training.minutes,
            self.seed,
            self.checkpoint,
            self.force,
        )
        trainer = Trainer(task, training.learner, run, self.out, usable_device(self.device))
        if state:
            trainer.resume(state)
            run.command += f", then --resume --minutes {run.minutes:g}"
        else:
            file = self.setting.config_file
            run.preset, run.most_races = self.preset, most_races
            run.command = f"--config {file.name} " if file else ""
            run.command += f"train {self.scene} --minutes {run.minutes:g} "
            run.command += f"--preset {run.preset} --seed {run.seed}"
        with editing(self.out, patience=0):
            train_until_stopped(trainer, training.checkpoint_every)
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
    preset: Preset = "default",
    seed: Seed = None,
    resume: Resume = False,
    device: Device = "cpu",
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Train the rink's Double DQN. Ctrl-C stops it at a checkpoint."""
    require_torch("train")
    from agents.rink.task import RinkTask

    order = _Order(context.obj, "rink", out, minutes, preset, seed, resume, device, force)
    config = order.setting.config.with_preset(order.preset)
    _report(order.carry_out(RinkTask(config), config.training), out, as_json)


@app.command()
def road(
    context: typer.Context,
    out: Out,
    minutes: Minutes = None,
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

    order = _Order(context.obj, "road", out, minutes, preset, seed, resume, device, force)
    settings = order.setting.config.road
    training = preset_of(settings.training, settings.presets, order.preset)
    if not (out / MODEL_FILE).exists():  # where it does, the run's own refusal says more
        check_free(out / FIGURE_FILE, force)
    task = RoadTask(settings.course, training)
    run = order.carry_out(task, training, training.most_races)
    plot_win_rate(run, task.rules, out)
    _report(run, out, as_json)
