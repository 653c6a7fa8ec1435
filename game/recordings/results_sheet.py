"""Races as a results sheet, which `import` reads back the same."""

import csv
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from game.sport.laps import laps_of
from game.sport.race import Race
from game.sport.result import Result
from game.sport.words import NO_TIME
from game.support.files import writing
from game.support.spreadsheet_text import as_text

OF_THE_SKATER = "ID", "Name", "Club", "Nation", "Sex", "Place", "Result", "Mark"
INVENTED = "Invented"  # in a category, by which a sheet says so
SAME_ATHLETE = "Same athlete"  # carries a season's merges and partings
PENALTY_FOR = "Penalty for"
NUMBER = "Event number"  # tells apart races that nothing else does


def write_sheet(
    races: Iterable[Race], path: Path, overwrite: bool = False, with_reasons: bool = False
) -> None:
    """An empty cell would be read as the one above it, so races of which other things are known
    go under a header of their own. `with_reasons` also says what the penalties were for."""
    sections: dict[tuple[str, ...], list[Race]] = defaultdict(list)
    for race in races:
        sections[(*_facts(race), *["Lane"] * race.has_lanes)].append(race)
    # With a byte order mark, or Excel takes it for the local code page.
    with (
        writing(path, overwrite) as draft,
        draft.open("w", newline="", encoding="utf-8-sig") as file,
    ):
        sheet = csv.writer(file, lineterminator="\n")
        for n, section in enumerate(sections.values()):
            sheet.writerows([[]] * bool(n) + _rows(section, with_reasons))


def _facts(race: Race) -> dict[str, object]:
    """Those that are known, by their heading."""
    facts, event, category = race.facts, race.facts.event, race.facts.category
    if facts.relay and "relay" not in event.casefold():
        event = f"{event} relay".strip()
    if (
        race.invented
        and INVENTED.casefold() not in f"{category} {facts.competition} {event}".casefold()
    ):
        category = f"{category} {INVENTED}".strip()
    cells: dict[str, object] = {
        "Competition": facts.competition,
        "Date": facts.date,
        "Event": event,
        "Category": category,
    }
    cells |= {"Distance": race.distance, "Round": facts.round, "Heat": facts.heat}
    return {heading: cell for heading, cell in cells.items() if cell}


def _rows(races: list[Race], with_reasons: bool) -> list[list[str]]:
    known = [_facts(race) for race in races]
    if not known[0] or len({tuple(facts.values()) for facts in known}) < len(races):
        known = [facts | {NUMBER: n} for n, facts in enumerate(known, 1)]
    laps = max(len(result.splits) for race in races for result in race.results)
    lane = ["Lane"] * races[0].has_lanes
    same = [SAME_ATHLETE] * any(race.basis and race.basis.people for race in races)
    why = [PENALTY_FOR] * (with_reasons and any(r.penalty_for for x in races for r in x.results))
    rows = [[*known[0], *lane, *OF_THE_SKATER, *why, *same, *(f"Lap {n + 1}" for n in range(laps))]]
    for race, facts in zip(races, known, strict=True):
        for result in race.results:
            cells = [*facts.values(), *[result.lane] * len(lane), *_cells(result)]
            cells += [result.penalty_for] * len(why)
            cells += [race.basis and race.basis.people.get(result.lane)] * len(same)
            cells += [f"{lap:.3f}" for lap in laps_of(result)]
            cells += [""] * (len(rows[0]) - len(cells))
            rows.append([as_text(str(cell or "")) for cell in cells])
    return rows


def _cells(result: Result) -> list[object]:
    who, time = result.who, result.status if result.status != "finished" else NO_TIME
    return [
        *(who.id, result.name, who.club, who.nation, who.sex, result.place),
        f"{result.time:.3f}" if result.time else time,
        result.mark,
    ]
