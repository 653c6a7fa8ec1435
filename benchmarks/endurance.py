"""`python -m benchmarks.endurance inputs|races COUNT` drives the window, and prints its memory."""

import collections
import contextlib
import gc
import io
import random
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import psutil
import pygame

from agents.pilots import register_pilots
from benchmarks.club import Club
from benchmarks.window import scratch_window
from game.racing.lineup import Lineup
from game.settings.config_file import load_config
from game.ui import routes
from game.ui.app import App
from game.ui.route import Route
from game.ui.screen import Screen
from game.ui.screens.menu import MenuScreen
from game.ui.screens.race import RaceScreen

Report = Callable[[int], None]  # hears how many are done

KEYS = [*"abcdefghijklmnopqrstuvwxyz0123456789,.[]-=", "tab", "delete", "backspace", "end", "f1"]
KEYS += ["page up", "page down"]
KEYS += ["up", "down", "left", "right", "space"] * 4 + ["return"] * 10 + ["escape"] * 8
SIZES = [(640, 360)] * 6 + [(800, 450), (1024, 600), (300, 900), (1500, 200), (1, 1)]
VISIT = 120  # inputs, after which it goes to another screen that chance seldom finds
AT_ONCE = 8  # inputs in a frame, at most


def post(kind: int, **fields: Any) -> None:
    pygame.event.post(pygame.Event(kind, fields))


def random_input(app: App, chance: random.Random, files: list[Path]) -> None:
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
        app.window.native.size = chance.choice(SIZES)
    else:
        post(pygame.DROPFILE, file=str(chance.choice(files)))


def drive(app: App, count: int, seed: int, report: Report) -> collections.Counter[str]:
    """The screens that were seen, by the number of frames."""
    chance, seen, done = random.Random(seed), collections.Counter[str](), 0
    club, visits = Club(app), 0
    while done < count:
        if not app.screens or done >= visits * VISIT:
            club.go(visits)
            visits += 1
        if app.screens and (job := app.screens[-1].job):
            job.wait(chance.choice((0, 0.5)))
        for _ in range(chance.randint(1, AT_ONCE)):
            random_input(app, chance, [*club.files.values()])
            report(done := done + 1)
        seen.update(type(screen).__name__ for screen in app.screens[-1:])
        app.frame(chance.choice((0.02, 0.02, 0.2, 1)))
    return seen


def unseen(seen: collections.Counter[str]) -> list[str]:
    made = (route.load() for route in vars(routes).values() if isinstance(route, Route))
    return sorted({each.__name__ for each in made if isinstance(each, type)} - set(seen))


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
            alive, held = gc.get_objects(), psutil.Process().memory_info().rss / 1e6
            screens = sum(issubclass(type(each), Screen) for each in alive)
            parts = f"{len(alive):,} objects, {screens} screens, {len(sys.modules)} modules"
            print(f"{done}: {held:.0f} MB, {parts}", flush=True)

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
            seen = drive(app, count, int(sys.argv[3]) if len(sys.argv) > 3 else 0, report)
            print(f"{len(seen)} kinds of screen: {dict(seen)}\nnot seen: {unseen(seen)}")
    print(errors.getvalue(), f"{errors.getvalue().count('Traceback')} errors")


if __name__ == "__main__":
    main()
