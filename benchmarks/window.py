"""Times the window's own work for `bench`, with no real screen."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import numpy as np

from game.racing.lineup import Lineup, Start
from game.racing.pilots import LOOKAHEAD
from game.racing.relay_lineup import RelayLineup
from game.recordings.library import record
from game.recordings.replay import Replay
from game.rink.model import MAX_SKATERS
from game.settings.config import Config
from game.sport.relay import Relay
from game.support import paths
from game.ui.app import App
from game.ui.screens.library import LibraryScreen
from game.ui.screens.race import RaceScreen
from game.ui.screens.rink_replay import RinkReplayScreen

FRAME = 1 / 60  # s
SEEKS, LIBRARY = 300, 1000


@contextmanager
def scratch_window(config: Config, width: int = 1280, height: int = 720) -> Iterator[App]:
    """It neither reads nor writes the user's files."""
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    display = config.display.model_copy(update={"width": width, "height": height})
    config = config.model_copy(update={"display": display})
    with tempfile.TemporaryDirectory() as folder:
        own = {name: Path(folder) / name for name in paths.USERS_OWN}
        with mock.patch.dict(vars(paths), own):
            app = App(config)
            yield app
            app.close()
    app.window.close()


def seconds_for(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def frame_times(app: App) -> list[float]:
    """Seconds for each frame of a played race of eight: input, ticks and drawing."""
    config = app.config
    lineup = Lineup(config.race.distance, 0, difficulty=config.play.difficulty, skaters=MAX_SKATERS)
    return [seconds for seconds, _ in _frames(app, lineup)]


def thinking_frames(app: App, distance: int) -> tuple[list[float], float]:
    """Seconds for each frame of Watch's race with the thinking shown, and the share of them at
    which its clock had to wait. The search has a thread, so this race takes its real time."""
    times, clocks, app.shows_thinking = [], [], True
    for seconds, clock in _frames(app, Lineup(distance, 0, pilot=LOOKAHEAD)):
        times.append(seconds)
        clocks.append(clock)
        time.sleep(max(FRAME - seconds, 0))
    return times, float((np.diff(clocks) < FRAME / 2).mean())


def relay_frames(app: App, relay: Relay) -> list[float]:
    """The same as `frame_times`, for a played relay of sixteen."""
    lineup = RelayLineup(relay.distance, 0, relay=relay, difficulty=app.config.play.difficulty)
    return [seconds for seconds, _ in _frames(app, lineup)]


def _frames(app: App, lineup: Start) -> Iterator[tuple[float, float]]:
    """Yield the seconds that each frame of a race took, and the race's clock after it."""
    screen = RaceScreen(app, lineup)
    app.push(screen)
    assert screen.job
    screen.job.wait()
    app.frame(0.0)
    while app.screens[-1] is screen:
        yield seconds_for(lambda: app.frame(FRAME)), screen.playback.time


def seek_times(app: App, replay: Replay) -> list[float]:
    """Seconds for the frame after a seek, with a skater's charts showing."""
    screen, times = RinkReplayScreen(app, replay), []
    app.push(screen)
    screen.choose(0)
    app.frame(0.0)
    for moment in np.random.default_rng(0).uniform(0, replay.duration, SEEKS):
        screen.seek(moment)
        times.append(seconds_for(lambda: app.frame(0.0)))
    return times


def library_time(app: App, replay: Replay) -> float:
    path = record(replay, paths.REPLAYS)
    for n in range(LIBRARY - len(list(paths.REPLAYS.iterdir()))):
        shutil.copy(path, path.with_stem(str(n)))
    return seconds_for(lambda: app.push(LibraryScreen(app))) + seconds_for(lambda: app.frame(0.0))
