"""`branch` and `review`: a recorded race tried again, and where it was won and lost."""

from pathlib import Path
from typing import Annotated

import typer

from game.commands.common import (
    ChosenGoal,
    Force,
    Json,
    Pdf,
    PilotName,
    Seed,
    Setting,
    admit_pilot,
    check_ending,
    check_replay_name,
    report,
    reporting,
)
from game.commands.race import print_race
from game.racing.branch import Branch
from game.racing.pilots import HUMAN, SHIPPED_AGENT
from game.recordings.replay_file import SUFFIX, load_rink_replay, save_replay
from game.support.errors import UserError
from game.support.files import free_name

Whose = Annotated[
    int | None,
    typer.Option("--lane", metavar="N", help="Default: yours, the agent's or the winner's."),
]


def branch(
    context: typer.Context,
    file: Path,
    at: Annotated[float, typer.Option(metavar="S", help="Seconds from the gun.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The replay to write.")],
    lane: Whose = None,
    pilot: PilotName = SHIPPED_AGENT,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Race on from a moment of a replay, with a pilot or a tactic in one seat."""
    from game.racing.live import LiveRace

    setting: Setting = context.obj
    check_replay_name(out, force)
    parent = load_rink_replay(file)
    if not 0 <= at <= parent.duration:
        raise UserError(f"--at {at:g}: the replay runs from 0 to {parent.duration:.1f} s")
    if pilot == HUMAN:
        raise UserError(
            "--pilot human: to skate it yourself, open the replay and try it again there"
        )
    lane = parent.header.lanes[parent.header.featured_seat] if lane is None else lane
    lineup = Branch.at(parent, parent.tick_at(at)[0], lane, pilot)
    replay = LiveRace(lineup, setting.config).run()
    save_replay(replay, out, force)
    print_race(replay.header, out, as_json)


def review(
    context: typer.Context,
    file: Path,
    lane: Whose = None,
    goal: ChosenGoal = None,
    pilot: Annotated[
        str | None,
        typer.Option(metavar="P", help="Your own model, if it skated in the race."),
    ] = None,
    out: Pdf = None,
    seed: Seed = 0,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Find where a skater's race was won and lost. Each better race is saved beside the report, or
    else beside FILE."""
    from game.coaching.review import first_look, with_advice

    replay = load_rink_replay(file)
    header = replay.header
    if lane is not None and lane not in header.lanes and header.result_in(lane):
        raise UserError(f"lane {lane} has no splits, and so no review; `debrief` has what is known")
    seat = header.featured_seat if lane is None else header.seat_of(lane)
    if out:
        check_ending(out, ".pdf", force)
    with reporting("Reviewing") as progress:
        model = pilot and admit_pilot(pilot)
        found = with_advice(replay, first_look(replay, seat, goal), seed or 0, progress, model)
    if out:
        from game.reports.review import write_report

        write_report(replay, found, out, force)
    moments = []
    for n, moment in enumerate(found.moments, 1):
        stem = f"{file.stem[:60]}_lane{header.lanes[seat]}_better{n}"
        better = free_name((out or file).parent, stem, SUFFIX)
        save_replay(moment.better, better)
        moments.append(
            {
                "time": moment.time,
                "advice": moment.advice,
                "gain": round(moment.gain, 3),
                "gain_error": round(moment.gain_error, 3),
                "chance_before": round(moment.chance_before, 4),
                "chance_after": round(moment.chance_after, 4),
                "rise": round(moment.rise, 4),
                "rise_error": round(moment.rise_error, 4),
                "replay": str(better),
            }
        )
    if as_json:
        chances = {
            "times": found.chances.times.round(2).tolist(),
            "laps_to_go": found.chances.laps_to_go.round(2).tolist(),
            "lanes": header.lanes,
            "win": found.chances.win.round(4).tolist(),
            "goal": found.chances.goal.round(4).tolist(),
        }
        words = {"goal": found.goal, "outcome": found.outcome, "summary": found.summary}
        words |= {"why": found.why, "opening": found.opening, "basis": found.basis}
        facts = {"facts": found.facts, "falls": found.falls, "chances": chances}
        report({"lane": header.lanes[seat], "moments": moments} | words | facts, True)
        return
    print(f"{header.entries[seat].name}, lane {header.lanes[seat]}: {found.outcome}.")
    advice = filter(None, (*found.falls, found.opening, found.summary))
    print(found.why, "", *found.facts, "", *advice, sep="\n")
    for moment, row in zip(found.moments, moments, strict=True):
        print(f"\n{moment.advice}\n  {moment.evidence}\n  {row['replay']}")
    print(f"\n{found.basis}" + (f"\nThe report: {out}" if out else ""))
