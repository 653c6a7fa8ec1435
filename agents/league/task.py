"""The league's side of training: self-play, a pool of opponents, and an exploiter of the agent."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from threadpoolctl import threadpool_limits

from agents.ddqn.learner import Learner
from agents.ddqn.network import plain_layers, set_layers
from agents.ddqn.run import Run, State, with_prefix
from agents.ddqn.training import Task
from agents.evaluation.seeds import VALIDATION_SEEDS
from agents.evaluation.win_rates import evaluate
from agents.league.fields import draw_fields
from agents.league.network import ChanceLearner, KindLearner, tactical_learner
from agents.league.pool import Pool
from agents.league.rollouts import LeagueRollout, collect_rollout
from agents.league.versions import updated_checkpoint
from agents.league.widths import widened_for
from agents.tactics.pilot import TacticalPilot
from game.settings.config import Config
from game.support.errors import UserError

MOST_THREADS = 3
SELVES_PER_EXPLOITER = 3
EXPLOITER_MEMORY, EXPLOITER_REUSE = 0.1, 2  # times the agent's
VALIDATED_DISTANCES = 500, 1000, 1500  # m


class LeagueTask(Task[LeagueRollout]):
    validation_adds_rivals = False

    def __init__(self, config: Config, start: TacticalPilot | None = None) -> None:
        """The agent begins as a copy of `start`, or else from nothing."""
        self.config, self.start = config, start
        self.settings = widened_for(config.league, start) if start else config.league
        self.checkpoint_every = self.settings.checkpoint_every
        # A rink of another size has only some of them. With none, `laps` says what would fit.
        self.distances = [d for d in self.settings.distances if config.track.fits(d)]
        config.track.laps((self.distances or self.settings.distances)[0])
        self.pool = Pool(self.settings.members)
        self._outcomes: list[np.ndarray] = []  # since the last checkpoint

    def make_learners(self, device: torch.device) -> dict[str, Learner[Any]]:
        self.agent = tactical_learner(self.settings, device)
        self.exploiter = tactical_learner(self.settings, device, EXPLOITER_MEMORY, EXPLOITER_REUSE)
        self.chances = ChanceLearner(self.settings, device)
        self.kinds = KindLearner(self.settings, device)
        if self.start:
            self._copy(self.start)
        return {name: getattr(self, name) for name in ("agent", "exploiter", "chances", "kinds")}

    def _copy(self, agent: TacticalPilot) -> None:
        try:
            for network in (*self.agent.networks, *self.exploiter.networks):
                network.set_layers(agent.layers)
            for chance_network in self.chances.networks:
                set_layers(chance_network, agent.chance_layers)
            for kind_network in self.kinds.networks if agent.kind_layers else ():
                set_layers(kind_network, agent.kind_layers)
        except ValueError:
            raise UserError(f"--from {agent.name}: has other layers than the settings") from None
        self.agent.online.hold_policy(held=True)

    def begin(self, random: np.random.Generator) -> None:
        self._random = random
        self._next_distances = _in_turn(self.distances, random.spawn(1)[0])

    def racers(self) -> Executor:
        """Threads start at once, but more than a few would wait for the interpreter's lock."""
        if self.settings.batches_at_once <= MOST_THREADS:
            return super().racers()
        processes = min(self.settings.batches_at_once, os.cpu_count() or 1)
        return ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _begin_racer)

    def next_rollouts(self, share_done: float) -> list[Callable[[], LeagueRollout]]:
        networks = self.pilot(), self.exploiter.average.layers()
        jobs: list[Callable[[], LeagueRollout]] = []
        for _ in range(self.settings.batches_at_once):
            distance = next(self._next_distances)
            fields = draw_fields(self.config, self.pool, distance, share_done, self._random)
            members = [self.pool.pilots[name] for name in fields.members]
            jobs.append(partial(collect_rollout, fields, *networks, members, self.settings))
        return jobs

    def note_rollout(self, rollout: LeagueRollout, run: Run) -> None:
        """Note the members' results, and let the agent join the pool when its time has come."""
        self._outcomes.append(rollout.outcomes)
        if run.steps >= self.settings.hold_policy:
            self.agent.online.hold_policy(held=False)
        for record in rollout.records:
            self.pool.note(record)
        if every := self.settings.self_every:
            generation = (run.steps + rollout.steps) // every
            if generation > run.steps // every:
                self._join_pool(generation)
        run.threats = {name: round(float(t.max()), 2) for name, t in self.pool.threats.items()}

    def _join_pool(self, generation: int) -> None:
        """Now and then the exploiter joins too, and a new one begins as a copy of the agent."""
        self.pool.add(f"self {generation:04}", self.agent.average.layers())
        if generation % SELVES_PER_EXPLOITER == 1:
            if generation > 1:
                self.pool.add(f"exploiter {generation:04}", self.exploiter.average.layers())
            self.exploiter.load_state(self.agent.state())

    def pilot(self) -> TacticalPilot:
        chances, kinds = plain_layers(self.chances.average), plain_layers(self.kinds.average)
        return TacticalPilot(self.agent.average.layers(), chances, kind_layers=kinds)

    def validate(self) -> dict[str, float]:
        """Against the best script. There is no score, since choosing a checkpoint by these races
        would favour beating that one pilot."""
        pilot, seeds = self.pilot(), VALIDATION_SEEDS + np.arange(self.settings.validation_races)
        figures = {
            f"win_rate_{distance}": evaluate(pilot, self.config, distance, seeds)["win_rate"]
            for distance in VALIDATED_DISTANCES
            if distance in self.distances
        }
        if self._outcomes:
            reward, fitness = np.concatenate(self._outcomes).mean(0).round(3).tolist()
            figures |= {"reward": reward, "fitness_left": fitness}
            self._outcomes.clear()
        return figures

    def save_model(self, path: Path) -> None:
        self.pilot().save(path)

    def state(self) -> State:
        return self.pool.state()

    def updated(self, state: State) -> State:
        if "kinds/updates" in state:
            return state
        return updated_checkpoint(state) | with_prefix("kinds", self.kinds.state())

    def load_state(self, state: State, path: Path) -> None:
        self.pool.load_state(state, path)


def _begin_racer() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the trainer's process to answer
    threadpool_limits(1)


def _in_turn(distances: list[int], random: np.random.Generator) -> Iterator[int]:
    """All before any comes again, so that the replay buffer always holds each kind."""
    while True:
        yield from random.permutation(distances).tolist()
