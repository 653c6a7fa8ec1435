"""Where a relay team gained and lost: by leg where its legs are known, and otherwise by laps."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from game.coaching.skater_view import SkaterView, named
from game.sport.laps import has_all_splits
from game.sport.relay import ExchangeWord, Leg
from game.sport.result import Result
from game.sport.words import counted

SPELL = 3  # laps that are compared at a time where the legs are not known: two usual legs
LEAST = 0.05  # s from which a gain or a loss is told

_FAULTS: dict[ExchangeWord, str] = {
    "early": "early",
    "late": "late",
    "crowded": "from the side",
    "tag": "by a tag",
    "no touch": "without a touch",
}


class _Part(NamedTuple):
    first: float  # laps done when it began
    last: float
    gain: float  # s on the rival

    @property
    def laps(self) -> str:
        first, last = (f"{laps:g}".replace(".5", "½") for laps in (self.first, self.last))
        return f"from {'the start' if first == '0' else f'lap {first}'} to lap {last}"


def exchanges_sentence(legs: Sequence[Leg]) -> str:
    """It is empty for a real relay, whose exchanges nobody judged."""
    kinds = Counter(leg.exchange for leg in legs if leg.exchange)
    if not kinds:
        return ""
    faults = [f"{kinds[kind]} {words}" for kind, words in _FAULTS.items() if kinds[kind]]
    good = f"{kinds['good']} of {counted(kinds.total(), 'exchange')} went well"
    return f"{good}: {', '.join(faults)}." if faults else f"{good}."


def _times_at(result: Result, laps: Sequence[float]) -> np.ndarray:
    """Seconds from the gun. Between two splits they are interpolated, unless a leg was timed."""
    known = dict(enumerate((0.0, *result.splits)))
    ends = zip(accumulate(leg.laps for leg in result.legs), result.legs, strict=True)
    timed = {end: leg.time for end, leg in ends if leg.time is not None} | known
    return np.asarray(np.interp(laps, sorted(timed), [timed[lap] for lap in sorted(timed)]))


def _parts(own: Result, rival: Result, ends: Sequence[float]) -> list[_Part]:
    laps = [0.0, *ends]
    gains = np.diff(_times_at(rival, laps) - _times_at(own, laps)).tolist()
    return [_Part(*row) for row in zip(laps, ends, gains, strict=False)]


def _change(gain: float) -> str:
    return (
        f"{'gained' if gain > 0 else 'lost'} {abs(gain):.2f} s"
        if abs(gain) >= 0.005
        else "was level"
    )


def leg_facts(view: SkaterView) -> list[str]:
    """Set the team beside the winner, or if it won beside the second."""
    race, own = view.race, view.own
    if not race.facts.relay:
        return []
    rival = next((r for r in view.rivals if r.place and has_all_splits(race, r)), None)
    sentences = [exchanges_sentence(own.legs)]
    if not (rival and has_all_splits(race, own)):
        return sentences
    laps = len(own.splits)
    if sum(leg.laps for leg in own.legs) != laps:
        spells = _parts(own, rival, [*range(SPELL, laps, SPELL), laps])
        return [*sentences, _extremes(spells, ["the team"] * len(spells), rival)]
    legs = _parts(own, rival, list(accumulate(leg.laps for leg in own.legs)))
    by_skater = defaultdict(list)
    for leg, part in zip(own.legs, legs, strict=True):
        by_skater[leg.member, leg.name].append(part.gain)
    totals = [
        f"{name} {_change(sum(gains))} in {counted(len(gains), 'leg')}"
        for (_, name), gains in sorted(by_skater.items())
    ]
    timed = all(leg.time for each in (own, rival) for leg in each.legs) and rival.legs
    estimated = "" if timed else ", with half laps estimated from the splits"
    sentences.append(f"Against {named(rival)}{estimated}: {'; '.join(totals)}.")
    return [*sentences, _extremes(legs, [leg.name for leg in own.legs], rival)]


def _extremes(parts: list[_Part], names: list[str], rival: Result) -> str:
    ranked = sorted(range(len(parts)), key=lambda n: parts[n].gain)
    told = [n for n, way in ((ranked[-1], 1), (ranked[0], -1)) if way * parts[n].gain >= LEAST]
    words = [f"{names[n]} {_change(parts[n].gain)} {parts[n].laps}" for n in told]
    return f"The most against {named(rival)}: {'; '.join(words)}." if words else ""
