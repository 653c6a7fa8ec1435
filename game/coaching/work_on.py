"""Chooses one thing for an athlete to work on after a meet, and gives the evidence for it."""

import statistics
from collections import Counter
from collections.abc import Iterator

import numpy as np

from game.season.form import is_sprint
from game.season.squad_meet import AthletesMeet
from game.sport.exits import Cause
from game.sport.laps import clean_results, laps_of
from game.sport.result import QUALIFYING
from game.sport.words import counted

# s that must be lost in one part of a race, on average or in a single race. Less may be luck.
LEAST_LOSS, LEAST_ONCE = 0.1, 0.3

# What to work on after going out in this way, and what happened.
BY_CAUSE = {
    Cause.PASSED_LATE: (
        "Defending your place in the last two laps",
        "you held a qualifying place with one or two laps to go, and lost it",
    ),
    Cause.DROPPED_BACK: (
        "Holding your place when the pace rises",
        "you held a qualifying place after the first third, but not in the last two laps",
    ),
    Cause.STAYED_BEHIND: (
        "Setting up a pass earlier",
        "you were within half a second of a qualifying place late on, but had held none since the "
        "first third",
    ),
    Cause.PENALTY: ("Racing cleanly in traffic", "a penalty put you out"),
}
FINISH = "Your finish"
PARTS = {  # With the laps that they take. In a longer race, a slow start or middle may be tactics.
    "Your start": ("in the opener", slice(0, 1)),
    "Your speed in the middle of the race": (
        "between the opener and the last two laps",
        slice(1, -2),
    ),
    FINISH: ("in the last two laps", slice(-2, None)),
}


def _losses(athlete: AthletesMeet, only_last: bool) -> Iterator[dict[str, float]]:
    """Yields what each part of a race cost against the nearest rival: the one just ahead, or after
    a win the second. With `only_last`, it takes only defeats after which they went no further."""
    for event in athlete.events:
        for each in event.races:
            own, clean = event.own(each), clean_results(each.race)
            nearest = [r for r in clean if own.place and r.place == (own.place - 1 or 2)]
            went_on = own.place == 1 or own.mark in QUALIFYING
            if nearest and own in clean and len(own.splits) > 3 and not (only_last and went_on):
                gaps = np.subtract(laps_of(own), laps_of(nearest[0]))
                parts = PARTS if is_sprint(each.race.distance or 0) else {FINISH: PARTS[FINISH]}
                yield {name: float(gaps[part].sum()) for name, (_, part) in parts.items()}


def _from_exits(athlete: AthletesMeet, least: int) -> str:
    causes = [event.cause for event in athlete.events]
    for cause, count in Counter(c for c in causes if c and c in BY_CAUSE).most_common(1):
        if count >= least:
            advice, evidence = BY_CAUSE[cause]
            where = " and the ".join(e.name for e in athlete.events if e.cause == cause)
            return f"{advice}. In the {where}, {evidence}."
    return ""


def _from_laps(athlete: AthletesMeet, only_last: bool) -> str:
    if not (losses := list(_losses(athlete, only_last))):
        return ""
    by_part = {name: own for name in PARTS if (own := [r[name] for r in losses if name in r])}
    means = {name: statistics.fmean(own) for name, own in by_part.items()}
    clear = [n for n in means if means[n] >= (LEAST_LOSS if by_part[n][1:] else LEAST_ONCE)]
    if not clear:
        return ""
    worst = max(clear, key=means.__getitem__)
    count, kind = len(by_part[worst]), "race" if worst == FINISH else "sprint"
    races = f"the one {kind}" if count == 1 else f"the {counted(count, kind)}"
    which = " in which you were beaten and went no further" if only_last else ""
    rival = "the skater who finished just ahead" if only_last else "your nearest rival"
    return (
        f"{worst}. In {races} without a fall or a penalty{which}, you lost {means[worst]:.2f} s "
        f"{PARTS[worst][0]} to {rival}{', on average' if count > 1 else ''}."
    )


def thing_to_work_on(athlete: AthletesMeet) -> str:
    """What happened twice comes first, then where most time was lost, and then a single exit."""
    found = _from_exits(athlete, 2) or _from_laps(athlete, True) or _from_exits(athlete, 1)
    if found := found or _from_laps(athlete, False):
        return found
    if not any(event.own(race).splits for event in athlete.events for race in event.races):
        return "These results have no lap times, so they show nothing to work on. Ask your coach."
    return "Nothing stands out in these lap times. Choose one thing with your coach."
