"""The measurements of `bench`. The engine is compiled before any is timed."""

import itertools
import multiprocessing
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from agents.pilots import register_pilots
from benchmarks import peers
from benchmarks.first_race import first_and_second
from game.racing.lineup import Lineup
from game.racing.pilots import SCRIPTED, load_pilot
from game.recordings.replay import Replay
from game.recordings.replay_file import load_replay, save_replay
from game.settings.config import Config

ENGINE_RACES = 1000
TRAINING_WARM_UP, TRAINING_STEPS = 200, 800  # steps of all the races at once


def engine(config: Config) -> dict[str, float]:
    """Whole scripted races on one core. Timed: the tick, and one seat's features and mask."""
    from game.rink.observation import Observations
    from game.rink.piloted import PilotedRaces
    from game.rink.race import Races

    every_race = np.arange(ENGINE_RACES)
    races = Races.at_start(
        config.conditions, config.race.distance, every_race, config.same_bodies()
    )
    piloted = PilotedRaces(races, [load_pilot(SCRIPTED)])
    times = []
    while races.racing.any(axis=1).all():
        actions = piloted.choose_actions()
        began = time.perf_counter()
        races.step(actions)
        observations = Observations(races, every_race, every_race % config.race.skaters)
        _ = observations.features, observations.allowed
        times.append(time.perf_counter() - began)
    return {"race_steps_per_s": ENGINE_RACES / float(np.mean(times[1:]))}


def training(config: Config) -> dict[str, float]:
    """Of the tick-level learner, whose steps are ticks, as the peers' are."""
    import torch

    from agents.ddqn.run import TICKS_PRESET, Run
    from agents.ddqn.training import Trainer
    from agents.experiment.presets import rink_task

    unchecked = config.training.model_copy(update={"checkpoint_every": 1e9})
    config, run = (
        config.model_copy(update={"training": unchecked}),
        Run(scene="rink", seed=0, minutes=60),
    )
    trainer = Trainer(rink_task(config, TICKS_PRESET), run, Path(), torch.device("cpu"))
    loop = trainer.train()
    marks = []
    for steps in (TRAINING_WARM_UP, TRAINING_STEPS):
        list(itertools.islice(loop, steps))
        marks.append((run.steps, run.seconds))
    steps, seconds = np.diff(marks, axis=0)[0]
    return {"train_steps_per_s": float(steps / seconds)}


def _race(config: Config, distance: int) -> Replay:
    from game.racing.live import LiveRace

    return LiveRace(Lineup(distance, 0), config).run()


def window(config: Config) -> dict[str, float]:
    from benchmarks import window as timing

    longest = 1500 if config.track.fits(1500) else config.race.distance
    with timing.scratch_window(config, 1920, 1080) as app:
        large = 1000 * float(np.median(timing.frame_times(app)))
    with timing.scratch_window(config) as app:
        thinking, waits = timing.thinking_frames(app, config.race.distance)
        median, slow = 1000 * np.percentile(timing.frame_times(app), (50, 99))
        return {
            "frame_ms_median": float(median),
            "frame_ms_p99": float(slow),
            "thinking_frame_ms_p99": 1000 * float(np.percentile(thinking, 99)),
            "thinking_wait_share": waits,
            "frame_1080_ms_median": large,
            "seek_ms_p99": 1000
            * float(np.percentile(timing.seek_times(app, _race(config, longest)), 99)),
            "library_open_s": timing.library_time(app, _race(config, config.race.distance)),
        }


def coaching(config: Config) -> dict[str, float]:
    from benchmarks.window import seconds_for
    from game.coaching.next_race import NextRace
    from game.coaching.plans import compare_plans
    from game.coaching.review import review, review_without_advice
    from game.racing.live import LiveRace

    race = config.race

    def with_advice(distance: int, skaters: int) -> Replay:
        """A race that a fall or a foul decided gets no advice, and so is reviewed at once."""
        lineups = (Lineup(distance, seed, pilot=SCRIPTED, skaters=skaters) for seed in range(100))
        replays = (LiveRace(lineup, config).run() for lineup in lineups)
        return next(
            r
            for r in replays
            if not review_without_advice(r, r.header.featured_seat).beyond_tactics
        )

    replay, seven = with_advice(race.distance, race.skaters), with_advice(1500, 7)
    heat = NextRace(race.distance, 3, (race.body, config.body()), race.skaters)
    return {
        "review_1500_s": seconds_for(lambda: review(seven, seven.header.featured_seat)),
        "review_s": seconds_for(lambda: review(replay, replay.header.featured_seat)),
        "plan_s": seconds_for(lambda: compare_plans(heat, config)),
    }


def _export(config: Config, file: Path, out: Path) -> None:
    from game.ui.film.export import export

    register_pilots()  # for the chances
    list(export(load_replay(file), out, config.display))


def gif(config: Config) -> dict[str, float]:
    """In a fresh process, as `export` runs. Its start-up and ffmpeg's memory count."""
    replay = _race(config, config.race.distance)
    with tempfile.TemporaryDirectory() as folder:
        file, out = Path(folder) / "race.replay", Path(folder) / "race.gif"
        save_replay(replay, file)
        worker = multiprocessing.get_context("spawn").Process(
            target=_export, args=(config, file, out)
        )
        began, peak = time.perf_counter(), 0
        worker.start()
        watched = psutil.Process(worker.pid)
        while worker.is_alive():
            with suppress(psutil.Error):  # a process may end between two looks
                peak = max(peak, sum(p.memory_info().rss for p in (watched, *watched.children())))
            worker.join(0.05)
        return {
            "gif_race_s": replay.duration,
            "gif_export_s": time.perf_counter() - began,
            "gif_memory_mb": peak / 1e6,
            "gif_size_mb": out.stat().st_size / 1e6,
        }


def first_race(_: Config) -> dict[str, float]:
    """From the launch of a copy in which nothing is compiled, to a moving skater."""
    checkout = Path(__file__).parents[1]
    if not (checkout / "main.py").exists():  # an installed package has no checkout to copy
        return {}
    return {"first_race_s": first_and_second(checkout, "watch")["moving_s"]}


BENCHMARKS: tuple[Callable[[Config], dict[str, float]], ...] = (
    engine,
    window,
    coaching,
    first_race,
    gif,
    training,
    peers.highway_env,
    peers.stable_baselines,
)
