"""What an athlete does again and again, beyond what chance would explain.

Each habit is tested against the athlete's own races, with their part given by lot to anyone in the
field. All tests together name a habit for under one in twelve athletes who have none.
"""

import statistics
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from game.season.races import SeasonRace
from game.sport.laps import clean_splits, fell, laps_of, passes_by_lap, places_by_crossing
from game.sport.race import Race
from game.sport.result import Result

LEAST_RACES, MOST_NAMED, LOTS = 5, 3, 4000
LEAST_LEAD = 0.1  # share of the races by which the athlete's count must pass the others'
USUAL_SPREAD = 0.3  # s, of openers
FADING, KICKING = "was passed in the last two laps", "passed someone in the last two laps"


class Scored(NamedTuple):
    """One skater in one race."""

    lane: int
    score: float  # more is more of the habit
    events: dict[str, bool]  # ways of counting it, by their words, the plainest first


Scoring = Callable[[Sequence[Race]], list[list[Scored]]]  # gives a field for each race


class Habit(NamedTuple):
    name: str
    score: Scoring
    risk: float  # of naming it by chance


class Pattern(NamedTuple):
    name: str
    words: str
    races: list[int]  # the ids of those in which it showed
    event: str  # what was counted, such as "led near halfway"


def _ranks(values: Sequence[float]) -> list[float]:
    """From -1 to 1."""
    last = max(len(values) - 1, 1)
    return [sum((own > other) - (own < other) for other in values) / last for own in values]


def _each(score: Callable[[Race], list[Scored]]) -> Scoring:
    return lambda races: [score(race) for race in races]


def _opening(sign: int) -> Scoring:
    """`sign` is 1 for a slow one."""
    opened = f"opened {'slower' if sign > 0 else 'faster'} than"
    by_rank, by_lane = f"{opened} most of the field", f"{opened} is usual from that lane"

    def score(races: Sequence[Race]) -> list[list[Scored]]:
        fields = []
        for race, gaps in zip(races, _opening_gaps(races), strict=True):
            field = clean_splits(race)
            ranks = _ranks([sign * result.splits[0] for result in field])
            rows = zip(field, (sign * gaps).tolist(), ranks, strict=True)
            fields.append(
                [
                    Scored(r.lane, gap, {by_rank: rank > 0, by_lane: gap > 0})
                    for r, gap, rank in rows
                ]
            )
        return fields

    return score


def _opening_gaps(races: Sequence[Race]) -> list[np.ndarray]:
    """Each opener beside its field's, less what its lane costs in these races. A distance counts
    the more, the less its openers differ: in a long race they say little."""

    def centred(values: list[float]) -> np.ndarray:
        return np.asarray(np.subtract(values, sum(values) / max(len(values), 1)))

    gaps = [centred([r.splits[0] for r in clean_splits(race)]) for race in races]
    lanes = [centred([r.lane * race.has_lanes for r in clean_splits(race)]) for race in races]
    for distance in {race.distance for race in races}:
        own = [n for n, race in enumerate(races) if race.distance == distance]
        gap, lane = (np.concatenate([column[n] for n in own]) for column in (gaps, lanes))
        cost = gap @ lane / (lane @ lane + 1)
        spread = np.sqrt((((gap - cost * lane) ** 2).sum() + USUAL_SPREAD**2) / (len(gap) + 1))
        for n in own:
            gaps[n] = ((gaps[n] - cost * lanes[n]) / spread).clip(-2.5, 2.5) / spread
    return gaps


def _closing(sign: int) -> Scoring:
    """`sign` is 1 for fading: by the places lost, and by the laps beside the two before."""
    by_places = FADING if sign > 0 else KICKING
    by_laps = f"{'slowed' if sign > 0 else 'kept up the pace'} more than most in the last two laps"

    def score(race: Race) -> list[Scored]:
        field, passes = [r for r in clean_splits(race) if len(r.splits) > 3], passes_by_lap(race)
        laps = [laps_of(result)[1:] for result in field]
        ranks = _ranks([sign * (sum(own[-2:]) / 2 - statistics.fmean(own[-4:-2])) for own in laps])
        scored = []
        for result, rank in zip(field, ranks, strict=True):
            made, lost = map(sum, zip(*passes[result.lane][-2:], strict=True))
            events = {by_places: (lost if sign > 0 else made) > 0, by_laps: rank > 0}
            scored.append(Scored(result.lane, rank + sign * (lost - made) / 2, events))
        return scored

    return _each(score)


def _counting(words: str, event: Callable[[Race, Result], bool | None]) -> Scoring:
    """`event` is None where it cannot be told."""

    def score(race: Race) -> list[Scored]:
        events = {r.lane: event(race, r) for r in race.results if r.status != "DNS"}
        return [Scored(lane, did, {words: did}) for lane, did in events.items() if did is not None]

    return _each(score)


def _leads_halfway(race: Race, result: Result) -> bool | None:
    places = places_by_crossing(race).get(result.lane, [])
    return places[len(places) // 2 - 1] == 1 if len(places) > 3 else None


HABITS = (
    Habit("slow opener", _opening(1), 0.026),
    Habit("quick opener", _opening(-1), 0.009),
    Habit("fades", _closing(1), 0.016),
    Habit("attacks late", _closing(-1), 0.016),
    Habit("front-runner", _counting("led near halfway", _leads_halfway), 0.005),
    Habit("penalties", _counting("penalised", lambda _, result: result.status == "PEN"), 0.007),
    Habit(
        "falls",
        _counting("lost over 3 s in a lap", lambda race, r: fell(race, r) if r.splits else None),
        0.004,
    ),
)


def patterns_of(races: Sequence[SeasonRace], athlete: int) -> list[Pattern]:
    """The surest first."""
    found = [tested for habit in HABITS if (tested := _tested(habit, races, athlete))]
    return [pattern for _, pattern in sorted(found)[:MOST_NAMED]]


def pattern_sentences(races: Sequence[SeasonRace], athlete: int) -> tuple[list[str], str]:
    """The patterns, and what to say if there are none."""
    sentences = [pattern.words for pattern in patterns_of(races, athlete)]
    count = sum(len(clean_splits(race.race)) > 1 for race in races)
    if sentences:
        return sentences, ""
    if count < LEAST_RACES:
        return [], f"Too few races for a pattern: {count} with splits, and it takes {LEAST_RACES}."
    return [], f"No pattern beyond chance in these {len(races)} races."


def _tested(
    habit: Habit, races: Sequence[SeasonRace], athlete: int
) -> tuple[float, Pattern] | None:
    """With the chance of so much of it by luck, as a share of the habit's risk."""
    fields: list[tuple[int, Scored, list[Scored]]] = []
    for race, field in zip(races, habit.score([race.race for race in races]), strict=True):
        lane = race.result_of(athlete).lane
        own = next((each for each in field if each.lane == lane), None)
        if own and len(field) > 1:
            fields.append((race.id, own, field))
    if len(fields) < LEAST_RACES:
        return None
    random = np.random.default_rng(0)
    by_lot = sum(
        random.choice([float(each.score) for each in field], LOTS) for _, _, field in fields
    )
    luck = np.mean(by_lot >= sum(own.score for _, own, _ in fields) - 1e-9)
    if luck > habit.risk:
        return None
    for words in fields[0][1].events:
        shown = [race for race, own, _ in fields if own.events[words]]
        others = sum(
            statistics.fmean(each.events[words] for each in field if each is not own)
            for _, own, field in fields
        )
        if len(shown) - round(others) >= max(LEAST_LEAD * len(fields), 2):
            sentence = (
                f"{words.capitalize()} in {len(shown)} of {len(fields)} races; "
                f"others in those races, {others:.0f} of {len(fields)}."
            )
            return float(luck) / habit.risk, Pattern(habit.name, sentence, shown, words)
    return None
