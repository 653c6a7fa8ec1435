"""Compares two athletes in the races in which they met."""

import statistics
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.season.races import SeasonRace
from game.sport.laps import clean_results, laps_of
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
    """Returns those of an athlete's `races` in which the rival started."""
    return [r for r in races if rival in r.athletes and r.result_of(rival).status != "DNS"]


def score_of(races: Sequence[SeasonRace], athlete: int, rival: int) -> tuple[int, int]:
    """Counts how often the athlete finished ahead of the rival, and how often behind."""
    places = [[race.result_of(n).place or 99 for n in (athlete, rival)] for race in races]
    return sum(own < theirs for own, theirs in places), sum(own > theirs for own, theirs in places)


def rivals_of(races: Sequence[SeasonRace], athlete: int) -> list[Rival]:
    """Lists the rivals, first those who beat the athlete most often and lost to them least."""
    met = defaultdict(list)
    for race in races:
        for other, result in race.skaters:
            if other is not None and other != athlete and result.status != "DNS":
                met[other].append(race)
    rivals = (Rival(n, len(both), *score_of(both, athlete, n)) for n, both in met.items())
    return sorted(rivals, key=lambda r: (-r.behind, r.ahead if r.behind else -r.meetings))


def meeting_sentences(races: Sequence[SeasonRace], athlete: int, rival: int) -> list[str]:
    """Describes their meetings, the `races`, from the athlete's side."""
    if not races:
        return ["They have not met."]
    ahead, behind = score_of(races, athlete, rival)
    pairs = [(race.result_of(athlete), race.result_of(rival)) for race in races]
    timed = []
    for race, pair in zip(races, pairs, strict=True):
        if all(result in clean_results(race.race) and len(result.splits) > 2 for result in pair):
            timed.append(pair)
    sentences = [f"Ahead in {ahead} and behind in {behind} of {len(races)} meetings."]
    if len(races) == 1:
        outcome = "Ahead" if ahead else "Behind" if behind else "Level"
        sentences = [f"{outcome} in their one meeting."]
    if timed:
        sentences.append(_compare("Opened", timed, lambda result: result.splits[0]))
        sentences.append(
            _compare("Skated the last two laps", timed, lambda r: sum(laps_of(r)[-2:]))
        )
    if timed and (left_out := len(races) - len(timed)):
        sentences.append(f"Laps leave out {left_out} with a fall, a penalty or no splits.")
    return sentences


def _compare(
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
