"""Rebuilt races whose official result is not the order on the ice."""

import json
from dataclasses import replace
from pathlib import Path

from game.recordings.facts import REBUILT, Result
from game.recordings.replay_file import load_replay
from game.sport.result import in_order

CASES = Path(__file__).parent / "cases"


def imported(command, sheet, folder):
    """The file of the sheet's first race."""
    return Path(
        json.loads(command("import", sheet, "--out", folder, "--json")[1])["races"][0]["file"]
    )


def three_skaters(command, folder, third="7.6,9.1,8.9,8.9,9.0,43.5"):
    """Ada, Bo and Cy in lanes 1 to 3, who cross the line in that order."""
    (folder / "three.csv").write_text(
        "Lane,Name,Lap 1,Lap 2,Lap 3,Lap 4,Lap 5,Result\n"
        f"1,Ada,7.1,8.9,8.7,8.8,9.0,42.5\n2,Bo,7.3,9.0,8.8,8.9,9.0,43.0\n3,Cy,{third}\n"
    )
    return load_replay(imported(command, folder / "three.csv", folder))


def with_results(replay, changes):
    """`changes` has fields by lane. A lane that the race lacks gets a result without a seat."""
    rows = {result.lane: result for result in replay.header.results}
    for lane, fields in changes.items():
        row = rows.get(lane) or Result(lane=lane, name=f"Absent {lane}", pilot=REBUILT)
        rows[lane] = row.model_copy(update=fields)
    header = replay.header.model_copy(update={"results": in_order(rows.values())})
    return replace(replay, header=header)
