"""The training loop, with checkpoints that it can resume from. It knows nothing of the scene."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Protocol

import numpy as np
import torch

from agents.ddqn.learner import DoubleDQN, draw_actions
from agents.ddqn.memory import Batch, Memory, Outcome, Situation
from agents.ddqn.network import QNetwork, use_one_core_well
from agents.ddqn.run import Run
from game.settings.learner import Learner
from game.support.paths import MODEL_FILE

CHECKPOINTS = 20  # in a run with a budget in steps


class Task(Protocol):
    """A scene's side of training."""

    twin_weights: np.ndarray  # [action, other]: the weight with which `other` is drawn as its twin
    ramped: bool  # whether a race's result is spread over its steps

    def network(self) -> QNetwork: ...

    def begin(self, random: np.random.Generator) -> Situation:
        """Start all races."""

    def step(self, actions: np.ndarray) -> Outcome:
        """Races that end are started afresh."""

    def try_out(self, actions: np.ndarray) -> Outcome:
        """What `step` would bring, with the same luck. The races stay as they are."""

    def validate(self, network: QNetwork) -> dict[str, float]:
        """Figures on races kept out of training. The highest "score" chooses the model."""

    def save_model(self, network: QNetwork, path: Path) -> None: ...


class Trainer:
    def __init__(
        self,
        task: Task,
        settings: Learner,
        checkpoint_every: float,
        run: Run,
        folder: Path,
        device: torch.device,
        one_core: bool = False,
    ) -> None:
        self.one_core, self.checkpoint_every = one_core, checkpoint_every
        self.task, self.settings, self.run, self.folder = task, settings, run, folder
        use_one_core_well()
        torch.manual_seed(run.seed)
        self.learner = DoubleDQN(task.network(), settings, device)

    def resume(self, state: dict[str, np.ndarray]) -> None:
        self.learner.load_state(state)

    def train(self, clock: Callable[[], float] = time.monotonic) -> Iterator[None]:
        """Train to the run's end, yielding after each step so that a caller can stop."""
        run, settings, learner = self.run, self.settings, self.learner
        random = np.random.default_rng([run.seed, run.steps])  # a resumed run meets new races
        situation = self.task.begin(random.spawn(1)[0])
        memory = Memory(
            settings.memory,
            situation,
            settings.return_steps,
            settings.discount,
            twins=settings.twin_weight > 0,
            ramped=self.task.ramped,
        )
        batch = None
        began, checkpointed = clock() - run.seconds, self._intervals_done
        racing = ThreadPoolExecutor(1)  # the races step on one core while the other learns
        while run.share_done < 1:
            if self._intervals_done - checkpointed >= 1:
                self.checkpoint()
                checkpointed = self._intervals_done
            learner.anneal(run.share_done)
            actions = learner.explore(situation, random)
            stepping = racing.submit(self._race_on, situation, actions, memory, random)
            if self.one_core:
                stepping.result()
            if batch:
                learner.learn(batch)
            (situation, _, ended), batch = stepping.result()
            run.steps += len(actions)
            run.races += int(ended.sum())
            run.seconds = clock() - began
            yield

    @property
    def _intervals_done(self) -> float:
        """Between checkpoints. They bring new rivals, so a budget in steps sets them by steps."""
        run = self.run
        return (
            run.share_done * CHECKPOINTS if run.most_steps else run.seconds / self.checkpoint_every
        )

    def _race_on(
        self, situation: Situation, actions: np.ndarray, memory: Memory, random: np.random.Generator
    ) -> tuple[Outcome, Batch | None]:
        """One step of every race, and the batch to learn from next."""
        task, settings = self.task, self.settings
        if memory.twins:
            others = draw_actions(task.twin_weights[actions] * situation.allowed, random)
            memory.add_twins(others, task.try_out(others))
        outcome = task.step(actions)
        memory.add(situation, actions, outcome)
        warm = len(memory) > min(settings.warm_up, settings.memory // 2)
        return outcome, memory.sample(settings.batch, random) if warm else None

    def checkpoint(self) -> None:
        """Validate, keep the model if it is the best yet, and store all that resuming needs."""
        run = self.run
        figures = {"seconds": round(run.seconds, 1), "races": float(run.races)}
        figures |= self.task.validate(self.learner.average)
        run.validations.append(figures)
        if run.chosen is None or figures["score"] >= run.chosen["score"]:
            self.task.save_model(self.learner.average, self.folder / MODEL_FILE)
            run.chosen = figures
        run.save(self.folder, self.learner.state())
