"""The squad at one distance: each athlete's bests, laps, rating and trend."""

import datetime
import statistics
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from game.season import athlete_stats
from game.season.athlete_stats import Measure, Trend, races_started, trend_of
from game.season.database import reading
from game.season.forecast_cache import races_to_learn, ratings_of
from game.season.races import SeasonRace, races_of_any
from game.season.scouting import LATEST
from game.season.selection import Selection
from game.season.squad import Member, Squad, squad_of
from game.sport.words import clock_text
from game.support.parallel import Progress
from game.support.sheet_writing import writing_sheet

FIRST_MONTH = 7  # A skating season runs from July to June.
METHOD = (
    f"The opener and the fade are medians of the latest {LATEST} races without an incident. "
    "The trend is the change of the best lap from the earlier half of the races to the later."
)


def season_of(day: datetime.date) -> str:
    first = day.year - (day.month < FIRST_MONTH)
    return f"{first}–{(first + 1) % 100:02}"


class Best(NamedTuple):
    time: float  # s
    date: datetime.date | None


def best_of(races: Sequence[SeasonRace], athlete: int) -> Best | None:
    """Of equal times, the earliest counts."""
    timed = [Best(t, r.race.facts.date) for r in races if (t := r.result_of(athlete).time)]
    return min(timed, key=lambda best: best.time, default=None)


@dataclass(frozen=True)
class Row:
    member: Member
    starts: int = 0
    best: Best | None = None  # of the selected races
    season_best: Best | None = None
    opener: float | None = None  # s
    best_lap: float | None = None
    fade: float | None = None
    rating: int | None = None
    trend: Trend | None = None

    @property
    def trend_words(self) -> str:
        if self.trend and self.trend.is_clear:
            return (
                f"{abs(self.trend.change):.2f} s {'slower' if self.trend.change > 0 else 'faster'}"
            )
        return "steady" if self.trend else ""

    @property
    def figures(self) -> dict[str, object]:
        who = self.member.person.who if self.member.person else self.member.who
        figures: dict[str, object] = {"name": self.member.name, "id": who.id or None}
        for name, best in (("best", self.best), ("season_best", self.season_best)):
            date = str(best.date) if best and best.date else None
            figures |= {name: best and best.time, f"{name}_date": date}
        laps = {"opener": self.opener, "best_lap": self.best_lap, "fade": self.fade}
        figures |= {name: lap and round(lap, 3) for name, lap in laps.items()}
        trend = {
            "trend": self.trend and round(self.trend.change, 3),
            "trend_words": self.trend_words,
        }
        return {**figures, "rating": self.rating, **trend, "starts": self.starts}


class Column(NamedTuple):
    heading: str
    text: Callable[[Row], str]
    order: Callable[[Row], float | str | None]  # the best first; None comes last


def _best_columns(key: str, heading: str, of: Callable[[Row], Best | None]) -> dict[str, Column]:
    def time(row: Row) -> float | None:
        return best.time if (best := of(row)) else None

    def date(row: Row) -> datetime.date | None:
        return best.date if (best := of(row)) else None

    return {
        key: Column(heading, lambda row: clock_text(t, 3) if (t := time(row)) else "", time),
        f"{key}_date": Column(
            f"{heading} on",
            lambda row: str(date(row) or ""),
            lambda row: -day.toordinal() if (day := date(row)) else None,
        ),
    }


def _lap_column(heading: str, of: Callable[[Row], float | None]) -> Column:
    return Column(heading, lambda row: "" if (lap := of(row)) is None else f"{lap:.2f}", of)


COLUMNS = {
    "name": Column("Athlete", lambda row: row.member.name, lambda row: row.member.name.casefold()),
    **_best_columns("best", "Best", lambda row: row.best),
    **_best_columns("season_best", "Season best", lambda row: row.season_best),
    "opener": _lap_column("Opener", lambda row: row.opener),
    "best_lap": _lap_column("Best lap", lambda row: row.best_lap),
    "fade": _lap_column("Fade", lambda row: row.fade),
    "rating": Column("Rating", lambda row: str(row.rating or ""), lambda r: r.rating and -r.rating),
    "trend": Column(
        "Trend",
        lambda row: row.trend_words,
        lambda row: row.trend.change * row.trend.is_clear if row.trend else None,
    ),
    "starts": Column("Starts", lambda row: str(row.starts), lambda row: -row.starts),
}


@dataclass(frozen=True)
class SquadTable:
    squad: Squad
    distance: int  # m
    races: Sequence[SeasonRace]  # all of the squad's at that distance, the earliest first
    rated: bool  # whether the races have their ratings yet
    selection: Selection = Selection()  # noqa: RUF009 (it is immutable)

    def within(self, selection: Selection) -> "SquadTable":
        return replace(self, selection=selection)

    @property
    def categories(self) -> list[str]:
        return sorted({race.race.facts.category for race in self.races} - {""}, key=str.casefold)

    @cached_property
    def selected(self) -> list[SeasonRace]:
        return [race for race in self.races if self.selection.takes(race.race.facts)]

    @cached_property
    def season(self) -> str:
        """That of the latest selected race that has a date, or "" if none has."""
        days = [day for race in self.selected if (day := race.race.facts.date)]
        return season_of(max(days)) if days else ""

    @property
    def scope(self) -> str:
        season = self.season and f"season bests are of {self.season}"
        invented = "invented results" if self.squad.invented else ""
        return " · ".join(filter(None, (self.selection.words, season, invented)))

    @cached_property
    def _rows(self) -> list[Row]:
        """With a category, those who never raced in it are left out."""
        races = defaultdict(list)
        for race in self.selected:
            for athlete in self.squad.ids.intersection(race.athletes):
                races[athlete].append(race)
        rows = [
            self._row(member, member.person.id, races[member.person.id])
            if member.person
            else Row(member)
            for member in self.squad.members
        ]
        return [row for row in rows if row.starts or not self.selection.category]

    def _row(self, member: Member, athlete: int, races: Sequence[SeasonRace]) -> Row:
        races = races_started(races, athlete)

        def values(measure: Measure) -> list[float]:
            found = (measure(race.race, race.result_of(athlete)) for race in races)
            return [value for value in found if value is not None]

        def usual(measure: Measure) -> float | None:
            return statistics.median(latest) if (latest := values(measure)[-LATEST:]) else None

        of_season = [r for r in races if (d := r.race.facts.date) and season_of(d) == self.season]
        ratings = (r.ratings[r.athletes.index(athlete)] for r in reversed(races) if r.ratings)
        return Row(
            member,
            len(races),
            best_of(races, athlete),
            best_of(of_season, athlete),
            usual(athlete_stats.opener),
            min(values(athlete_stats.best_lap), default=None),
            usual(athlete_stats.fade),
            next(filter(None, ratings), None),
            trend_of(races, athlete),
        )

    def rows(self, order: str = "best", reverse: bool = False) -> list[Row]:
        """Sorts by one of COLUMNS. Rows that lack that figure come last either way."""
        keyed = [(COLUMNS[order].order(row), row) for row in self._rows]
        known = [(key, row) for key, row in keyed if key is not None]
        known.sort(key=lambda pair: pair[0], reverse=reverse)
        return [row for _, row in known] + [row for key, row in keyed if key is None]


def cells_of(row: Row) -> list[str]:
    return [column.text(row) for column in COLUMNS.values()]


def squad_table(
    distance: int, progress: Progress = lambda _: None, at_once: bool = False
) -> SquadTable:
    """With `at_once`, it leaves out the ratings if they would take time."""
    with reading(progress) as database:
        squad = squad_of(database)
        races = races_of_any(database, squad.ids, distance)
        rated = not (at_once and races and races_to_learn(database, squad.invented))
    people = [member.person for member in squad.members if member.person]
    if rated and races:
        ratings = ratings_of(people, progress)
        races = [replace(race, ratings=tuple(ratings.get(race.id, ()))) for race in races]
    return SquadTable(squad, distance, races, rated)


def write_table(table: SquadTable, rows: Sequence[Row], out: Path, overwrite: bool = False) -> None:
    """Times are in seconds, so that a spreadsheet can calculate with them."""
    keys = [*dict.fromkeys(("name", "id", *COLUMNS))]
    headings = [COLUMNS[key].heading if key in COLUMNS else "ID" for key in keys]
    about = {"Distance": table.distance, "Season": table.season}
    about |= {"Results": "invented"} if table.squad.invented else {}
    with writing_sheet(out, overwrite) as sheet:
        sheet([*headings, *about])
        for figures in (row.figures for row in rows):
            sheet([*(figures[key] for key in keys), *about.values()])
