"""Seconds from a first launch to a moving skater: python -m benchmarks.first_race [CHECKOUT]

Each run is of a fresh copy of the checkout, which has neither compiled kernels nor bytecode. The
clock is fair only on a quiet machine. Processor time includes that of any helper process.
"""

import argparse
import json
import os
import runpy
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

PARTS = ("main.py", "config.yaml", "game", "agents", "benchmarks", "assets")
ROUTES = {"watch": ["watch", "--seed", "1"], "menu": []}  # in the menu, Enter is pressed twice
TIMEOUT = 600  # s


class Probe:
    """Looks on from inside the program, at each frame that it shows."""

    def __init__(self, launched: float, press_enter: bool) -> None:
        from game.ui.window import Window

        self.launched, self.press_enter = launched, press_enter
        self.frames: list[float] = []  # s after the launch
        self.hooked = self.moving = self.done = False
        usual = Window.show

        def show(window: Window) -> None:
            usual(window)
            self.on_frame()

        Window.show = show  # type: ignore[method-assign, assignment]

    def on_frame(self) -> None:
        import pygame

        self.frames.append(time.time() - self.launched)
        if self.press_enter and len(self.frames) <= 2:
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                pygame.event.post(pygame.Event(kind, key=pygame.K_RETURN, mod=0, unicode="\r"))
        race = getattr(sys.modules.get("game.racing.live"), "LiveRace", None)
        if race and not self.hooked:
            self.hook(race)
        if self.moving and not self.done:
            self.done = True
            print(json.dumps(self.figures()), flush=True)
            pygame.event.post(pygame.Event(pygame.QUIT))

    def hook(self, kind: Any) -> None:
        usual = kind.step

        def step(race: Any) -> None:
            usual(race)
            if threading.current_thread() is threading.main_thread():  # so not the warm-up
                self.moving = bool(race.races.skaters["speed"].any())

        kind.step, self.hooked = step, True

    def figures(self) -> dict[str, float]:
        import psutil

        own = psutil.Process()
        processor = sum(own.cpu_times()[:4])
        for child in own.children(recursive=True):
            with suppress(psutil.Error):  # it may just have ended
                processor += sum(child.cpu_times()[:2])
        gaps = (later - now for now, later in zip(self.frames, self.frames[1:], strict=False))
        return {
            "window_s": self.frames[0],
            "moving_s": self.frames[-1],
            "longest_frame_s": max(gaps),
            "processor_s": processor,
            "own_processor_s": time.process_time(),
        }


def launch(copy: Path, route: str) -> dict[str, float]:
    scratch = {"XDG_DATA_HOME": str(copy / "data"), "XDG_CACHE_HOME": str(copy / "cache")}
    settings = os.environ | scratch | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    settings.pop("PYTHONDONTWRITEBYTECODE", None)
    line = [sys.executable, "-P", __file__, "--inside", route, str(time.time())]
    output = subprocess.check_output(line, cwd=copy, env=settings, timeout=TIMEOUT)
    return dict(json.loads(output.splitlines()[-1]))


def first_and_second(checkout: Path, route: str) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        copy, bytecode = Path(folder), shutil.ignore_patterns("__pycache__")
        for part in PARTS:
            if (checkout / part).is_dir():
                shutil.copytree(checkout / part, copy / part, ignore=bytecode)
            else:
                shutil.copy(checkout / part, copy)
        return launch(copy, route) | {"second_start_moving_s": launch(copy, route)["moving_s"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", nargs="?", type=Path, default=Path(__file__).parents[1])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--route", choices=list(ROUTES), help="Default: both.")
    parser.add_argument("--inside", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.inside:
        route, launched = options.inside
        sys.path.insert(0, str(Path.cwd()))
        Probe(float(launched), press_enter=route == "menu")
        sys.argv[1:] = ROUTES[route]
        runpy.run_path("main.py", run_name="__main__")
        return
    for route in [options.route] if options.route else ROUTES:
        runs = [first_and_second(options.checkout, route) for _ in range(options.runs)]
        print(f"{route}: the median of {len(runs)}, and the range")
        for name in runs[0]:
            values = [run[name] for run in runs]
            spread = f"{min(values):.2f} to {max(values):.2f}"
            print(f"  {name:22} {statistics.median(values):6.2f}   {spread}")


if __name__ == "__main__":
    main()
