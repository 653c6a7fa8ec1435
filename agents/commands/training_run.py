"""A training run as a user drives it: its folder, its progress bar and Ctrl-C."""

import signal
import threading
from collections.abc import Callable
from typing import Any

import torch
import typer

from agents.commands.training_options import TrainingOptions
from agents.ddqn.run import CHECKPOINT_FILE, Run, load_checkpoint
from agents.ddqn.training import Task, Trainer
from game.commands.context import LazyConfig
from game.commands.options import check_minutes
from game.commands.output import progress_bar, report, showing_progress
from game.racing.pilots import pilot_label
from game.support.errors import UserError
from game.support.files import locked
from game.support.paths import LOG_FILE, MODEL_FILE

INTERRUPTED = 130  # a shell's exit status for Ctrl-C
HEAD_START = 0.3  # with --from; the boldest exploring would only make a trained agent forget


def usable_device(name: str) -> torch.device:
    try:
        device = torch.device(name)
        torch.zeros(1, device=device).cpu()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise UserError(f"--device {name}: {str(error).splitlines()[0][:160]}") from None
    return device


class TrainingRun:
    """A new run, or with `--resume` the one whose checkpoint is in the folder."""

    def __init__(
        self, options: TrainingOptions, setting: LazyConfig, scene: str, against: str | None = None
    ) -> None:
        self.options, self.config_file, self.scene = options, setting.config_file, scene
        self.folder, self.against = options.out, against and pilot_label(against)
        self.began_from = ""  # the agent that a new run begins as a copy of
        self.resumed: Run | None
        self.state, self.resumed = load_checkpoint(self.folder) if options.resume else ({}, None)
        self.preset = self.resumed.preset if self.resumed else options.preset
        if self.resumed and self.resumed.scene != scene:
            raise UserError(f"{self.folder}: holds a run for the {self.resumed.scene} scene")
        check_minutes(options.minutes)
        if options.minutes and options.steps:
            raise UserError("--minutes and --steps: a run has one budget, so give only one")

    def _new_run(self, usual_minutes: float, most_races: int) -> Run:
        options, files = self.options, (MODEL_FILE, CHECKPOINT_FILE, LOG_FILE)
        if not options.force and any((self.folder / name).exists() for name in files):
            advice = "add --resume to carry it on, or --force to replace it"
            raise UserError(f"{self.folder}: holds a run; {advice}")
        run = Run(
            scene=self.scene, seed=options.seed or 0, minutes=options.minutes or usual_minutes
        )
        run.most_steps, run.most_races = options.steps or 0, most_races
        run.preset, run.against = self.preset, self.against
        run.command = f"--config {self.config_file.name} " if self.config_file else ""
        run.command += f"train {run.scene} {_budget(run)} --preset {run.preset} --seed {run.seed}"
        run.command += f" --against {run.against}" if run.against else ""
        if self.began_from:
            run.command, run.head_start = f"{run.command} --from {self.began_from}", HEAD_START
        return run

    def _continued(self, run: Run) -> Run:
        """Check that the options agree with the run, and give it their budget."""
        options, folder = self.options, self.folder
        if options.preset not in ("default", run.preset):
            asked = f"--preset {options.preset}"
            raise UserError(f"{asked}: the run in {folder} has the preset {run.preset}")
        if self.against != run.against:
            began = f"--against {run.against}" if run.against else "no --against"
            raise UserError(f"{folder}: the run began with {began}, so resume it with that")
        if options.seed not in (None, run.seed):
            raise UserError(f"--seed {options.seed}: the run in {folder} has seed {run.seed}")
        if options.minutes or options.steps:
            run.minutes, run.most_steps = options.minutes or run.minutes, options.steps or 0
        if run.races >= run.most_races > 0:
            raise UserError(f"{folder}: has had the {run.most_races:,} races of its preset")
        if run.steps >= run.most_steps > 0:
            had = f"{run.steps:,} steps"
            raise UserError(f"{folder}: has had its {had}; give a larger --steps to go on")
        if run.share_done >= 1:
            had = f"{run.seconds / 60:.1f} minutes"
            raise UserError(f"{folder}: has had its {had}; give a larger --minutes to go on")
        run.command += f", then --resume {_budget(run)}"
        return run

    def train(
        self, make_task: Callable[[], Task[Any]], usual_minutes: float, most_races: int = 0
    ) -> Run:
        resumed = self.resumed
        run = self._continued(resumed) if resumed else self._new_run(usual_minutes, most_races)
        with showing_progress("Getting ready; the first time, the engine compiles"):
            trainer = Trainer(make_task(), run, self.folder, usable_device(self.options.device))
        if resumed:
            try:
                trainer.resume(self.state)
            except (RuntimeError, KeyError, ValueError):
                raise UserError(
                    f"{self.folder / CHECKPOINT_FILE}: holds another network than the settings "
                    "describe; resume with the --config that the run began with"
                ) from None
        with locked(self.folder, timeout=0):
            train_until_stopped(trainer)
        return run

    def report(self, run: Run) -> None:
        finished = run.share_done >= 1
        figures = {"model": str(self.folder / MODEL_FILE), "finished": finished}
        figures |= {"seconds": round(run.seconds, 1), "steps": run.steps, "races": run.races}
        report(figures | {"validation": run.chosen}, self.options.as_json)
        if not finished:
            typer.echo("Stopped at a checkpoint. Add --resume to carry on.", err=True)
            raise typer.Exit(INTERRUPTED)


def _budget(run: Run) -> str:
    return f"--steps {run.most_steps}" if run.most_steps else f"--minutes {run.minutes:g}"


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
