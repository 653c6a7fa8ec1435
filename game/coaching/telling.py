"""What a debrief and its `why` both need to know of one skater's race, and their common words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from game.sport.exits import Cutoffs
from game.sport.laps import laps_of, mishaps, places_by_crossing, swaps
from game.sport.mishaps import Mishap
from game.sport.placing import places_taken
from game.sport.qualifying import BY_PLACE, BY_TIME, USUAL_PLACES
from game.sport.race import Race
from game.sport.remarks import Kind
from game.sport.result import ADVANCED, QUALIFYING, Result
from game.sport.stages import is_before_the_final

_COUNTS = "one", "two", "three", "four", "five", "six", "seven", "eight"


@dataclass(frozen=True)
class Seen:
    """What the referee saw, in a race that was skated here. A sheet says none of it."""

    falls: Mapping[int, Sequence[int]] = field(default_factory=dict)  # laps from 0, by lane
    rulings: Sequence[str] = ()  # about the chosen skater
    fouled_by: int | None = None  # the lane of one who was penalised for what they did to them
    places: int | None = None  # that the race was for, if more than the win


@dataclass(frozen=True)
class Telling:
    race: Race
    own: Result
    seen: Seen | None = None
    cutoffs: Cutoffs = field(default_factory=dict)  # of its round, where the season has that

    @cached_property
    def count(self) -> int:
        """Of the crossings of the line."""
        timed = max(len(result.splits) for result in self.race.results)
        return max(timed, self.race.basis.crossings if self.race.basis else 0)

    @property
    def places(self) -> list[int]:
        """The skater's, at each crossing that they made."""
        return places_by_crossing(self.race).get(self.own.lane, [])

    @cached_property
    def rivals(self) -> list[Result]:
        return [r for r in self.race.results if r is not self.own and r.status != "DNS"]

    @cached_property
    def is_marked(self) -> bool:
        """Whether the result says who went through. The referee's ADV alone does not."""
        return any(r.mark in QUALIFYING and r.mark not in ADVANCED for r in self.race.results)

    @cached_property
    def cut(self) -> int | None:
        """How many go through by place. None where there is only the win to race for."""
        if self.is_marked:
            return max(
                (r.place for r in self.race.results if r.place and r.mark in BY_PLACE), default=None
            )
        if self.seen:
            return self.seen.places
        return USUAL_PLACES if is_before_the_final(self.race.facts) else None

    @property
    def has_no_result(self) -> bool:
        """Whether the sheet is blank, so that DNS or DNF is only assumed."""
        assumed = Kind.NO_RESULT, Kind.SPLITS_STOP
        return any(r.kind in assumed and r.skater == self.own.name for r in self.race.remarks)

    @cached_property
    def line(self) -> int:
        """The last place that counted for this skater. For one who missed the places, that is the
        place from which somebody in this race went through by time."""
        cut, own = self.cut or 1, self.own.place or 0
        by_time = any(r.mark in BY_TIME and r.place == cut + 1 for r in self.race.results)
        return cut + 1 if by_time and own > cut else cut

    @property
    def short_of_the_time(self) -> float | None:
        """Seconds behind the slowest who went through by time from the same place of the round."""
        cutoff, own = self.cutoffs.get(self.own.place or 0), self.own
        return (
            own.time - cutoff
            if cutoff and own.time and own.time > cutoff and not own.mark
            else None
        )

    def mishaps_of(self, result: Result) -> list[Mishap]:
        if self.seen:
            return [Mishap(lap, 0.0, True) for lap in self.seen.falls.get(result.lane, ())]
        return mishaps(self.race)[result.lane]

    def fell_in(self, result: Result, lap: int) -> bool:
        return any(own.lap == lap and own.is_a_fall for own in self.mishaps_of(result))

    def swapped_in(self, lap: int) -> tuple[list[Result], list[Result]]:
        """Those whom the skater got ahead of in that lap, and those who got ahead of them."""
        changes = [(r, own[lap - 1]) for r in self.rivals if len(own := swaps(self.own, r)) >= lap]
        return [r for r, way in changes if way > 0], [r for r, way in changes if way < 0]

    def untimed_at(self, crossing: int) -> list[Result]:
        """Rivals who may have been anywhere then."""
        return [
            r
            for r in self.rivals
            if len(r.splits) <= crossing and (r.place or r.status == "PEN" or not r.splits)
        ]

    @cached_property
    def absent(self) -> list[int]:
        """The places for which the sheet has no row."""
        taken = places_taken([result.place for result in self.race.results if result.place])
        return sorted(set(range(1, max(taken, default=0))) - taken)

    def knows_all_at(self, crossing: int) -> bool:
        return not (self.absent or self.untimed_at(crossing))

    def lap(self, lap: int) -> str:
        if lap == 0:
            return "the opening lap"
        return "the last lap" if lap == self.count - 1 else f"lap {lap + 1}"

    def crossing(self, crossing: int) -> str:
        if crossing == self.count - 2:
            return "at the bell"
        return "at the finish" if crossing == self.count - 1 else f"after {self.lap(crossing)}"

    def slow_lap(self, mishap: Mishap) -> str:
        """A sheet shows only the time, so that is the fact, and the fall is an estimate."""
        if self.seen:
            return f"fell in {self.lap(mishap.lap)}"
        took = f"took {laps_of(self.own)[mishap.lap]:.1f} s for {self.lap(mishap.lap)}"
        if mishap.is_a_fall:
            return f"{took}, which suggests a fall"
        return f"{took}, for a reason that splits cannot tell"


def the_first(places: int) -> str:
    return "first place" if places == 1 else f"the first {counted_in_words(places)}"


def counted_in_words(number: int) -> str:
    return _COUNTS[number - 1] if 0 < number <= len(_COUNTS) else str(number)


def named(result: Result) -> str:
    return "you" if result.name == "You" else result.name


def listed(results: Sequence[Result]) -> str:
    *others, last = map(named, results)
    return f"{', '.join(others)} and {last}" if others else last


def was(results: Sequence[Result]) -> str:
    """Such as "Ada was" or "Ada and Bo were"."""
    return f"{listed(results)} {'were' if len(results) > 1 or results[0].name == 'You' else 'was'}"
