"""Times the window's own frames through a whole race, for `bench`."""

import os
import tempfile
import time
from pathlib import Path

import pygame

from game.config import Config
from game.records.lineup import Lineup, PilotLoader
from game.records.road.lineup import RiderLoader
from game.ui.app import App
from game.ui.scenes.race import RaceScene

SIZE = {"width": 1280, "height": 720}
FRAME = 1 / 60  # s


def frame_times(config: Config, load_pilot: PilotLoader, load_rider: RiderLoader) -> list[float]:
    """Seconds for each frame of a played race: input, ticks and drawing, but no real screen."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    config = config.model_copy(update={"display": config.display.model_copy(update=SIZE)})
    times = []
    with tempfile.TemporaryDirectory() as folder:
        app = App(config, load_pilot, load_rider, Path(folder))
        scene = RaceScene(app, Lineup(config.race.distance, 0, difficulty=config.play.difficulty))
        app.push(scene)
        scene.preparing.result()
        app.frame(0.0)
        while app.scenes == [scene]:
            began = time.perf_counter()
            app.frame(FRAME)
            times.append(time.perf_counter() - began)
        app.close()
    pygame.display.quit()
    return times
