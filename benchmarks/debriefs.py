"""`python -m benchmarks.debriefs SHEET` checks every debrief of a sheet of real results against the
sheet's own rows: marks, places, margins, who passed whom, and falls."""

import csv
import itertools
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.claims import Check, Start, seconds
from benchmarks.protocols import races_of
from game.coaching.debrief import debrief
from game.coaching.openings import passing_advice
from game.sport.race import Race

CROSSINGS = {500: 5, 1000: 9, 1500: 14, 2000: 18, 3000: 27, 5000: 45}


def start_of(row: dict[str, str], count: int, timed: int) -> Start:
    """`timed` is how many splits the product kept. Which it leaves out is told in its remarks."""
    place, time = row["Place"], seconds(row["Results"])
    cells = [seconds(row.get(f"lap_{n + 1}_elapsedtime") or "") for n in range(timed)]
    if timed == count and time:
        cells[-1] = time
    splits = [cell or float("nan") for cell in cells]
    return Start(
        row["Name"], int(place) if place.isdigit() else None, time, place, row["Qual."], splits
    )


def faults_of(
    race: Race, rows: list[dict[str, str]], counts: Counter[str], cutoffs: dict[int, float]
) -> Iterator[tuple[str, str]]:
    """Each as the claim that fails, and its sentence."""
    count, by_name = CROSSINGS[race.distance or 0], {row["Name"]: row for row in rows}
    field = [start_of(by_name[r.name], count, len(r.splits)) for r in race.results]
    blank = [start for start in field if not start.status and len(start.splits) == count]
    free = (place for place in itertools.count(1) if all(s.place != place for s in field))
    for start in sorted(blank, key=lambda start: start.splits[-1]):  # a few rows have only splits
        start.time, start.place = start.splits[-1], next(free)
    for result, own in zip(race.results, field, strict=True):
        told, check = debrief(race, result.lane, None, cutoffs), Check(field, own, count, cutoffs)
        said = [told.why, *told.facts, passing_advice(told.view, told.view.last_qualifying)]
        counts.update({"debriefs": 1, "sentences": sum(map(bool, said))})
        counts.update({"with a fall": bool(told.falls), "with two falls": len(told.falls) > 1})
        for sentence in filter(None, said):
            yield from ((claim, sentence) for claim in check.faults_in(sentence))


def main() -> None:
    rows, sexes = defaultdict(list), {"w": "female", "m": "male"}
    cutoffs: dict[tuple[str, ...], dict[int, float]] = defaultdict(dict)
    with Path(sys.argv[1]).open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            stage = row["date"], row["event"], sexes.get(row["gender"], ""), row["round"]
            rows[*stage, row["race"]].append(row)
            if row["Qual."][:1] == "q" and row["Place"].isdigit():
                times, place = cutoffs[stage], int(row["Place"])
                times[place] = max(times.get(place, 0), seconds(row["Results"]) or 0)
    counts, faults = Counter[str](), defaultdict(list)
    for race in races_of(Path(sys.argv[1])):
        facts = race.facts
        key = (
            str(facts.date),
            facts.event,
            facts.sex or "",
            facts.round,
            facts.heat,
        )
        for claim, sentence in faults_of(race, rows[key], counts, cutoffs[key[:-1]]):
            faults[claim].append(f"{race.title}: {sentence}")
    print(", ".join(f"{count:,} {what}" for what, count in counts.items()))
    for claim, sentences in faults.items():
        print(f"\n{len(sentences)} fail {claim}", *sentences[:3], sep="\n  ")
    print(f"{sum(map(len, faults.values()))} claims contradict the sheet")


if __name__ == "__main__":
    main()
