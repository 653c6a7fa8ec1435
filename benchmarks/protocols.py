"""`python -m benchmarks.protocols SHEET FOLDER [FIRST]` prints a sheet's races, from the FIRST, as
protocols of 100 pages in three layouts and as a web page. It adds each to an empty season by
command, and counts the races that differ from the sheet's."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from game.readers.source import open_source
from game.rebuild.importing import races_in, results_of
from game.settings.config_file import load_config
from game.sport.race import Race
from tests.protocols import LAYOUTS, told_of, web_page

PAGES = 100


def races_of(path: Path) -> list[Race]:
    return results_of(races_in(open_source(path), load_config()).races)[0]


def season_from(path: Path) -> tuple[list[Race], float, float]:
    """With the seconds and the MB that adding it takes, the process that reads a PDF included."""
    with tempfile.TemporaryDirectory() as folder:
        own, command = os.environ | {"XDG_DATA_HOME": folder}, [sys.executable, "main.py", "season"]
        began, most = time.perf_counter(), 0
        process = psutil.Popen([*command, "add", path], env=own, stdout=subprocess.DEVNULL)
        while process.poll() is None:
            try:
                most = max(most, sum(p.memory_info().rss for p in (process, *process.children())))
            except psutil.Error:  # it has just ended
                break
            time.sleep(0.02)
        seconds, export = time.perf_counter() - began, Path(folder) / "season.csv"
        process.wait()
        subprocess.run([*command, "export", export], env=own, check=True, capture_output=True)
        return races_of(export), seconds, most / 1e6


def compare(path: Path, races: list[Race], lanes: bool = True, splits: bool = False) -> None:
    season, seconds, memory = season_from(path)
    wanted, found = (set(map(repr, told_of(own, lanes, splits))) for own in (races, season))
    print(
        f"{path.name}: {len(races)} races, {len(wanted - found)} missing or wrong, "
        f"{len(found - wanted)} others, {seconds:.1f} s, {memory:.0f} MB"
    )


def main() -> None:
    folder, first = Path(sys.argv[2]), int(sys.argv[3]) if len(sys.argv) > 3 else 0
    races = races_of(Path(sys.argv[1]))[first:]
    folder.mkdir(exist_ok=True)
    for name, layout in LAYOUTS.items():
        count = 300
        while (paper := layout(races[:count])).page < PAGES and count < len(races):
            count = count * (PAGES + 1) // paper.page
        paper.output(folder / f"{name}.pdf")
        print(f"{paper.page} pages of ", end="")
        compare(folder / f"{name}.pdf", races[:count], name != "club", name == "timing")
    (folder / "page.html").write_text(web_page(races[:count]), encoding="utf-8")
    compare(folder / "page.html", races[:count])


if __name__ == "__main__":
    main()
