"""Reads the ISU's results, which are nested JSON, as a table with a row for each skater."""

import itertools
import json
from collections.abc import Iterator
from typing import Any

from pydantic.alias_generators import to_snake

from game.readers.tables import MAX_COLUMNS, Table, rows_of, too_large
from game.support.errors import UserError

_SKATERS = "event_result_round_heats_competitors"
_OF_A_START = {
    "BibNumber": "Helmet",
    "StartingPosition": "Lane",
    "FinalRank": "Place",
    "FinalResult": "Result",
    "ResultStatus": "Status",
    "QualificationCode": "Qualification",
}
# The older format has the same fields in snake case.
_HEADINGS = {to_snake(key): heading for key, heading in _OF_A_START.items()}
_HEADINGS |= {"started_for_nf_code": "Nation", "full_name": "Name"}
_OF_A_PERSON = ("id", "full_name", "name", "gender")
Fields = dict[str, Any]


def tables_in(text: str, source: str) -> list[Table]:
    try:
        skaters = list(_skaters(json.loads(text)))
    except json.JSONDecodeError as error:
        raise UserError(f"{source}, line {error.lineno}: damaged JSON: {error.msg}") from None
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
        skaters = []
    if not skaters:
        raise UserError(
            f"{source}: not the ISU's results, in which competitions hold rounds, heats and skaters"
        )
    header = list(dict.fromkeys(heading for skater in skaters for heading in skater))
    if len(header) > MAX_COLUMNS:
        raise too_large(source)
    rows = ([_text(skater.get(heading)) for heading in header] for skater in skaters)
    return [Table("", rows_of(enumerate(itertools.chain([header], rows)), source))]


def _text(value: object) -> str:
    return "" if value is None else str(value).encode(errors="replace").decode()


def _skaters(results: Fields | list[Fields]) -> Iterator[Fields]:
    """Yields a row for each skater, from either of the ISU's two formats."""
    for each in results if isinstance(results, list) else [results]:
        inner = each.get("Data", each)
        for event in inner if isinstance(inner, list) else [inner]:
            yield from _since_2024(event) if "Rounds" in event else _until_2024(event)


def _since_2024(event: Fields) -> Iterator[Fields]:
    """Reads the newer format, in which a heat refers to the event's list of entries."""
    entered = {entry["Id"]: entry.get("Competitor") or {} for entry in event["Competitors"] or ()}
    for stage in event["Rounds"] or ():
        for heat in stage.get("Heats") or ():
            starts = ((each.get("Start") or {}).get("Date") for each in (heat, stage, event))
            race = {
                "Competition": event.get("EventName"),
                "Event": event.get("Name"),
                "Date": next(filter(None, starts), "")[:10],
                "Distance": event.get("DisciplineDistance"),
                "Sex": event.get("Gender"),
                "Round": stage.get("Name"),
                "Heat": heat.get("Name"),
            }
            known = {heading: value for heading, value in race.items() if value}
            for start in heat.get("Competitors") or ():
                who = _entrant(entered.get(start.get("CompetitionCompetitorId"), {}))
                result = {heading: start.get(key) for key, heading in _OF_A_START.items()}
                yield known | who | result | _laps(start.get("Laps"))


def _entrant(competitor: Fields) -> Fields:
    person, team = competitor.get("Person") or {}, competitor.get("Team") or {}
    names = (competitor.get(part) or person.get(part) for part in ("FirstName", "LastName"))
    return {
        "Name": " ".join(filter(None, names)) or team.get("Name") or competitor.get("Name"),
        "Nation": competitor.get("StartedForNfCode"),
    }


def _laps(laps: list[Fields] | None) -> Fields:
    fields: Fields = {}
    for n, lap in enumerate(laps or (), 1):
        number = lap.get("LapNumber") or n
        fields |= {f"Lap {number}": lap.get("LapTime"), f"Elapsed {number}": lap.get("Time")}
    return fields


def _until_2024(results: Fields) -> Iterator[Fields]:
    for event in results.get("competitions") or [results]:
        for stage in event.get("rounds") or ():
            for heat in stage.get("heats") or ():
                race = {
                    "Competition": results.get("name") if event is not results else None,
                    "Event": event.get("name"),
                    "Date": str(heat.get("start_date") or stage.get("start_date") or "")[:10],
                    "Distance": event.get("discipline_distance"),
                    "Round": stage.get("name"),
                    "Heat": heat.get("name"),
                }
                known = {heading: value for heading, value in race.items() if value}
                yield from (known | _skater(skater) for skater in heat.get(_SKATERS) or ())


def _skater(skater: Fields) -> Fields:
    """Makes every plain field a column, so that an unknown one gets a remark like any other."""
    person = skater.get("skaters") or skater.get("teams") or {}
    plain = {k: v for k, v in skater.items() if not isinstance(v, dict | list) and k[-2:] != "id"}
    plain |= {key: person[key] for key in _OF_A_PERSON if key in person}
    fields = {_HEADINGS.get(key, key): value for key, value in plain.items() if key != "lap"}
    return fields | _laps(skater.get("lap"))
