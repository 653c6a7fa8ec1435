"""The relays of the season: the legs that the user types in, and each athlete's own."""

import re
from typing import NamedTuple

from game.rink.model import Track
from game.rink.relay.legs import has_fixed_legs, planned_legs
from game.season import entries
from game.season.people import People, Person
from game.season.races import SeasonRace, load_races, race_of_account
from game.season.schema import Database
from game.sport.athlete import Athlete, name_key
from game.sport.entries import Edit
from game.sport.race import Race, kind_of_relay
from game.sport.relay import TEAM_SIZE, Leg, Relay
from game.sport.result import Result
from game.sport.words import counted, outcome, race_label
from game.support.errors import UserError

HOW = (
    'Type the four in their order, as in "Ada, Bo 2, Cai 1, Dan", or else every leg with its laps.'
)
MOST_CHARACTERS = 5000
_LEG = re.compile(r"(.*?)(?:[\s:]+(\d{1,2}(?:\.\d+)?)(?:\s*laps?)?)?", re.IGNORECASE | re.DOTALL)


def _typed_legs(text: str) -> list[tuple[str, float | None]]:
    """Each name, with its laps if they are given. A half may be written 1.5, 1,5 or 1½."""
    if len(text) > MOST_CHARACTERS:
        raise UserError(f"Type a team's legs in at most {MOST_CHARACTERS} characters.")
    text = re.sub(r"(?<=\d)(?:,5\b| ?½)", ".5", text)
    parts = re.split(r"[;\n]" if re.search(r"[;\n]", text.strip()) else r",(?![^(]*\))", text)
    found = (_LEG.fullmatch(" ".join(part.split())) for part in parts if part.strip())
    legs = [(leg[1], float(leg[2]) if leg[2] else None) for leg in found if leg]
    for name, laps in legs:
        if laps is not None and (not laps or laps % 0.5):
            raise UserError(
                f"{name} has {laps:g} laps. A leg is counted in half laps, such as 1.5."
            )
    return legs


def legs_from_text(text: str, race: Race, team: Result, track: Track) -> tuple[Leg, ...]:
    """Four names take turns, with 1.5 laps unless they have a number. If the team has timed legs
    already and no number is given, the names are put to those. Empty text means no legs."""
    if not (typed := _typed_legs(text)):
        return ()
    if not race.distance:
        raise UserError("Give the relay its distance first.")
    laps, keys = track.laps(race.distance), [name_key(name) for name, _ in typed]
    numbers = {key: n for n, key in enumerate(dict.fromkeys(keys))}
    if len(numbers) != TEAM_SIZE:
        raise UserError(f"A team has four different skaters, and this has {len(numbers)}. {HOW}")
    names, lengths = zip(*typed, strict=True)
    if len(typed) > TEAM_SIZE or sum(filter(None, lengths)) == laps:
        if not all(lengths) or sum(lengths) != laps:
            total = sum(filter(None, lengths))
            raise UserError(f"These legs make {total:g} laps, and the relay has {laps:g}. {HOW}")
        turns = [(numbers[key], length) for key, length in zip(keys, lengths, strict=True)]
    elif team.legs and not any(lengths):
        turns = [(leg.member - 1, leg.laps) for leg in team.legs]
    else:
        fixed = has_fixed_legs(kind_of_relay(race) == Relay.MIXED, laps) and not any(lengths)
        usual = [round(2 * (length or 1.5)) for length in lengths]
        turns = [(member, halves / 2) for member, halves in planned_legs(usual, laps, fixed)]
    who = [Athlete.from_user_values(name=names[keys.index(key)]) for key in numbers]
    return tuple(Leg(member=n + 1, athlete=who[n], laps=length) for n, length in turns)


def check_names(legs: tuple[Leg, ...], people: People) -> None:
    """Refuse a name that two of the season's athletes have."""
    for name in {leg.name for leg in legs}:
        if people.any_called(name):
            people.called(name)


class RelayStart(NamedTuple):
    race: SeasonRace
    team: Result
    legs: list[Leg]  # the athlete's own

    @property
    def words(self) -> str:
        laps = f"{counted(len(self.legs), 'leg')}, {sum(leg.laps for leg in self.legs):g} laps"
        jobs = ["started"] * (self.team.legs[0] in self.legs)
        jobs += ["finished"] * (self.team.legs[-1] in self.legs)
        own = " and ".join([laps, *jobs]) if len(jobs) < 2 else f"{laps}, started and finished"
        return f"{race_label(self.race.race)}: {self.team.name}, {outcome(self.team)}; {own}"

    @property
    def figures(self) -> dict[str, object]:
        about = {"race": self.race.id, "team": self.team.name, "place": self.team.place}
        return about | {"legs": [leg.laps for leg in self.legs], "words": self.words}


def leg_edits(database: Database) -> dict[int, Edit]:
    """By their ids. Only the user's own edits name a team's members."""
    decisions = entries.load_decisions(database).items()
    return {n: each for n, each in decisions if isinstance(each, Edit) and each.field == "legs"}


def relays_of(database: Database, person: Person) -> list[RelayStart]:
    """The earliest first."""
    accounts = {
        account
        for edit in leg_edits(database).values()
        for account in (*edit.accounts, *edit.heirs)
    }
    races = load_races(database, filter(None, {race_of_account(database, n) for n in accounts}))
    starts = []
    for race in (each for each in races if each.race.invented == person.invented):
        for team in race.race.results:
            own = {name for name in {leg.name for leg in team.legs} if person.answers_to(name)}
            if legs := [leg for leg in team.legs if leg.athlete and leg.name in own]:
                starts.append(RelayStart(race, team, legs))
    return starts
