"""`athlete`: profiles listed, shown, made and changed."""

from pathlib import Path
from typing import Annotated

import typer

from game import paths
from game.athletes import profile as profiles
from game.athletes import summary
from game.commands.common import Force, Json, Pdf, check_ending, report
from game.config import Config
from game.errors import UserError

Text = Annotated[str | None, typer.Option(metavar="TEXT", help="An empty text clears it.")]

app = typer.Typer(no_args_is_help=True, help="Athletes' profiles.")


@app.command("list")
def list_all(as_json: Json = False) -> None:
    """List the profiles."""
    rows = [{"name": p and p.name, "file": str(path)} for path, p in profiles.profiles().items()]
    if as_json:
        report({"athletes": rows}, True)
        return
    for row in rows:
        print(f"{row['name'] or 'cannot be read'}: {row['file']}")
    print(f"{len(rows)} in {paths.ATHLETES}")


@app.command()
def show(name: str, out: Pdf = None, force: Force = False, as_json: Json = False) -> None:
    """Show a profile, by its name or file. The report has the trends."""
    path = profiles.find(name)
    profile = profiles.Profile.load(path)
    if out:
        from game.athletes.reports import write_profile

        check_ending(out, ".pdf", force)
        write_profile(profile, out, force)
    words = summary.facts(profile) | {f"{m} m": f"{s:g} s" for m, s in profile.best_times.items()}
    words |= {"body": summary.body_words(profile), "thresholds": summary.threshold_words(profile)}
    words["anxiety"] = summary.pressure_words(profile)
    report((profile.model_dump(mode="json") if as_json else words) | {"file": str(path)}, as_json)


@app.command("set")
def set_facts(
    context: typer.Context,
    name: str,
    sex: Text = None,
    height: Text = None,
    mass: Text = None,
    max_heart_rate: Text = None,
    best: Annotated[
        list[str] | None, typer.Option(metavar="M=TIME", help="Such as 500=44.2 or 1000=1:31.5.")
    ] = None,
    races: Annotated[
        Path | None, typer.Option(metavar="SHEET", help="Fit the body to their best race in it.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Make a profile, or change it, and fit the athlete's body."""
    from game.athletes.body import refitted
    from game.athletes.entries import typed_in
    from game.readers.times import number_of

    config = context.obj.config
    facts: dict[str | int, str | None] = {"sex": sex, "height": height, "mass": mass}
    facts["max_heart_rate"] = max_heart_rate
    for given in best or ():
        distance, equals, time = given.partition("=")
        if not (equals and (metres := number_of(distance))):
            raise UserError(f"--best {given}: write the distance and the time, such as 500=44.2")
        facts[int(metres)] = time

    def change(profile: profiles.Profile) -> profiles.Profile:
        for fact, text in facts.items():
            profile = profile if text is None else typed_in(profile, fact, text)
        return refitted(_raced(profile, races, config) if races else profile, config)

    if path := (profiles.find(name) if name.endswith(".json") else profiles.path_of(name)):
        profiles.update(path, change)
    else:
        path = profiles.create(change(profiles.named(name)))
    show(str(path), as_json=as_json)


def _raced(profile: profiles.Profile, sheet: Path, config: Config) -> profiles.Profile:
    from game.athletes.body import with_best_race
    from game.records.importing import replays_in

    races = [(race.header, lambda race=race: race) for race in replays_in(sheet, config)]
    return with_best_race(profile, races, config)
