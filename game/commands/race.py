"""`race`: one race without a window."""

from pathlib import Path
from typing import Annotated

import typer

from game.commands.common import (
    Athletes,
    BodyName,
    Distance,
    Force,
    Json,
    Lane,
    PilotName,
    RealRace,
    Seed,
    Setting,
    Skaters,
    check_replay_name,
    report,
)
from game.records.captions import comparison, provenance
from game.records.lineup import SHIPPED_AGENT
from game.records.replay import Header
from game.records.replay_file import save_replay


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
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Run one race without a window, and record it."""
    from game.records.live import LiveRace

    setting: Setting = context.obj
    check_replay_name(out, force)
    lineup = setting.lineup(distance, lane, seed, pilot, body, skaters, real, athletes)
    replay = LiveRace(lineup, setting.config, setting.load_pilot).run()
    save_replay(replay, out, force)
    print_race(replay.header, out, as_json)


def print_race(header: Header, out: Path, as_json: bool) -> None:
    results = header.results
    if as_json:
        rows = [result.model_dump() for result in results]
        report(
            {"file": str(out), "seed": header.seed, "distance": header.distance, "results": rows},
            True,
        )
        return
    print(f"{header.distance} m. {provenance(header)}: {out}")
    print("place  lane  name               time  splits")
    for row in results:
        time = row.status if row.time is None else f"{row.time:.3f}"
        splits = " ".join(f"{split:.2f}" for split in row.splits)
        reason = f"  ({row.reason})" if row.reason else ""
        print(f"{row.place or '-':>5}  {row.lane:>4}  {row.name:<14}  {time:>7}  {splits}{reason}")
    for line in (*comparison(header), *header.remarks):
        print(line)
