"""A sheet of real results as a season, for the benchmarks that fit and score on one."""

import datetime
from pathlib import Path

from game.readers.sheets.reader import read_sheet
from game.readers.skipped import Skipped
from game.readers.source import open_source
from game.season.races import SeasonRace
from game.settings.config_file import load_config
from game.sport.stages import stage_order


def races_in(sheet: Path) -> list[SeasonRace]:
    """In the season's order. An athlete is known by their id."""
    read = read_sheet(open_source(sheet), load_config().conditions).races
    found = (each.race if isinstance(each, Skipped) else each for each in read)
    races = [r for r in found if r and not r.facts.relay and any(own.place for own in r.results)]
    races.sort(key=lambda race: (race.facts.date, stage_order(race.facts.round)))
    numbers: dict[str, int] = {}
    return [
        SeasonRace(
            n,
            sheet.name,
            race.facts.date or datetime.date.min,
            race,
            tuple(numbers.setdefault(r.who.id or r.name, len(numbers) + 1) for r in race.results),
        )
        for n, race in enumerate(races, 1)
    ]


def earlier_count(races: list[SeasonRace]) -> int:
    """How many came before the last season. The archive dates a season in the year of its end."""
    return sum(race.day.year < races[-1].day.year for race in races)
