"""`python -m benchmarks.schedules SHEET [--fit]` scores schedules on a sheet's last season.

With `--fit` it first fits the shipped shapes to the two seasons before.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.real_seasons import earlier_count, races_in
from game.season.races import SeasonRace
from game.season.schedule import SPRINT, Shape, schedule_for, shape_of
from game.settings.config_file import load_config
from game.sport.laps import clean_results, laps_of
from game.support import paths

CROSSINGS = {500: 5, 1000: 9, 1500: 14}
FASTEST = 5  # per cent of each sex's times in a longer race, which were not merely tactical
HISTORY = 5  # earlier races from which an athlete counts as having a history
SOURCE = "Fitted to the International Skating Union's results of 2016-17 and 2017-18."
SEASONS = 2  # that are fitted, since the opener's share has grown over the years


def starts(races: list[SeasonRace], distance: int) -> list[tuple[int | None, object, list[float]]]:
    """The athlete, the sex and the laps of each start without a fall or a penalty."""
    return [
        (athlete, each.race.facts.sex, laps)
        for each in races
        if each.race.distance == distance
        for athlete, own in each.skaters
        if own in clean_results(each.race)
        and len(laps := laps_of(own)) == CROSSINGS[distance]
        and min(laps) > 0
    ]


def fitted(races: list[SeasonRace], distance: int) -> Shape:
    found = starts(races, distance)
    if distance > SPRINT:
        sexes = {sex for _, sex, _ in found}
        limits = {s: np.percentile([sum(f[2]) for f in found if f[1] == s], FASTEST) for s in sexes}
        found = [start for start in found if sum(start[2]) <= limits[start[1]]]
    times = np.array([sum(laps) for *_, laps in found])
    shapes = np.array([shape_of(laps) for *_, laps in found])
    fast, middle, slow = np.percentile(times, (10, 50, 90))
    usual, slope = np.median(shapes, axis=0), np.zeros(CROSSINGS[distance])
    if distance <= SPRINT:  # A line through the medians of the faster and the slower half.
        halves = times <= middle, times > middle
        (x0, y0), (x1, y1) = ((np.median(times[h]), np.median(shapes[h], axis=0)) for h in halves)
        slope = (y1 - y0) / np.log(x1 / x0)
        usual = y0 + slope * np.log(fast / x0)
    return Shape(*(np.round(each, 4).tolist() for each in (usual, slope, (fast, slow))))


def main() -> None:
    races, conditions = races_in(Path(sys.argv[1])), load_config().conditions
    earlier = races[: earlier_count(races)]
    if "--fit" in sys.argv:
        recent = [race for race in earlier if race.day.year > earlier[-1].day.year - SEASONS]
        shapes = {distance: fitted(recent, distance)._asdict() for distance in CROSSINGS}
        text = json.dumps({"source": SOURCE, "shapes": shapes})
        paths.REAL_SHAPES.write_text(text + "\n", encoding="utf-8")
    history: dict[int | None, list[list[float]]] = defaultdict(list)
    errors = defaultdict(list)
    known = len(starts(earlier, 500))
    for n, (athlete, _, laps) in enumerate(starts(races, 500)):
        if n >= known:
            time = round(sum(laps), 3)
            usual, own = (
                np.abs(np.subtract(schedule_for(500, time, conditions, before).laps, laps))
                for before in ((), history[athlete])
            )
            errors["everyone, with no history given"].append(usual)
            errors["everyone, with their history"].append(own)
            if len(history[athlete]) >= HISTORY:
                errors[f"those with {HISTORY} earlier races, with no history given"].append(usual)
                errors[f"those with {HISTORY} earlier races, with their history"].append(own)
        history[athlete].append(laps)
    for who, found in errors.items():
        off = f"{np.median(found):.3f} s off in the median and {np.mean(found):.3f} s in the mean"
        print(f"{who}: a lap is {off}, in {len(found)} starts")


if __name__ == "__main__":
    main()
