"""Works out what the season knew before a race, so that a review's chances have no hindsight."""

import bisect
import datetime
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.season.database import reading
from game.season.forecast import Chances, Prospects, chances_in, simulate_race
from game.season.forecast_cache import revision_of
from game.season.form import Starter
from game.season.people import People
from game.season.race_chances import ADRIFT_COST, Splits, features_at, stage_of
from game.season.races import SeasonRace, each_race, rated_races, rounds_of
from game.season.review_cache import PastState, past_before, save_past
from game.season.scouting import match_starter
from game.sport.athlete import name_key
from game.sport.qualifying import Rule
from game.sport.race import Race
from game.sport.stages import round_of, rule_of, stage_order
from game.support.parallel import Progress

PENALTY_SHARE = 0.5  # share of falls and penalties that becomes known only after the race
DRAWS = 4000


@dataclass(frozen=True)
class KnownBefore:
    distance: int  # m
    prospects: Prospects
    weights: np.ndarray
    races: int  # how many the season had by then
    invented: bool = False  # whether those races are invented; a real race uses only real ones
    rule: Rule | None = None  # by the marks of the race and of its round
    by_time: float = 0.0  # share of those at the next place who count as reaching the goal

    def at_the_gun(self, places: int) -> Chances:
        race = simulate_race(self.prospects.scores, self.prospects.score_sds, self.prospects.risks)
        return chances_in(race, places, self.by_time)

    def at_crossing(self, splits: Splits, crossing: int, crossings: int, places: int) -> Chances:
        """Returns the chances at a `crossing`, counted from 0, of a race with `crossings`."""
        to_go = crossings - 1 - crossing
        features, adrift = features_at(splits, crossing, to_go, self.distance, self.prospects)
        scores = features @ self.weights[stage_of(to_go)] - adrift
        risks = self.prospects.risks * (PENALTY_SHARE + (1 - PENALTY_SHARE) * min(to_go / 4, 1))
        race = simulate_race(scores, np.zeros(len(scores)), risks, DRAWS)
        # Whoever is adrift may keep the next place, but hardly with a time that goes through.
        return chances_in(race, places, self.by_time * np.exp(-adrift * to_go / ADRIFT_COST))

    def at_every_crossing(self, splits: Splits, crossings: int, places: int) -> Chances:
        """Returns chances as [moment, starter]: at the gun, and at each crossing but the last."""
        moments = [self.at_crossing(splits, n, crossings, places) for n in range(crossings - 1)]
        return Chances(*map(np.array, zip(self.at_the_gun(places), *moments, strict=True)))


def _line_up(race: Race) -> tuple[object, ...]:
    return race.distance, frozenset(name_key(result.name) for result in race.results)


def _position(race: Race, season: Sequence[SeasonRace], alike: Sequence[int]) -> int:
    """Counts the season's races before this one, which is recognised by its starters and facts,
    never its times. In doubt it is taken to be earlier, so that nothing later is seen."""
    same = (n for n in alike if not race.facts.contradict(season[n].race.facts))
    if (found := next(same, None)) is not None:
        return found
    if race.facts.date is None:
        return len(season)
    when = race.facts.date, stage_order(race.facts.round)
    later = (n for n, e in enumerate(season) if (e.day, stage_order(e.race.facts.round)) >= when)
    return next(later, len(season))


def _positions(races: Sequence[Race], season: Sequence[SeasonRace]) -> list[int]:
    by_line_up: dict[object, list[int]] = {}
    for n, entered in enumerate(season):
        by_line_up.setdefault(_line_up(entered.race), []).append(n)
    return [_position(race, season, by_line_up.get(_line_up(race), ())) for race in races]


def _rest_of_the_round(race: Race, season: Sequence[SeasonRace], position: int) -> list[Race]:
    """Returns the round's other heats. Their marks show the rule, which was known beforehand."""
    near = season[position : position + 1]
    if near and _line_up(near[0].race) == _line_up(race):
        rounds = rounds_of([entered for entered in season if entered.day == near[0].day])
        heats = next(heats for heats in rounds if near[0] in heats)
        return [entered.race for entered in heats if entered is not near[0]]
    key = round_of(race.distance, race.facts)
    that_day = (entered.race for entered in season if entered.day == race.facts.date)
    return [other for other in that_day if round_of(other.distance, other.facts) == key]


def known_before(
    wanted: Sequence[tuple[Race, Sequence[int]]], progress: Progress = lambda _: None
) -> list[KnownBefore]:
    """Returns what was known before each race about the starters in its given lanes."""
    known: dict[int, KnownBefore] = {}
    for invented in {race.invented for race, _ in wanted}:
        indices = [n for n, (race, _) in enumerate(wanted) if race.invented == invented]
        found = _known_before([wanted[n] for n in indices], invented, progress)
        known |= dict(zip(indices, found, strict=True))
    return [known[n] for n in range(len(wanted))]


def _known_before(
    wanted: Sequence[tuple[Race, Sequence[int]]], invented: bool, progress: Progress
) -> list[KnownBefore]:
    first_day = min(str(race.facts.date or "") for race, _ in wanted)
    with reading(progress) as database:
        people, revision = People(database, invented), revision_of(database)
        for past in (past_before(database, invented, first_day), PastState()):
            season = list(each_race(database, rated_races(database, invented, past.day)))
            positions = _positions([race for race, _ in wanted], season)
            if past.in_race.can_learn(entered.race for entered in season[: max(positions)]):
                break
    # The state on the eve of the last wanted race is cached for the next review.
    days = [entered.day for entered in season[: max(positions) + 1]]
    last_day = max(race.facts.date or datetime.date.min for race, _ in wanted)
    eve, learned, known = min(bisect.bisect_left(days, last_day), max(positions)), 0, {}
    for index in np.argsort(positions, kind="stable").tolist():
        for entered in season[learned : positions[index]]:
            progress(learned / max(positions))
            past.learn(entered)
            learned += 1
            if learned == eve and days[eve : eve + 1] != [entered.day]:
                save_past(past.packed(), invented, revision)
        race, lanes = wanted[index]
        results = {result.lane: result for result in race.results}
        people_in = {n: match_starter(people, results[n].who).person for n in lanes if n in results}
        ids = {lane: person.id for lane, person in people_in.items() if person}
        starters = [Starter(ids.get(lane), lane if race.has_lanes else None) for lane in lanes]
        prospects = past.learning.forecaster.prospects(starters, race.distance or 0)
        rule = rule_of(race, _rest_of_the_round(race, season, positions[index]))
        known[index] = KnownBefore(
            race.distance or 0, prospects, past.in_race.weights(), past.races, invented, rule
        )
    return [known[index] for index in range(len(wanted))]
