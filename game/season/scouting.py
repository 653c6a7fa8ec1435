"""Looks up a start list in the season: each starter's chances, and a card about them."""

import re
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from game.season.athlete_stats import Measure
from game.season.forecast import Chances, Forecaster
from game.season.form import Starter
from game.season.head_to_head import meeting_sentences, meetings, score_of
from game.season.page import Page, page_of
from game.season.patterns import patterns_of
from game.season.people import People, Person
from game.season.round_forecast import round_chances
from game.season.squad import current_squad
from game.sport.athlete import Athlete
from game.sport.laps import clean_results, places_by_crossing
from game.sport.qualifying import ASSUMED_RULE, group_indices
from game.sport.race import Race, StartList
from game.sport.result import Result
from game.sport.stages import round_of

CARD_FIGURES = "Opener, s", "Best lap, s", "Fade: last lap less best, s", "Place with 3 laps to go"
LATEST, FEWEST = 12, 3  # the printed page uses this many latest races, and needs at least so many


class Match(NamedTuple):
    """The season's athlete that a starter was matched to."""

    person: Person | None
    remark: str  # why there is no match


@dataclass(frozen=True)
class Card:
    lane: int
    who: Athlete
    win: float
    advance: float  # in a final, the chance of being in the first two
    page: Page | None  # at the heat's distance
    remark: str
    against: list[str]  # sentences on how the coach's athlete has done against them
    score: tuple[int, int] | None = None  # the coach's athlete's wins and losses against them
    in_squad: bool = False

    @property
    def summary(self) -> str:
        if self.page is None:
            return self.remark
        if self.page.races:
            return self.page.summary
        return f"No race at this distance. At others: {self.page.at(None).summary}"

    @property
    def figures(self) -> str:
        shown = (f for f in self.page.figures if f.name in CARD_FIGURES) if self.page else ()
        parts = (f"{re.split('[,:]', f.name)[0]} {f.own} ({f.others})" for f in shown)
        return " · ".join(parts).capitalize()

    @property
    def patterns(self) -> list[str]:
        """Their patterns at this distance, or else over all distances."""
        if self.page is None:
            return []
        if not self.page.patterns and (overall := self.page.at(None).patterns):
            return [f"{pattern[:-1]} (all distances)." for pattern in overall]
        return self.page.pattern_lines

    @property
    def habits(self) -> list[str]:
        """The names of the patterns at this distance."""
        found = patterns_of(self.page.races, self.page.person.id) if self.page else []
        return [pattern.name for pattern in found]

    def mean_of(self, measure: Measure) -> float | None:
        """Returns the mean over their latest races at this distance."""
        values = [value for pair in self._starts() if (value := measure(*pair))][-LATEST:]
        return statistics.fmean(values) if values else None

    @property
    def usual_places(self) -> list[int]:
        """Their median places after the opener, with three laps to go and at the finish. It is
        empty if they have too few races."""
        clean = (pair for pair in self._starts() if pair[1] in clean_results(pair[0]))
        lines = (places_by_crossing(race)[result.lane] for race, result in clean)
        rows = [(p[0], p[-4], p[-1]) for p in lines if len(p) > 3][-LATEST:]
        columns = zip(*rows, strict=True) if len(rows) >= FEWEST else ()
        return [statistics.median_low(column) for column in columns]

    def _starts(self) -> list[tuple[Race, Result]]:
        page = self.page
        return [(each.race, each.result_of(page.person.id)) for each in page.races] if page else []


def match_starter(people: People, who: Athlete) -> Match:
    fitting = people.fitting(who) or people.fitting(Athlete(name=who.name, id=who.id, sex=who.sex))
    if len(fitting) > 1:
        return Match(None, f"{len(fitting)} athletes have this name: give a club or an id.")
    if fitting:
        return Match(fitting[0], "")
    near = people.nearest(who.name)
    return Match(None, f"Not in the season. Is it {near}?" if near else "Not in the season.")


def starters_in(heat: StartList, people: People) -> list[Starter]:
    found = {lane: match_starter(people, who).person for lane, who in heat.starters.items()}
    return [Starter(p.id if p else None, n if heat.has_lanes else None) for n, p in found.items()]


def rounds_among(heats: Sequence[StartList]) -> list[list[int]]:
    """Groups the indices of the heats that compete for the same places by time."""
    return group_indices((round_of(heat.distance, heat.facts), heat.rule) for heat in heats)


def round_with(heats: Sequence[StartList], index: int) -> list[StartList]:
    """Returns all the heats of the round that heat `index` belongs to."""
    return next([heats[n] for n in group] for group in rounds_among(heats) if index in group)


def chances_for(
    heats: Sequence[StartList], people: People, forecaster: Forecaster
) -> list[Chances]:
    """Returns each heat's chances. In a final, to advance is to be in the first two."""
    chances: dict[int, Chances] = {}
    for group in rounds_among(heats):
        first, fields = heats[group[0]], [starters_in(heats[n], people) for n in group]
        found = round_chances(forecaster, fields, first.distance or 0, first.rule or ASSUMED_RULE)
        chances |= dict(zip(group, found, strict=True))
    return [chances[n] for n in range(len(heats))]


def with_given_rule(
    heats: Sequence[StartList], places: int | None, by_time: int | None, count: int | None = None
) -> list[StartList]:
    """Applies the user's qualifying rule, and their `count` of heats in a round. Finals are left
    alone, unless the sheet has nothing else."""
    changed, only_finals = list(heats), not any(heat.rule for heat in heats)
    if (places, by_time, count) == (None, None, None):
        return changed
    for group in group_indices(round_of(heat.distance, heat.facts) for heat in heats):
        labels = [heats[n].facts.heat for n in group]
        for n in group:
            if heats[n].rule or only_finals:
                rule = (heats[n].rule or ASSUMED_RULE).with_numbers(places, by_time, count)
                changed[n] = replace(heats[n], rule=rule.among(labels))
    return changed


def cards_for(
    heat: StartList, people: People, chances: Chances, own_lane: int | None = None
) -> list[Card]:
    """Returns the cards in the list's order. `own_lane` is that of the coach's athlete."""
    found = {lane: match_starter(people, who) for lane, who in heat.starters.items()}
    pages = {n: page_of(person).at(heat.distance) for n, (person, _) in found.items() if person}
    own, cards, squad = pages.get(own_lane or 0), [], current_squad(people.invented)
    for (lane, who), win, advance in zip(heat.starters.items(), *chances, strict=True):
        page, against, score = pages.get(lane), [], None
        if own and page and page is not own:
            met = meetings(own.races, page.person.id)
            where = "" if met else ", at other distances"
            met = met or meetings(own.every_race, page.person.id)
            score = score_of(met, own.person.id, page.person.id) if met else None
            against = meeting_sentences(met, own.person.id, page.person.id)
            first = against[0][0].lower() + against[0][1:]
            against[0] = f"{own.person.name}{where if met else ''}: {first}"
        remark = found[lane].remark
        odds = float(win), float(advance)
        cards.append(Card(lane, who, *odds, page, remark, against, score, squad.has(who)))
    return cards


def lane_of(heat: StartList, people: People, person: Person | None) -> int | None:
    lanes = (n for n, who in heat.starters.items() if match_starter(people, who).person is person)
    return next(lanes, None) if person else None
