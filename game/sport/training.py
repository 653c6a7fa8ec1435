"""A repetition in training: one skater's timed laps, which are never a race."""

import datetime
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from game.sport.athlete import Athlete
from game.sport.words import clock_text

Laps = tuple[float | None, ...]  # s; None for a lap that was not timed

MOST_LAPS = 200  # in a repetition
# A first lap from a standing start, as a share of a flying lap: the most that half a lap takes, and
# the least that a whole one does.
HALF_LAP, WHOLE_LAP = 0.9, 1.15
ODD_LAP = 1.6  # times the repetition's usual lap


class Opening(StrEnum):
    """How a repetition begins."""

    FLYING = "flying"
    HALF_LAP = "half lap"  # from a standing start, as at 500 and 1500 m
    WHOLE_LAP = "whole lap"  # from a standing start, as at 1000 m


def opening_of(laps: Laps, flying: bool | None = None) -> Opening:
    """Tell the opening from the first two laps. `flying` is what the user has said, if anything."""
    share = laps[0] / laps[1] if len(laps) > 1 and laps[0] and laps[1] else 1.0
    if flying or (flying is None and HALF_LAP < share < WHOLE_LAP):
        return Opening.FLYING
    return Opening.HALF_LAP if share < 1 else Opening.WHOLE_LAP


def length_words(crossings: int, opening: Opening) -> str:
    """Name a repetition by what it is, as in "7 laps flying" or "4½ laps from a start"."""
    count = f"{crossings - 1 or ''}½" if opening == Opening.HALF_LAP else str(crossings)
    how = "flying" if opening == Opening.FLYING else "from a start"
    return f"{count} {'lap' if crossings == 1 else 'laps'} {how}"


@dataclass(frozen=True)
class Rep:
    who: Athlete
    date: datetime.date
    set: str  # as the coach names it, or else by its length
    number: int | None  # within the set, from 1; None until it is stored, if the sheet has none
    opening: Opening
    laps: Laps
    invented: bool = False
    id: int = 0  # in the season; 0 until it is stored

    @property
    def total(self) -> float | None:
        return sum(filter(None, self.laps)) if all(self.laps) else None

    @property
    def flying_laps(self) -> list[float]:
        """Without the start, and without any lap that `odd_laps` has."""
        first, odd = self.opening != Opening.FLYING, self.odd_laps
        return [lap for n, lap in enumerate(self.laps) if lap and n >= first and n not in odd]

    @property
    def odd_laps(self) -> list[int]:
        """The flying laps, from 0, that are too slow: a fall, a missed key or a slip in typing."""
        laps = {
            n: lap
            for n, lap in enumerate(self.laps)
            if lap and (n or self.opening == Opening.FLYING)
        }
        usual = statistics.median_low(laps.values()) if laps else 0.0
        return [n for n, lap in laps.items() if lap > ODD_LAP * usual]

    @property
    def length(self) -> str:
        return length_words(len(self.laps), self.opening)

    @property
    def words(self) -> str:
        odd = self.odd_laps
        laps = " ".join(f"{t:.2f}{'?' * (n in odd)}" if t else "–" for n, t in enumerate(self.laps))
        return f"{laps} = {clock_text(self.total, 2)}" if self.total else laps

    @property
    def figures(self) -> dict[str, object]:
        about = {"id": self.id, "athlete": self.who.name, "date": str(self.date), "set": self.set}
        laps = {"opening": self.opening, "laps": self.laps, "invented": self.invented}
        return {**about, "rep": self.number, **laps}


def mean_lap(reps: Sequence[Rep]) -> float | None:
    laps = [lap for rep in reps for lap in rep.flying_laps]
    return statistics.fmean(laps) if laps else None
