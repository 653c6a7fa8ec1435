"""Which race a group of rows is, and who skated it."""

import re
from collections import Counter
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import cast

from game.readers.cells import day_of, is_blank
from game.readers.headings import Vocabulary, vocabulary
from game.readers.sheets.blocks import METRES
from game.readers.sheets.grouping import Group
from game.readers.sheets.layouts import LONGEST_NAME, Reading
from game.readers.times import number_of
from game.rink.model import Track
from game.sport.athlete import Athlete, Sex
from game.sport.race import USUAL_DISTANCES, RaceFacts
from game.sport.remarks import Kind, Remark
from game.support.errors import Unusable

LONGEST_LAP = 200  # m; a title's shorter length is the track's, if there are splits


def sex_in(*texts: str) -> Sex | None:
    return _sex_in(vocabulary("sex"), texts)


@lru_cache(maxsize=1000)
def _sex_in(sexes: Vocabulary, texts: tuple[str, ...]) -> Sex | None:
    found = {sex for text in texts for sex in {sexes.meaning(text)} | sexes.within(text) if sex}
    return cast(Sex, found.pop()) if len(found) == 1 else None


def _cell(group: Group, meaning: str) -> str:
    """What all of the race's rows say."""
    for column in group.columns.all(meaning):
        cells = {group.cells.get(column) or reading.row.at(column) for reading in group.readings}
        if len(cells - {""}) == 1 and not is_blank(cell := max(cells)):
            return cell[:LONGEST_NAME]
    return ""


def _titles(group: Group) -> list[str]:
    return [*group.labels, group.heading, _cell(group, "category")]


def facts_of(group: Group, day_first: bool | None, remarks: list[Remark]) -> RaceFacts:
    day: date | None = None
    if written := _cell(group, "date"):
        try:
            day = day_of(written, day_first)
        except Unusable as fault:
            remarks.append(Kind.UNREAD_DATE.of(str(fault)))
    lines = re.split(r" ?[,;·|] ?| - ", group.heading.strip())
    rounds = (line for line in lines if "round" in vocabulary("word").within(line))
    heats = (line for line in lines if "heat" in vocabulary("sheet").within(line))
    heat = _cell(group, "heat") or next((line for line in heats if number_of(line)), "")
    sexes = {sex_in(reading.about.get("sex", "")) for reading in group.readings} - {None}
    return RaceFacts(
        competition=_cell(group, "competition"),
        date=day,
        event=_cell(group, "event"),
        sex=None if len(sexes) > 1 else next(iter(sexes), None) or sex_in(*_titles(group)),
        category=_cell(group, "category"),
        round=_cell(group, "round") or next(rounds, "")[:LONGEST_NAME],
        heat=f"{number:g}" if (number := number_of(heat)) else heat,
        relay="relay" in vocabulary("word").within(" ".join(_titles(group))),
    )


def is_invented(group: Group) -> bool:
    return "invented" in " ".join(_titles(group)).lower()


def athlete_of(
    readings: list[Reading], facts: RaceFacts, spellings: dict[str, set[str]]
) -> Athlete:
    """`spellings` are the names that the sheet has for each id. The name may be empty."""
    about = {
        meaning: cell[:LONGEST_NAME]
        for r in reversed(readings)
        for meaning, cell in r.about.items()
    }
    names = Counter(reading.name for reading in readings if reading.name)
    name = names.most_common(1)[0][0] if names else ""
    club, nation, own_id = (about.get(fact, "") for fact in ("club", "nation", "id"))
    if not name and facts.relay:
        name = club or nation
    if not name and (number := about.get("helmet") or own_id):
        name = f"No. {number}"
    sex = sex_in(about.get("sex", "")) or sex_in(about.get("category", "")) or facts.sex
    aliases = tuple(sorted(spellings.get(own_id, set()) - {name}))
    return _athlete(name=name, id=own_id, aliases=aliases, club=club, nation=nation, sex=sex)


_athlete = lru_cache(maxsize=20_000)(Athlete)  # so that all of an athlete's starts share one


def _lengths_in(text: str) -> set[int]:
    return {int(re.sub(r"\D", "", metres)) for metres in METRES.findall(text)}


def stated_distance(group: Group, track: Track) -> int | None:
    """From its column, the event or a heading. Raises Unusable if they name another track."""
    titles = " ; ".join(_titles(group))
    named = _lengths_in(titles)
    has_laps = any(max(reading.times, default=0) > 1 for reading in group.readings)
    laps = {metres for metres in named if has_laps and metres <= LONGEST_LAP}
    for found in METRES.finditer(titles):
        beside = titles[max(found.start() - 10, 0) : found.end() + 10]
        if "track" in vocabulary("word").within(beside):
            laps |= _lengths_in(found[0]) - {*USUAL_DISTANCES}
    if other := [metres for metres in laps if abs(metres - track.lap) > 0.01 * track.lap]:
        raise Unusable(
            f"the sheet names a {other[0]} m track, and the settings have one of "
            f"{track.lap:.2f} m; set your own track"
        )
    if cell := re.sub(r" ?\(\d\)$", "", _cell(group, "distance")):  # such as the second 500
        bare = number_of(cell) if not any(map(str.isalpha, cell.replace("e+", ""))) else None
        with suppress(KeyError):
            return round(bare) if bare else _lengths_in(cell).pop()
        raise Unusable(f"the distance '{cell}' is not in metres")
    if len(named - laps) == 1:
        return (named - laps).pop()
    event = _cell(group, "event")
    return int(event) if event.isdecimal() and int(event) in USUAL_DISTANCES else None
