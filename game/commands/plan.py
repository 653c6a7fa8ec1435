"""`plan`: compares tactics before a race, by simulating each many times."""

from dataclasses import astuple, replace
from pathlib import Path
from typing import Annotated

import typer

from game.coaching.next_race import NextRace, invented_entrant, median_entrants, skaters_of
from game.commands.context import Context
from game.commands.option_groups import expand_option_groups
from game.commands.options import BodyName, ChosenGoal, Distance, Json, RuleOptions, Seed, Skaters
from game.commands.output import print_json, showing_progress
from game.commands.race_options import Athletes, entrants_from_option
from game.racing.lineup import Entrant
from game.readers.skipped import split_skipped
from game.readers.source import open_source
from game.season.database import reading
from game.season.squad import current_squad
from game.settings.config import Config
from game.sport.namesakes import Namesakes, answers_to
from game.sport.qualifying import ASSUMED_RULE
from game.support.errors import UserError


@expand_option_groups
def plan(
    context: Context,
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
    *,
    rule: RuleOptions,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Compare race plans by their chances of winning and of going through."""
    from game.coaching.plan_words import STANDING_WORDS, conclusion, second_rate
    from game.coaching.plans import compare_plans

    config = context.obj.config
    own, by_lane = entrants_from_option(athletes, body)
    if start_list:
        if any((athletes, races, body, lane, skaters)) or not (skater or current_squad().members):
            raise UserError("--heat takes --skater, and gives the field and the lanes itself")
        heat = _heat_from_start_list(start_list, skater, distance, rule, config)
    elif skater and (body or own or not races):
        raise UserError(
            "--skater names one of the skaters of --races, and doesn't go with --body or --athlete"
        )
    else:
        rivals, sheet_distance = _sheet_skaters(races, config, distance) if races else ([], None)
        athlete = _skater_named(skater, rivals, races) if skater else own
        if not (athlete or body):
            athlete = next((each for each in rivals if current_squad().has(each.who)), None)
        athlete = athlete or invented_entrant(body, config)
        field = skaters or config.race.skaters
        metres = context.obj.distance(distance or sheet_distance)
        heat = NextRace.among(metres, lane, athlete, field, rivals, by_lane, config)
        if rule != RuleOptions():
            heat = replace(heat, rule=ASSUMED_RULE.with_numbers(*astuple(rule)))
    with showing_progress("Skating the plans") as progress:
        verdicts = compare_plans(heat, config, seed or 0, count, progress, goal or heat.usual_goal)
    if as_json:
        print_json(
            heat=heat.description,
            goal=verdicts[0].goal,
            rule=heat.rule and heat.rule.figures,
            races=verdicts[0].races,
            best=verdicts[0].plan.name,
            conclusion=conclusion(verdicts),
            plans=[verdict.figures for verdict in verdicts],
        )
        return
    print(f"{heat.description}. {verdicts[0].races} simulated races for each plan.")
    print(*filter(None, (heat.rule.words if heat.rule else "", conclusion(verdicts))), sep="\n")
    print(f"{'plan':<52}{'wins (95% interval)':<22}{second_rate(heat, verdicts[0])[0]}")
    for verdict in verdicts:
        shares = f"{verdict.wins!s:<22}{second_rate(heat, verdict)[1]!s:<22}"
        print(f"{verdict.plan.name:<52}{shares}{STANDING_WORDS[verdict.standing]}")
    print("", *verdicts[0].plan.orders, sep="\n")


def _heat_from_start_list(
    sheet: Path, name: str | None, distance: int | None, rule: RuleOptions, config: Config
) -> NextRace:
    """Return the skater's first heat, or without a name that of the first of the squad."""
    from game.coaching.season_heat import next_race_of
    from game.readers.start_lists import read_start_lists
    from game.season.forecast_cache import forecaster_of
    from game.season.people import People
    from game.season.scouting import chances_for, lane_of, round_with, with_given_rule

    squad = current_squad()
    with reading() as database:
        people = People.of_athlete(database, name) if name else People(database, squad.invented)
    person = people.athlete_called(name) if name else None
    found, skipped = split_skipped(read_start_lists(open_source(sheet), config.track, distance)[0])
    if not found:
        raise UserError(f"{sheet}: {skipped[0].reason}")
    heats = with_given_rule(found, *astuple(rule))
    for n, heat in enumerate(heats):
        own = [lane_of(heat, people, person)] if person else squad.lanes_among(heat.starters)
        if lane := next(iter(own), None):
            with showing_progress("Reading the season") as progress:
                forecaster = forecaster_of(people.invented, progress)
            its_round = round_with(heats, n)
            chances = chances_for(its_round, people, forecaster)[its_round.index(heat)]
            return next_race_of(heat, chances, lane, people, forecaster, config)
    if person:
        raise UserError(f"{sheet}: {person.name} is in none of its heats")
    raise UserError(f"{sheet}: none of the squad is in its heats; give --skater")


def _sheet_skaters(sheet: Path, config: Config, distance: int | None) -> tuple[list[Entrant], int]:
    """Return the skaters, each in the body of their median race, and the first distance [m]."""
    from game.rebuild.importing import sheet_races

    headers = [header for header, _ in sheet_races(sheet, config, distance)]
    skaters = [skater for header in headers for skater in skaters_of(header)]
    if not skaters:
        raise UserError(f"{sheet}: nobody finishes a race in it without a fall")
    return median_entrants(skaters, distance or headers[0].distance, config), headers[0].distance


def _skater_named(name: str, skaters: list[Entrant], sheet: Path | None) -> Entrant:
    found = [skater for skater in skaters if answers_to(skater.who, name)]
    if not found:
        raise UserError(f"{sheet}: nobody named '{name}' finishes a race in it without a fall")
    if len(found) > 1:
        people = [skater.who for skater in found]
        raise Namesakes(people, f'Write it as in --skater "{people[0].label}".')
    return found[0]
