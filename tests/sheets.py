"""An invented race, and ways to write and read it."""

import numpy as np

from game.readers.sheets.reader import races_of
from game.readers.tables import table_of_text
from game.records.timed import TimedRace, TimedSkater

NAMES = ("Skater A", "Skáter B", "선수 다")
LAPS = np.array(
    [[7.02, 8.81, 8.4, 8.55, 8.9], [7.15, 8.84, 8.38, 8.47, 8.66], [7.31, 8.9, 8.52, 8.7, 9.05]]
)
SPLITS = LAPS.cumsum(1).round(2)


def timed(laps, distance=500, statuses=()):
    statuses = dict(statuses)
    skaters = (
        TimedSkater(lane, f"Skater {lane}", tuple(np.cumsum(own)), statuses.get(lane, "finished"))
        for lane, own in enumerate(laps, 1)
    )
    return TimedRace("Heat", distance, tuple(skaters))


def wide(times=LAPS, header="Lane,Name,Lap 1,Lap 2,Lap 3,Lap 4,Lap 5", row="{lane},{name},{times}"):
    lines = [
        row.format(
            lane=n + 1, name=NAMES[n], times=",".join(f"{t:.2f}" for t in own), total=SPLITS[n, -1]
        )
        for n, own in enumerate(times)
    ]
    return "\n".join([header, *lines]) + "\n"


def read(config, text):
    return races_of([table_of_text(text, "sheet")], "sheet", config.conditions)
