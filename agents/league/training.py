"""The league's training loop. Each round races two batches and learns from the last two."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from threadpoolctl import threadpool_limits

from agents.ddqn.network import plain_layers, use_one_core_well
from agents.ddqn.run import CHECKPOINT_FILE, Run, part_of_state
from agents.league.fields import draw_fields
from agents.league.memory import Decisions, Moments, Recent, Rows
from agents.league.network import ChanceLearner, TacticalDQN
from agents.league.pool import Pool
from agents.league.practice import Lessons, practise
from agents.rink.evaluation import evaluate
from agents.rink.training_races import VALIDATION_SEEDS
from agents.tactics.pilot import TacticalPilot
from game.settings.config import Config
from game.support.paths import MODEL_FILE

BATCHES = 2  # in a round, however many cores there are, so that a seed gives the same agent
RUN_LENGTH = 16  # decisions of one skater that are learned from together
SELVES_PER_EXPLOITER = 3
EXPLOITER_MEMORY, EXPLOITER_REUSE, CHANCE_MEMORY = 0.1, 2, 0.4  # times the agent's
VALIDATED = 500, 1000, 1500  # m


class LeagueTrainer:
    def __init__(
        self, config: Config, run: Run, folder: Path, device: torch.device, one_core: bool = False
    ) -> None:
        self.config, self.settings, self.run, self.folder = config, config.league, run, folder
        self.one_core, settings = one_core, config.league
        # A rink of another size has only some of them. With none, `laps` says what would fit.
        self.distances = [d for d in settings.distances if config.track.fits(d)]
        config.track.laps((self.distances or settings.distances)[0])
        use_one_core_well()
        torch.manual_seed(run.seed)
        self.agent, self.exploiter = TacticalDQN(settings, device), TacticalDQN(settings, device)
        self.chances, self.pool = ChanceLearner(settings, device), Pool(settings.members)
        memory = settings.learner.memory
        self.decisions = [Recent[Decisions](int(memory * n)) for n in (1, EXPLOITER_MEMORY)]
        self.moments = Recent[Moments](int(memory * CHANCE_MEMORY))
        self._outcomes: list[np.ndarray] = []  # since the last checkpoint

    def resume(self, state: dict[str, np.ndarray]) -> None:
        for name in ("agent", "exploiter", "chances"):
            getattr(self, name).load_state(part_of_state(state, name))
        self.pool.load_state(state, self.folder / CHECKPOINT_FILE)

    def train(self, clock: Callable[[], float] = time.monotonic) -> Iterator[None]:
        """Train to the run's end, yielding after each round so that a caller can stop."""
        run, settings = self.run, self.settings
        random = np.random.default_rng([run.seed, run.steps])  # a resumed run meets new races
        distances, lessons = _in_turn(self.distances, random.spawn(1)[0]), list[Lessons]()
        began, checkpointed = clock() - run.seconds, run.seconds
        with ThreadPoolExecutor(1 if self.one_core else BATCHES + 1) as cores, threadpool_limits(1):
            while run.share_done < 1:
                if run.seconds - checkpointed >= settings.checkpoint_every:
                    self.checkpoint()
                    checkpointed = run.seconds
                racing = [self._race(cores, next(distances), random) for _ in range(BATCHES)]
                cores.submit(self._learn, lessons, random).result()
                lessons = [batch.result() for batch in racing]
                self._count(lessons)
                run.seconds = clock() - began
                yield

    def _race(
        self, cores: ThreadPoolExecutor, distance: int, random: np.random.Generator
    ) -> Future[Lessons]:
        fields = draw_fields(self.config, self.pool, distance, self.run.share_done, random)
        learners = [self.agent.average.layers(), self.exploiter.average.layers()]
        members = [self.pool.pilots[name] for name in fields.members]
        return cores.submit(practise, fields, learners, members, self.settings.reward)

    def _learn(self, lessons: list[Lessons], random: np.random.Generator) -> None:
        learners = (self.agent, 1), (self.exploiter, EXPLOITER_REUSE)
        for n, (learner, reuse) in enumerate(learners):
            learner.anneal(self.run.share_done)
            new = [each.decisions[n] for each in lessons]
            for decisions in self._batches(self.decisions[n], new, reuse, RUN_LENGTH, random):
                learner.learn(decisions)
        self.chances.anneal(self.run.share_done)
        for moments in self._batches(self.moments, [e.moments for e in lessons], 1, 1, random):
            self.chances.learn(moments)

    def _batches(
        self,
        memory: Recent[Rows],
        new: list[Rows | None],
        reuse: int,
        length: int,
        random: np.random.Generator,
    ) -> Iterator[Rows]:
        """Add what is `new`, and sample the memory in proportion to it."""
        before, size = memory.added, self.settings.learner.batch
        for rows in new:
            if rows:
                memory.add(rows)
        for _ in range(round(self.settings.reuse * reuse * (memory.added - before) / size)):
            if len(memory) > length:
                yield memory.sample(max(size // length, 1), length, random)

    def _count(self, lessons: list[Lessons]) -> None:
        """Note the results, and at their times let the agent and its exploiter join the pool."""
        run, every, before = self.run, self.settings.self_every, self.run.steps
        for each in lessons:
            run.races += each.races
            self._outcomes.append(each.outcomes)
            run.steps += len(own.ended) if (own := each.decisions[0]) else 0
            for record in each.records:
                self.pool.note(record)
        if not every or run.steps // every == before // every:
            return
        count = run.steps // every
        self.pool.add(f"self {count:04}", self.agent.average.layers())
        if count % SELVES_PER_EXPLOITER == 1:
            if count > 1:
                self.pool.add(f"exploiter {count:04}", self.exploiter.average.layers())
            self.exploiter.load_state(self.agent.state())

    def pilot(self) -> TacticalPilot:
        return TacticalPilot(self.agent.average.layers(), plain_layers(self.chances.average))

    def checkpoint(self) -> None:
        """The latest agent is the model. Its validation against the best script is only a report:
        choosing by it would favour beating that one pilot."""
        run, pilot = self.run, self.pilot()
        figures = {"seconds": round(run.seconds, 1), "races": float(run.races)}
        seeds = VALIDATION_SEEDS + np.arange(self.settings.validation_races)
        for distance in [d for d in VALIDATED if d in self.distances]:
            figures[f"win_rate_{distance}"] = evaluate(pilot, self.config, distance, seeds)[
                "win_rate"
            ]
        if self._outcomes:
            reward, fitness = np.concatenate(self._outcomes).mean(0).round(3).tolist()
            figures |= {"reward": reward, "fitness_left": fitness}
            self._outcomes.clear()
        run.validations.append(figures)
        run.chosen = figures
        run.threats = {name: round(float(t.max()), 2) for name, t in self.pool.threats.items()}
        pilot.save(self.folder / MODEL_FILE)
        state = self.pool.state()
        for name in ("agent", "exploiter", "chances"):
            state |= {f"{name}/{key}": array for key, array in getattr(self, name).state().items()}
        run.save(self.folder, state)


def _in_turn(distances: list[int], random: np.random.Generator) -> Iterator[int]:
    """All before any comes again, so that the memory always holds each kind."""
    while True:
        yield from random.permutation(distances).tolist()
