"""One skater's view of a race's results, and the phrases that debriefs build from it. Laps count
from 0, and crossing n is the crossing of the finish line that ends lap n."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from game.recordings.simulation import Entry
from game.sport.exits import Cutoffs
from game.sport.laps import laps_of, mishaps, passes_between, places_by_crossing
from game.sport.mishaps import Mishap
from game.sport.places import places_taken
from game.sport.qualifying import BY_PLACE, BY_TIME, USUAL_PLACES
from game.sport.race import Race
from game.sport.remarks import Kind
from game.sport.result import ADVANCED, QUALIFYING, Result
from game.sport.stages import is_before_the_final
from game.sport.words import name_in_a_sentence

_NUMBER_WORDS = "one", "two", "three", "four", "five", "six", "seven", "eight"


@dataclass(frozen=True)
class RefereeLog:
    """What the simulator's referee saw. A real race's results sheet says none of it."""

    falls: Mapping[int, Sequence[int]]  # by lane, the laps in which that skater fell
    rulings: Sequence[str]  # sentences on the incidents that involved the chosen skater
    fouled_by: int | None  # the lane of a rival whose foul cost the skater a fall or a late place
    places: int | None  # how many places qualify; None in a race for the win


@dataclass(frozen=True)
class SkaterView:
    race: Race
    own: Result  # the chosen skater's
    referee: RefereeLog | None = None  # None for an imported race
    cutoffs: Cutoffs = field(default_factory=dict)  # by place, the round's slowest qualifying time

    @cached_property
    def laps(self) -> int:
        """The number of laps in the race. An opening half lap counts as one."""
        timed = max(len(result.splits) for result in self.race.results)
        return max(timed, self.race.basis.crossings if self.race.basis else 0)

    @property
    def places(self) -> list[int]:
        """The skater's place at each crossing that they made."""
        return places_by_crossing(self.race).get(self.own.lane, [])

    @cached_property
    def rivals(self) -> list[Result]:
        return [r for r in self.race.results if r is not self.own and r.status != "DNS"]

    @cached_property
    def has_marks(self) -> bool:
        """Whether the results mark who qualified. An advancement (ADV) alone does not count."""
        return any(r.mark in QUALIFYING and r.mark not in ADVANCED for r in self.race.results)

    @cached_property
    def cut(self) -> int | None:
        """How many skaters qualify by place. It is None in a race for the win."""
        if self.has_marks:
            qualifiers = (result for result in self.race.results if result.mark in BY_PLACE)
            return max((result.place for result in qualifiers if result.place), default=None)
        if self.referee:
            return self.referee.places
        return USUAL_PLACES if is_before_the_final(self.race.facts) else None

    @property
    def has_no_result(self) -> bool:
        """Whether the skater's row is blank, so that their DNS or DNF is only assumed."""
        assumed = Kind.NO_RESULT, Kind.SPLITS_STOP
        return any(r.kind in assumed and r.skater == self.own.name for r in self.race.remarks)

    @cached_property
    def last_qualifying(self) -> int:
        """The worst place that was good enough. It is the cut, or the next place if this skater
        missed the cut and somebody qualified by time from there."""
        cut, own = self.cut or 1, self.own.place or 0
        by_time = any(r.mark in BY_TIME and r.place == cut + 1 for r in self.race.results)
        return cut + 1 if by_time and own > cut else cut

    @property
    def time_missed_by(self) -> float | None:
        """The seconds by which the skater missed qualifying by time, if they did."""
        cutoff, time = self.cutoffs.get(self.own.place or 0), self.own.time
        return time - cutoff if cutoff and time and time > cutoff and not self.own.mark else None

    def mishaps_of(self, result: Result) -> list[Mishap]:
        if self.referee:
            return [Mishap(lap, 0.0, True) for lap in self.referee.falls.get(result.lane, ())]
        return mishaps(self.race)[result.lane]

    def fell_in(self, result: Result, lap: int) -> bool:
        return any(own.lap == lap and own.is_a_fall for own in self.mishaps_of(result))

    def passes_in(self, lap: int) -> tuple[list[Result], list[Result]]:
        """Return the rivals whom the skater passed in that lap, and those who passed the skater."""
        changes = [
            (r, own[lap - 1]) for r in self.rivals if len(own := passes_between(self.own, r)) >= lap
        ]
        return [r for r, way in changes if way > 0], [r for r, way in changes if way < 0]

    def untimed_at(self, crossing: int) -> list[Result]:
        """Return the rivals who have no split at that crossing, but may still have been racing."""
        untimed = (rival for rival in self.rivals if len(rival.splits) <= crossing)
        return [r for r in untimed if r.place or r.status == "PEN" or not r.splits]

    def gaps_at(self, crossing: int) -> list[tuple[float, Result]]:
        """Return each timed rival with their lead [s] over the skater, negative if behind."""
        timed = (rival for rival in self.rivals if len(rival.splits) > crossing)
        return [(self.own.splits[crossing] - rival.splits[crossing], rival) for rival in timed]

    @cached_property
    def missing_places(self) -> list[int]:
        """The places for which the sheet has no row."""
        taken = places_taken([result.place for result in self.race.results if result.place])
        return sorted(set(range(1, max(taken, default=0))) - taken)

    def all_timed_at(self, crossing: int) -> bool:
        return not (self.missing_places or self.untimed_at(crossing))

    def lap_name(self, lap: int) -> str:
        if lap == 0:
            return "the opening lap"
        return "the last lap" if lap == self.laps - 1 else f"lap {lap + 1}"

    def crossing_name(self, crossing: int) -> str:
        if crossing == self.laps - 2:
            return "at the bell"
        return "at the finish" if crossing == self.laps - 1 else f"after {self.lap_name(crossing)}"

    def mishap_words(self, mishap: Mishap) -> str:
        """Describe a fall or a slow lap. From a sheet, a fall is only a guess from the time."""
        if self.referee:
            return f"fell in {self.lap_name(mishap.lap)}"
        took = f"took {laps_of(self.own)[mishap.lap]:.1f} s for {self.lap_name(mishap.lap)}"
        if mishap.is_a_fall:
            return f"{took}, which suggests a fall"
        return f"{took}, for a reason that splits cannot tell"

    def gains_in(self, lap: int) -> list[str]:
        """Return one phrase for the rivals passed in that lap, and one for those who fell."""
        overtaken = self.passes_in(lap)[0]
        fallen = [rival for rival in overtaken if self.fell_in(rival, lap)]
        upright = [rival for rival in overtaken if rival not in fallen]
        phrases = [f"passed {listed(upright)}"] if upright else []
        if fallen:
            guess = f"whose {'lap suggests' if len(fallen) == 1 else 'laps suggest'} a fall"
            phrases.append(f"went by {listed(fallen)}, {'who fell' if self.referee else guess}")
        return phrases


def the_first(places: int) -> str:
    return "first place" if places == 1 else f"the first {number_word(places)}"


def number_word(number: int) -> str:
    return _NUMBER_WORDS[number - 1] if 0 < number <= len(_NUMBER_WORDS) else str(number)


def named(skater: Result | Entry) -> str:
    return name_in_a_sentence(skater.name)


def listed(results: Sequence[Result]) -> str:
    *others, last = map(named, results)
    return f"{', '.join(others)} and {last}" if others else last


def names_with_was(results: Sequence[Result]) -> str:
    """Return words such as "Ada was" or "Ada and Bo were"."""
    return f"{listed(results)} {'were' if len(results) > 1 or results[0].name == 'You' else 'was'}"
