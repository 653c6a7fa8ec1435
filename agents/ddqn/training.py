"""The one training loop. A `Task` supplies the races, so the loop knows nothing of the scene."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np
import torch
from threadpoolctl import threadpool_limits

from agents.ddqn.learner import Learner
from agents.ddqn.network import use_one_core_well
from agents.ddqn.replay_buffer import Batch
from agents.ddqn.run import CHECKPOINT_FILE, Run, State, part_of_state, with_prefix
from game.support.paths import MODEL_FILE

CHECKPOINTS = 20  # in a run whose checkpoints go by its steps


@dataclass(frozen=True)
class Rollout:
    batches: dict[str, Batch]  # the new transitions of each learner that has any
    steps: int  # that the agent made
    races: int  # that ended


TaskRollout = TypeVar("TaskRollout", bound=Rollout)


class Task(ABC, Generic[TaskRollout]):
    """A scene's side of training."""

    checkpoint_every: float  # s
    validation_adds_rivals: bool  # whether the model becomes an opponent at each checkpoint

    @abstractmethod
    def make_learners(self, device: torch.device) -> Mapping[str, Learner[Any]]:
        """By name. The one whose model is saved is called "agent"."""

    @abstractmethod
    def begin(self, random: np.random.Generator) -> None: ...

    @abstractmethod
    def next_rollouts(self, share_done: float) -> list[Callable[[], TaskRollout]]:
        """Jobs that race on other threads. They must not read a network, which learns meanwhile."""

    @abstractmethod
    def validate(self) -> dict[str, float]:
        """Figures on races kept out of training. The model with the highest "score" is kept, or
        the latest if there is no score."""

    @abstractmethod
    def save_model(self, path: Path) -> None: ...

    def racers(self) -> Executor:
        """What runs the jobs."""
        return ThreadPoolExecutor()

    def note_rollout(self, rollout: TaskRollout, run: Run) -> None:
        """Called between rounds, before `run` has counted the rollout."""

    def state(self) -> State:
        """What a checkpoint must hold beside the learners."""
        return {}

    def updated(self, state: State) -> State:
        """A checkpoint's state, with whatever an earlier release left out of it."""
        return state

    def load_state(self, state: State, path: Path) -> None:
        """The reverse of `state`. `path` is the checkpoint's, for messages."""


class Trainer:
    def __init__(
        self, task: Task[Any], run: Run, folder: Path, device: torch.device, one_core: bool = False
    ) -> None:
        self.task, self.run, self.folder, self.one_core = task, run, folder, one_core
        use_one_core_well()
        torch.manual_seed(run.seed)
        self.learners = task.make_learners(device)

    def train(self, clock: Callable[[], float] = time.monotonic) -> Iterator[None]:
        """Train to the run's end, and yield after each round so that a caller can stop. A round
        collects new rollouts on other threads, while this one learns from the last round's."""
        task, run = self.task, self.run
        random = np.random.default_rng([run.seed, run.steps])  # a resumed run meets new races
        task.begin(random.spawn(1)[0])
        began, last_checkpoint = clock() - run.seconds, self._checkpoint_clock
        rollouts: list[Rollout] = []
        racers = ThreadPoolExecutor(1) if self.one_core else task.racers()
        with racers, threadpool_limits(1):
            while run.share_done < 1:
                if self._checkpoint_clock - last_checkpoint >= 1:
                    self.checkpoint()
                    last_checkpoint = self._checkpoint_clock

                racing = [racers.submit(job) for job in task.next_rollouts(run.schedule_share)]
                if self.one_core:
                    wait(racing)
                for rollout in rollouts:
                    for name, batch in rollout.batches.items():
                        self.learners[name].learn(batch, run.schedule_share, random)

                rollouts = [job.result() for job in racing]
                for rollout in rollouts:
                    task.note_rollout(rollout, run)
                    run.steps += rollout.steps
                    run.races += rollout.races
                run.seconds = clock() - began
                yield

    @property
    def _checkpoint_clock(self) -> float:
        """It advances by 1 between checkpoints. Where they change the rivals, a run with a budget
        in steps must take them by steps, or a seed would not give the same model twice."""
        if self.run.most_steps and self.task.validation_adds_rivals:
            return self.run.share_done * CHECKPOINTS
        return self.run.seconds / self.task.checkpoint_every

    def checkpoint(self) -> None:
        """Validate, keep the model if it is the best yet, and store all that resuming needs."""
        run = self.run
        figures = {"seconds": round(run.seconds, 1), "races": float(run.races)}
        figures |= self.task.validate()
        run.validations.append(figures)
        if run.chosen is None or figures.get("score", 0) >= run.chosen.get("score", 0):
            self.task.save_model(self.folder / MODEL_FILE)
            run.chosen = figures
        state = self.task.state()
        for name, learner in self.learners.items():
            state |= with_prefix(name, learner.state())
        run.save(self.folder, state)

    def resume(self, state: State) -> None:
        state = self.task.updated(state)
        for name, learner in self.learners.items():
            learner.load_state(part_of_state(state, name))
        self.task.load_state(state, self.folder / CHECKPOINT_FILE)
