"""`relay-plan`: compares a relay's line-ups, by simulating each many times."""

from typing import Annotated

import typer

from game.commands.context import Context
from game.commands.options import Distance, Force, Json, Pdf, Seed
from game.commands.output import check_suffix, print_json, showing_progress
from game.commands.race_options import entrant_named
from game.racing.relay_lineup import TeamPlace
from game.sport.relay import Relay, relay_of
from game.support.errors import UserError


def relay_plan(
    context: Context,
    athletes: Annotated[
        list[str] | None,
        typer.Option("--athlete", metavar="A", help="A profile's file or name. Give four or more."),
    ] = None,
    relay: Annotated[
        Relay | None,
        typer.Option(case_sensitive=False, help="Default: the one that suits the athletes."),
    ] = None,
    tired: Annotated[
        list[str] | None,
        typer.Option(metavar="A", help="One of them who starts tired. May be given again."),
    ] = None,
    distance: Distance = None,
    count: Annotated[
        int | None, typer.Option(min=4, max=5000, metavar="N", help="Races for each plan.")
    ] = None,
    seed: Seed = 0,
    out: Pdf = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Compare who skates a relay, in what order, and how long the legs are."""
    from game.coaching import relay_plan_words as words
    from game.coaching.relay_plans import TIRED, compare_relay_plans

    check_suffix(out, ".pdf", force)
    entrants, weary = ([*map(entrant_named, names or ())] for names in (athletes, tired))
    if stranger := next((each for each in weary if each not in entrants), None):
        raise UserError(f"--tired: {stranger.who.name} is not one of the athletes")
    squad = [TeamPlace(each, fitness=TIRED if each in weary else 1.0) for each in entrants]
    relay, config = relay or relay_of([each.who for each in entrants]), context.obj.config
    with showing_progress("Skating the plans") as progress:
        found = compare_relay_plans(squad, relay, config, distance, seed or 0, count, progress)
    if out:
        from game.reports.relay_plan import write_relay_plan

        write_relay_plan(found, out, force)
    if as_json:
        about = {"relay": relay, "distance": found.distance, "races": found.races}
        plans = [result.figures for result in found.results]
        print_json(about, conclusion=words.conclusion(found), plans=plans)
        return
    print(words.description(found), "", *words.orders(found, found.results[0]), "", sep="\n")
    for result in found.results:
        order, wins, time, beside = words.cells(found, result)
        print(f"{order} ({result.about})\n    wins {wins}, in about {time}: {beside}")
    print(
        "", words.conclusion(found), words.METHOD, *([f"The page: {out}"] if out else []), sep="\n"
    )
