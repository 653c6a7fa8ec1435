"""What a round's name and a race's marks say of what was at stake."""

import re
from functools import lru_cache

from game.sport.race import Race, RaceFacts

USUAL_PLACES = 2
# Each round's words, the earliest round first. Any other name comes before them all.
_STAGES = (
    r"heats?\b|s[ée]ries?|vorl[aä]uf|batteri|voorronde",
    r"rep[eê]chage",
    r"quar[t]|kwart|viertel|1/4|\bqf\b|준준|準々",
    r"semi|demi|hal[bv]|1/2|\bsf\b|준결|半决|準決",
    r"final|결승|决赛|決勝",
)
FINAL = len(_STAGES)


@lru_cache(maxsize=1000)
def stage_order(name: str) -> int:
    """Greater for a later round, up to FINAL."""
    found = (n for n, words in enumerate(_STAGES, 1) if re.search(words, name, re.IGNORECASE))
    return next(found, 0)


def is_before_the_final(facts: RaceFacts) -> bool:
    """False where no round is named."""
    return bool(facts.round) and stage_order(facts.round) != FINAL


def qualifying_places(race: Race) -> int | None:
    """By its marks, or else the usual ones in a round before the final. None in a final, or where
    nothing says that it was a qualifying race."""
    by_place = [r.place for r in race.results if r.place and r.mark in ("Q", "QA")]
    if by_place:
        return max(by_place)
    return USUAL_PLACES if is_before_the_final(race.facts) else None
