"""The stopwatch at the boards: it turns the coach's key presses into several skaters' laps."""

import itertools
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from game.sport.training import MOST_LAPS

MOST_SKATERS = 8
BOUNCE = 2.0  # s after a skater's key in which a second press of it is taken for a slip
GUN, END = -1, -2  # presses that are for everybody: a standing start, and the end of a repetition


class Press(NamedTuple):
    skater: int  # from 0, or else GUN or END
    time: float  # s, on any steady clock


@dataclass
class Run:
    """One skater's repetition."""

    marks: list[float]  # s: when their clock started, and each crossing since
    is_over: bool = False

    @property
    def laps(self) -> tuple[float, ...]:
        return tuple(round(b - a, 3) for a, b in itertools.pairwise(self.marks))


@dataclass(frozen=True)
class Stopwatch:
    """It keeps only the presses, so taking one back leaves exactly what there would have been."""

    skaters: int
    flying: bool  # If so, a skater's first press starts their clock. Otherwise the gun does.
    crossings: int | None  # after which a repetition ends by itself
    presses: tuple[Press, ...] = ()

    @cached_property
    def runs(self) -> list[list[Run]]:
        """Each skater's repetitions so far."""
        runs: list[list[Run]] = [[] for _ in range(self.skaters)]
        for skater, time in self.presses:
            for own in runs if skater < 0 else [runs[skater]]:
                if skater >= 0 and own and not own[-1].is_over:
                    own[-1].marks.append(time)
                    own[-1].is_over = len(own[-1].marks) > (self.crossings or MOST_LAPS)
                    continue
                if own and len(own[-1].marks) == 1:
                    own.pop()  # They did not skate that one.
                if own:
                    own[-1].is_over = True
                if skater == GUN or (skater >= 0 and self.flying):
                    own.append(Run([time]))
        return runs

    def is_running(self, skater: int) -> bool:
        return bool(self.runs[skater]) and not self.runs[skater][-1].is_over

    def pressed(self, skater: int, time: float) -> "Stopwatch":
        """Returns the stopwatch after that press, or itself if the press means nothing now."""
        if skater == GUN:
            counts = not self.flying
        elif skater == END:
            counts = any(map(self.is_running, range(self.skaters)))
        else:
            own = self.runs[skater]
            is_a_slip = own and time - own[-1].marks[-1] < BOUNCE
            counts = not is_a_slip and (self.flying or self.is_running(skater))
        return replace(self, presses=(*self.presses, Press(skater, time))) if counts else self

    def taken_back(self, skater: int | None = None) -> "Stopwatch":
        """Returns it without the latest press, or without the latest of that skater's key."""
        own = [n for n, press in enumerate(self.presses) if skater in (None, press.skater)]
        if not own:
            return self
        return replace(self, presses=self.presses[: own[-1]] + self.presses[own[-1] + 1 :])
