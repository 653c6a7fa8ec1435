"""`athlete`: lists, shows, makes, changes and removes athletes' profiles."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from game.athletes import store, summary
from game.athletes.changes import Entry, without_entry
from game.athletes.profile import Profile
from game.athletes.records import LabEntry, QuestionnaireEntry, parse_day
from game.commands.context import Context
from game.commands.options import Force, Json, Pdf
from game.commands.output import check_suffix, print_json, report
from game.readers.times import number_of
from game.sport.athlete import Athlete
from game.support import paths
from game.support.errors import UserError

Text = Annotated[str | None, typer.Option(metavar="TEXT", help="An empty text clears it.")]
Days = Annotated[
    list[str] | None,
    typer.Option(metavar="DATE", help="Or DATE#2 for that day's second. May be given again."),
]

app = typer.Typer(no_args_is_help=True, help="Athletes' profiles.")


@app.command("list")
def list_all(as_json: Json = False) -> None:
    """List the profiles."""
    rows = [
        {"name": p and p.name, "label": p and p.who.label, "file": str(path)}
        for path, p in store.profiles().items()
    ]
    if as_json:
        print_json(athletes=rows)
        return
    for row in rows:
        print(f"{row['label'] or 'cannot be read'}: {row['file']}")
    print(f"{len(rows)} in {paths.ATHLETES}")


@app.command()
def show(name: str, out: Pdf = None, force: Force = False, as_json: Json = False) -> None:
    """Show a profile, by its name or file. The report has the trends."""
    path = store.find(name)
    profile = Profile.load(path)
    if out:
        from game.reports.lab import write_profile

        check_suffix(out, ".pdf", force)
        write_profile(profile, out, force)
    _print(profile, path, [], as_json)


def _print(profile: Profile, path: Path, remarks: list[str], as_json: bool) -> None:
    if as_json:
        print_json(profile.model_dump(mode="json"), file=str(path), remarks=remarks)
        return
    fields = summary.facts(profile) | summary.identity(profile)
    fields |= {f"{m} m": f"{s:g} s" for m, s in profile.best_times.items()}
    fields |= {"body": summary.body_words(profile), "thresholds": summary.threshold_words(profile)}
    fields["anxiety"] = summary.pressure_words(profile)
    fields["tests"] = ", ".join(str(test.date) for test in profile.tests)
    fields["answers"] = ", ".join(str(answers.date) for answers in profile.questionnaires)
    report(fields | {"file": str(path)}, as_json=False)
    for remark in remarks:
        print(remark)


@app.command("set")
def set_facts(
    context: Context,
    name: str,
    sex: Text = None,
    height: Text = None,
    mass: Text = None,
    max_heart_rate: Text = None,
    club: Text = None,
    nation: Text = None,
    own_id: Annotated[
        str | None, typer.Option("--id", metavar="TEXT", help="As result sheets give it.")
    ] = None,
    alias: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Adds another spelling. An empty text clears them all."),
    ] = None,
    new: Annotated[bool, typer.Option("--new", help="Make a profile for a namesake.")] = False,
    best: Annotated[
        list[str] | None, typer.Option(metavar="M=TIME", help="Such as 500=44.2 or 1000=1:31.5.")
    ] = None,
    races: Annotated[
        Path | None, typer.Option(metavar="SHEET", help="Fit the body to their best race in it.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Make a profile, or change it, and fit the athlete's body."""
    from game.athletes.body import with_best_race, with_fitted_body
    from game.athletes.editing import with_typed_fact
    from game.rebuild.importing import sheet_races

    config = context.obj.config
    facts: dict[str | int, str | None] = {"sex": sex, "height": height, "mass": mass}
    facts |= {"max_heart_rate": max_heart_rate, "club": club, "nation": nation, "id": own_id}
    for given in best or ():
        distance, equals, time = given.partition("=")
        if not (equals and (metres := number_of(distance))):
            raise UserError(f"--best {given}: write the distance and the time, such as 500=44.2")
        facts[int(metres)] = time

    def with_facts(profile: Profile) -> Profile:
        for fact, text in facts.items():
            profile = profile if text is None else with_typed_fact(profile, fact, text)
        for text in alias or ():
            aliases = dict.fromkeys([*profile.aliases, text.strip()]) if text.strip() else ()
            profile = profile.changed(aliases=tuple(aliases))
        return profile

    def change(profile: Profile) -> Profile:
        profile = with_facts(profile)
        if races:
            profile = with_best_race(profile, sheet_races(races, config, who=profile.who), config)
        return with_fitted_body(profile, config)

    if name.endswith(".json"):
        path: Path | None = store.find(name)
    else:
        path = (
            None if new else _matching_profile(name, with_facts(store.blank_profile("given")).who)
        )
    if path:
        profile, remarks = store.update(path, change)
    else:
        profile, remarks = change(store.blank_profile(name)), []
        path = store.create(profile)
    _print(profile, path, remarks, as_json)


def _matching_profile(name: str, given: Athlete) -> Path | None:
    """Return the profile that `name` refers to, or None if there is none. The facts `given` choose
    among namesakes. A different club may mean a namesake or a move, so that is refused."""
    found = store.profiles_called(name)
    if not found:
        return None
    if len(found) == 1:
        path, who = next(iter(found.items()))
        if not who.is_called(name) or name.strip() == who.id:
            return path
        given = given.model_copy(update={"sex": None})  # a different sex is a correction
    matching = {
        path: who
        for path, who in found.items()
        if who.may_be(given.model_copy(update={"name": who.name}))
    }
    if not matching:
        labels = [who.label for who in found.values()]
        raise UserError(
            f"Is this {' or '.join(labels)}, or a namesake? To change a profile, name it in full, "
            f'as in: athlete set "{labels[0]}". For a namesake, add --new.'
        )
    return store.only_one(matching)


@app.command()
def remove(
    context: Context,
    name: str,
    test: Days = None,
    answers: Days = None,
    best: Annotated[
        list[int] | None, typer.Option(metavar="M", help="The best time at this distance.")
    ] = None,
    race: Annotated[bool, typer.Option("--best-race", help="The race from --races.")] = False,
    as_json: Json = False,
) -> None:
    """Remove entries of a profile, or with no options all of it. A copy goes to the bin."""
    path = store.find(name)
    if not (test or answers or best or race):
        label = Profile.load(path).who.label
        report({"removed": label, "moved_to": str(store.remove(path))}, as_json)
        return

    def change(profile: Profile) -> Profile:
        from game.athletes.body import with_fitted_body

        entries = [_on_day(profile, profile.tests, "--test", day) for day in test or ()]
        entries += [_on_day(profile, profile.questionnaires, "--answers", d) for d in answers or ()]
        for distance in best or ():
            if distance not in profile.best_times:
                raise UserError(f"--best {distance}: {profile.name} has no time at that distance")
            entries.append(distance)
        if race:
            if not profile.best_race:
                raise UserError(f"--best-race: {profile.name} has none")
            entries.append(profile.best_race)
        for entry in entries:
            profile = without_entry(profile, entry)
        return with_fitted_body(profile, context.obj.config)

    profile, remarks = store.update(path, change)
    _print(profile, path, remarks, as_json)


def _on_day(
    profile: Profile, entries: Sequence[LabEntry | QuestionnaireEntry], option: str, text: str
) -> Entry:
    """Find the entry that `text` names: a date, or DATE#2 for the second entry of that day."""
    written, _, number = text.partition("#")
    day = parse_day(written) if written.strip() else None
    found = {str(n): e for n, e in enumerate((e for e in entries if e.date == day), 1)}
    if not found:
        days = ", ".join(str(entry.date) for entry in entries) or "none"
        raise UserError(f"{option} {text}: {profile.name} has none of that day; the days: {days}")
    if not number and len(found) == 1:
        return found["1"]
    if number not in found:
        choices = (f"{day}#{n} ({summary.entry_words(profile, e)})" for n, e in found.items())
        raise UserError(f"{option} {text}: which one? Write {' or '.join(choices)}")
    return found[number]
