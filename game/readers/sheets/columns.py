"""Tells from a header row which column holds what."""

import re
from collections import defaultdict
from dataclasses import dataclass, field


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split(", "))


# Where several columns fit, the earlier name wins.
LANE = _names(
    "lane, start position, starting position, start pos, startpos, start lane, starting lane, "
    "start dot, dot, bahn, baan, couloir, position de départ, startposition, "
    "corsia, 레인, 道次"
)
NAME = _names(
    "name, skater name, athlete name, full name, skater, athlete, competitor, naam, nom, nome, "
    "이름, 선수, 姓名"
)
FIRST_NAME = _names("first name, firstname, given name")
LAST_NAME = _names("last name, lastname, family name, surname")
RESULT = _names(
    "result, final time, finish time, finishing time, official time, race time, finish, "
    "time, total time, total, zeit, tijd, temps, 기록, 成绩"
)
LAP = _names("lap, lap no, lap number, lap nr, laps, split no, split number, runde, tour, split, #")
LAP_TIME = _names(
    "elapsed, elapsed time, cumulative, cumulative time, lap time, laptime, lap times, split time, "
    "split, time, seconds, total time, overall time, total, zeit, tijd, temps"
)
OPENING = _names(
    "start, start lap, opening, opening lap, opener, half lap, first half lap, 1 2 lap"
)
DISTANCE = _names("distance, dist, race distance, distanz, afstand")
STATUS = _names(
    "status, qualification, qual, remark, remarks, note, notes, comment, comments, "
    "rank, place, pos, position, rank in group"
)
# These always tell races apart.
RACE = _names(
    "season, series, competition, meet, event, date, session, distance, dist, round, stage, phase, "
    "race, heat, group, final, trial, run, attempt, lauf"
)
# These may describe a skater instead, so they count only where lanes cannot say.
PERHAPS_RACE = _names(
    "sex, gender, category, division, class, city, venue, location, rink, year, month, day"
)
PERSONAL = _names(
    "nation, nationality, noc, club, team, helmet, bib, age, born, points, coach, behind, gap, diff"
)

_SPLIT_WORDS = _names(
    "lap, l, split, s, t, time, elapsed, cum, cumulative, total, m, laptime, laps, at, sec, "
    "runde, ronde, tour, giro, 랩, st, nd, rd, th"
)
_FILLER = re.compile(r" (?:no|nr|num|number|id|name|#)$")
_UNIT = re.compile(r"\([^\d)]*\)|\[[^\d\]]*\]|(?<=[a-z\d])[ _](?:in )?(?:s|sec|secs|seconds)$")
MOST_SPLITS = 60  # a column with a higher number is named after its metres


def plain(heading: str) -> str:
    """Start_Position, startPosition and "Start position (no.)" are all "start position"."""
    heading = _UNIT.sub("", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).lower())
    return " ".join(re.findall(r"\d+(?:[.,]\d+)?|[^\W\d_]+|#", heading))


@dataclass
class Columns:
    headings: list[str]
    lane: int | None = None
    names: list[int] = field(default_factory=list)  # the parts of a name
    result: int | None = None
    distance: int | None = None
    statuses: list[int] = field(default_factory=list)
    race: list[int] = field(default_factory=list)
    perhaps_race: list[int] = field(default_factory=list)
    unknown: list[int] = field(default_factory=list)
    families: list[dict[float, int]] = field(default_factory=list)  # a row a skater: by number
    opening: list[int] = field(default_factory=list)  # a first half lap before lap 1
    lap: int | None = None  # a row a lap
    lap_time: int | None = None  # a row a skater's lap; without it, `unknown` are the skaters


def columns_of(headings: list[str]) -> Columns | None:
    """None if the row is no header."""
    names = [plain(heading) for heading in headings]
    free = dict(enumerate(names))

    def take(known: tuple[str, ...], fillers: bool = False) -> list[int]:
        bare = {n: _FILLER.sub("", name) if fillers else name for n, name in free.items()}
        found = sorted((n for n in bare if bare[n] in known), key=lambda n: known.index(bare[n]))
        for n in found:
            del free[n]
        return found

    def first(found: list[int]) -> int | None:
        return found[0] if found else None

    columns = Columns(headings, first(take(LANE, fillers=True)))
    columns.names = take(FIRST_NAME)[:1] + take(LAST_NAME)[:1]
    whole = take(NAME)[:1]
    columns.names = columns.names if len(columns.names) == 2 else whole or columns.names
    columns.families = _families(free, columns.lane is not None or bool(columns.names))
    for family in columns.families:
        for n in family.values():
            del free[n]
    if not columns.families:
        lap = min(
            (n for n in free if free[n] in LAP), key=lambda n: LAP.index(free[n]), default=None
        )
        if lap is None or len(headings) < 2:
            return None
        columns.lap = lap
        del free[lap]
        times = [n for n in free if free[n] in LAP_TIME]
        columns.lap_time = min(times, key=lambda n: LAP_TIME.index(free[n]), default=None)
        if columns.lap_time is not None:
            del free[columns.lap_time]
    columns.opening = take(OPENING)
    columns.result = first(take(RESULT))
    columns.distance = next((n for n in free if free[n].removesuffix(" m") in DISTANCE), None)
    distance = [] if columns.distance is None else [columns.distance]
    columns.race = list(dict.fromkeys([*take(RACE, fillers=True), *distance]))
    columns.perhaps_race, columns.statuses = take(PERHAPS_RACE), take(STATUS)
    take(PERSONAL, fillers=True)
    columns.unknown = [n for n in free if headings[n] and n not in columns.race]
    return columns


def _families(names: dict[int, str], has_skaters: bool) -> list[dict[float, int]]:
    """Runs of numbered columns that hold times, such as lap1…, but not rank_lap1…."""
    families: dict[tuple[str, ...], dict[float, int]] = defaultdict(dict)
    for column, name in names.items():
        numbers = [word for word in name.split() if word[0].isdigit()]
        words = tuple(word for word in name.split() if not word[0].isdigit())
        # A bare number is a heading only beside Lane or Name; otherwise the row holds data.
        if (
            len(numbers) == 1
            and set(words).issubset(_SPLIT_WORDS)
            and (has_skaters or set(words) - {"s", "sec"})
        ):
            key = tuple(word for word in words if word not in ("st", "nd", "rd", "th"))
            families[key].setdefault(float(numbers[0].replace(",", ".")), column)
    bare = families.pop((), {})
    if not any(number % 0.5 for number in bare) and not 1 < min(bare, default=0) < 40:
        families[()] = bare  # laps or metres, and not times
    runs = [family for family in families.values() if len(family) > 1]
    return sorted(runs, key=len, reverse=True)
