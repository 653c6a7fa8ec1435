"""Turns profiles into entrants, which hold all that a race gets to know of an athlete."""

from dataclasses import dataclass

from game.athletes.profile import Profile
from game.athletes.store import profiles
from game.racing.lineup import Entrant
from game.rink.model import Body
from game.settings.config import Config
from game.support.errors import UserError


def entrant_of(profile: Profile) -> Entrant:
    if profile.body is None:
        raise UserError(f"{profile.name} has no body yet: give a best time, or a race of theirs")
    return Entrant(profile.who, profile.replay_body or _DeferredFit(profile.model_dump_json()))


def entrants() -> list[Entrant]:
    """Return an entrant for each stored profile that has a body."""
    return [entrant_of(profile) for profile in profiles().values() if profile and profile.body]


@dataclass(frozen=True)
class _DeferredFit:
    """A profile of format 1 has no body for replays. This fits one when a race first needs it."""

    profile: str  # as JSON, so that two entrants of one profile are equal and can be hashed

    def __call__(self, config: Config) -> Body:
        from game.athletes.body import with_fitted_body  # imports scipy, which is slow

        profile = with_fitted_body(Profile.model_validate_json(self.profile), config)
        return entrant_of(profile).fitted(config)
