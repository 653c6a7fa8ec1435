"""`road`: the road race, in the window or recorded without one."""

from pathlib import Path
from typing import Annotated

import typer

from game.commands.context import Context
from game.commands.options import Duel, Force, Json, RiderName, RivalName, Seed
from game.commands.output import check_replay_name, report
from game.commands.window import show
from game.racing.lineup import fresh_seed
from game.racing.pilots import SHIPPED_AGENT
from game.racing.road_lineup import RANDOM, RoadLineup
from game.racing.road_live import LiveRoadRace
from game.recordings.replay_file import save_replay
from game.support.errors import UserError


def road(
    context: Context,
    play: Annotated[bool, typer.Option("--play", help="Ride yourself, turn by turn.")] = False,
    real_time: Annotated[bool, typer.Option("--real-time", help="Ride against the clock.")] = False,
    hint: Annotated[bool, typer.Option("--hint", help="Show each move's true chance.")] = False,
    pilot: RiderName = SHIPPED_AGENT,
    duel: Duel = False,
    rival: RivalName = None,
    seed: Seed = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Record the race here, without a window.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Watch or ride the bike race on the slipstream grid. In a duel that you ride, the pilot is
    your rival."""
    by_hand = play or real_time
    rival = rival or (pilot if duel and by_hand else RANDOM)
    seed = fresh_seed() if seed is None else seed
    lineup = RoadLineup(seed, pilot, rival, duel, by_hand, real_time, hint)
    if out is None:
        if as_json:
            raise UserError("--json goes with --out, which rides without a window")
        show(context.obj, lineup)
        return
    if by_hand or hint:
        raise UserError("--out opens no window, so --play, --real-time and --hint don't go with it")
    check_replay_name(out, force)
    replay = LiveRoadRace(lineup, context.obj.config).run()
    save_replay(replay, out, force)
    header = replay.header
    report({"file": str(out), "seed": seed, "lead": header.lead, "result": header.verdict}, as_json)
