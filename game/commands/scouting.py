"""`scout`: sums up one athlete's races of the season."""

from dataclasses import replace
from typing import Annotated, Any

import typer

from game.commands.options import Distance, FirstDay, Force, Json, LastDay, Pdf
from game.commands.output import check_suffix, print_json, showing_progress
from game.commands.reading import days_between
from game.commands.season import race_json
from game.season.database import reading
from game.season.exit_stats import EXIT_HEADINGS
from game.season.head_to_head import meeting_sentences
from game.season.page import Page, page_of
from game.season.people import People, Person
from game.season.squad import Member
from game.season.training import training_of
from game.sport.exits import Cause
from game.support.errors import UserError

MAX_RACE_IDS = 8  # printed for each cause of going out of a competition


def scout(
    athlete: str,
    distance: Distance = None,
    first: FirstDay = None,
    last: LastDay = None,
    stage: Annotated[
        str, typer.Option("--round", metavar="R", help="Only this round, such as semi-finals.")
    ] = "",
    against: Annotated[str | None, typer.Option(metavar="A", help="A rival, head to head.")] = None,
    out: Pdf = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """An athlete across the season's races. ATHLETE is a name, or an id from a sheet."""
    check_suffix(out, ".pdf", force)
    selection = replace(days_between(first, last), round=stage.strip())
    with showing_progress("Reading the season") as progress:
        with reading(progress) as database:
            people = People.of_athlete(database, athlete)
        person = people.athlete_called(athlete)
        rival = people.athlete_called(against) if against else None
        page = page_of(person, progress).at(distance).within(selection)
    if not page.races:
        raise UserError(page.why_empty)
    if out:
        from game.reports.athlete_page import write_page

        write_page(page, people, out, force, rival)
    meetings = meeting_sentences(page.meetings_with(rival), person.id, rival.id) if rival else []
    with reading() as database:
        training = training_of(database, Member.of(person)).lines
    if as_json:
        print_json(_page_json(page, people), against=meetings, training=training)
        return
    _print_page(page, people, rival, meetings)
    if training:
        print("\nTraining:", *training, sep="\n")


def _exits_json(page: Page) -> dict[str, Any]:
    """Count how the athlete went out of competitions, by cause, beside their opponents."""
    exits = page.exits
    return {
        "exits": exits.counts,
        "exit_races": {cause: exits.races(cause) for cause in Cause},
        "qualifying_starts": exits.starts,
        "field_exits": {cause: exits.others[cause] for cause in Cause},
        "field_qualifying_starts": exits.others_starts,
        "penalty_reasons": page.penalty_reasons,
    }


def _page_json(page: Page, people: People) -> dict[str, Any]:
    by_distance = {
        each.distance: each.counts
        | _exits_json(each)
        | {
            "best_time": each.best_time,
            "rating": next(reversed(each.ratings), None),
            "patterns": each.patterns,
            "figures": [figure._asdict() for figure in each.figures],
            "passes": [lap._asdict() for lap in each.passes],
            "lanes": [lane._asdict() for lane in each.lanes],
            "trend": each.trend,
        }
        for each in map(page.at, page.distances_shown)
    }
    rivals = [
        {"name": people.by_id[n].label, "meetings": count, "ahead": ahead, "behind": behind}
        for n, count, ahead, behind in page.rivals
    ]
    return {
        "athlete": page.person.who.model_dump(),
        **page.counts,
        **_exits_json(page),
        "patterns": page.patterns,
        "remark": None if page.patterns else page.pattern_lines[0],
        "distances": by_distance,
        "rivals": rivals,
        "invented": page.person.invented,
        "races": [*map(race_json, page.races)],
        "relays": [relay.figures for relay in page.relays],
    }


def _print_exits(page: Page) -> None:
    exits, row = page.exits, "{:<26}{:>4}{:>11}{:>14}{:>11}  {}"
    print(exits.headline)
    if exits.starts:
        print(row.format(*EXIT_HEADINGS, "Race ids, the latest first"))
    for cause in exits.commonest_first:
        ids = exits.races(cause)[::-1]
        shown = " ".join(map(str, ids[:MAX_RACE_IDS])) + (" …" if len(ids) > MAX_RACE_IDS else "")
        print(row.format(*exits.cells(cause), shown).rstrip())
    if page.penalty_words:
        print(page.penalty_words)


def _print_page(page: Page, people: People, rival: Person | None, meetings: list[str]) -> None:
    print(f"{' · '.join(filter(None, (page.person.label, page.selection.words)))}: {page.summary}")
    _print_exits(page)
    print("", *page.pattern_lines, sep="\n")
    for each in map(page.at, page.distances_shown):
        print(f"\n{each.distance} m: {each.summary}\n{'':<28}{'own':>10}{'others':>12}")
        for name, own, others in each.figures:
            print(f"{name:<28}{own:>10}{others:>12}")
        print(each.trend, *(line for line in each.patterns if line not in page.patterns), sep="\n")
    if page.relays:
        print("\nRelays:", *(relay.words for relay in page.relays), sep="\n")
    if rival:
        print(f"\nAgainst {rival.name}:", *meetings, sep="\n")
    elif page.beaten_by:
        print("", *(f"{people.by_id[n.id].label} {n.words}." for n in page.beaten_by), sep="\n")
