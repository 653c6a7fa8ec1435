"""An athlete's habits: what they do more often than is usual for their rating and their lanes.

Only four traits are tested, since only those carry over from a real skater's earlier races to the
later ones. Penalties, falls and late passes are mostly luck, so the page only counts them.
"""

import bisect
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from game.season.form import SPRINT_UP_TO, is_sprint
from game.season.place_chances import chances_of_places
from game.season.races import SeasonRace
from game.sport.laps import clean_results, laps_of
from game.sport.race import Race
from game.sport.result import Result

LEAST_RACES, MOST_NAMED = 5, 3
LEAST_Z_SCORE = 2.4  # standard errors from the expected value
LEAST_EXCESS = 0.1  # share of the races by which the count must differ from the usual one
RATING_STEP = 400  # points
MIDDLE_UP_TO = 1000  # m

Effects = tuple[float, float]  # log-odds for RATING_STEP points, and for 1 less in √lane


class Trait(NamedTuple):
    """Something by which a field can be put in order, such as the time at the first crossing."""

    crossing: Callable[[int], int] | None  # its index from the number of splits; None for the fade
    least_splits: int
    # The coefficients for a sprint, for up to MIDDLE_UP_TO, and for longer races; None where the
    # trait is not tested. `benchmarks.patterns --fit` fits them to real results.
    effects: tuple[Effects | None, Effects, Effects]
    front: tuple[str, str]  # the name and the words of the habit of coming early in that order
    back: tuple[str, str]
    only_the_lead: bool = False  # whether coming first is all that counts


TRAITS = (
    Trait(
        lambda _: 0,
        2,
        ((2.2, 3.6), (0.8, 1.1), (0.0, 0.8)),
        ("quick opener", "opened faster than most of the field"),
        ("slow opener", "opened slower than most of the field"),
    ),
    Trait(
        lambda crossings: crossings - 4,
        5,
        ((2.7, 3.0), (2.6, 0.6), (2.6, 0.1)),
        ("forward early", "lay in the front half with three laps to go"),
        ("sits back", "lay in the back half with three laps to go"),
    ),
    # Halfway through a sprint there are about three laps to go, which is tested already.
    Trait(
        lambda crossings: crossings // 2 - 1,
        4,
        (None, (1.4, 0.7), (0.8, 0.2)),
        ("front-runner", "led near halfway"),
        ("follower", "followed another skater near halfway"),
        only_the_lead=True,
    ),
    Trait(
        None,
        4,
        ((0.5, 0.1), (1.6, 0.1), (2.0, 0.1)),
        ("keeps the pace", "held the pace in the last lap better than most of the field"),
        ("fades", "lost more pace in the last lap than most of the field"),
    ),
)


class Start(NamedTuple):
    """An athlete's race without a fall or a penalty, compared with the rivals who were timed."""

    race: int
    distance: int  # m
    ahead: int  # the number of rivals who were ahead in the trait
    behind: int
    edges: list[tuple[float, float]]  # each rival's advantage in rating and in lane


class Pattern(NamedTuple):
    name: str
    event: str  # what was counted, such as "led near halfway"
    distances: tuple[int, ...]  # m
    races: list[int]  # the ids of those in which it showed
    out_of: int
    usual: float  # the expected count for a skater of that rating, in those lanes
    z_score: float  # z-score; positive in the direction of the habit

    @property
    def where(self) -> str:
        *first, last = map(str, self.distances)
        return f"at {' and '.join(filter(None, (', '.join(first), last)))} m"

    @property
    def words(self) -> str:
        usual = f"about {self.usual:.0f}" if self.usual > 0.5 else "hardly any"
        return (
            f"{self.event.capitalize()} in {len(self.races)} of {self.out_of} clean races "
            f"{self.where}; {usual} would be usual for their rating and lanes."
        )

    @property
    def is_habit(self) -> bool:
        lead = len(self.races) - self.usual
        plain = self.out_of >= LEAST_RACES and lead >= max(LEAST_EXCESS * self.out_of, 2)
        return plain and self.z_score >= LEAST_Z_SCORE


def distance_class(distance: int) -> int:
    """Returns 0 for a sprint, 1 for a middle distance and 2 for a long one."""
    return bisect.bisect_left((SPRINT_UP_TO, MIDDLE_UP_TO), distance)


def _fade(result: Result) -> float:
    laps = laps_of(result)
    return round(laps[-1] - min(laps[1:-1]), 3)


def _trait_values(race: Race, crossings: int, trait: Trait) -> dict[int, float]:
    """Returns the trait's value by lane; less is further ahead. The lead needs everyone timed."""
    if trait.crossing is None:
        return {result.lane: _fade(result) for result in clean_results(race)}
    n, starters = trait.crossing(crossings), race.starters
    times = {result.lane: result.splits[n] for result in starters if len(result.splits) > n}
    places = [result.place for result in starters if result.place]
    everyone = len(times) == len(starters) and max(places) <= len(places)
    return times if everyone or not trait.only_the_lead else {}


def starts_in(races: Sequence[SeasonRace], athlete: int, trait: Trait) -> Iterator[Start]:
    """Yields the starts in which the trait can be measured. The races must have their ratings."""
    for entered in races:
        race, own = entered.race, entered.result_of(athlete)
        if not race.distance or not trait.effects[distance_class(race.distance)]:
            continue
        if len(own.splits) < trait.least_splits or all(r is not own for r in clean_results(race)):
            continue
        measured = _trait_values(race, len(own.splits), trait)
        rated = zip(race.results, entered.ratings, strict=False)
        field = {r.lane: rating for r, rating in rated if r.lane in measured}
        if len(field) < 2 or (own_rating := field.pop(own.lane)) is None:
            continue
        value = measured[own.lane]
        values = [measured[lane] for lane in field]
        # A rival without a name has no rating, and is taken to be the athlete's equal.
        edges = []
        for lane, rating in field.items():
            lane_edge = own.lane**0.5 - lane**0.5 if race.has_lanes else 0.0
            edges.append((((rating or own_rating) - own_rating) / RATING_STEP, lane_edge))
        ahead, behind = sum(v < value for v in values), sum(v > value for v in values)
        yield Start(entered.id, race.distance, ahead, behind, edges)


def expected_places(starts: Sequence[Start], effects: Sequence[Effects | None]) -> np.ndarray:
    """Returns the chance of each place, as [start, number of rivals ahead]."""
    edges = np.full((len(starts), max(len(start.edges) for start in starts)), np.nan)
    for row, start in zip(edges, starts, strict=True):
        rating, lane = effects[distance_class(start.distance)] or (0, 0)
        row[: len(start.edges)] = [rating * a + lane * b for a, b in start.edges]
    return chances_of_places(edges)


def _opposite_habits(trait: Trait, starts: Sequence[Start]) -> Iterator[Pattern]:
    """Yields the trait's two opposite habits. The z-score uses the places, not just the count."""
    chances = expected_places(starts, trait.effects)
    places = np.arange(chances.shape[1])
    rivals, ahead, behind = np.array([(len(s.edges), s.ahead, s.behind) for s in starts]).T
    # How far back each possible place is, and the real one, from 0 to 1.
    if trait.only_the_lead:
        possible, real = np.broadcast_to(places > 0, chances.shape) * 1.0, (ahead > 0) * 1.0
        shown = behind == rivals, ahead > 0
    else:
        possible, real = places / rivals[:, None], (1 + (ahead - behind) / rivals) / 2
        shown = behind > rivals / 2, ahead > rivals / 2
    mean = (chances * possible).sum(1)
    variance = (chances * (possible - mean[:, None]) ** 2).sum()
    z_score = float((real - mean).sum() / max(variance, 1e-9) ** 0.5)
    distances = tuple(sorted({start.distance for start in starts}))
    for sign, habit, flags in zip((-1, 1), (trait.front, trait.back), shown, strict=True):
        races = [start.race for start, showed in zip(starts, flags, strict=True) if showed]
        usual = float(chances[sign * (possible - 0.5) > 0].sum())
        yield Pattern(*habit, distances, races, len(starts), usual, sign * z_score)


def candidates(races: Sequence[SeasonRace], athlete: int) -> Iterator[Pattern]:
    """Yields every possible habit, significant or not. Sprints are tested separately, since in
    longer races the same things are a choice more than a matter of speed."""
    for trait in TRAITS:
        starts = list(starts_in(races, athlete, trait))
        for sprint in (True, False):
            if chosen := [start for start in starts if is_sprint(start.distance) == sprint]:
                yield from _opposite_habits(trait, chosen)


def patterns_of(races: Sequence[SeasonRace], athlete: int) -> list[Pattern]:
    """Returns the habits, the most significant first. It needs the races' ratings."""
    habits = (each for each in candidates(races, athlete) if each.is_habit)
    return sorted(habits, key=lambda each: -each.z_score)[:MOST_NAMED]


def why_no_pattern(races: Sequence[SeasonRace], athlete: int) -> str:
    counts = [each.out_of for each in candidates(races, athlete)]
    if (most := max(counts, default=0)) < LEAST_RACES:
        return (
            f"Too few races for a pattern: it takes {LEAST_RACES} clean ones with splits, all "
            f"sprints or all longer, and there {'is' if most == 1 else 'are'} {most}."
        )
    return "No habit stands out in these races from what is usual for their rating and lanes."
