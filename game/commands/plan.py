"""`plan`: tactics compared before a race."""

from pathlib import Path
from typing import Annotated

import typer

from game.coaching.next_race import NextRace, invented_entrant, skaters_of, strongest_of
from game.commands.common import (
    Athletes,
    BodyName,
    Distance,
    Json,
    Seed,
    Setting,
    Skaters,
    athletes_of,
    report,
    reporting,
)
from game.racing.lineup import Entrant
from game.settings.config import Config
from game.sport.namesakes import Namesakes, answers_to
from game.support.errors import UserError


def plan(
    context: typer.Context,
    athletes: Athletes = None,
    races: Annotated[
        Path | None, typer.Option(metavar="SHEET", help="Draw the rivals from its skaters.")
    ] = None,
    skater: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Plan for this skater of the sheet, by name or id."),
    ] = None,
    body: BodyName = None,
    lane: Annotated[
        int | None, typer.Option(metavar="N", help="From 1, the inside. Default: 3.")
    ] = None,
    distance: Distance = None,
    skaters: Skaters = None,
    count: Annotated[
        int | None, typer.Option(min=1, max=20_000, metavar="N", help="Races for each plan.")
    ] = None,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Compare tactical plans by their chances of winning and of the top two."""
    from game.coaching.plans import compare_plans

    setting: Setting = context.obj
    config = setting.config
    own, seated = athletes_of(athletes, body)
    if skater and (body or own or not races):
        raise UserError(
            "--skater names one of the skaters of --races, and doesn't go with --body or --athlete"
        )
    rivals, raced = _skaters_in(races, config, distance) if races else ([], None)
    athlete = _called(skater, rivals, races) if skater else own or invented_entrant(body, config)
    field = skaters or config.race.skaters
    metres = setting.distance(distance or raced)
    heat = NextRace.among(metres, lane, athlete, field, rivals, seated, config)
    with reporting("Skating the plans") as progress:
        verdicts = compare_plans(heat, config, seed or 0, count, progress)
    if as_json:
        plans = [verdict.figures for verdict in verdicts]
        report({"heat": heat.description, "races": verdicts[0].races, "plans": plans}, True)
        return
    print(f"{heat.description}. {verdicts[0].races} simulated races for each plan.")
    print(f"{'plan':<30}{'wins (95% interval)':<24}top two")
    for verdict in verdicts:
        print(
            f"{verdict.plan.name:<30}{verdict.share(verdict.wins):<24}{verdict.share(verdict.top_two)}"
        )


def _skaters_in(sheet: Path, config: Config, distance: int | None) -> tuple[list[Entrant], int]:
    """Each in the body of their strongest race, and the distance [m] of the first race."""
    from game.rebuild.sheet_races import sheet_races

    headers = [header for header, _ in sheet_races(sheet, config, distance)]
    skaters = [skater for header in headers for skater in skaters_of(header)]
    if not skaters:
        raise UserError(f"{sheet}: nobody finishes a race in it without a fall")
    return strongest_of(skaters, distance or headers[0].distance, config), headers[0].distance


def _called(name: str, skaters: list[Entrant], sheet: Path | None) -> Entrant:
    found = [skater for skater in skaters if answers_to(skater.who, name)]
    if not found:
        raise UserError(f"{sheet}: nobody named '{name}' finishes a race in it without a fall")
    if len(found) > 1:
        people = [skater.who for skater in found]
        raise Namesakes(people, f'Write it as in --skater "{people[0].label}".')
    return found[0]
