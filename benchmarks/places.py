"""`python -m benchmarks.places SHEET` counts how skaters finish from each place at each crossing,
and writes assets/real_places.json. The sheet is of real results, and only counts are kept."""

import json
import sys
from pathlib import Path

import numpy as np

from benchmarks.protocols import races_of
from game.sport.laps import places_by_crossing
from game.sport.remarks import Kind
from game.support import paths

CROSSINGS = {500: 5, 1000: 9, 1500: 14}
PLACES, FINISHES = 8, 4  # those that are counted apart
SOURCE = (
    "Counts from ISU races of 2012-13 to 2018-19, men and women together, from the results "
    "archived at github.com/alexanderhale/shorttrack. Only races in which every starter has a "
    "split at that crossing count. By distance, crossing and place: how many finished 1st, 2nd, "
    "3rd and 4th, and how many lower or not at all."
)


def main() -> None:
    counts = {d: np.zeros((n - 1, PLACES, FINISHES + 1), int) for d, n in CROSSINGS.items()}
    for race in races_of(Path(sys.argv[1])):
        starters = [result for result in race.results if result.status != "DNS"]
        if race.distance not in counts or not 3 < len(starters) <= PLACES:
            continue
        if any(remark.kind == Kind.MISSING_PLACES for remark in race.remarks):
            continue
        table = counts[race.distance]
        for crossing in range(min(len(table), *(len(result.splits) for result in starters))):
            for result in starters:
                place = places_by_crossing(race)[result.lane][crossing]
                table[crossing, place - 1, min((result.place or PLACES) - 1, FINISHES)] += 1
    tables = ",\n".join(
        f'"{distance}": [\n' + ",\n".join(map(json.dumps, table.tolist())) + "\n]"
        for distance, table in counts.items()
    )
    text = f'{{"source": "{SOURCE}",\n"distances": {{\n{tables}\n}}}}\n'
    (paths.ASSETS / "real_places.json").write_text(text, encoding="utf-8")
    print({distance: int(table[0, 0].sum()) for distance, table in counts.items()}, "races")


if __name__ == "__main__":
    main()
