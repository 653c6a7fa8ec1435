"""The paper's study: train every learner, then put each in every skater's place and body."""

import json
import multiprocessing
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import partial
from pathlib import Path
from typing import Any

from agents.evaluation.replacing import FittedRace, fitted_races
from agents.experiment import figures, table
from agents.experiment.learners import IMITATORS, LEARNERS, train_learner
from game.racing.pilots import RIVAL, SCRIPTED, SHIPPED_AGENT, load_pilot
from game.readers.skipped import Skipped
from game.rebuild.importing import RebuildableRace
from game.settings.config import Config
from game.support.files import atomic_write
from game.support.parallel import WORKERS
from game.support.paths import LOG_FILE

REPORT_FILE, FIGURES_FILE = "report.md", "results.json"


class Study:
    def __init__(self, config: Config, folder: Path, minutes: float, seeds: int) -> None:
        self.config, self.folder, self.minutes, self.seeds = config, folder, minutes, range(seeds)
        self.outcomes: dict[str, table.Outcomes] = defaultdict(lambda: [[] for _ in self.seeds])
        self.example: FittedRace | None = None  # for the figures of one race
        self.skipped: list[Skipped] = []

    def _run_folder(self, learner: str, seed: int) -> Path:
        return self.folder / "runs" / f"{learner}-{seed}"

    def _log(self, learner: str, seed: int) -> dict[str, Any]:
        return dict(json.loads((self._run_folder(learner, seed) / LOG_FILE).read_bytes()))

    def train(self, register_pilots: Callable[[], None]) -> Iterator[None]:
        """Yields as each of the runs ends. Each worker process must register the pilots anew."""
        pool = ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), register_pilots)
        try:
            train = partial(train_learner, self.config, self.minutes)
            runs = [
                pool.submit(train, learner, seed, self._run_folder(learner, seed))
                for learner in reversed(LEARNERS)
                for seed in self.seeds
            ]
            for run in as_completed(runs):
                yield run.result()
        finally:
            pool.shutdown(cancel_futures=True)

    def race(self, races: list[RebuildableRace]) -> Iterator[None]:
        """Yields after each race of the sheet."""
        pilots = {
            (method, seed): load_pilot(
                method
                if method in (RIVAL, SCRIPTED, SHIPPED_AGENT)
                else str(self._run_folder(method, seed))
            )
            for method in table.METHODS
            for seed in self.seeds
        }
        for race in fitted_races(races, self.config):
            if isinstance(race, Skipped):
                self.skipped.append(race)
            else:
                self.example = self.example or race
                for (method, seed), pilot in pilots.items():
                    self.outcomes[method][seed].append(race.skated_by(pilot))
            yield

    def write(self) -> dict[str, Any]:
        assert self.example and self.example.real.header.origin
        methods = {method: table.figures_of(own) for method, own in self.outcomes.items()}
        learning = [learner for learner in LEARNERS if learner not in IMITATORS]
        logs = {learner: [self._log(learner, seed) for seed in self.seeds] for learner in learning}
        for learner, runs in logs.items():
            methods[learner]["races_trained"] = sum(run["races"] for run in runs) // len(runs)

        races, real = self.outcomes[SHIPPED_AGENT][0], self.example.real
        caption = "Invented races" if self.example.real.header.origin.invented else "Rebuilt races"
        skated = {"the shipped agent": self.example.states(load_pilot(SHIPPED_AGENT))}
        skated["the skater, estimated"], seat = real.states, self.example.seats[0]
        pictures = {
            "training": figures.training(
                {name: [run["validations"] for run in runs] for name, runs in logs.items()}
            ),
            "first-lap": figures.first_lap(skated, seat, self.config.track, caption),
            "speed": figures.speed_in_space(skated, seat, caption),
            "groups": figures.groups(races, caption),
        }
        for name, picture in pictures.items():
            with atomic_write(self.folder / f"{name}.png", overwrite=True) as draft:
                picture.savefig(draft, format="png", dpi=90)

        seats = [row for race in races for row in race]
        results = {
            "minutes": self.minutes,
            "seeds": len(self.seeds),
            "races": len(races),
            "seats": len(seats),
            "real_mean_time": round(sum(row.real_time for row in seats) / len(seats), 3),
            "methods": methods,
            "skipped": [race.figures for race in self.skipped],
        }
        about = (
            f"{caption}: {len(races)}, with {len(seats)} seats and a mean time of "
            f"{results['real_mean_time']:.2f} s. Each learner had {self.minutes:g} min on one "
            f"core, with {len(self.seeds)} seeds. Brackets are 95% intervals. Times, gains and "
            "fitness are over clean finishes, and mean times and gains leave out falls. Gains rest "
            "on how well an ordinary skater is assumed to skate. The paper's times are from other "
            "races and bodies."
        )
        links = "".join(f"\n![{name}]({name}.png)\n" for name in pictures)
        report = f"# The paper's experiment\n\n{about}\n\n{table.markdown(methods)}{links}"
        for name, text in ((FIGURES_FILE, json.dumps(results, indent=1)), (REPORT_FILE, report)):
            with atomic_write(self.folder / name, overwrite=True) as draft:
                draft.write_text(text, encoding="utf-8")
        return results
