"""Races as a results sheet, which `import` reads back the same."""

import csv
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from game.sport.race import Race
from game.sport.result import Result
from game.sport.words import NO_TIME
from game.support.files import writing
from game.support.spreadsheet_text import as_text

OF_THE_RACE = "Competition", "Date", "Category", "Distance", "Round", "Heat"
OF_THE_SKATER = "Lane", "ID", "Name", "Club", "Nation", "Place", "Result", "Mark"


def write_sheet(races: Iterable[Race], path: Path, overwrite: bool = False) -> None:
    rows = [_cells(race, result) for race in races for result in race.results]
    most_laps = max(map(len, rows), default=0) - len(OF_THE_RACE) - len(OF_THE_SKATER)
    headings = [*OF_THE_RACE, *OF_THE_SKATER, *(f"Lap {n + 1}" for n in range(most_laps))]
    # With a byte order mark, or Excel takes it for the local code page.
    with (
        writing(path, overwrite) as draft,
        draft.open("w", newline="", encoding="utf-8-sig") as file,
    ):
        sheet = csv.writer(file, lineterminator="\n")
        sheet.writerow(headings)
        sheet.writerows(row + [""] * (len(headings) - len(row)) for row in rows)


def _cells(race: Race, result: Result) -> list[str]:
    facts, who = race.facts, result.who
    time = result.status if result.status != "finished" else NO_TIME
    cells = [
        *(facts.competition, facts.date, facts.category, race.distance, facts.round, facts.heat),
        *(result.lane, who.id, result.name, who.club, who.nation, result.place),
        f"{result.time:.3f}" if result.time else time,
        result.mark,
        *(f"{lap:.3f}" for lap in np.diff(result.splits, prepend=0.0)),
    ]
    return [as_text(str(cell or "")) for cell in cells]
