"""The squad: the coach's own athletes, as their choices and the season's races make it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from game.recordings.replay import Header
from game.season.database import needs_migration, reading
from game.season.forecast_cache import revision_of
from game.season.people import People, Person
from game.season.schema import Database
from game.season.squad_choices import Choice, load_choices
from game.sport.athlete import Athlete
from game.sport.namesakes import answers_to
from game.sport.race import Race
from game.support.errors import UserError

NOBODY_YET = "The squad is empty. Name your athletes first: `squad add`, or N in its table."


@dataclass(frozen=True, eq=False)
class Member:
    """An athlete who is or may be named for the squad. One who has never raced has no `person`."""

    who: Athlete
    person: Person | None = None
    invented: bool = False

    @classmethod
    def of(cls, person: Person) -> "Member":
        return cls(person.as_starter, person, person.invented)

    @property
    def name(self) -> str:
        return self.person.name if self.person else self.who.name

    @property
    def label(self) -> str:
        return self.person.label if self.person else self.who.label

    @property
    def variants(self) -> list[Athlete]:
        return self.person.variants if self.person else [self.who]

    def may_be(self, who: Athlete) -> bool:
        return any(variant.may_be(who) for variant in self.variants)

    def is_same(self, other: "Member") -> bool:
        if self.person and other.person:
            return self.person.id == other.person.id
        unraced = not (self.person or other.person) and self.invented == other.invented
        return unraced and self.may_be(other.who)

    def answers_to(self, text: str) -> bool:
        return self.person.answers_to(text) if self.person else answers_to(self.who, text)


def member_for(people: People, who: Athlete, preferred: Iterable[int] = ()) -> Member:
    """Finds `who` among the season's people. Of namesakes, only a `preferred` one is taken."""
    fitting = people.fitting(who)
    if len(fitting) > 1:
        fitting = [person for person in fitting if person.id in {*preferred}]
    return Member.of(fitting[0]) if len(fitting) == 1 else Member(who, None, people.invented)


@dataclass(frozen=True)
class Squad:
    members: Sequence[Member] = ()  # in order of name
    groups: Sequence[Choice] = ()  # the clubs and nations that are in it
    left_out: Sequence[Member] = ()  # who were taken out singly
    invented: bool = False
    people: People | None = None  # None if nobody was ever named

    @cached_property
    def ids(self) -> set[int]:
        return {member.person.id for member in self.members if member.person}

    @cached_property
    def _names(self) -> set[str]:
        return {name for member in self.members for who in member.variants for name in who.names}

    def has(self, who: Athlete) -> bool:
        """Whether a skater of a start list, a result or a profile is one of the squad."""
        if self.people and not self._names.isdisjoint(who.names):
            found = member_for(self.people, who, self.ids)
            if found.person or any(map(found.is_same, self.members)):
                return any(map(found.is_same, self.members))
        in_a_group = any(group.takes_in(who) for group in self.groups)
        return in_a_group and not any(member.may_be(who) for member in self.left_out)

    def lanes_among(self, starters: Mapping[int, Athlete]) -> list[int]:
        return [lane for lane, who in starters.items() if self.has(who)]

    def lanes_in(self, race: Race) -> list[int]:
        """Their lanes, in order of finishing."""
        return self.lanes_among({result.lane: result.who for result in race.results})


def squad_of(database: Database, invented: bool | None = None) -> Squad:
    """Returns the real squad or the invented one. By default it is the real one, unless only the
    invented one has members. A later choice overrides an earlier one."""
    if invented is None:
        real = squad_of(database, invented=False)
        made_up = real if real.members else squad_of(database, invented=True)
        return made_up if made_up.members else real
    choices = [each for each in load_choices(database).values() if each.invented == invented]
    if not choices:
        return Squad(invented=invented)
    people, groups = People(database, invented), list[Choice]()
    singles: list[tuple[Member, bool]] = []
    for choice in choices:
        if choice.athlete:
            member = member_for(people, choice.athlete)
            singles = [each for each in singles if not each[0].is_same(member)]
            singles.append((member, choice.is_in))
        else:
            named = Athlete(name="", club=choice.club, nation=choice.nation)
            groups = [group for group in groups if not group.takes_in(named)]
            groups += [choice] if choice.is_in else []
    decided = {member.person.id for member, _ in singles if member.person}
    members = [member for member, is_in in singles if is_in] + [
        Member.of(person)
        for person in people.by_id.values()
        if not (person.team or person.id in decided)
        and any(group.takes_in(who) for group in groups for who in person.variants)
    ]
    members.sort(key=lambda member: member.name.casefold())
    left_out = [member for member, is_in in singles if not is_in]
    return Squad(members, groups, left_out, invented, people)


def required_squad(database: Database) -> Squad:
    if not (squad := squad_of(database)).members:
        raise UserError(NOBODY_YET)
    return squad


_latest: dict[bool | None, tuple[object, Squad]] = {}  # with the state of the season that gave it


def current_squad(invented: bool | None = None) -> Squad:
    """The squad for marking names and choosing a default skater. Replays do not need the season, so
    it is empty while the season is damaged or awaits a migration."""
    if needs_migration():
        return Squad()
    try:
        with reading() as database:
            state = revision_of(database), load_choices(database)
            if invented not in _latest or _latest[invented][0] != state:
                _latest[invented] = state, squad_of(database, invented)
    except UserError:
        return Squad()
    return _latest[invented][1]


def own_lanes(race: Race) -> list[int]:
    """The lanes of the squad in a race, in order of finishing."""
    return current_squad(race.invented).lanes_in(race)


def default_lane(header: Header) -> int:
    """The skater whom a debrief is about unless the user says: in a real race the best placed of
    the squad, and otherwise the player, the agent or the winner."""
    own = own_lanes(header.race) if header.is_imported else []
    return own[0] if own else header.lanes[header.featured_seat]


def default_seat(header: Header) -> int:
    """The same, among those who are on the ice."""
    own = own_lanes(header.race) if header.is_imported else []
    return next((header.seat_of(n) for n in own if n in header.lanes), header.featured_seat)
