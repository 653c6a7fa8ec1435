"""Turns profiles into entrants, which hold all that a race gets to know of an athlete."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from game.athletes.form import LEAST_DAYS, RECENT, Effort, form_of, recent_efforts
from game.athletes.profile import Profile
from game.athletes.store import profiles
from game.racing.lineup import Entrant
from game.rink.model import Body
from game.season.database import needs_migration, reading
from game.season.reps import load_reps
from game.season.training import Training, trainees
from game.settings.config import Config
from game.support.errors import UserError


def entrant_of(profile: Profile, training: Sequence[Effort] | None = None) -> Entrant:
    """Their body follows their recent `training`, which by default is looked up in the season."""
    if profile.body is None:
        raise UserError(f"{profile.name} has no body yet: give a best time, or a race of theirs")
    entrant = Entrant(profile.who, profile.replay_body or _DeferredFit(profile.model_dump_json()))
    efforts = _recent_training([profile])[0] if training is None else training
    return Entrant(profile.who, _InForm(entrant, tuple(efforts))) if efforts else entrant


def entrants() -> list[Entrant]:
    """Return an entrant for each stored profile that has a body."""
    fitted = [profile for profile in profiles().values() if profile and profile.body]
    return list(map(entrant_of, fitted, _recent_training(fitted)))


def _recent_training(athletes: Sequence[Profile]) -> list[tuple[Effort, ...]]:
    """A profile can race without the season, so one that cannot be read counts as empty."""
    today, found = datetime.date.today(), list[tuple[Effort, ...]]()
    if athletes and not needs_migration():
        with suppress(UserError), reading() as database:
            real = [pair for pair in trainees(database) if not pair[0].invented]
            for profile in athletes:
                own = [signed for member, signed in real if member.may_be(profile.who)]
                reps = load_reps(database, own[0], today - RECENT) if len(own) == 1 else []
                found.append(recent_efforts(reps, today))
            return found
    return [()] * len(athletes)


@dataclass(frozen=True)
class _InForm:
    """Refines the profile's body when a race needs it. Nothing is stored, so undoing laps works."""

    entrant: Entrant
    efforts: tuple[Effort, ...]

    def __call__(self, config: Config) -> Body:
        body = self.entrant.fitted(config)
        form = form_of(body, self.efforts, config.conditions)
        return form.body if form else body


def form_words(training: Training, config: Config) -> str:
    """Say whether their training changes their simulated body, and how sure that is."""
    member = training.member
    own = [p for p in profiles().values() if p and p.body and member.may_be(p.who)]
    if member.invented:
        return ""
    if len(own) != 1:
        return "With a profile that has a best time, these laps could refine their simulated body."
    unchanged = "Their simulated body is left as it is:"
    if not (efforts := recent_efforts(training.reps, datetime.date.today())):
        return (
            f"{unchanged} that takes {LEAST_DAYS} days of the last six weeks, with repetitions of "
            "clearly different lengths."
        )
    form = form_of(entrant_of(own[0], ()).fitted(config), efforts, config.conditions)
    if not form:
        return f"{unchanged} these laps are too far from what their best times suggest."
    return (
        f"These laps make their simulated 1000 m {abs(form.change):.1%} "
        f"{'slower' if form.change > 0 else 'faster'}, give or take {form.margin:.1%}. Plans and "
        "races with their profile use that."
    )


@dataclass(frozen=True)
class _DeferredFit:
    """A profile of format 1 has no body for replays. This fits one when a race first needs it."""

    profile: str  # as JSON, so that two entrants of one profile are equal and can be hashed

    def __call__(self, config: Config) -> Body:
        from game.athletes.body import with_fitted_body  # imports scipy, which is slow

        profile = with_fitted_body(Profile.model_validate_json(self.profile), config)
        return entrant_of(profile, ()).fitted(config)
