"""How fast a large season goes in, and answers.

`python -m benchmarks.season [RACES]`, in a scratch folder. The races are made up of random laps.
"""

import datetime
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import psutil

from benchmarks.invented_seasons import FIELD, results_from
from benchmarks.window import scratch_window, seconds_for
from game.coaching.debrief import debrief
from game.recordings.results_sheet import write_sheet
from game.season.page import page_of
from game.settings.config_file import load_config
from game.sport.race import Race, RaceFacts
from game.support import paths
from game.ui import routes
from game.ui.screens.season.lists import AthletesScreen, RacesScreen

LAPS = {500: 5, 1000: 9, 1500: 14}
STARTS_EACH, FORECAST = 50, 300
FIRST_LAP = {500: 7.1, 1000: 13.3, 1500: 9.9}  # s


def races_of(count: int) -> Iterator[Race]:
    random = np.random.default_rng(0)
    levels = random.normal(1, 0.02, count * FIELD // STARTS_EACH)
    for n in range(count):
        distance, field = list(LAPS)[n % 3], random.choice(len(levels), FIELD, replace=False)
        laps = 9 * levels[field, None] + random.normal(0, 0.1, (FIELD, LAPS[distance]))
        laps[:, 0] += FIRST_LAP[distance] - 9
        day = datetime.date(2020, 1, 1) + datetime.timedelta(n // 100)
        facts = RaceFacts(competition="Invented", date=day, round="Heats", heat=str(n % 100 + 1))
        yield Race(
            "", distance, results_from(laps.cumsum(1), random.random(FIELD) < 0.04, field), facts
        )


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
        last = output.read().decode().splitlines()[-1]
    return f"{time.perf_counter() - began:.1f} s, {peak / 1e6:.0f} MB: {last}"


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else 5000
    with tempfile.TemporaryDirectory() as folder, scratch_window(load_config()) as app:
        sheet, starts = Path(folder) / "season.csv", Path(folder) / "heats.csv"
        write_sheet(races_of(count), sheet)
        starts.write_text(
            "".join(sheet.read_text("utf-8").splitlines(True)[: 1 + FIELD * FORECAST]), "utf-8"
        )
        print(f"adding {count} races: {timed_command('season', 'add', sheet)}", flush=True)
        print(f"adding them again: {timed_command('season', 'add', sheet)}", flush=True)
        print(f"forecasting {FORECAST}: {timed_command('forecast', starts)}")
        for screen in (RacesScreen(app, True), athletes := AthletesScreen(app, True)):
            opening = seconds_for(lambda: app.push(screen))  # noqa: B023 (it is called at once)
            search = seconds_for(lambda: screen.search("skater 12"))  # noqa: B023
            print(f"{screen.title}: {opening:.2f} s to open, {search:.2f} s to search")
        person = max(athletes.people, key=lambda each: each.starts)

        def show_page() -> None:
            app.push(routes.athlete_page(app, page_of(person)))
            app.frame(0)

        print(f"a page of {person.starts} starts: {seconds_for(show_page):.2f} s")
        race = page_of(person).races[0].race
        print(f"a debrief: {1000 * seconds_for(lambda: debrief(race, 1)):.1f} ms")


if __name__ == "__main__":
    main()
