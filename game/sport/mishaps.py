"""Laps that are suddenly slow. Results record no falls, so these stand in for them.

A lap must be slow for that skater, and slow beside those who were with them: a pack that lets
someone go is slow together, and the beaten ease off by degrees.
"""

import itertools
import statistics
from collections.abc import Sequence
from typing import NamedTuple

FALL, STUMBLE = 5.0, 2.5  # s lost in one lap, which suggest a fall; and from which it may be one
SLOWER = 1.4  # times the lap that was to be expected, which a fall takes at the least
PILE_UP = 2.2  # times one's own last lap, which is a fall even if everybody was as slow
PLAIN_FALL = 8.0  # s lost that are a fall even for a skater who is beaten, or has fallen before
TOGETHER = 2.0  # s between two skaters at the line
BEATEN_LAPS = 2  # at the end, in which whoever has lost touch may stop skating
RECOVERED = 2  # laps after a fall that are still of it
HALF_LAP, WHOLE_LAP = 0.85, 1.6  # times a flying lap that the first may take from standing
AFTER_THE_OPENER = 1.35  # times a sprint's first half lap that the second lap takes
SPRINT = 5  # laps at the most


class Mishap(NamedTuple):
    lap: int  # from 0
    loss: float  # s
    is_a_fall: bool  # as far as splits can show one; otherwise they cannot tell what it was


def mishaps_in(field: Sequence[Sequence[float]], half_lap_first: bool) -> list[list[Mishap]]:
    """For each skater's splits [s from the gun]. A fall is one event, with its slow laps after."""
    race = _Laps(field, half_lap_first)
    return [race.mishaps_of(seat) for seat in range(len(field))]


class _Laps:
    def __init__(self, field: Sequence[Sequence[float]], half_lap_first: bool) -> None:
        self.field, self.count = field, max(map(len, field), default=0)
        self.laps = [[b - a for a, b in itertools.pairwise((0.0, *own))] for own in field]
        self.first = HALF_LAP if half_lap_first else WHOLE_LAP
        self.sprint = self.count <= SPRINT  # a longer race may begin at a walk

    def mishaps_of(self, seat: int) -> list[Mishap]:
        found: list[Mishap] = []
        own, fall = self.laps[seat], None
        for lap in range(len(own)):
            if fall and (
                lap <= fall.lap + RECOVERED or own[lap - 1] > SLOWER * self._sound(seat, fall)
            ):
                continue
            if not (mishap := self._mishap(seat, lap, fallen=fall is not None)):
                continue
            follows = bool(found) and found[-1].lap == lap - 1
            if mishap.is_a_fall:  # which may have begun just before the line
                found[len(found) - follows :], fall = [mishap], mishap
            elif not (fall or follows):
                found.append(mishap)
        return found

    def _sound(self, seat: int, fall: Mishap) -> float:
        """A flying lap, as it was to be expected at the fall."""
        return (self.laps[seat][fall.lap] - fall.loss) / (1 if fall.lap else self.first)

    def _mishap(self, seat: int, lap: int, fallen: bool) -> Mishap | None:
        time, usual = self.laps[seat][lap], self._own_usual(self.laps[seat], lap)
        if time - usual < STUMBLE:
            return None
        company = [
            other[lap]
            for n, other in enumerate(self.laps)
            if n != seat
            and lap < len(other)
            and _were_together(self.field[seat], self.field[n], lap)
        ]
        if company and time < PILE_UP * usual:
            # Early in a long race, the fastest may be one who attacks.
            early = lap < 2 and not self.sprint
            usual = max(usual, statistics.median_low(company) if early else min(company))
        may_have_stopped = fallen or (not company and lap >= self.count - BEATEN_LAPS)
        least = PLAIN_FALL if may_have_stopped else FALL - (lap == 0 and self.sprint)
        is_a_fall = time - usual >= least and time >= SLOWER * usual
        return Mishap(lap, time - usual, is_a_fall) if time - usual >= STUMBLE else None

    def _own_usual(self, laps: Sequence[float], lap: int) -> float:
        """By the lap before, or in the first two laps by those that follow."""
        if lap > 1:
            return laps[lap - 1]
        later = list(laps[lap + 1 :] if self.sprint else laps[lap + 1 : lap + 3])
        if lap == 0:
            return min(later) * self.first if later else laps[0]
        by_the_opener = laps[0] * AFTER_THE_OPENER
        return min([*later, by_the_opener] if self.sprint or not later else later)


def _were_together(splits: Sequence[float], other: Sequence[float], lap: int) -> bool:
    return lap == 0 or abs(splits[lap - 1] - other[lap - 1]) <= TOGETHER
