"""`python -m benchmarks.endurance inputs|races COUNT` drives the window, and prints its memory."""

import collections
import contextlib
import gc
import io
import random
import sys
import tempfile
from collections.abc import Callable
from typing import Any

import psutil
import pygame

from agents.pilots import register_pilots
from benchmarks.window import scratch_window
from game.racing.lineup import Lineup
from game.settings.config_file import load_config
from game.support import paths
from game.ui.app import App
from game.ui.screens.menu import MenuScreen
from game.ui.screens.race import RaceScreen

Report = Callable[[int], None]  # hears how many are done

KEYS = [*"abcdefghijklmnopqrstuvwxyz0123456789,.[]-=", "tab", "delete", "backspace", "end", "f1"]
KEYS += ["up", "down", "left", "right", "space"] * 4 + ["return"] * 10 + ["escape"] * 8
SIZES = [(640, 360)] * 6 + [(800, 450), (1024, 600), (300, 900), (1500, 200), (1, 1)]
DROPS = [paths.SAMPLE_TESTS, paths.SAMPLE_ANSWERS, paths.DEFAULT_CONFIG, paths.SHIPPED_MODEL]
AT_ONCE = 8  # inputs in a frame, at most


def post(kind: int, **fields: Any) -> None:
    pygame.event.post(pygame.Event(kind, fields))


def random_input(app: App, chance: random.Random) -> None:
    kind, (width, height) = chance.random(), app.surface.get_size()
    if kind < 0.78:
        name = chance.choice(KEYS)
        for event in (pygame.KEYDOWN, pygame.KEYUP)[: 1 + (kind < 0.75)]:
            post(event, key=pygame.key.key_code(name), mod=0, unicode=name[:1])
        post(pygame.TEXTINPUT, text=chance.choice([name[:1], "44.5", "김", "<b>", "$a$"]))
    elif kind < 0.997:
        place = app.widgets.mouse_position = chance.randrange(width), chance.randrange(height)
        app.widgets._update_mouse_position = lambda: None  # type: ignore[method-assign]
        post(pygame.MOUSEMOTION, pos=place, rel=(1, 1), buttons=(0, 0, 0))
        for event in chance.choice(
            [[pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP]] * 4
            + [[pygame.MOUSEBUTTONDOWN], [pygame.MOUSEBUTTONUP]]
        ):
            post(event, pos=place, button=1)
    elif kind < 0.9992:
        pygame.display.set_mode(chance.choice(SIZES), pygame.RESIZABLE)
    else:
        post(
            pygame.DROPFILE, file=str(chance.choice([*DROPS, *paths.REPLAYS.glob("*.replay")][:8]))
        )


def drive(app: App, count: int, seed: int, report: Report) -> dict[str, int]:
    """The screens that were seen, by the number of frames."""
    chance, seen, done = random.Random(seed), collections.Counter[str](), 0
    while done < count:
        if not app.screens:
            app.push(MenuScreen(app))
        for _ in range(chance.randint(1, AT_ONCE)):
            random_input(app, chance)
            report(done := done + 1)
        app.frame(chance.choice((0.02, 0.02, 0.2, 1)))
        if app.screens:
            seen[type(app.screens[-1]).__name__] += 1
            if (job := app.screens[-1].job) and chance.random() < 0.5:
                job.wait(0.5)
    return seen


def race(app: App, count: int, report: Report) -> None:
    for seed in range(count):
        app.push(screen := RaceScreen(app, Lineup(500, seed)))
        assert screen.job
        screen.job.wait()
        while app.screens[-1] is screen:
            app.frame(1)
        app.back()
        report(seed + 1)


def main() -> None:
    register_pilots()
    count, errors = int(sys.argv[2]), io.StringIO()

    def report(done: int) -> None:
        if done % (count // 10) == 0:
            gc.collect()
            held = psutil.Process().memory_info().rss / 1e6
            print(f"{done}: {held:.0f} MB, {len(gc.get_objects()):,} objects", flush=True)

    with (
        tempfile.TemporaryDirectory() as folder,
        scratch_window(load_config()) as app,
        contextlib.redirect_stderr(errors),
        contextlib.chdir(folder),
    ):
        app.push(MenuScreen(app))
        if sys.argv[1] == "races":
            race(app, count, report)
        else:
            print(dict(drive(app, count, int(sys.argv[3]) if len(sys.argv) > 3 else 0, report)))
    print(errors.getvalue(), f"{errors.getvalue().count('Traceback')} errors")


if __name__ == "__main__":
    main()
