"""`train`: an agent from nothing, or on from its last checkpoint."""

from pathlib import Path
from typing import Annotated

import typer

from game.commands.common import Force, Json, Setting, report
from game.errors import UserError
from game.rink.model import SEED_LIMIT

INTERRUPTED = 130  # a shell's exit status for Ctrl-C

app = typer.Typer(no_args_is_help=True)


@app.command()
def rink(
    context: typer.Context,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Folder for the model and checkpoints.")],
    minutes: Annotated[
        float | None, typer.Option(metavar="M", help="The whole run's length.")
    ] = None,
    preset: Annotated[
        str, typer.Option(metavar="NAME", help="A learner of the settings, such as paper.")
    ] = "default",
    seed: Annotated[
        int | None,
        typer.Option(min=0, max=SEED_LIMIT - 1, metavar="N", help="Of the network and its races."),
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Carry on the run in DIR.")] = False,
    device: Annotated[str, typer.Option(metavar="D", help="A torch device, such as cuda.")] = "cpu",
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Train the rink's Double DQN. Ctrl-C stops it at a checkpoint."""
    from agents.ddqn.runs import open_run, train_until_stopped, usable_device
    from agents.ddqn.training import Trainer
    from agents.rink.task import RinkTask
    from game.paths import MODEL_FILE

    setting: Setting = context.obj
    run, state = open_run(
        "rink", out, minutes, setting.config.training.minutes, seed, resume, force
    )
    if resume and preset not in ("default", run.preset):
        raise UserError(f"--preset {preset}: the run in {out} has the preset {run.preset}")
    run.preset = run.preset if resume else preset
    config = setting.config.with_preset(run.preset)
    training = config.training
    trainer = Trainer(RinkTask(config), training.learner, run, out, usable_device(device))
    if state:
        trainer.resume(state)
    else:
        overlay = f"--config {setting.config_file.name} " if setting.config_file else ""
        run.command = (
            f"{overlay}train rink --minutes {run.minutes:g} --preset {preset} --seed {run.seed}"
        )
    finished = train_until_stopped(trainer, training.checkpoint_every)
    figures = {
        "model": str(out / MODEL_FILE),
        "finished": finished,
        "seconds": round(run.seconds, 1),
    }
    report(figures | {"steps": run.steps, "races": run.races, "validation": run.chosen}, as_json)
    if not finished:
        typer.echo("Stopped at a checkpoint. Add --resume to carry on.", err=True)
        raise typer.Exit(INTERRUPTED)
