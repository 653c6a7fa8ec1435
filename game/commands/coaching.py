"""The commands that look back on a recorded race: `debrief`, `review` and `branch`."""

from pathlib import Path
from typing import Annotated

import typer

from game.coaching.debrief import debrief_of
from game.commands.context import Context
from game.commands.options import (
    ChosenGoal,
    Force,
    Json,
    Pdf,
    PilotName,
    ReplayOut,
    Seed,
    admit_pilot,
)
from game.commands.output import check_replay_name, check_suffix, print_json, showing_progress
from game.commands.race import record_race
from game.racing.branch import Branch
from game.racing.pilots import HUMAN, SHIPPED_AGENT
from game.recordings.replay_file import SUFFIX, load_rink_replay, save_replay
from game.season.squad import default_lane, default_seat, own_lanes
from game.sport.words import marked
from game.support.errors import UserError
from game.support.files import free_name

SkaterLane = Annotated[
    int | None,
    typer.Option(metavar="N", help="Default: yours, your squad's, the agent's or the winner's."),
]


def branch(
    context: Context,
    file: Path,
    at: Annotated[float, typer.Option(metavar="S", help="Seconds from the gun.")],
    out: ReplayOut,
    lane: SkaterLane = None,
    pilot: PilotName = SHIPPED_AGENT,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Race on from a moment of a replay, with a pilot or a tactic in one seat."""
    check_replay_name(out, force)
    parent = load_rink_replay(file)
    if not 0 <= at <= parent.duration:
        raise UserError(f"--at {at:g}: the replay runs from 0 to {parent.duration:.1f} s")
    if pilot == HUMAN:
        raise UserError(
            "--pilot human: to skate it yourself, open the replay and try it again there"
        )
    lane = parent.header.lanes[default_seat(parent.header)] if lane is None else lane
    lineup = Branch.at(parent, parent.tick_at(at)[0], lane, pilot)
    record_race(lineup, context.obj.config, out, force, as_json)


def review(
    file: Path,
    lane: SkaterLane = None,
    goal: ChosenGoal = None,
    pilot: Annotated[
        str | None, typer.Option(metavar="P", help="Your own model, if it skated in the race.")
    ] = None,
    out: Pdf = None,
    seed: Seed = 0,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Find where a skater's race was won and lost. Each better race is saved beside the report, or
    else beside FILE."""
    from game.coaching.review import review_without_advice, with_advice

    replay = load_rink_replay(file)
    header = replay.header
    if lane is not None and lane not in header.lanes and header.result_in(lane):
        raise UserError(f"lane {lane} has no splits, and so no review; `debrief` has what is known")
    seat = default_seat(header) if lane is None else header.seat_of(lane)
    check_suffix(out, ".pdf", force)
    with showing_progress("Reviewing") as progress:
        model = pilot and admit_pilot(pilot)
        result = with_advice(
            replay, review_without_advice(replay, seat, goal), seed or 0, progress, model
        )
    if out:
        from game.reports.review import write_report

        write_report(replay, result, out, force)
    moments = []
    for n, moment in enumerate(result.moments, 1):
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
            "times": result.chances.times.round(2).tolist(),
            "laps_to_go": result.chances.laps_to_go.round(2).tolist(),
            "lanes": header.lanes,
            "win": result.chances.win.round(4).tolist(),
            "goal": result.chances.success.round(4).tolist(),
        }
        about = {"lane": header.lanes[seat], "moments": moments, "goal": result.goal}
        texts = {"outcome": result.outcome, "summary": result.summary, "why": result.why}
        texts |= {"opening": result.opening, "basis": result.basis}
        print_json(about, texts, facts=result.facts, falls=result.falls, chances=chances)
        return
    print(f"{header.entries[seat].name}, lane {header.lanes[seat]}: {result.outcome}.")
    advice = filter(None, (*result.falls, result.opening, result.summary))
    print(result.why, "", *result.facts, "", *advice, sep="\n")
    for moment, row in zip(result.moments, moments, strict=True):
        print(f"\n{moment.advice}\n  {moment.evidence}\n  {row['replay']}")
    print(f"\n{result.basis}" + (f"\nThe report: {out}" if out else ""))


def debrief(file: Path, lane: SkaterLane = None, as_json: Json = False) -> None:
    """The facts of one skater's race, without simulation."""
    header = load_rink_replay(file).header
    lane = default_lane(header) if lane is None else lane
    if header.result_in(lane) is None:
        lanes = ", ".join(str(n) for n in sorted(result.lane for result in header.results))
        raise UserError(f"lane {lane}: this race has results for lanes {lanes or 'none'}")
    found = debrief_of(header, lane)
    field = [
        {"lane": result.lane, "name": result.name, "places": found.places.get(result.lane, [])}
        for result in header.results
    ]
    if as_json:
        own = {"lane": lane, "name": found.own.name, "why": found.why, "facts": found.facts}
        print_json(own, falls=found.falls, places=found.places.get(lane, []), field=field)
        return
    print(f"{found.own.name}, lane {lane}, {header.title}", found.why, "", sep="\n")
    print(*found.facts, "\nPlace by lap", sep="\n")
    squad = own_lanes(header.race)
    for result in header.results:
        places = "".join(f"{place:>3}" for place in found.places.get(result.lane, []))
        print(places, "", marked(result.name, result.lane in squad))
