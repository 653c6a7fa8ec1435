"""The steps of keeping something in a profile: whose it is, and the change itself."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.athletes import store as profiles
from game.athletes.profile import Profile
from game.athletes.store import Updated
from game.sport.athlete import Athlete
from game.sport.namesakes import Namesakes, sure_mentions_of
from game.ui.app import App
from game.ui.parts.picker import PickerScreen
from game.ui.parts.prompt import PromptScreen
from game.ui.parts.working import WorkingScreen

Done = Callable[[Path], None]
Steps = dict[Callable[[], None], str]  # what each choice does, and its label


def change_profile(
    app: App,
    path: Path,
    change: Callable[[Profile], Profile],
    said: str = "",
    ask_which: Callable[[Namesakes], None] | None = None,
) -> None:
    def work() -> Updated | Namesakes:
        try:
            return profiles.update(path, change)
        except Namesakes as doubt:
            return doubt

    def done(outcome: Updated | Namesakes) -> None:
        if isinstance(outcome, Namesakes):
            if ask_which is None:
                raise outcome
            ask_which(outcome)
            return
        app.lay_out()
        words = [f"{said} in {outcome.profile.name}'s profile."] if said else []
        if words := words + outcome.remarks:
            app.tell(" ".join(words))

    app.push(WorkingScreen(app, "Updating the profile", lambda _: work(), done))


def choose_step(app: App, title: str, steps: Steps) -> None:
    app.push(PickerScreen(app, title, steps, lambda step: step()))


def confirm(app: App, question: str, yes: str, step: Callable[[], None]) -> None:
    """No comes first, so that one Enter too many does nothing."""
    choose_step(app, question, {lambda: None: "No", step: yes})


def new_profile(app: App, profile: Profile, done: Done) -> None:
    """A namesake is asked for their club."""
    namesakes = [who for who in profiles.people().values() if who.may_be(profile.who)]
    if namesakes and not profile.club and all(who.club for who in namesakes):
        title = f"{namesakes[0].label} has a profile. The club of this namesake"
        app.push(PromptScreen(app, title, lambda c: done(profiles.create(profile.changed(club=c)))))
    else:
        done(profiles.create(profile))


def for_athlete(
    app: App, known: Path | None, who: Athlete | None, in_file: list[Athlete], done: Done
) -> None:
    """Find the profile for a result of `who`, or of nobody named, and ask where there is doubt.
    `known` is the profile from which the file was opened, and `in_file` everyone that it names."""
    people = profiles.people()
    if who is None:
        if known:
            done(known)
        else:
            _for_anybody(app, people, done)
        return
    fitting = {path: each for path, each in people.items() if sure_mentions_of(each, [who])}
    sure = [path for path, each in fitting.items() if who in sure_mentions_of(each, in_file)]
    if len(fitting) == len(sure) == 1 and known in (None, sure[0]):
        done(sure[0])
        return

    def same_person(path: Path) -> None:
        profiles.update(path, lambda profile: profile.known_as(who))
        done(path)

    def create() -> None:
        new_profile(app, profiles.named(who.name).known_as(who), done)

    def as_alias(path: Path) -> None:
        question = f"Is {who.name} the same person as {people[path].name}?"
        confirm(app, question, "Yes: the profile takes this name too", partial(same_person, path))

    steps: Steps = {
        partial(same_person, path): f"the profile of {each.label}" for path, each in fitting.items()
    }
    if not sure:
        steps[create] = f"a new profile for {who.label}"
    # Only a spelling can be overruled here: another club or id is changed in the profile itself.
    others = {
        path: each.label
        for path, each in people.items()
        if path not in fitting and each.may_be(who.model_copy(update={"name": each.name}))
    }
    if others:
        screen = PickerScreen(app, f"Who is {who.name}?", others, as_alias)
        steps[partial(app.push, screen)] = "a profile that spells the name otherwise…"
    choose_step(app, f"This is of {who.label}. Keep it in", steps)


def _for_anybody(app: App, people: dict[Path, Athlete], done: Done) -> None:
    def named(name: str) -> None:
        new_profile(app, profiles.named(name), done)

    steps: Steps = {
        lambda: app.push(PromptScreen(app, "The athlete's name", named)): "a new profile"
    }
    steps |= {partial(done, path): who.label for path, who in people.items()}
    choose_step(app, "Keep it in", steps)
