"""`scout`, `forecast` and `debrief`: an athlete across races, a start list, and one race."""

from pathlib import Path
from typing import Annotated

import typer

from game.coaching.debrief import debrief_of
from game.commands.coaching import Whose
from game.commands.common import (
    Distance,
    Force,
    Json,
    Pdf,
    Setting,
    check_ending,
    report,
    reporting,
)
from game.commands.reading import Encoding, Meanings, opened, told_by
from game.commands.season import race_figures
from game.readers.skipped import parted
from game.readers.source import check_told, remember
from game.recordings.replay_file import load_rink_replay
from game.season.database import reading
from game.season.learned import forecaster_of
from game.season.meetings import meeting_sentences, meetings
from game.season.page import page_of
from game.season.people import People
from game.season.scouting import chances_for, identified, lane_of
from game.season.words import percent
from game.support.errors import UserError

MOST_PAGES = 200


def scout(
    athlete: str,
    distance: Distance = None,
    against: Annotated[str | None, typer.Option(metavar="A", help="A rival, head to head.")] = None,
    out: Pdf = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """An athlete across the season's races. ATHLETE is a name, or an id from a sheet."""
    if out:
        check_ending(out, ".pdf", force)
    with reporting("Reading the season") as progress:
        with reading(progress) as database:
            people = People.of_athlete(database, athlete)
        person = people.athlete_called(athlete)
        rival = people.athlete_called(against) if against else None
        page = page_of(person, progress).at(distance)
    if not page.races:
        raced = ", ".join(map(str, sorted(page.distances)))
        raise UserError(f"{person.name} has no race at {distance} m; the distances are {raced}")
    met = meeting_sentences(meetings(page.races, rival.id), person.id, rival.id) if rival else []
    pages = [page] if distance else [page.at(each) for each in sorted(page.distances)]
    if out:
        from game.reports.season import write_page

        write_page(page, out, force)
    if as_json:
        by_distance = {
            each.distance: each.counts
            | {
                "best_time": each.best_time,
                "rating": next(reversed(each.ratings), None),
                "patterns": each.patterns,
                "figures": [figure._asdict() for figure in each.figures],
                "passes": [lap._asdict() for lap in each.passes],
                "lanes": [lane._asdict() for lane in each.lanes],
                "trend": each.trend,
            }
            for each in pages
        }
        remark = None if page.patterns else page.pattern_lines[0]
        more = {
            "patterns": page.patterns,
            "remark": remark,
            "distances": by_distance,
            "against": met,
            "invented": person.invented,
        }
        races = [*map(race_figures, page.races)]
        report({"athlete": person.who.model_dump()} | page.counts | more | {"races": races}, True)
        return
    print(f"{person.label}: {page.summary}", *page.pattern_lines, sep="\n")
    for each in pages:
        print(f"\n{each.distance} m: {each.summary}\n{'':<28}{'own':>10}{'others':>12}")
        for name, own, others in each.figures:
            print(f"{name:<28}{own:>10}{others:>12}")
        print(each.trend, *(each.patterns if len(pages) > 1 else ()), sep="\n")
    if rival:
        print(f"\nAgainst {rival.name}:", *met, sep="\n")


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
    with reporting("Reading the season") as progress:
        with reading(progress) as database:
            starters = (who for heat in heats for who in heat.starters.values())
            people = People.of_starters(database, starters)
        forecaster = forecaster_of(people.invented, progress)
    if out:
        from game.coaching.season_heat import cards_with_a_plan
        from game.reports.season import write_heats

        own = people.athlete_called(athlete) if athlete else None
        printed = [heat for heat in heats if not own or lane_of(heat, people, own)]
        if not 0 < len(printed) <= MOST_PAGES:
            raise UserError(f"--out: that makes {len(printed)} pages; it takes 1 to {MOST_PAGES}")
        cards = [
            cards_with_a_plan(h, people, forecaster, lane_of(h, people, own), setting.config)
            for h in printed
        ]
        write_heats(list(zip(printed, cards, strict=True)), out, force)

    races = []
    for heat in heats:
        chances = (each.round(4).tolist() for each in chances_for(heat, people, forecaster))
        skaters = [
            {
                "lane": lane,
                "name": who.name,
                "win": win,
                "advance": advance,
                "remark": identified(people, who).remark or None,
            }
            for (lane, who), win, advance in zip(heat.starters.items(), *chances, strict=True)
        ]
        races.append({"id": heat.title, "distance": heat.distance, "skaters": skaters})
        if not as_json:
            unsure = "" if heat.distance else " (no distance is given; add --distance)"
            print(f"{heat.title}{unsure}\n lane   win  top two")
            for row in skaters:
                win, advance = percent(row["win"]), percent(row["advance"])
                about = " · ".join(filter(None, (row["name"], row["remark"])))
                print(f"{row['lane']:>5}  {win:>4}  {advance:>7}  {about}")
    if as_json:
        more = {"skipped": [each.figures for each in skipped], "invented": people.invented}
        report({"races": races} | more, True)
    else:
        print(*["These chances are from invented races.\n"] * people.invented, end="")
        print(*(f"Skipped {each.id}: {each.reason}\n" for each in skipped), sep="", end="")


def debrief(file: Path, lane: Whose = None, as_json: Json = False) -> None:
    """The facts of one skater's race, without simulation."""
    header = load_rink_replay(file).header
    lane = header.lanes[header.featured_seat] if lane is None else lane
    if header.result_in(lane) is None:
        lanes = ", ".join(str(n) for n in sorted(result.lane for result in header.results))
        raise UserError(f"lane {lane}: this race has results for lanes {lanes or 'none'}")
    told = debrief_of(header, lane)
    field = [
        {"lane": result.lane, "name": result.name, "places": told.places.get(result.lane, [])}
        for result in header.results
    ]
    if as_json:
        own = {"lane": lane, "name": told.own.name, "facts": told.facts}
        report(own | {"places": told.places.get(lane, []), "field": field}, True)
        return
    print(f"{told.own.name}, lane {lane}, {header.title}", *told.facts, "\nPlace by lap", sep="\n")
    for result in header.results:
        print("".join(f"{place:>3}" for place in told.places.get(result.lane, [])), "", result.name)
