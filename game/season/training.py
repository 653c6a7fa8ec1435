"""An athlete's training: each set over the weeks, and beside their racing."""

import datetime
import itertools
import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from game.season import athlete_stats
from game.season.people import People, nearest_name
from game.season.races import SeasonRace, races_of
from game.season.reps import Signature, load_reps, signatures
from game.season.schema import Database
from game.season.squad import Member, member_for, squad_of
from game.sport.athlete import name_key
from game.sport.training import Rep, mean_lap
from game.sport.words import clock_text, counted

RECENT = datetime.timedelta(weeks=6)  # before the latest training, for comparing it with racing
DAY_HEADINGS = "Date", "Reps", "Best time", "Mean lap", "Best lap", "Fade"


class Day(NamedTuple):
    """One set on one day."""

    date: datetime.date
    reps: list[Rep]

    @property
    def best_time(self) -> float | None:
        return min((rep.total for rep in self.reps if rep.total), default=None)

    @property
    def best_lap(self) -> float | None:
        return min((lap for rep in self.reps for lap in rep.flying_laps), default=None)

    @property
    def fade(self) -> float | None:
        """The last lap less the best, as the mean of the repetitions."""
        whole = (rep.flying_laps for rep in self.reps if rep.laps[-1] and not rep.odd_laps)
        laps = [own for own in whole if len(own) > 1]
        return statistics.fmean(own[-1] - min(own) for own in laps) if laps else None

    @property
    def cells(self) -> list[str]:
        times = self.best_time, mean_lap(self.reps), self.best_lap, self.fade
        texts = ("–" if time is None else clock_text(time, 2) for time in times)
        return [str(self.date), str(len(self.reps)), *texts]


class Series(NamedTuple):
    """The same set, on all the days on which it was skated."""

    name: str
    days: list[Day]  # the earliest first

    @property
    def words(self) -> str:
        timed = [(day.date, lap) for day in self.days if (lap := mean_lap(day.reps))]
        if len(timed) < 2:
            return f"{self.name}: skated on {counted(len(self.days), 'day')}."
        (first_day, first), (last_day, last) = timed[0], timed[-1]
        return (
            f"{self.name}: the mean lap went from {first:.2f} s on {first_day} to {last:.2f} s on "
            f"{last_day}, over {len(timed)} days."
        )


def _series_name(rep: Rep) -> str:
    """A set's number says nothing from day to day, and its name may cover several lengths."""
    is_named = any(map(str.isalpha, rep.set)) and rep.set.casefold() != rep.length
    return f"{rep.set} ({rep.length})" if is_named else rep.length


@dataclass(frozen=True)
class Training:
    member: Member
    reps: list[Rep]  # the earliest first
    races: Sequence[SeasonRace] = ()

    @cached_property
    def series(self) -> list[Series]:
        """The set that was skated on most days comes first."""
        sets = defaultdict(list)
        for rep in self.reps:
            sets[_series_name(rep).casefold()].append(rep)
        found = [
            Series(
                _series_name(reps[-1]),
                [Day(date, list(own)) for date, own in itertools.groupby(reps, lambda r: r.date)],
            )
            for reps in sets.values()
        ]
        return sorted(found, key=lambda series: -len(series.days))

    @cached_property
    def race_laps(self) -> list[tuple[datetime.date, int, float]]:
        """The date, the distance and the best lap of each dated race without a fall."""
        athlete = self.member.person.id if self.member.person else 0
        return [
            (date, race.distance, lap)
            for race, own in ((each.race, each.result_of(athlete)) for each in self.races)
            if (date := race.facts.date)
            and race.distance
            and (lap := athlete_stats.best_lap(race, own))
        ]

    @property
    def lines(self) -> list[str]:
        return [*(series.words for series in self.series), *filter(None, [self.beside_racing])]

    @property
    def beside_racing(self) -> str:
        laps = [(rep.date, lap) for rep in self.reps for lap in rep.flying_laps]
        if not laps:
            return ""
        latest = laps[-1][0]
        best = min(lap for date, lap in laps if latest - date <= RECENT)
        words = f"In the six weeks to {latest}, the best lap in training was {best:.2f} s"
        raced = [
            (lap, metres) for day, metres, lap in self.race_laps if abs(latest - day) <= RECENT
        ]
        if not raced:
            return f"{words}. No race with lap times lies within six weeks of that day."
        lap, metres = min(raced)
        return f"{words}. In races within six weeks of that day it was {lap:.2f} s, at {metres} m."


def trainees(database: Database) -> list[tuple[Member, list[Signature]]]:
    """Returns everyone who has training, with the ways in which it names them."""
    found: list[tuple[Member, list[Signature]]] = []
    signed = sorted(signatures(database), key=lambda each: -len(each.text))
    for invented in sorted({each.invented for each in signed}):
        squad = squad_of(database, invented)
        people = squad.people or People(database, invented)
        by_name: dict[object, list[tuple[Member, list[Signature]]]] = defaultdict(list)
        for signature in (each for each in signed if each.invented == invented):
            member = member_for(people, signature.who, squad.ids)
            alike = by_name[member.person.id if member.person else name_key(member.name)]
            if len(same := [each for each in alike if each[0].is_same(member)]) == 1:
                same[0][1].append(signature)
            else:
                alike.append((member, [signature]))
        found += itertools.chain(*by_name.values())
    return sorted(found, key=lambda pair: pair[0].name.casefold())


def reps_of(database: Database, member: Member) -> list[Rep]:
    own = [each for other, signed in trainees(database) if member.is_same(other) for each in signed]
    return load_reps(database, own)


def training_of(database: Database, member: Member) -> Training:
    races = races_of(database, member.person.id) if member.person else []
    return Training(member, reps_of(database, member), races)


def with_known_sides(database: Database, reps: Sequence[Rep]) -> list[Rep]:
    """Marks as invented the laps of skaters whom only the invented season has."""
    real, made_up = People(database), People(database, invented=True)
    names = {rep.who for rep in reps if not rep.invented}
    invented = {who for who in names if made_up.fitting(who) and not real.fitting(who)}
    return [replace(rep, invented=True) if rep.who in invented else rep for rep in reps]


def new_names(database: Database, reps: Sequence[Rep]) -> list[str]:
    """Remarks on each name that the season has never seen, since it may be misspelt."""
    sides, squad = (People(database), People(database, invented=True)), squad_of(database)
    known = [*(each.who for each in signatures(database)), *(m.who for m in squad.members)]
    doubtful, plain = list[str](), list[str]()
    for who in dict.fromkeys(rep.who for rep in reps if rep.who.name and not rep.invented):
        if not (any(map(who.may_be, known)) or any(people.fitting(who) for people in sides)):
            near = nearest_name(who.name, (each.name for each in known)) or sides[0].nearest(
                who.name
            )
            if near:
                doubtful.append(f"{who.name} counts as a new athlete. If it is {near}, write that.")
            else:
                plain.append(f"{who.name} is a new athlete.")
    return doubtful + plain
