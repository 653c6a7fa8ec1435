"""`plan`: tactics compared before a race."""

from pathlib import Path
from typing import Annotated

import typer

from game.coaching.heat import Heat, skaters_of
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
from game.config import Config
from game.errors import UserError
from game.records.lineup import Named


def plan(
    context: typer.Context,
    athletes: Athletes = None,
    races: Annotated[
        Path | None, typer.Option(metavar="SHEET", help="Draw the rivals from its skaters.")
    ] = None,
    skater: Annotated[
        str | None, typer.Option(metavar="NAME", help="Plan for this skater of the sheet.")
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
    athlete: Named = (body or config.race.body).lower().replace("_", " "), config.body(body)
    athlete = _named(skater, rivals, races) if skater else own or athlete
    field = skaters or config.race.skaters
    heat = Heat.of(setting.distance(distance or raced), lane, athlete, field, rivals, seated)
    with reporting("Skating the plans") as progress:
        verdicts = compare_plans(heat, config, setting.load_pilot, seed or 0, count, progress)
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


def _skaters_in(sheet: Path, config: Config, distance: int | None) -> tuple[list[Named], int]:
    """Each in the body of their strongest race, and the distance [m] of the first race."""
    from game.records.importing import replays_in
    from game.rink.pacing import solo_estimate

    headers = [replay.header for replay in replays_in(sheet, config, distance)]
    skaters = [skater for header in headers for skater in skaters_of(header)]
    if not skaters:
        raise UserError(f"{sheet}: nobody finishes a race in it without a fall")
    metres = distance or headers[0].distance
    skaters.sort(key=lambda skater: -solo_estimate(skater[1], metres, config.conditions))
    return list(dict(skaters).items()), headers[0].distance


def _named(name: str, skaters: list[Named], sheet: Path | None) -> Named:
    for skater in skaters:
        if skater[0].casefold() == name.strip().casefold():
            return skater
    raise UserError(f"{sheet}: nobody named '{name}' finishes a race in it without a fall")
