"""How fast a large season goes in, and answers.

`python -m benchmarks.season [RACES]`, in a scratch folder. The races are made up of random laps.
"""

import datetime
import itertools
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import psutil

from benchmarks.invented_seasons import FIELD, results_from
from benchmarks.window import scratch_window, seconds_for
from game.coaching.debrief import debrief
from game.recordings.results_sheet import write_sheet
from game.season.page import page_of
from game.season.sheet_import import add_sheets
from game.settings.config_file import load_config
from game.sport.race import Race, RaceFacts
from game.support import paths
from game.ui.parts.progress import ProgressScreen
from game.ui.parts.season import open_page, season_progress_screen, undo_change
from game.ui.screens.season.lists import AthletesScreen, RacesScreen

LAPS = {500: 5, 1000: 9, 1500: 14}
STARTS_EACH, FORECAST, MEET = 50, 300, 100
IN_A_SHEET = 10_000  # races; a file has a limit of its own
FIRST_LAP = {500: 7.1, 1000: 13.3, 1500: 9.9}  # s


def races_of(count: int, until: int = 0) -> Iterator[Race]:
    """Of a season of `count` races: all, or the first `until`, which may go on past its end."""
    random = np.random.default_rng(0)
    levels = random.normal(1, 0.02, count * FIELD // STARTS_EACH)
    for n in range(until or count):
        distance, field = list(LAPS)[n % 3], random.choice(len(levels), FIELD, replace=False)
        laps = 9 * levels[field, None] + random.normal(0, 0.1, (FIELD, LAPS[distance]))
        laps[:, 0] += FIRST_LAP[distance] - 9
        day = datetime.date(2020, 1, 1) + datetime.timedelta(n // 100)
        facts = RaceFacts(competition="Invented", date=day, round="Heats", heat=str(n % 100 + 1))
        results = results_from(laps.cumsum(1), random.random(FIELD) < 0.04, field)
        yield Race("", distance, results, facts, invented=True)


def corrected(race: Race) -> Race:
    """Its winner is penalised."""
    first, *others = race.results
    penalised = first.with_changes(status="PEN", place=None, time=None)
    return replace(race, results=(*others, penalised))


def timed_command(*arguments: object) -> str:
    """In a process of its own, with the scratch season."""
    code = (
        f"from game.support import paths; paths.SEASON = paths.Path({str(paths.SEASON)!r}); "
        "import main; main.main()"
    )
    began, peak = time.perf_counter(), 0
    command = [sys.executable, "-c", code, *map(str, arguments)]
    with tempfile.TemporaryFile() as output:
        process = psutil.Popen(command, stdout=output)
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.05)
        output.seek(0)
        last = output.read().decode().splitlines()[-1][:60]
    return f"{time.perf_counter() - began:.1f} s, {peak / 1e6:.0f} MB: {last}"


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else 10_000
    with tempfile.TemporaryDirectory() as folder, scratch_window(load_config()) as app:
        races, starts = races_of(count), Path(folder) / "heats.csv"
        sheets = [Path(folder) / f"season {n}.csv" for n in range(0, count, IN_A_SHEET)]
        for sheet in sheets:
            write_sheet(itertools.islice(races, IN_A_SHEET), sheet)
            print(f"adding {sheet.stem}: {timed_command('season', 'add', sheet)}", flush=True)
        lines = sheets[0].read_text("utf-8").splitlines(True)
        starts.write_text("".join(lines[: 1 + FIELD * FORECAST]), "utf-8")
        print(f"adding a sheet again: {timed_command('season', 'add', sheets[0])}", flush=True)
        print(f"the first page: {timed_command('scout', 'Skater 1')}", flush=True)
        print(f"forecasting {FORECAST}: {timed_command('forecast', starts)}")
        for screen in (RacesScreen(app, True), athletes := AthletesScreen(app, True)):
            opening = seconds_for(lambda: app.push(screen))  # noqa: B023 (it is called at once)
            search = seconds_for(lambda: screen.search("skater 12"))  # noqa: B023
            print(f"{screen.title}: {opening:.2f} s to open, {search:.2f} s to search")
        person = max(athletes.people, key=lambda each: each.starts)

        def seconds_until_shown(act: Callable[[], None]) -> str:
            """Until the window has ended the jobs that stand in the way."""

            def work() -> None:
                act()
                while (job := app.screens[-1].job) and isinstance(app.screens[-1], ProgressScreen):
                    job.wait()
                    app.frame(0)
                app.frame(0)

            return f"{seconds_for(work):.2f} s"

        def add(races: Iterable[Race]) -> Callable[[], None]:
            work = partial(add_sheets, [("more", list(races))])
            return lambda: app.push(season_progress_screen(app, "Adding", work, lambda _: None))

        page, undo = partial(open_page, app, person), partial(undo_change, app)
        print(f"a page of {person.starts} starts: {seconds_until_shown(page)}")
        for what, more in (
            (f"a new meet of {MEET}", itertools.islice(races_of(count, count + MEET), count, None)),
            (f"the first {MEET}, corrected", map(corrected, races_of(count, MEET))),
        ):
            acts: list[Callable[[], None]] = [add(more), page, undo, page]
            times = map(seconds_until_shown, acts)
            print("{}: {} to add, {} for a page, {} to undo, {} for a page".format(what, *times))
        race = page_of(person).races[0].race
        print(f"a debrief: {1000 * seconds_for(lambda: debrief(race, 1)):.1f} ms")


if __name__ == "__main__":
    main()
