"""Whether a test or answers may go into a profile."""

from game.athletes.profile import Profile
from game.sport.athlete import Athlete
from game.sport.namesakes import distinct_people, mentions_of
from game.support.errors import UserError

MOST_LISTED = 5


def own_mentions(profile: Profile, named: list[Athlete], what: str) -> set[Athlete]:
    """Those of the people `named` in a file who are the profile's athlete. `what` begins the
    refusal if there are none, as in "lab.csv: the test is"."""
    if own := mentions_of(profile.who, named):
        return own
    people = [person.label for person in distinct_people(named)]
    listed = ", ".join(people[:MOST_LISTED])
    if len(people) > MOST_LISTED:
        listed += f" and {len(people) - MOST_LISTED} more"
    raise UserError(
        f"{what} of {listed}, not of {profile.who.label}, so nothing is kept. If it is the same "
        "person, give the profile that alias, club or id."
    )
