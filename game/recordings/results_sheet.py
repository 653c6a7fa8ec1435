"""Writing races as a results sheet, which `import` reads back unchanged."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from game.sport.laps import laps_of
from game.sport.race import Race
from game.sport.result import Result
from game.sport.words import NO_TIME
from game.support.sheet_writing import writing_sheet

SKATER_HEADINGS = "ID", "Name", "Club", "Nation", "Sex", "Place", "Result", "Mark"
INVENTED = "Invented"  # the word in a category that marks a race as invented
SAME_ATHLETE = "Same athlete"  # the column that says which spellings are one person
PENALTY_FOR = "Penalty for"
EVENT_NUMBER = "Event number"  # tells apart races that nothing else does


def write_sheet(
    races: Iterable[Race], path: Path, overwrite: bool = False, with_reasons: bool = False
) -> None:
    """The reader fills an empty cell from the one above, so races with different known facts go
    under separate headers. `with_reasons` adds what the penalties were for."""
    sections: dict[tuple, list[Race]] = defaultdict(list)
    for race in races:
        sections[tuple(_facts(race)), race.has_lanes].append(race)
    with writing_sheet(path, overwrite) as write_row:
        for n, section in enumerate(sections.values()):
            if n:
                write_row([])
            for row in _rows(section, with_reasons):
                write_row(row)


def _facts(race: Race) -> dict[str, object]:
    """Return the race's known facts, by their heading."""
    facts, event, category = race.facts, race.facts.event, race.facts.category
    if facts.relay and "relay" not in event.casefold():
        event = f"{event} relay".strip()
    labels = f"{category} {facts.competition} {event}"
    if race.invented and INVENTED.casefold() not in labels.casefold():
        category = f"{category} {INVENTED}".strip()
    cells: dict[str, object] = {
        "Competition": facts.competition,
        "Date": facts.date,
        "Event": event,
        "Category": category,
        "Distance": race.distance,
        "Round": facts.round,
        "Heat": facts.heat,
    }
    return {heading: cell for heading, cell in cells.items() if cell}


def _rows(races: list[Race], with_reasons: bool) -> list[list[str]]:
    known = [_facts(race) for race in races]
    if not known[0] or len({tuple(facts.values()) for facts in known}) < len(races):
        known = [facts | {EVENT_NUMBER: n} for n, facts in enumerate(known, 1)]
    results = [result for race in races for result in race.results]
    headings = [*known[0], *(["Lane"] if races[0].has_lanes else []), *SKATER_HEADINGS]
    if with_reasons and any(result.penalty_for for result in results):
        headings.append(PENALTY_FOR)
    if any(race.basis and race.basis.people for race in races):
        headings.append(SAME_ATHLETE)
    headings += [f"Lap {n + 1}" for n in range(max(len(result.splits) for result in results))]
    rows = [headings]
    for race, facts in zip(races, known, strict=True):
        for result in race.results:
            cells = facts | _cells(race, result)
            rows.append([str(cells.get(heading) or "") for heading in headings])
    return rows


def _cells(race: Race, result: Result) -> dict[str, object]:
    who = result.who
    no_time = NO_TIME if result.status == "finished" else result.status
    time = f"{result.time:.3f}" if result.time else no_time
    own = who.id, result.name, who.club, who.nation, who.sex, result.place, time, result.mark
    cells: dict[str, object] = dict(zip(SKATER_HEADINGS, own, strict=True))
    cells |= {"Lane": result.lane, PENALTY_FOR: result.penalty_for}
    cells[SAME_ATHLETE] = race.basis and race.basis.people.get(result.lane)
    return cells | {f"Lap {n}": f"{lap:.3f}" for n, lap in enumerate(laps_of(result), 1)}
