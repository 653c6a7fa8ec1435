"""`forecast`: each skater's chances in the races of a start list."""

from pathlib import Path
from typing import Annotated

import typer

from game.commands.context import Context
from game.commands.option_groups import expand_option_groups
from game.commands.options import DefaultDistance, Force, Json, RuleOptions
from game.commands.output import check_suffix, print_json, showing_progress
from game.commands.reading import TableOptions, open_with_progress
from game.readers.skipped import split_skipped
from game.readers.source import check_answers, save_answers
from game.season.database import reading
from game.season.forecast_cache import forecaster_of
from game.season.people import People
from game.season.scouting import chances_for, lane_of, match_starter, with_given_rule
from game.season.squad import current_squad
from game.season.words import percent
from game.sport.words import marked
from game.support.errors import UserError


@expand_option_groups
def forecast(
    context: Context,
    sheet: Path,
    distance: DefaultDistance = None,
    athlete: Annotated[
        str | None,
        typer.Option(metavar="A", help="Yours: the pages are of their heats, with a plan."),
    ] = None,
    for_squad: Annotated[
        bool, typer.Option("--squad", help="The same for everyone in the squad.")
    ] = False,
    *,
    given: RuleOptions,
    options: TableOptions,
    out: Annotated[
        Path | None, typer.Option(metavar="HEATS.pdf", help="A page for each heat.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Chances for the races of a start list, from the season and nothing else."""
    from game.readers.start_lists import read_start_lists
    from game.rebuild.importing import no_usable_race_error

    check_suffix(out, ".pdf", force)
    if for_squad and (athlete or not out):
        raise UserError(
            "--squad chooses the pages to print, so it needs --out and takes no --athlete"
        )
    hints = options.hints()
    source = open_with_progress(sheet, hints)
    found, columns = read_start_lists(source, context.obj.config.track, distance)
    check_answers(source, hints, columns)
    heats, skipped = split_skipped(found)
    if not heats:
        raise no_usable_race_error(source.name, skipped)
    save_answers(source, hints, columns)
    heats = with_given_rule(heats, given.advance, given.by_time, given.heats)
    with showing_progress("Reading the season") as progress:
        with reading(progress) as database:
            starters = (who for heat in heats for who in heat.starters.values())
            people = People.of_starters(database, starters)
        forecaster = forecaster_of(people.invented, progress)
    forecasts = list(zip(heats, chances_for(heats, people, forecaster), strict=True))
    if out:
        from game.coaching.season_heat import MAX_PAGES, briefing_for, squad_briefings
        from game.reports.heat_page import write_heats

        if for_squad:
            with showing_progress("Skating the plans") as progress:
                pages = squad_briefings(heats, context.obj.config, progress)
        else:
            own = people.athlete_called(athlete) if athlete else None
            printed = [(h, c) for h, c in forecasts if not own or lane_of(h, people, own)]
            if not 0 < len(printed) <= MAX_PAGES:
                raise UserError(
                    f"--out: that makes {len(printed)} pages; it takes 1 to {MAX_PAGES}"
                )
            shared = people, forecaster, context.obj.config
            pages = [briefing_for(h, c, lane_of(h, people, own), *shared) for h, c in printed]
        write_heats(pages, out, force)

    races, squad = [], current_squad(people.invented)
    for heat, chances in forecasts:
        rows = zip(heat.starters.items(), *(own.round(4).tolist() for own in chances), strict=True)
        skaters = [
            {
                "lane": lane,
                "name": who.name,
                "win": win,
                "advance": through,
                "remark": match_starter(people, who).remark or None,
                "squad": squad.has(who),
            }
            for (lane, who), win, through in rows
        ]
        rule = heat.rule and heat.rule.figures
        races.append(
            {"id": heat.title, "distance": heat.distance, "rule": rule, "skaters": skaters}
        )
        if not as_json:
            print(heat.title + ("" if heat.distance else " (no distance is given; add --distance)"))
            if heat.rule:
                print(heat.rule.words)
            print(" lane   win  through" if heat.rule else " lane   win  top two")
            for row in skaters:
                name = marked(row["name"], row["squad"])
                about = " · ".join(filter(None, (name, row["remark"])))
                shares = f"{percent(row['win']):>4}  {percent(row['advance']):>7}"
                print(f"{row['lane']:>5}  {shares}  {about}")
    if as_json:
        print_json(races=races, skipped=[s.figures for s in skipped], invented=people.invented)
        return
    if people.invented:
        print("These chances are from invented races.")
    for each in skipped:
        print(f"Skipped {each.id}: {each.reason}")
