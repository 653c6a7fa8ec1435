"""How far a training run has come, and the checkpoint that it can resume from."""

from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import BaseModel

from agents.ddqn.tensor_file import load_tensors, save_tensors
from game.support.files import atomic_write
from game.support.paths import LOG_FILE

CHECKPOINT_FILE = "checkpoint.safetensors"
TICKS_PRESET = "ticks"  # the rink's tick-level learner, as `training` describes it

State = dict[str, np.ndarray]  # the networks, optimisers and opponents, as named arrays


class Run(BaseModel):
    """A run's budget and progress. It is stored in the checkpoint, and as run.json for people."""

    format: Literal["inside-line-checkpoint"] = "inside-line-checkpoint"
    version: Literal[1, 2, 3, 4] = 4
    scene: str
    seed: int
    minutes: float
    most_steps: int = 0  # takes the place of the minutes, unless 0
    most_races: int = 0  # ends the run before its minutes are up, unless 0
    preset: str = "default"
    against: str | None = None  # the pilot that an exploiter is trained against
    head_start: float = 0.0  # share of the schedules that a copy of a trained agent skips
    command: str = ""
    seconds: float = 0.0
    steps: int = 0
    races: int = 0
    chosen: dict[str, float] | None = None  # the validation of the model that was kept
    validations: list[dict[str, float]] = []
    threats: dict[str, float] = {}  # each opponent's wins, as a multiple of its fair share

    @property
    def share_done(self) -> float:
        spent = (
            self.steps / self.most_steps if self.most_steps else self.seconds / 60 / self.minutes
        )
        return max(spent, self.races / (self.most_races or np.inf))

    @property
    def schedule_share(self) -> float:
        """How far the learning rate and the exploration have come, from 0 to 1."""
        return self.head_start + (1 - self.head_start) * self.share_done

    def write_log(self, folder: Path) -> None:
        with atomic_write(folder / LOG_FILE, overwrite=True) as draft:
            draft.write_text(self.model_dump_json(indent=1) + "\n", encoding="utf-8")

    def save(self, folder: Path, state: State) -> None:
        save_tensors(folder / CHECKPOINT_FILE, state, self)
        self.write_log(folder)


Checkpoint = tuple[State, Run]


def load_checkpoint(folder: Path) -> Checkpoint:
    state, run = load_tensors(folder / CHECKPOINT_FILE, Run, "a training checkpoint")
    if (run.version, run.scene, run.preset) == (1, "rink", "default"):
        run.preset = TICKS_PRESET
    if "updates" in state:  # before version 3, a run's only learner had no name
        state = with_prefix("agent", state)
    run.version = 4
    return state, run


def with_prefix(name: str, state: State) -> State:
    return {f"{name}/{key}": array for key, array in state.items()}


def part_of_state(state: State, name: str) -> State:
    """The reverse of `with_prefix`."""
    prefix = f"{name}/"
    return {key.removeprefix(prefix): a for key, a in state.items() if key.startswith(prefix)}
