"""A replay as CSV: a row for each tick and skater."""

import csv
from pathlib import Path

import numpy as np

from game.records.replay import Replay
from game.rink.results import running_places
from game.rink.state import TICK, Tactic

COLUMNS = ("t", "lane", "x", "y", "speed", "fitness", "place", "tactic")


def write_csv(replay: Replay, path: Path, start: float, end: float) -> None:
    places = running_places(replay.states)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(COLUMNS)
        for tick in range(int(np.ceil(start / TICK - 1e-6)), replay.tick_at(end)[0] + 1):
            for seat, entry in enumerate(replay.header.entries):
                skater = replay.states[tick, seat]
                numbers = (f"{skater[name]:z.4f}" for name in ("x", "y", "speed", "fitness"))
                tactic = Tactic(replay.tactics[tick, seat]).label
                writer.writerow(
                    (f"{tick * TICK:.1f}", entry.lane, *numbers, places[tick, seat], tactic)
                )
