"""`python -m benchmarks.video FILE` times steps and jumps in a video, and the memory they take."""

import random
import statistics
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pygame

from benchmarks.window import scratch_window
from game.settings.config_file import load_config
from game.ui import routes
from game.ui.app import App
from game.ui.screens.video.marking import MarkingScreen

JUMPS, STEPS = 40, 150
SHORT_RUNS, FEW_STEPS = 6, 20  # back, straight after a jump, when nothing is decoded in advance
BETWEEN_KEYS = 1 / 15  # s, as when one is held


def watch_memory(peak: list[float]) -> None:
    """In MB, with the decoders'."""
    own = psutil.Process()
    while True:
        with suppress(psutil.Error):
            # A child that has not become ffmpeg yet still shares our memory.
            decoders = [child for child in own.children() if "ffmpeg" in child.name()]
            held = sum(each.memory_info().rss for each in (own, *decoders))
            peak[0] = max(peak[0], held / 1e6)
        time.sleep(0.05)


def wait_for_picture(app: App, screen: MarkingScreen) -> float:
    """Seconds until the window has drawn the frame at the cursor."""
    began, player, pacer = time.perf_counter(), screen.player, pygame.Clock()
    app.frame(0)
    while not player.shown or player.shown.frame != screen.video.frame_at(screen.playback.time):
        pacer.tick(60)
        app.frame(0)
    return time.perf_counter() - began


def main() -> None:
    peak, chance = [0.0], random.Random(0)
    threading.Thread(target=watch_memory, args=(peak,), daemon=True).start()
    with scratch_window(load_config()) as app:
        app.push(routes.menu(app))
        began = time.perf_counter()
        app.push(routes.file(app, Path(sys.argv[1])))
        while not isinstance(screen := app.screens[-1], MarkingScreen):
            if not screen.job:
                sys.exit(app.notice)
            screen.job.wait()
            app.frame(0)
        wait_for_picture(app, screen)
        print(f"{len(screen.video.times)} frames, open in {time.perf_counter() - began:.1f} s")
        waits: dict[str, list[float]] = {"jump": [], "step on": [], "step back": []}
        for _ in range(JUMPS):
            screen.seek(chance.uniform(0, screen.video.duration))
            waits["jump"].append(wait_for_picture(app, screen))
        runs = [("step on", 1, 0.3, STEPS), ("step back", -1, 0.7, STEPS)]
        runs += [("step back", -1, chance.random(), FEW_STEPS) for _ in range(SHORT_RUNS)]
        for name, step, share, count in runs:
            screen.seek(share * screen.video.duration)
            wait_for_picture(app, screen)
            for _ in range(count):
                screen.step(step)
                waits[name].append(wait := wait_for_picture(app, screen))
                time.sleep(max(BETWEEN_KEYS - wait, 0))
        for name, own in waits.items():
            print(f"{name}: median {statistics.median(own):.3f} s, worst {max(own):.3f} s")
        before, began, pacer = screen.playback.time, time.perf_counter(), pygame.Clock()
        screen.playback.paused = False
        while time.perf_counter() - began < 10:
            app.frame(pacer.tick(60) / 1000)
        print(f"plays at {(screen.playback.time - before) / 10:.2f} of real time")
        print(f"memory: {peak[0]:.0f} MB at most")


if __name__ == "__main__":
    main()
