"""An athlete's statistics across races, each compared with their rivals' in the same races."""

import statistics
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.season.races import SeasonRace
from game.sport.laps import (
    fell,
    had_incident,
    has_all_splits,
    laps_of,
    passes_by_lap,
    places_by_crossing,
)
from game.sport.race import Race
from game.sport.result import Result
from game.sport.words import clock_text

LEAST_FOR_A_TREND = 6  # races


class Figure(NamedTuple):
    name: str
    own: str
    others: str


class LapPasses(NamedTuple):
    """The passes in one lap, summed over all races."""

    to_go: int  # laps to go at the end of it
    made: int
    lost: int
    others_made: float  # by an average rival


class LaneRecord(NamedTuple):
    lane: int
    starts: int
    top_two: int
    others_starts: int
    others_top_two: int


Measure = Callable[[Race, Result], float | None]
Event = Callable[[Race, Result], bool | None]  # None where it cannot be told


def _of_laps(figure: Callable[[list[float]], float]) -> Measure:
    """Makes a measure of a function of the lap times. It is None after a fall or a penalty."""

    def measure(race: Race, result: Result) -> float | None:
        laps = laps_of(result)
        usable = len(laps) > 2 and has_all_splits(race, result) and not had_incident(race, result)
        return figure(laps) if usable else None

    return measure


def _with_three_to_go(race: Race, result: Result) -> float | None:
    places = places_by_crossing(race).get(result.lane, [])
    return places[-4] if len(places) > 3 and has_all_splits(race, result) else None


opener, best_lap = _of_laps(lambda laps: laps[0]), _of_laps(lambda laps: min(laps[1:]))
fade = _of_laps(lambda laps: laps[-1] - min(laps[1:]))
MEASURES: dict[str, tuple[Measure, Callable[[float], str]]] = {
    "Time, without falls": (
        lambda race, result: None if had_incident(race, result) else result.time,
        lambda time: clock_text(time, 2),
    ),
    "Opener, s": (opener, "{:.2f}".format),
    "Best lap, s": (best_lap, "{:.2f}".format),
    "Fade: last lap less best, s": (fade, "{:.2f}".format),
    "Place with 3 laps to go": (_with_three_to_go, "{:.1f}".format),
    "Place at the finish": (lambda _, result: result.place, "{:.1f}".format),
}


def _in_the_last_two_laps(lost: bool) -> Event:
    def event(race: Race, result: Result) -> bool | None:
        passes = passes_by_lap(race)
        own = passes.get(result.lane) if len(passes) > 1 else None
        return any(lap[lost] for lap in own[-2:]) if own else None

    return event


# These are mostly luck, so they are counted and never named as habits.
COUNTED_EVENTS: dict[str, Event] = {
    "Was passed, last 2 laps": _in_the_last_two_laps(lost=True),
    "Passed someone, last 2 laps": _in_the_last_two_laps(lost=False),
    "Splits suggest a fall": lambda race, result: fell(race, result) if result.splits else None,
    "Penalties": lambda _, result: result.status == "PEN",
}


def others_in(race: SeasonRace, athlete: int) -> list[Result]:
    own = race.result_of(athlete)
    return [result for result in race.race.starters if result is not own]


def races_started(races: Sequence[SeasonRace], athlete: int) -> list[SeasonRace]:
    return [race for race in races if race.result_of(athlete).status != "DNS"]


def figures_of(races: Sequence[SeasonRace], athlete: int) -> list[Figure]:
    """Returns means over races of one distance. A race's rivals together weigh as one skater."""
    figures, races = [], races_started(races, athlete)
    for name, (measure, words) in MEASURES.items():
        own, others = [], []
        for race in races:
            if (value := measure(race.race, race.result_of(athlete))) is not None:
                own.append(value)
                theirs = [measure(race.race, result) for result in others_in(race, athlete)]
                if known := [each for each in theirs if each is not None]:
                    others.append(statistics.fmean(known))
        if own:
            rivals = words(statistics.fmean(others)) if others else "–"
            figures.append(Figure(name, words(statistics.fmean(own)), rivals))
    for name, event in COUNTED_EVENTS.items():
        counted = [r for r in races if event(r.race, r.result_of(athlete)) is not None]
        if counted:
            own_count = _count([event(r.race, r.result_of(athlete)) for r in counted])
            events = [event(r.race, other) for r in counted for other in others_in(r, athlete)]
            figures.append(Figure(name, own_count, _count(events)))
    return figures


def _count(events: Sequence[bool | None]) -> str:
    known = [event for event in events if event is not None]
    return f"{sum(known)} of {len(known)}"


def passes_of(races: Sequence[SeasonRace], athlete: int) -> list[LapPasses]:
    """Counts the passes in each lap from the second on, between skaters who did not fall."""
    totals: dict[int, list[float]] = defaultdict(lambda: [0, 0, 0])
    for race in races:
        passes, lane = passes_by_lap(race.race), race.result_of(athlete).lane
        for n, (made, lost) in enumerate(passes.get(lane, ())):
            others = [laps[n][0] for other, laps in passes.items() if other != lane]
            total = totals[len(passes[lane]) - 1 - n]
            total[0] += made
            total[1] += lost
            total[2] += sum(others) / max(len(others), 1)
    rows = sorted(totals.items(), reverse=True)
    return [LapPasses(to_go, int(made), int(lost), others) for to_go, (made, lost, others) in rows]


def by_lane(races: Sequence[SeasonRace], athlete: int) -> list[LaneRecord]:
    own, others = defaultdict(list), defaultdict(list)
    for race in races_started(races, athlete):
        if race.race.has_lanes:
            result = race.result_of(athlete)
            own[result.lane].append(result.place in (1, 2))
            for result in others_in(race, athlete):
                others[result.lane].append(result.place in (1, 2))
    lanes = sorted(own.items())
    return [LaneRecord(n, len(top), sum(top), len(others[n]), sum(others[n])) for n, top in lanes]


class Trend(NamedTuple):
    """The best laps in the later half of the races, less those in the earlier half. Tactics change
    a best lap less than they change the time."""

    races: int
    change: float  # s
    rivals_change: float  # s
    is_clear: bool


def trend_of(races: Sequence[SeasonRace], athlete: int) -> Trend | None:
    laps = []
    for race in races:
        others = [lap for r in others_in(race, athlete) if (lap := best_lap(race.race, r))]
        if (own := best_lap(race.race, race.result_of(athlete))) and others:
            laps.append((own, statistics.fmean(others)))
    if len(laps) < LEAST_FOR_A_TREND:
        return None
    half = len(laps) // 2
    early, late = ([*zip(*part, strict=True)] for part in (laps[:half], laps[-half:]))
    own, fields = (statistics.fmean(late[n]) - statistics.fmean(early[n]) for n in (0, 1))
    error = ((statistics.variance(early[0]) + statistics.variance(late[0])) / half) ** 0.5
    return Trend(len(laps), own, fields, abs(own) >= 2.5 * error and own != 0)


def trend_words(races: Sequence[SeasonRace], athlete: int) -> str:
    if not (trend := trend_of(races, athlete)):
        return f"A trend needs {LEAST_FOR_A_TREND} races with splits."
    if not trend.is_clear:
        return f"Best laps show no clear trend over {trend.races} races."
    own, half = trend.change, trend.races // 2
    return (
        f"Best laps are {abs(own):.2f} s {'slower' if own > 0 else 'faster'} in the last {half} "
        f"races than in the first {half}; those of their rivals changed by "
        f"{trend.rivals_change:+z.2f} s."
    )
