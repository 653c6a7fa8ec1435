"""An invented race, and ways to write and read it."""

import numpy as np

from game.readers.sheets.reader import read_sheet
from game.readers.source import Answers, source_of_text
from game.sport.race import Race
from game.sport.result import STATUS_WORDS, Result, in_order, results_from_splits

NAMES = ("Skater A", "Skáter B", "선수 다")
LAPS = np.array(
    [[7.02, 8.81, 8.4, 8.55, 8.9], [7.15, 8.84, 8.38, 8.47, 8.66], [7.31, 8.9, 8.52, 8.7, 9.05]]
)
SPLITS = LAPS.cumsum(1).round(2)


def timed(laps, distance=500, statuses=()):
    splits = {lane: tuple(np.cumsum(own)) for lane, own in enumerate(laps, 1)}
    statuses, names = dict(statuses), {lane: f"Skater {lane}" for lane in splits}
    finishers = {lane: own for lane, own in splits.items() if lane not in statuses}
    others = (
        Result(
            lane=lane,
            name=names[lane],
            splits=splits[lane],
            status=status,
            reason=STATUS_WORDS[status],
        )
        for lane, status in statuses.items()
    )
    return Race(
        "Heat",
        distance,
        in_order((*results_from_splits(finishers, names, max(map(len, laps))), *others)),
    )


def by_lane(race):
    return sorted(race.results, key=lambda result: result.lane)


def wide(times=LAPS, header="Lane,Name,Lap 1,Lap 2,Lap 3,Lap 4,Lap 5", row="{lane},{name},{times}"):
    lines = [
        row.format(
            lane=n + 1, name=NAMES[n], times=",".join(f"{t:.2f}" for t in own), total=SPLITS[n, -1]
        )
        for n, own in enumerate(times)
    ]
    return "\n".join([header, *lines]) + "\n"


def sheet_of(config, text, **meanings):
    return read_sheet(
        source_of_text(text, "sheet", "sheet", Answers(meanings=meanings)), config.conditions
    )


def read(config, text, **meanings):
    return sheet_of(config, text, **meanings).races
