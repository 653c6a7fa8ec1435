"""`scout`: an athlete across their races."""

from typing import Annotated

import typer

from game.commands.common import (
    Distance,
    Force,
    Json,
    Pdf,
    check_ending,
    report,
    reporting,
)
from game.commands.season import race_figures
from game.season.database import reading
from game.season.meetings import meeting_sentences, meetings
from game.season.page import page_of
from game.season.people import People
from game.support.errors import UserError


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
        from game.reports.athlete_page import write_page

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
