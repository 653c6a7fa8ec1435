"""A training run as a user drives it: its folder, its progress bar and Ctrl-C."""

import signal
import threading
from pathlib import Path

import torch

from agents.ddqn.run import CHECKPOINT_FILE, Checkpoint, Run, State
from agents.ddqn.training import Trainer
from game.commands.options import check_minutes
from game.commands.output import progress_bar
from game.support.errors import UserError
from game.support.paths import LOG_FILE, MODEL_FILE


def usable_device(name: str) -> torch.device:
    try:
        device = torch.device(name)
        torch.zeros(1, device=device).cpu()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise UserError(f"--device {name}: {str(error).splitlines()[0][:160]}") from None
    return device


def open_run(
    scene: str,
    folder: Path,
    minutes: float | None,
    steps: int | None,
    usual_minutes: float,
    seed: int | None,
    checkpoint: Checkpoint | None,
    force: bool,
) -> tuple[Run, State]:
    """A new run, or the checkpoint's with its learner's state."""
    check_minutes(minutes)
    if minutes and steps:
        raise UserError("--minutes and --steps: a run has one budget, so give only one")
    if checkpoint is None:
        if not force and any(
            (folder / name).exists() for name in (MODEL_FILE, CHECKPOINT_FILE, LOG_FILE)
        ):
            raise UserError(
                f"{folder}: holds a run; add --resume to carry it on, or --force to replace it"
            )
        minutes = minutes or usual_minutes
        return Run(scene=scene, seed=seed or 0, minutes=minutes, most_steps=steps or 0), {}
    state, run = checkpoint
    if run.scene != scene:
        raise UserError(f"{folder}: holds a run for the {run.scene} scene")
    if seed not in (None, run.seed):
        raise UserError(f"--seed {seed}: the run in {folder} has seed {run.seed}")
    if minutes or steps:
        run.minutes, run.most_steps = minutes or run.minutes, steps or 0
    if run.races >= run.most_races > 0:
        raise UserError(f"{folder}: has had the {run.most_races:,} races of its preset")
    if run.steps >= run.most_steps > 0:
        raise UserError(
            f"{folder}: has had its {run.steps:,} steps; give a larger --steps to go on"
        )
    if run.share_done >= 1:
        done = run.seconds / 60
        raise UserError(
            f"{folder}: has had its {done:.1f} minutes; give a larger --minutes to go on"
        )
    return run, state


def resume(trainer: Trainer, state: State, folder: Path) -> None:
    try:
        trainer.resume(state)
    except (RuntimeError, KeyError, ValueError):
        raise UserError(
            f"{folder / CHECKPOINT_FILE}: holds another network than the settings "
            "describe; resume with the --config that the run began with"
        ) from None


def train_until_stopped(trainer: Trainer) -> None:
    """Train with a progress bar and end on a checkpoint. Ctrl-C cuts the run short."""
    run, stop = trainer.run, threading.Event()
    usual_handler = signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        with progress_bar() as progress:
            bar = progress.add_task("Training", total=1)
            reported = len(run.validations)
            for _ in trainer.train():
                progress.update(bar, completed=run.share_done)
                for figures in run.validations[reported:]:
                    line = ", ".join(
                        f"{name.replace('_', ' ')} {value:.10g}" for name, value in figures.items()
                    )
                    progress.console.print(line, highlight=False, soft_wrap=True)
                    reported += 1
                if stop.is_set():
                    break
            trainer.checkpoint()
    finally:
        signal.signal(signal.SIGINT, usual_handler)
