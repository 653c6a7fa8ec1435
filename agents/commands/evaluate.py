"""`evaluate`: a pilot's record over many races."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer

from agents.evaluation.win_rates import evaluate
from agents.relay.evaluation import evaluate_team
from agents.road.evaluation import habits, record, ride
from game.commands.context import LazyConfig
from game.commands.options import (
    BodyName,
    Distance,
    Duel,
    Json,
    PilotName,
    RaceGoal,
    RelayKind,
    RiderName,
    RivalName,
    Rivals,
    Seed,
    Skaters,
)
from game.commands.output import progress_bar, report
from game.racing.pilots import RIVAL, SCRIPTED, SHIPPED_AGENT, load_pilot, load_team, racing_for
from game.racing.road_lineup import RANDOM, RoadLineup
from game.readers.skipped import Skipped, split_skipped
from game.readers.source import open_source
from game.rink.goal import Goal
from game.rink.model import SEED_LIMIT
from game.support.errors import UserError

USUAL_RACES, MOST_RACES = 500, 100_000
USUAL_ROAD_RACES, MOST_ROAD_RACES = 10_000, 200_000

app = typer.Typer(no_args_is_help=True)


@app.command()
def rink(
    context: typer.Context,
    pilot: PilotName = SHIPPED_AGENT,
    rivals: Rivals = "",
    relay: RelayKind = None,
    goal: RaceGoal = Goal.WIN,
    races: Annotated[
        Path | None, typer.Option(metavar="SHEET", help="Replace each skater of these races.")
    ] = None,
    count: Annotated[
        int | None,
        typer.Option(min=1, max=MOST_RACES, metavar="N", help="Default: 500, or the whole sheet."),
    ] = None,
    distance: Distance = None,
    body: BodyName = None,
    skaters: Skaters = None,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """The pilot takes one seat, lane after lane: against the rivals in the same body, or in
    the place and body of each skater of a sheet. The rivals are scripted, or rival in a relay."""
    setting: LazyConfig = context.obj
    seeds = np.random.default_rng(seed).integers(SEED_LIMIT, size=count or USUAL_RACES)
    if relay:
        if races or goal != Goal.WIN:
            raise UserError("--relay is a new race, for the win: drop --races and --goal")
        team, others = load_team(pilot), load_team(rivals or RIVAL)
        with progress_bar() as progress:
            advance = partial(progress.advance, progress.add_task("Racing", total=len(seeds)))
            field = distance, body, skaters, others
            figures = evaluate_team(team, setting.config, relay, seeds, *field, advance)
        report(figures, as_json)
        return
    rivals = rivals or SCRIPTED
    if races:
        if body or skaters or (rivals, goal) != (SCRIPTED, Goal.WIN):
            raise UserError("--races has its own --body, --skaters, --rivals and --goal")
        _on_sheet(setting, pilot, races, count, distance, seed or 0, as_json)
        return
    distance = setting.distance(distance)
    bodies = setting.config.same_bodies(body, skaters)
    places = goal.places(setting.config.rules, len(bodies))
    skater, others = (racing_for(load_pilot(name), places) for name in (pilot, rivals))
    with progress_bar() as progress:
        task = progress.add_task("Racing", total=len(seeds))
        advance = partial(progress.advance, task)
        figures = evaluate(skater, setting.config, distance, seeds, bodies, others, advance)
    report(figures, as_json)


@app.command()
def road(
    context: typer.Context,
    pilot: RiderName = SHIPPED_AGENT,
    count: Annotated[
        int, typer.Option(min=1, max=MOST_ROAD_RACES, metavar="N", help="Races.")
    ] = USUAL_ROAD_RACES,
    seed: Seed = 0,
    duel: Duel = False,
    rival: RivalName = None,
    as_json: Json = False,
) -> None:
    """The rider's win rate against the random rival, or in a duel; and its habits."""
    setting: LazyConfig = context.obj
    lineup = RoadLineup(seed or 0, pilot, rival or RANDOM, duel)
    rules, riders, random = lineup.line_up(setting.config)
    with progress_bar() as progress:
        task = progress.add_task("Riding", total=rules.finish)
        races = ride(rules, riders, count, random, lambda n: progress.update(task, completed=n))
    report(record(races) | habits(races), as_json)


def _on_sheet(
    setting: LazyConfig,
    pilot: str,
    sheet: Path,
    count: int | None,
    distance: int | None,
    seed: int,
    as_json: bool,
) -> None:
    """`count` limits the seats that are skated, and `distance` picks the races."""
    from agents.evaluation.replacing import Replacement, figures_of, fitted_races
    from game.rebuild.importing import no_usable_race_error, races_in

    skater = load_pilot(pilot)
    found, skipped = split_skipped(races_in(open_source(sheet), setting.config, distance).races)
    found = [each for each in found if not each.race.facts.relay]
    races = [race for race in found if distance in (None, race.race.distance)]
    if not races and not skipped:
        raise UserError(f"{sheet}: has no race of {distance} m")
    rows: list[Replacement] = []
    control: list[Replacement] = []
    with progress_bar() as progress:
        task = progress.add_task("Fitting bodies and racing", total=len(races))
        for outcome in fitted_races(races, setting.config, seed):
            progress.advance(task)
            if isinstance(outcome, Skipped):
                skipped.append(outcome)
            else:
                rows += outcome.skated_by(skater)
                control += outcome.skated_by(load_pilot(RIVAL))
            if count and len(rows) >= count:
                del rows[count:], control[count:]
                break
    if not rows:
        raise no_usable_race_error(str(sheet), skipped)

    figures: dict[str, Any] = figures_of(rows, control)
    if as_json:
        details = {"seats": [vars(row) for row in rows], "skipped": [r.figures for r in skipped]}
        report(figures | details, as_json=True)
        return
    print("   real  best solo    pilot   gain  place (real > pilot), skater")
    for row in rows:
        skated = (
            f"{row.time:8.3f} {row.real_time - row.time:+6.2f}"
            if row.time
            else f"{'not clean':>15}"
        )
        places = f"{row.real_place} > {row.place}"
        times = f"{row.real_time:7.3f}  {row.best_solo_time:9.3f} {skated}"
        print(f"{times}  {places}  {row.name}, {row.race}{' (fell)' if row.fell else ''}")
        if row.remark:
            print(f"{'':9}{row.remark}")
    for race in skipped:
        print(f"Skipped {race.id}: {race.reason}")
    print("Only those who finished without a fall or a penalty are replaced.")
    print(
        "The control is an ordinary skater in the same seats, and should gain nothing. So every\n"
        "gain rests on how well an ordinary skater is assumed to skate. Falls are left out of it.\n"
    )
    report(figures, as_json=False)
