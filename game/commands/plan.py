"""`plan`: tactics compared before a race."""

from pathlib import Path
from typing import Annotated

import typer

from game.coaching.next_race import NextRace, invented_entrant, skaters_of, typical_of
from game.commands.common import (
    Athletes,
    BodyName,
    ChosenGoal,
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
from game.rink.goal import Goal
from game.settings.config import Config
from game.sport.namesakes import Namesakes, answers_to
from game.support.errors import UserError


def plan(
    context: typer.Context,
    athletes: Athletes = None,
    races: Annotated[
        Path | None, typer.Option(metavar="SHEET", help="Draw the rivals from its skaters.")
    ] = None,
    start_list: Annotated[
        Path | None,
        typer.Option("--heat", metavar="SHEET", help="A start list, with rivals from the season."),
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
    goal: ChosenGoal = None,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Compare race plans by their chances of winning and of the top two."""
    from game.coaching.plans import compare_plans, conclusion, level_word

    setting: Setting = context.obj
    config, usual = setting.config, Goal.WIN
    own, seated = athletes_of(athletes, body)
    if start_list:
        if not skater or any((athletes, races, body, lane, skaters)):
            raise UserError("--heat takes --skater, and gives the field and the lanes itself")
        heat, usual = _heat_in(start_list, skater, distance, config)
    elif skater and (body or own or not races):
        raise UserError(
            "--skater names one of the skaters of --races, and doesn't go with --body or --athlete"
        )
    else:
        rivals, raced = _skaters_in(races, config, distance) if races else ([], None)
        athlete = (
            _called(skater, rivals, races) if skater else own or invented_entrant(body, config)
        )
        field = skaters or config.race.skaters
        metres = setting.distance(distance or raced)
        heat = NextRace.among(metres, lane, athlete, field, rivals, seated, config)
    with reporting("Skating the plans") as progress:
        verdicts = compare_plans(heat, config, seed or 0, count, progress, goal or usual)
    if as_json:
        goal = Goal.ADVANCE if verdicts[0].places > 1 else Goal.WIN
        about = {"heat": heat.description, "goal": goal, "races": verdicts[0].races}
        report(about | {"plans": [verdict.figures for verdict in verdicts]}, True)
        return
    print(f"{heat.description}. {verdicts[0].races} simulated races for each plan.")
    print(f"{conclusion(verdicts)}\n{'plan':<52}{'wins (95% interval)':<22}top two")
    for verdict in verdicts:
        level = level_word(verdict, verdicts)
        print(f"{verdict.plan.name:<52}{verdict.wins!s:<22}{verdict.top_two!s:<22}{level}".rstrip())
    print("", *verdicts[0].plan.orders, sep="\n")


def _heat_in(sheet: Path, name: str, distance: int | None, config: Config) -> tuple[NextRace, Goal]:
    """The first of its heats that the skater is in, and the usual goal there."""
    from game.coaching.season_heat import goal_in, next_race_of
    from game.readers.skipped import parted
    from game.readers.source import open_source
    from game.readers.start_lists import read_start_lists
    from game.season.database import reading
    from game.season.learned import forecaster_of
    from game.season.people import People
    from game.season.scouting import lane_of

    with reading() as database:
        people = People.of_athlete(database, name)
    person = people.athlete_called(name)
    for heat in parted(read_start_lists(open_source(sheet), config.track, distance)[0])[0]:
        if lane := lane_of(heat, people, person):
            with reporting("Reading the season") as progress:
                forecaster = forecaster_of(people.invented, progress)
            return next_race_of(heat, lane, people, forecaster, config), goal_in(heat)
    raise UserError(f"{sheet}: {person.name} is in none of its heats")


def _skaters_in(sheet: Path, config: Config, distance: int | None) -> tuple[list[Entrant], int]:
    """Each in the body of their middle race, and the distance [m] of the first race."""
    from game.rebuild.sheet_races import sheet_races

    headers = [header for header, _ in sheet_races(sheet, config, distance)]
    skaters = [skater for header in headers for skater in skaters_of(header)]
    if not skaters:
        raise UserError(f"{sheet}: nobody finishes a race in it without a fall")
    return typical_of(skaters, distance or headers[0].distance, config), headers[0].distance


def _called(name: str, skaters: list[Entrant], sheet: Path | None) -> Entrant:
    found = [skater for skater in skaters if answers_to(skater.who, name)]
    if not found:
        raise UserError(f"{sheet}: nobody named '{name}' finishes a race in it without a fall")
    if len(found) > 1:
        people = [skater.who for skater in found]
        raise Namesakes(people, f'Write it as in --skater "{people[0].label}".')
    return found[0]
