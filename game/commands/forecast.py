"""`forecast`: the chances for a start list."""

from pathlib import Path
from typing import Annotated

import typer

from game.commands.common import (
    Force,
    Json,
    Setting,
    check_ending,
    report,
    reporting,
)
from game.commands.reading import Encoding, Meanings, opened, told_by
from game.commands.rule_options import Advance, ByTime, Heats
from game.readers.skipped import parted
from game.readers.source import check_told, remember
from game.season.database import reading
from game.season.learned import forecaster_of
from game.season.people import People
from game.season.scouting import chances_for, identified, lane_of, told_rule
from game.season.words import percent
from game.support.errors import UserError

MOST_PAGES = 200


def forecast(
    context: typer.Context,
    sheet: Path,
    distance: Annotated[
        int | None, typer.Option(metavar="M", help="For races that give none.")
    ] = None,
    athlete: Annotated[
        str | None,
        typer.Option(metavar="A", help="Yours: the pages are of their heats, with a plan."),
    ] = None,
    advance: Advance = None,
    by_time: ByTime = None,
    heats_in_round: Heats = None,
    meanings: Meanings = None,
    encoding: Encoding = None,
    out: Annotated[
        Path | None, typer.Option(metavar="HEATS.pdf", help="A page for each heat.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Chances for the races of a start list, from the season and nothing else."""
    from game.readers.start_lists import read_start_lists
    from game.rebuild.importing import nothing_usable

    setting: Setting = context.obj
    if out:
        check_ending(out, ".pdf", force)
    told = told_by(meanings, encoding)
    source = opened(sheet, told)
    found, columns = read_start_lists(source, setting.config.track, distance)
    check_told(source, told, columns)
    heats, skipped = parted(found)
    if not heats:
        raise nothing_usable(source.name, skipped)
    remember(source, told, columns)
    heats = told_rule(heats, advance, by_time, heats_in_round)
    with reporting("Reading the season") as progress:
        with reading(progress) as database:
            starters = (who for heat in heats for who in heat.starters.values())
            people = People.of_starters(database, starters)
        forecaster = forecaster_of(people.invented, progress)
    forecasts = list(zip(heats, chances_for(heats, people, forecaster), strict=True))
    if out:
        from game.coaching.season_heat import briefing_for
        from game.reports.heat_page import write_heats

        own = people.athlete_called(athlete) if athlete else None
        printed = [each for each in forecasts if not own or lane_of(each[0], people, own)]
        if not 0 < len(printed) <= MOST_PAGES:
            raise UserError(f"--out: that makes {len(printed)} pages; it takes 1 to {MOST_PAGES}")
        known = people, forecaster, setting.config
        pages = [briefing_for(h, c, lane_of(h, people, own), *known) for h, c in printed]
        write_heats(pages, out, force)

    races = []
    for heat, chances in forecasts:
        rows = zip(heat.starters.items(), *(own.round(4).tolist() for own in chances), strict=True)
        skaters = [
            {
                "lane": lane,
                "name": who.name,
                "win": win,
                "advance": through,
                "remark": identified(people, who).remark or None,
            }
            for (lane, who), win, through in rows
        ]
        rule = heat.rule and heat.rule.figures
        races.append(
            {"id": heat.title, "distance": heat.distance, "rule": rule, "skaters": skaters}
        )
        if not as_json:
            print(heat.title + ("" if heat.distance else " (no distance is given; add --distance)"))
            print(
                f"{heat.rule.words}\n lane   win  through" if heat.rule else " lane   win  top two"
            )
            for row in skaters:
                about = " · ".join(filter(None, (row["name"], row["remark"])))
                shares = f"{percent(row['win']):>4}  {percent(row['advance']):>7}"
                print(f"{row['lane']:>5}  {shares}  {about}")
    if as_json:
        more = {"skipped": [each.figures for each in skipped], "invented": people.invented}
        report({"races": races} | more, True)
    else:
        print(*["These chances are from invented races.\n"] * people.invented, end="")
        print(*(f"Skipped {each.id}: {each.reason}\n" for each in skipped), sep="", end="")
