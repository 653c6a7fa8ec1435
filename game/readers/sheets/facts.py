"""Works out which race a group of rows is, and who skated it."""

import re
from collections import Counter
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import cast

from game.readers.cells import is_blank
from game.readers.dates import joined_date, read_date
from game.readers.headings import Vocabulary, vocabulary
from game.readers.sheets.grouping import Group
from game.readers.sheets.layouts import LONGEST_NAME, Reading
from game.readers.times import number_of
from game.readers.title_words import METRES, Fact, names_the_track
from game.readers.titles import names_a_relay, read_title
from game.rink.model import Track
from game.sport.athlete import Athlete, Sex
from game.sport.race import USUAL_DISTANCES, RaceFacts
from game.support.errors import Unusable

LONGEST_LAP = 200  # m; in a sheet with splits, a shorter length in a title is the track's


def sex_in(*texts: str) -> Sex | None:
    return _sex_in(vocabulary("sex"), texts)


@lru_cache(maxsize=1000)
def _sex_in(sexes: Vocabulary, texts: tuple[str, ...]) -> Sex | None:
    found = {sex for text in texts for sex in {sexes.meaning(text)} | sexes.within(text) if sex}
    return cast(Sex, found.pop()) if len(found) == 1 else None


def _cell(group: Group, meaning: str) -> str:
    """Returns the cell of that meaning if all the race's rows agree on it, or else ""."""
    for column in group.columns.all(meaning):
        cells = {group.cells.get(column) or reading.row.at(column) for reading in group.readings}
        if len(cells - {""}) == 1 and not is_blank(cell := max(cells)):
            return cell[:LONGEST_NAME]
    return ""


def _labels(group: Group) -> list[str]:
    """Returns what the columns say of the race, without a meet's name like Ladies' Relay Cup."""
    of_the_meet = {_cell(group, meaning) for meaning in ("competition", "season", "venue")}
    labels = (label for label in group.labels if label != group.titles.heading)
    return [*(label for label in labels if label not in of_the_meet), _cell(group, "category")]


def written_date(group: Group) -> str:
    if parts := group.columns.date_parts:
        row = group.readings[0].row
        return joined_date(*(group.cells.get(column) or row.at(column) for column in parts))
    return _cell(group, "date") or group.titles.facts.get("date", "")


def day_of_race(group: Group, day_first: bool | None) -> date | None:
    """Raises Unusable if its date cannot be read."""
    return read_date(written, day_first) if (written := written_date(group)) else None


def facts_of(group: Group, day: date | None = None) -> RaceFacts:
    titled = {fact: value[:LONGEST_NAME] for fact, value in group.titles.facts.items()}
    stage = _cell(group, "round") or titled.get("round", "")
    heat = _cell(group, "heat") or titled.get("heat") or titled.get("race", "")
    sexes = {sex_in(reading.about.get("sex", "")) for reading in group.readings} - {None}
    sex = next(iter(sexes), None) or sex_in(*_labels(group)) or sex_in(titled.get("sex", ""))
    cells = [_cell(group, meaning) for meaning in ("event", "distance", "round", "category")]
    return RaceFacts(
        competition=_cell(group, "competition") or titled.get("competition", ""),
        date=day,
        event=_cell(group, "event") or _event_in(titled),
        sex=None if len(sexes) > 1 else sex,
        category=_cell(group, "category") or titled.get("category", ""),
        round=stage,
        heat=f"{number:g}" if (number := number_of(heat)) else heat,
        relay=any(map(names_a_relay, cells)) or _is_titled_a_relay(group),
    )


def _event_in(titled: dict[Fact, str]) -> str:
    metres = f"{titled['distance']} m" if "distance" in titled else ""
    return " ".join(filter(None, (metres, titled.get("repeat"), titled.get("relay"))))


def _is_titled_a_relay(group: Group) -> bool:
    """Whether a title names a relay. A column that names each race's event overrides it."""
    if any("relay" in read_title(label).facts for label in _labels(group)):
        return True
    return "relay" in group.titles.facts and not METRES.search(_cell(group, "event"))


def is_invented(group: Group) -> bool:
    texts = [*group.labels, group.titles.text, _cell(group, "category")]
    return any("invented" in text.lower() for text in texts)


def athlete_of(
    readings: list[Reading], facts: RaceFacts, spellings: dict[str, set[str]]
) -> Athlete:
    """Returns the skater, perhaps unnamed. `spellings` has the sheet's names for each id."""
    about = {m: cell[:LONGEST_NAME] for r in reversed(readings) for m, cell in r.about.items()}
    names = Counter(reading.name for reading in readings if reading.name)
    name = names.most_common(1)[0][0] if names else ""
    if facts.relay:  # a club's men and women are listed under one name
        about.pop("listed sex", None)
    club, nation, sheet_id = (about.get(fact, "") for fact in ("club", "nation", "id"))
    if not name and facts.relay:
        name = club or nation
    if not name and (number := about.get("helmet") or sheet_id):
        name = f"No. {number}"
    sexes = (sex_in(about.get(fact, "")) for fact in ("sex", "listed sex", "category"))
    sex = next(filter(None, sexes), facts.sex)
    aliases = tuple(sorted(spellings.get(sheet_id, set()) - {name}))
    return _athlete(name=name, id=sheet_id, aliases=aliases, club=club, nation=nation, sex=sex)


_athlete = lru_cache(maxsize=20_000)(Athlete)  # so that all of an athlete's starts share one


def _lengths_in(text: str) -> set[int]:
    return {int(re.sub(r"\D", "", metres)) for metres in METRES.findall(text)}


def stated_distance(group: Group, track: Track) -> int | None:
    """Returns the distance [m] from its column, the event or a title. Raises Unusable if they name
    a track other than the settings'."""
    titles = " ; ".join([*_labels(group), _cell(group, "competition"), group.titles.text])
    named = _lengths_in(titles)
    has_laps = any(max(reading.times, default=0) > 1 for reading in group.readings)
    laps = {metres for metres in named if has_laps and metres <= LONGEST_LAP}
    for found in METRES.finditer(titles):
        if names_the_track(titles, *found.span()):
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
    event, titled = _cell(group, "event"), group.titles.facts
    as_a_title = f"{event} final" if event.isdecimal() else event
    of_the_event = read_title(as_a_title).facts.get("distance")
    if event.isdecimal() and int(event) not in USUAL_DISTANCES:
        of_the_event = None  # it may be the event's number
    labelled = _lengths_in(" ; ".join(_labels(group))) or {int(of_the_event or 0)}
    for lengths in (labelled, {int(titled.get("distance", 0))}, named):
        if len(left := lengths - laps - {0}) == 1:
            return left.pop()
    # Where there are splits, "5 laps" may be said of the four and a half of 500 m.
    if "laps" not in titled or has_laps:
        return None
    metres = float(titled["laps"]) * track.lap
    return next((usual for usual in USUAL_DISTANCES if abs(usual - metres) < 2), int(metres))
