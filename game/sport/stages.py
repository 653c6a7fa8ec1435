"""What a round's name and a race's marks say of what was at stake."""

import re
from collections.abc import Hashable, Sequence
from functools import lru_cache

from game.sport.qualifying import ASSUMED_RULE, USUAL_PLACES, Rule, marks_of, rule_by_marks
from game.sport.race import Race, RaceFacts

# Each round's words, the earliest round first. Any other name comes before them all.
_STAGES = (
    r"heats?\b|s[ée]ries?|vorl[aä]uf|batteri|voorronde",
    r"rep[eê]chage|eighth|achtel|achtste|huiti[eè]me|ottavi|1/8",
    r"quar[t]|kwart|viertel|1/4|\bqf\b|준준|準々",
    r"semi|demi|hal[bv]|1/2|\bsf\b|준결|半决|準決",
    r"final|결승|决赛|決勝",
)
FINAL = len(_STAGES)


@lru_cache(maxsize=1000)
def stage_order(name: str) -> int:
    """Returns a number that is greater for a later round, up to FINAL."""
    found = (n for n, words in enumerate(_STAGES, 1) if re.search(words, name, re.IGNORECASE))
    return next(found, 0)


def is_a_final(facts: RaceFacts) -> bool:
    """Whether it is a final or a ranking race, from which nobody goes through."""
    name = facts.round or facts.heat
    return stage_order(name) == FINAL or "ranking" in name.casefold()


def is_before_the_final(facts: RaceFacts) -> bool:
    """Whether a round is named, and it is not a final."""
    return bool(facts.round) and not is_a_final(facts)


def round_of(distance: int | None, facts: RaceFacts) -> Hashable:
    """Returns a key that is the same for all the heats of a round."""
    return distance, is_a_final(facts), *(value for name, value in facts if name != "heat")


def rule_of(race: Race, others: Sequence[Race] = ()) -> Rule | None:
    """Returns the qualifying rule that the marks of the round show, or else the usual one. Returns
    None for a final, or where nothing says that it was a qualifying race."""
    heats = [race, *others]
    if rule := rule_by_marks([marks_of(heat.results) for heat in heats]):
        return rule.among([heat.facts.heat for heat in heats])
    return ASSUMED_RULE if is_before_the_final(race.facts) else None


def qualifying_places(race: Race) -> int | None:
    """Returns how many qualify by place, going by the marks or else by the usual rule. Returns None
    for a final, or where nothing says that it was a qualifying race."""
    by_place = [r.place for r in race.results if r.place and r.mark in ("Q", "QA")]
    if by_place:
        return max(by_place)
    return USUAL_PLACES if is_before_the_final(race.facts) else None
