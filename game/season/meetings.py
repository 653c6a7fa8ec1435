"""Two athletes head to head."""

import statistics
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.season.races import SeasonRace
from game.sport.laps import clean_splits, laps_of
from game.sport.result import Result


class Rival(NamedTuple):
    id: int
    meetings: int
    ahead: int  # times that the athlete finished ahead of them
    behind: int

    @property
    def words(self) -> str:
        if self.meetings == 1:
            return f"{'beat' if self.behind else 'did not beat'} them in their one meeting"
        return f"beat them in {self.behind} of {self.meetings} meetings"


def meetings(races: Sequence[SeasonRace], rival: int) -> list[SeasonRace]:
    """Of one athlete's `races`."""
    return [r for r in races if rival in r.athletes and r.result_of(rival).status != "DNS"]


def score_of(races: Sequence[SeasonRace], athlete: int, rival: int) -> tuple[int, int]:
    """How often the athlete finished ahead, and behind."""
    places = [[race.result_of(n).place or 99 for n in (athlete, rival)] for race in races]
    return sum(own < theirs for own, theirs in places), sum(own > theirs for own, theirs in places)


def rivals_of(races: Sequence[SeasonRace], athlete: int) -> list[Rival]:
    """Those who beat the athlete most often come first, and of those, who lost least."""
    met = defaultdict(list)
    for race in races:
        for other, result in zip(race.athletes, race.race.results, strict=True):
            if other is not None and other != athlete and result.status != "DNS":
                met[other].append(race)
    rivals = (Rival(n, len(own), *score_of(own, athlete, n)) for n, own in met.items())
    return sorted(rivals, key=lambda own: (-own.behind, own.ahead if own.behind else -own.meetings))


def meeting_sentences(races: Sequence[SeasonRace], athlete: int, rival: int) -> list[str]:
    """From the athlete's side. `races` are their meetings."""
    if not races:
        return ["They have not met."]
    ahead, behind = score_of(races, athlete, rival)
    pairs = [(race.result_of(athlete), race.result_of(rival)) for race in races]
    timed = [
        pair
        for pair, race in zip(pairs, races, strict=True)
        if all(result in clean_splits(race.race) and len(result.splits) > 2 for result in pair)
    ]
    sentences = [f"Ahead in {ahead} and behind in {behind} of {len(races)} meetings."]
    if len(races) == 1:
        sentences = [
            f"{'Ahead' if ahead else 'Behind' if behind else 'Level'} in their one meeting."
        ]
    if timed:
        sentences += [
            _compared("Opened", timed, lambda result: result.splits[0]),
            _compared("Skated the last two laps", timed, lambda result: sum(laps_of(result)[-2:])),
        ]
    if 0 < len(timed) < len(races):
        sentences.append(
            f"Laps leave out {len(races) - len(timed)} with a fall, a penalty or no splits."
        )
    return sentences


def _compared(
    what: str, pairs: Sequence[tuple[Result, Result]], seconds: Callable[[Result], float]
) -> str:
    gaps = [seconds(own) - seconds(theirs) for own, theirs in pairs]
    slower, faster = [gap for gap in gaps if gap > 0], [-gap for gap in gaps if gap < 0]
    word, most = ("slower", slower) if len(slower) >= len(faster) else ("faster", faster)
    if not most:
        return f"{what} in the same time."
    typical = statistics.median(most)
    if len(gaps) == 1:
        return f"{what} {typical:.2f} s {word}."
    if len(slower) == len(faster):
        return f"{what} slower in {len(slower)} and faster in {len(faster)}."
    return f"{what} {word} in {len(most)} of {len(gaps)}, typically by {typical:.2f} s."
