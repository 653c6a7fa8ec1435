"""A round's rule: how many go through by place and by time, and who did."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

from game.sport.result import ADVANCED, QUALIFYING, Mark, Result
from game.support.errors import UserError

USUAL_PLACES = 2
MOST_BY_TIME = MOST_HEATS = 64
# In real rounds with places by time, this share of the skaters at the next place go through.
USUAL_SHARE_BY_TIME = 0.5
BY_PLACE, BY_TIME = ("Q", "QA"), ("q", "qA")
TO_THE_A_FINAL, TO_THE_B_FINAL = ("QA", "qA", "ADA"), ("QB", "qB", "ADB")

Marks = Sequence[tuple[int | None, Mark | None]]  # of one heat: each starter's place and mark


@dataclass(frozen=True)
class Rule:
    places: int = USUAL_PLACES  # from each heat
    by_time: int = 0  # how many of the fastest at the next place go through, in all heats
    heats: int | None = None  # in the round; None where that is not known
    heats_are_given: bool = False  # whether the user gave the number of heats, or it was counted
    assumed: bool = False  # whether the places are only the usual ones
    to_the_a_final: bool = False  # whether only the A final counts as going through

    @property
    def likely_heats(self) -> int:
        return self.heats or max(round(self.by_time / USUAL_SHARE_BY_TIME), 1)

    @property
    def share_by_time(self) -> float:
        """The share of the skaters at the next place who go through by time."""
        return min(self.by_time / self.likely_heats, 1.0)

    def among(self, heats: Sequence[str]) -> "Rule":
        """Returns the rule with the number of heats, as far as these heats' labels show it. One
        heat alone, or fewer heats than places by time, may be only a part of the round."""
        if self.heats_are_given:
            return replace(self, heats=max(self.heats or 0, len(heats)))
        numbers = [int(heat) for heat in heats if heat.isdecimal() and len(heat) < 3]
        least, usual = max([len(heats), *numbers]), replace(self, heats=None).likely_heats
        shown = (len(heats) > 1 and least >= self.by_time) or least > usual
        return replace(self, heats=least if shown else None)

    def with_numbers(
        self, places: int | None, by_time: int | None, heats: int | None = None
    ) -> "Rule":
        """Returns the rule with the given numbers in place of its own. None changes nothing."""
        if by_time and heats and by_time > heats:
            raise UserError(
                f"{by_time} cannot go through by time from {heats} heats: each has one skater "
                "at the next place"
            )
        return replace(
            self,
            places=places or self.places,
            by_time=self.by_time if by_time is None else by_time,
            heats=heats or self.heats,
            heats_are_given=self.heats_are_given or bool(heats),
            assumed=self.assumed and not places,
        )

    @property
    def words(self) -> str:
        """The rule as a sentence, which says what is only assumed."""
        who = "the winner" if self.places == 1 else f"the first {self.places}"
        verb = "goes" if self.places == 1 else "go"
        where = "to the A final" if self.to_the_a_final else "through"
        words = f"{'It is assumed that ' if self.assumed else ''}{who} {verb} {where}"
        if self.by_time:
            heats = "1 heat" if self.likely_heats == 1 else f"{self.likely_heats} heats"
            among = f"round's {heats}" if self.heats else f"round, which is assumed to have {heats}"
            words += f", with {self.by_time} more by time from the {among}"
        return f"{words[0].upper()}{words[1:]}."

    @property
    def figures(self) -> dict[str, object]:
        heats = self.likely_heats if self.by_time else self.heats
        return {
            "places": self.places,
            "by_time": self.by_time,
            "heats": heats,
            "assumed": self.assumed or bool(self.by_time and not self.heats),
            "words": self.words,
        }


ASSUMED_RULE = Rule(assumed=True)


def marks_of(results: Iterable[Result]) -> Marks:
    return [(result.place, result.mark) for result in results]


def rule_by_marks(heats: Sequence[Marks]) -> Rule | None:
    """Infers the round's rule from its marks, as a start list would have stated it. Returns None if
    nobody is marked as through by place or by time."""
    stated = Counter(filter(None, map(_places_in, heats)))
    if not stated:
        return None
    places = min(stated, key=lambda n: (-stated[n], n))
    marks = [(place or 0, mark) for heat in heats for place, mark in heat]
    # Some sheets write Q for a place by time too.
    by_time = sum(m in BY_TIME or (m in BY_PLACE and place > places) for place, m in marks)
    to_a_final = any(mark in (*TO_THE_A_FINAL, *TO_THE_B_FINAL) for _, mark in marks)
    return Rule(places, by_time, to_the_a_final=to_a_final)


def _places_in(heat: Marks) -> int:
    """Returns how many went through by place. A row may be missing, so it trusts the places."""
    by_place = [place for place, mark in heat if mark in BY_PLACE]
    if not by_place:
        return min((place - 1 for place, mark in heat if place and mark in BY_TIME), default=0)
    return max(filter(None, by_place), default=len(by_place))


def went_through(result: Result, results: Sequence[Result], places: int) -> bool:
    """Whether the skater went through, not counting a B final. The marks decide. Only in a race
    with no mark but the referee's ADV do the first `places` go through."""
    if result.mark in QUALIFYING:
        return result.mark not in TO_THE_B_FINAL
    marked = any(each.mark in QUALIFYING and each.mark not in ADVANCED for each in results)
    return not marked and result.place is not None and result.place <= places


def group_indices(keys: Iterable[Hashable]) -> list[list[int]]:
    """Groups the indices of equal keys, in order of first appearance."""
    rounds: dict[Hashable, list[int]] = {}
    for n, key in enumerate(keys):
        rounds.setdefault(key, []).append(n)
    return list(rounds.values())
