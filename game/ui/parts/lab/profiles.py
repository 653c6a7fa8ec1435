"""Dialogs for storing a result in a profile: choosing the profile, and then changing it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.athletes import store as profiles
from game.athletes.profile import Profile
from game.athletes.records import parse_day
from game.athletes.store import UpdateResult
from game.season.squad import current_squad
from game.sport.athlete import Athlete
from game.sport.namesakes import Namesakes, sure_mentions_of
from game.sport.words import marked
from game.ui.app import App
from game.ui.parts.dialogs import (
    Commands,
    ask_action,
    ask_choice,
    ask_text,
    catching,
    run_with_progress,
)
from game.ui.widgets import Command

Done = Callable[[Path], None]


def change_profile(
    app: App,
    path: Path,
    change: Callable[[Profile], Profile],
    message: str = "",
    ask_which: Callable[[Namesakes], None] | None = None,
) -> None:
    work = catching(Namesakes, lambda _: profiles.update(path, change))

    def done(outcome: UpdateResult | Namesakes) -> None:
        if isinstance(outcome, Namesakes):
            if ask_which is None:
                raise outcome
            ask_which(outcome)
            return
        app.lay_out()
        words = [f"{message} in {outcome.profile.name}'s profile."] if message else []
        if words := words + outcome.remarks:
            app.notify(" ".join(words))

    run_with_progress(app, "Updating the profile", work, done)


def confirm(app: App, question: str, yes: str, command: Command) -> None:
    """Ask before running `command`. "No" comes first, so an extra Enter does no harm."""
    ask_action(app, question, {lambda: None: "No", command: yes})


def new_profile(app: App, profile: Profile, done: Done) -> None:
    """Create the profile. If an athlete of that name has one, first ask for the new one's club."""
    namesakes = [who for who in profiles.people().values() if who.may_be(profile.who)]
    if namesakes and not profile.club and all(who.club for who in namesakes):
        title = f"{namesakes[0].label} has a profile. The club of this namesake"
        ask_text(app, title, lambda c: done(profiles.create(profile.changed(club=c))))
    else:
        done(profiles.create(profile))


def choose_profile(
    app: App, known: Path | None, who: Athlete | None, in_file: list[Athlete], done: Done
) -> None:
    """Find the profile for a result of `who`, who is None if the file names nobody. If in doubt,
    ask. `known` is the profile that the file was opened from, and `in_file` is everyone in it."""
    people = profiles.people()
    if who is None:
        if known:
            done(known)
        else:
            _ask_any_profile(app, people, done)
        return
    matching = {path: each for path, each in people.items() if sure_mentions_of(each, [who])}
    sure = [path for path, each in matching.items() if who in sure_mentions_of(each, in_file)]
    if len(matching) == len(sure) == 1 and known in (None, sure[0]):
        done(sure[0])
        return

    def same_person(path: Path) -> None:
        profiles.update(path, lambda profile: profile.known_as(who))
        done(path)

    def create() -> None:
        new_profile(app, profiles.blank_profile(who.name).known_as(who), done)

    def as_alias(path: Path) -> None:
        question = f"Is {who.name} the same person as {people[path].name}?"
        confirm(app, question, "Yes: the profile takes this name too", partial(same_person, path))

    choices: Commands = {
        partial(same_person, path): f"the profile of {each.label}"
        for path, each in matching.items()
    }
    if not sure:
        choices[create] = f"a new profile for {who.label}"
    # Only profiles that differ in the name alone are offered. A club or id is edited in the
    # profile.
    others = {
        path: each.label
        for path, each in people.items()
        if path not in matching and each.may_be(who.model_copy(update={"name": each.name}))
    }
    if others:
        choose = partial(ask_choice, app, f"Who is {who.name}?", others, as_alias)
        choices[choose] = "a profile that spells the name otherwise…"
    ask_action(app, f"This is of {who.label}. Keep it in", choices)


def _ask_any_profile(app: App, people: dict[Path, Athlete], done: Done) -> None:
    def named(name: str) -> None:
        new_profile(app, profiles.blank_profile(name), done)

    choices: Commands = {partial(ask_text, app, "The athlete's name", named): "a new profile"}
    squad = current_squad()
    for path, who in sorted(people.items(), key=lambda pair: not squad.has(pair[1])):
        choices[partial(done, path)] = marked(who.label, squad.has(who))
    ask_action(app, "Keep it in", choices)


def ask_date(app: App, what: str, date: str, keep: Callable[[Path, str], None], path: Path) -> None:
    """Ask for the date of a test or of answers, and then call `keep(path, date)`."""

    def typed(day: str) -> None:
        parse_day(day)  # If it is refused here, the prompt stays open and the user can correct it.
        keep(path, day)

    ask_text(app, f"The date of the {what}; none for today", typed, date)
