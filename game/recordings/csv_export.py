"""A replay as CSV: a row for each tick and skater, or for each turn and rider."""

import csv
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from game.recordings.replay import Replay
from game.recordings.replay_file import AnyReplay
from game.recordings.road_replay import RoadReplay
from game.rink.results import running_places
from game.rink.state import TICK, Tactic
from game.road.rules import Move

ROAD_COLUMNS = ("t", "turn", "rider", "row", "column", "energy", "move", "regained")
COLUMNS = ("t", "lane", "x", "y", "speed", "fitness", "place", "tactic")


def write_csv(replay: AnyReplay, path: Path, start: float, end: float) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        if isinstance(replay, Replay):
            csv.writer(file).writerows(_rink_rows(replay, start, end))
        else:
            csv.writer(file).writerows(_road_rows(replay, start, end))


def _rink_rows(replay: Replay, start: float, end: float) -> Iterator[tuple]:
    yield COLUMNS
    places = running_places(replay.states)
    for tick in range(int(np.ceil(start / TICK - 1e-6)), replay.tick_at(end)[0] + 1):
        for seat, entry in enumerate(replay.header.entries):
            skater = replay.states[tick, seat]
            numbers = (f"{skater[name]:z.4f}" for name in ("x", "y", "speed", "fitness"))
            tactic = Tactic(replay.tactics[tick, seat]).label
            yield f"{tick * TICK:.1f}", entry.lane, *numbers, places[tick, seat], tactic


def _road_rows(replay: RoadReplay, start: float, end: float) -> Iterator[tuple]:
    yield ROAD_COLUMNS
    for turn, riders in enumerate(replay.states):
        time = turn * replay.header.turn_time
        for number, (row, column, energy, move, regained) in enumerate(riders.tolist(), 1):
            if start - 1e-6 <= time <= end + 1e-6:
                made = Move(move).label if turn else ""
                yield f"{time:.2f}", turn, number, row, column, energy, made, regained
