"""`race`: one race without a window."""

from pathlib import Path
from typing import Annotated

import typer
from rich.cells import cell_len, set_cell_size

from game.commands.common import (
    Athletes,
    BodyName,
    Distance,
    Force,
    Json,
    Lane,
    PilotName,
    RaceGoal,
    RealRace,
    Rivals,
    Seed,
    Setting,
    Skaters,
    check_replay_name,
    report,
)
from game.racing.pilots import RIVAL, SHIPPED_AGENT
from game.recordings.captions import comparison, provenance
from game.recordings.replay import Header
from game.recordings.replay_file import save_replay
from game.rink.goal import Goal
from game.sport.words import explanation, time_text


def race(
    context: typer.Context,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The replay to write.")],
    seed: Seed = None,
    distance: Distance = None,
    lane: Lane = None,
    pilot: PilotName = SHIPPED_AGENT,
    body: BodyName = None,
    skaters: Skaters = None,
    real: RealRace = None,
    athletes: Athletes = None,
    rivals: Rivals = RIVAL,
    goal: RaceGoal = Goal.WIN,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Run one race without a window, and record it."""
    from game.racing.live import LiveRace

    setting: Setting = context.obj
    check_replay_name(out, force)
    lineup = setting.lineup(
        distance, lane, seed, pilot, body, skaters, real, athletes, rivals, goal
    )
    replay = LiveRace(lineup, setting.config).run()
    save_replay(replay, out, force)
    print_race(replay.header, out, as_json)


def print_race(header: Header, out: Path, as_json: bool) -> None:
    results, remarks = header.results, [*comparison(header), *header.remarks]
    if as_json:
        figures = {"file": str(out), "seed": header.seed, "distance": header.distance}
        rows = [result.model_dump() for result in results]
        incidents = [incident.model_dump() for incident in header.incidents]
        report(figures | {"results": rows, "incidents": incidents, "remarks": remarks}, True)
        return
    width = max([14, *(cell_len(row.name) for row in results)])  # a Chinese letter takes two
    print(f"{header.distance} m. {provenance(header)}: {out}")
    print(f"place  lane  {'name':<{width}}      time  splits")
    for row in results:
        splits = " ".join(f"{split:.2f}" for split in row.splits)
        name = set_cell_size(row.name, width)
        line = f"{row.place or '-':>5}  {row.lane:>4}  {name}  {time_text(row):>8}"
        more = explanation(row, results)
        print(f"{line}  {splits}  ({more})" if more else f"{line}  {splits}")
    for incident in header.incidents:
        print(f"{incident.time:5.1f} s  {incident.words}")
    for line in remarks:
        print(line)
