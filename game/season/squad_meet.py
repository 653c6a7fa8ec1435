"""The squad's meet: how far each athlete got at each distance, and why no further."""

import datetime
import itertools
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.season.database import reading
from game.season.page import Page, page_of
from game.season.races import IN_ORDER, RACES_OF_ATHLETES, SeasonRace, load_races
from game.season.schema import Database, column, decoding, id_list
from game.season.squad import Member, Squad, required_squad
from game.season.squad_table import season_of
from game.sport.exits import Cause
from game.sport.labels import label_key
from game.sport.race import RaceFacts
from game.sport.result import MARK_WORDS, Result
from game.sport.stages import stage_order
from game.sport.words import event_text, facts_text, ordinal, time_text
from game.support.errors import UserError
from game.support.parallel import Progress

LONGEST_BREAK = datetime.timedelta(days=7)  # Races further apart are of two meets of one name.
MOST_LISTED = 5  # meets in a message
UNNAMED = "Meet"
_SIDE_ROAD = re.compile(r"rep[eê]chage|^rep\b|ranking", re.IGNORECASE)


class SquadMeet(NamedTuple):
    """A meet at which some of the squad skated."""

    competition: str  # empty if the sheet named none
    first: datetime.date
    last: datetime.date
    dated: bool  # False where the days are those on which the sheets were added
    races: list[int]  # the squad's

    @property
    def name(self) -> str:
        return self.competition or UNNAMED

    @property
    def days(self) -> str:
        days = str(self.first) if self.first == self.last else f"{self.first} to {self.last}"
        return days if self.dated else f"added {days}"

    @property
    def label(self) -> str:
        return f"{self.name} · {self.days}"


def meets_of(database: Database, squad: Squad) -> list[SquadMeet]:
    """The latest comes first."""
    query = f"""SELECT id, day, date, json_extract(content, '$.facts.competition')
        FROM races JOIN results ON race = id WHERE id IN
        {RACES_OF_ATHLETES}
        {IN_ORDER}"""
    by_name: dict[str, list[SquadMeet]] = defaultdict(list)
    with decoding():
        for race, text, date, name in database.execute(query, id_list(squad.ids)):
            day, meets = datetime.date.fromisoformat(text), by_name[label_key(name or "")]
            if meets and day - meets[-1].last <= (LONGEST_BREAK if name else LONGEST_BREAK / 7):
                meets[-1].races.append(race)
                meets[-1] = meets[-1]._replace(last=day)
            else:
                meets.append(SquadMeet(name or "", day, day, bool(date), [race]))
    meets = list(itertools.chain(*by_name.values()))
    return sorted(meets, key=lambda meet: (meet.last, max(meet.races)), reverse=True)


def meet_called(meets: Sequence[SquadMeet], text: str, day: datetime.date | None) -> SquadMeet:
    """Finds a meet by its name or a part of it. Of several with one name, it takes the latest."""
    if not meets:
        raise UserError("None of the squad has a race in the season.")
    key, on_the_day = label_key(text), [m for m in meets if not day or m.first <= day <= m.last]
    found = [meet for meet in on_the_day if label_key(meet.name) == key]
    found = found or [meet for meet in on_the_day if key in label_key(meet.name)]
    listed = "; ".join(meet.label for meet in (found or meets)[:MOST_LISTED])
    if not found:
        which = " on ".join(filter(None, (text and f"'{text}'", str(day or ""))))
        raise UserError(
            f"competition {which}: none of the squad skated it. The latest are {listed}"
        )
    if key and len({label_key(meet.name) for meet in found}) > 1:
        raise UserError(f"competition '{text}': {len(found)} meets fit, such as {listed}")
    return found[0]


@dataclass(frozen=True)
class Event:
    """One athlete's races at one distance of a meet."""

    name: str  # such as 500 m (2)
    page: Page  # the athlete's
    races: list[SeasonRace]  # in order
    stages: list[int]  # the `stage_order` of each of the event's rounds, without repechages
    of_the_meet: Collection[int]  # the ids of the squad's races at the whole meet

    @property
    def heading(self) -> str:
        """The name, with the sex and the category."""
        facts = self.races[0].race.facts
        field = facts_text(RaceFacts(sex=facts.sex, category=facts.category))
        return " · ".join(filter(None, (self.name, field)))

    def own(self, race: SeasonRace) -> Result:
        return race.result_of(self.page.person.id)

    @property
    def furthest(self) -> SeasonRace:
        """Their race in the latest of the main rounds."""
        return max(reversed(self.races), key=lambda race: _main_stage(race.race.facts.round))

    @property
    def rounds_skated(self) -> int:
        """How many of `stages` they reached."""
        reached = _main_stage(self.furthest.race.facts.round)
        return sum(stage <= reached for stage in self.stages)

    @property
    def reached(self) -> str:
        own, stage = self.own(self.furthest), self.furthest.race.facts.round
        place = ordinal(own.place) if own.place else time_text(own)
        return f"{stage}, {place}" if stage else place

    @property
    def cause(self) -> Cause | None:
        return self.page.exits.causes.get(self.furthest.id)

    @property
    def ending(self) -> str:
        """Why they went out, or else their last mark."""
        mark = self.own(self.furthest).mark
        if mark and not self.cause:
            return MARK_WORDS[mark][0].upper() + MARK_WORDS[mark][1:]
        return self.page.outcome_of(self.furthest)

    @property
    def best_time(self) -> float | None:
        return min(filter(None, (self.own(race).time for race in self.races)), default=None)

    @property
    def record(self) -> str:
        """Whether it has their best time of the meet, and that beat all their times before it, or
        those of that season. A first meet has no best."""
        first, best = self.races[0], self.best_time
        timed = [(r, t) for r in self.page.at(first.race.distance).races if (t := self.own(r).time)]
        before = list(itertools.takewhile(lambda pair: pair[0].id not in self.of_the_meet, timed))
        earlier = [(race.day, time) for race, time in before]
        in_season = [time for day, time in earlier if season_of(day) == season_of(first.day)]
        if not (best and earlier and first.race.distance):
            return ""
        if any(time < best for race, time in timed if race.id in self.of_the_meet):
            return ""
        if best < (previous := min(time for _, time in earlier)):
            return f"personal best by {previous - best:.3f} s"
        return "season best" if in_season and best < min(in_season) else ""


def _main_stage(name: str) -> int:
    """A repechage or a ranking race is a side road, however late it is skated."""
    return -1 if _SIDE_ROAD.search(name) else stage_order(name)


class AthletesMeet(NamedTuple):
    member: Member
    page: Page
    events: list[Event]  # the shortest first

    @property
    def races(self) -> list[SeasonRace]:
        return [race for event in self.events for race in event.races]


class MeetSummary(NamedTuple):
    meet: SquadMeet
    athletes: list[AthletesMeet]  # in order of name
    invented: bool


def _event_key(race: SeasonRace) -> tuple[int, str, str, str]:
    facts = race.race.facts
    name = event_text(race.race.distance, facts) or "Races"
    return race.race.distance or 0, name, facts.sex or "", facts.category


def summary_of(meet: SquadMeet, progress: Progress = lambda _: None) -> MeetSummary:
    with reading(progress) as database:
        squad = required_squad(database)
        query = """SELECT id FROM races JOIN results ON race = id WHERE invented = ? AND day
            BETWEEN ? AND ? AND coalesce(json_extract(content, '$.facts.competition'), '') = ?"""
        values = squad.invented, str(meet.first), str(meet.last + LONGEST_BREAK), meet.competition
        whole = load_races(database, {*column(database, query, values), *meet.races})
    stages, ids = defaultdict(set), {*meet.races}
    for race in whole:
        stages[_event_key(race)].add(_main_stage(race.race.facts.round))
    skated = {athlete for race in whole if race.id in ids for athlete in race.athletes}
    athletes = []
    for member in squad.members:
        if member.person and member.person.id in skated:
            page, events = page_of(member.person, progress), defaultdict(list)
            for race in (race for race in page.starts if race.id in ids):
                events[_event_key(race)].append(race)
            found = [
                Event(key[1], page, races, sorted(stages[key] - {-1}), ids)
                for key, races in sorted(events.items())
            ]
            athletes += [AthletesMeet(member, page, found)] if found else []
    if not athletes:
        raise UserError(f"None of the squad started at {meet.name}.")
    return MeetSummary(meet, athletes, squad.invented)
