"""A start list against the season: each starter's chances, and a card on them."""

from dataclasses import dataclass
from typing import NamedTuple

from game.season.forecast import Chances, Forecaster
from game.season.form import Starter
from game.season.meetings import meeting_sentences, meetings
from game.season.page import Page, page_of
from game.season.people import People, Person
from game.sport.athlete import Athlete
from game.sport.race import StartList

ON_A_CARD = "Opener, s", "Best lap, s", "Fade: last lap less best, s", "Place with 3 laps to go"


class Identified(NamedTuple):
    person: Person | None
    remark: str  # why there is none


@dataclass(frozen=True)
class Card:
    lane: int
    who: Athlete
    win: float
    advance: float
    page: Page | None  # at the heat's distance
    remark: str
    against: list[str]  # the own athlete's meetings with them
    plan: tuple[str, ...] = ()  # the own athlete's, in words

    @property
    def summary(self) -> str:
        if self.page is None:
            return self.remark
        if self.page.races:
            return self.page.summary
        return f"No race at this distance. At others: {self.page.at(None).summary}"

    @property
    def figures(self) -> str:
        shown = [each for each in self.page.figures if each.name in ON_A_CARD] if self.page else []
        return " · ".join(
            f"{each.name.split(',')[0].split(':')[0].lower()} {each.own} ({each.others})"
            for each in shown
        ).capitalize()

    @property
    def patterns(self) -> list[str]:
        """At this distance, or else over all."""
        if self.page is None:
            return []
        if not self.page.patterns and (overall := self.page.at(None).patterns):
            return [f"{pattern[:-1]} (all distances)." for pattern in overall]
        return self.page.pattern_lines


def identified(people: People, who: Athlete) -> Identified:
    fitting = people.fitting(who) or people.fitting(Athlete(name=who.name, id=who.id, sex=who.sex))
    if len(fitting) > 1:
        return Identified(None, f"{len(fitting)} in the season have this name, so none is assumed.")
    if fitting:
        return Identified(fitting[0], "")
    near = people.nearest(who.name)
    return Identified(None, f"Not in the season. Is it {near}?" if near else "Not in the season.")


def starters_in(heat: StartList, people: People) -> list[Starter]:
    found = (identified(people, who).person for who in heat.starters.values())
    return [
        Starter(person.id if person else None, lane if heat.has_lanes else None)
        for lane, person in zip(heat.starters, found, strict=True)
    ]


def chances_for(heat: StartList, people: People, forecaster: Forecaster) -> Chances:
    return forecaster.chances(starters_in(heat, people), heat.distance or 0)


def cards_for(
    heat: StartList, people: People, forecaster: Forecaster, own_lane: int | None = None
) -> list[Card]:
    """In the list's order. `own_lane` is that of the coach's own athlete."""
    found = {lane: identified(people, who) for lane, who in heat.starters.items()}
    pages = {
        lane: page_of(person).at(heat.distance) for lane, (person, _) in found.items() if person
    }
    own, cards = pages.get(own_lane or 0), []
    for (lane, who), win, advance in zip(
        heat.starters.items(), *chances_for(heat, people, forecaster), strict=True
    ):
        page, against = pages.get(lane), []
        if own and page and page is not own:
            met = meetings(own.races, page.person.id)
            where = "" if met else ", at other distances"
            met = met or meetings(own.every_race, page.person.id)
            against = meeting_sentences(met, own.person.id, page.person.id)
            against[0] = (
                f"{own.person.name}{where if met else ''}: {against[0][0].lower()}{against[0][1:]}"
            )
        cards.append(Card(lane, who, float(win), float(advance), page, found[lane].remark, against))
    return cards


def lane_of(heat: StartList, people: People, person: Person | None) -> int | None:
    lanes = (n for n, who in heat.starters.items() if identified(people, who).person is person)
    return next(lanes, None) if person else None
