"""The kinds of relay, and a team's legs."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import combinations
from typing import Literal

from pydantic import Field

from game.sport.athlete import Athlete, Sex
from game.support.checked import Checked
from game.support.errors import UserError

TEAM_SIZE = 4
USUAL_TEAMS = 4
PRACTICE_DISTANCE = 1000  # m

# How a leg began. The first leg and any real leg have none of these.
ExchangeWord = Literal["good", "early", "late", "crowded", "tag", "no touch"]


class Relay(StrEnum):
    MEN = "men"
    WOMEN = "women"
    MIXED = "mixed"
    OPEN = "open"  # for any four, as clubs race it

    @property
    def distance(self) -> int:
        return {Relay.MEN: 5000, Relay.MIXED: 2000}.get(self, 3000)

    @property
    def sexes(self) -> tuple[Sex, ...]:
        """In the order of skating. An invented team in an open relay has men's bodies."""
        first: Sex = "male" if self in (Relay.MEN, Relay.OPEN) else "female"
        last: Sex = "female" if self == Relay.WOMEN else "male"
        return first, first, last, last

    @property
    def adjective(self) -> str:
        return f"{self.value}'s" if self in (Relay.MEN, Relay.WOMEN) else self.value

    def title_at(self, distance: int) -> str:
        kind = "" if self == Relay.OPEN else f"{self.adjective.capitalize()} "
        return f"{kind}{distance} m relay"


CHAMPIONSHIP_RELAYS = Relay.MIXED, Relay.WOMEN, Relay.MEN


class Leg(Checked):
    """One skater's turn as the racer. An exchange counts at the middle of its straight."""

    member: int = Field(ge=1, le=TEAM_SIZE)  # their number in the team
    athlete: Athlete | None = None  # None if it is not known who they are
    laps: float = Field(ge=0, le=100, multiple_of=0.5)  # 0 if they fell at once
    time: float | None = None  # s from the gun at which the team had skated those laps, if known
    exchange: ExchangeWord | None = None

    @property
    def name(self) -> str:
        return self.athlete.name if self.athlete else member_name(self.member)


def legs_text(legs: Sequence[Leg]) -> str:
    """Such as "Ada 1.5, Bo 2"."""
    return ", ".join(f"{leg.name} {leg.laps:g}" for leg in legs)


def member_name(number: int) -> str:
    return f"Skater {number}"


def check_team(athletes: Sequence[Athlete], relay: Relay, spares: bool = False) -> None:
    """Refuse a team that could not start. With `spares`, it is a squad to choose a team from."""
    if len(athletes) < TEAM_SIZE or (len(athletes) > TEAM_SIZE and not spares):
        raise UserError(f"A relay team has four skaters, and this one has {len(athletes)}.")
    for one, other in combinations(athletes, 2):
        if one.may_be(other):
            raise UserError(f"{one.name} is in the team twice. It needs four different skaters.")
    if relay == Relay.OPEN:
        return
    if relay != Relay.MIXED:
        if wrong := next((a for a in athletes if a.sex not in (None, relay.sexes[0])), None):
            raise UserError(
                f"{wrong.name} is {wrong.sex}, and this is the {relay.adjective} relay."
            )
        return
    if unknown := next((each for each in athletes if not each.sex), None):
        raise UserError(
            f"A mixed team has two women and two men, and {unknown.name}'s sex is not known."
        )
    women = sum(each.sex == "female" for each in athletes)
    if min(women, men := len(athletes) - women) < 2:
        found = (
            f"{women} {'woman' if women == 1 else 'women'} and {men} {'man' if men == 1 else 'men'}"
        )
        raise UserError(f"A mixed team has two women and two men, and this one has {found}.")


def relay_of(athletes: Sequence[Athlete]) -> Relay:
    """The relay that suits these athletes."""
    sexes = [each.sex for each in athletes]
    women, men = sexes.count("female"), sexes.count("male")
    if women + men < len(sexes) or 1 in (women, men):
        return Relay.OPEN
    return Relay.MIXED if women and men else Relay.WOMEN if women else Relay.MEN
