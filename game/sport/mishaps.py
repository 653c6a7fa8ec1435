"""Finds laps that are suddenly slow. Results record no falls, so these are the only sign of one.

A lap must be slow for that skater, and also slow compared with the skaters around them. A pack that
lets someone go is slow together, and a beaten skater eases off by degrees.
"""

import statistics
from collections.abc import Sequence
from typing import NamedTuple

from game.sport.splits import lap_times

FALL_LOSS = 5.0  # s lost in one lap that suggest a fall
STUMBLE_LOSS = 2.5  # s lost in one lap that count as a mishap
FALL_RATIO = 1.4  # a lap with a fall takes at least this many times the expected lap
PILE_UP_RATIO = 2.2  # this many times the previous lap is a fall, even if everybody was as slow
SURE_FALL_LOSS = 8.0  # s lost that are a fall even for a skater who is beaten, or has fallen before
TOGETHER = 2.0  # s at the line within which two skaters count as together
BEATEN_LAPS = 2  # laps at the end in which a skater who has lost touch may stop trying
RECOVERY_LAPS = 2  # slow laps after a fall that count as part of it
HALF_LAP, WHOLE_LAP = 0.85, 1.6  # an opening half or whole lap takes this many times a flying lap
SECOND_LAP_RATIO = 1.35  # a sprint's second lap takes this many times its opening half lap
SPRINT_SPLITS = 5  # a race with at most this many splits is a sprint


class Mishap(NamedTuple):
    lap: int  # from 0
    loss: float  # s
    is_a_fall: bool  # false where the splits cannot tell what it was


def mishaps_in(field: Sequence[Sequence[float]], half_lap_first: bool) -> list[list[Mishap]]:
    """Returns each skater's mishaps from their splits [s]. Laps of recovery are not counted."""
    race = _Laps(field, half_lap_first)
    return [race.mishaps_of(seat) for seat in range(len(field))]


class _Laps:
    def __init__(self, field: Sequence[Sequence[float]], half_lap_first: bool) -> None:
        self.field, self.count = field, max(map(len, field), default=0)
        self.laps = list(map(lap_times, field))
        self.first = HALF_LAP if half_lap_first else WHOLE_LAP
        self.sprint = self.count <= SPRINT_SPLITS  # a longer race may begin very slowly

    def mishaps_of(self, seat: int) -> list[Mishap]:
        found: list[Mishap] = []
        laps, fall = self.laps[seat], None
        for lap in range(len(laps)):
            still_slow = fall and laps[lap - 1] > FALL_RATIO * self._expected_lap(seat, fall)
            if fall and (lap <= fall.lap + RECOVERY_LAPS or still_slow):
                continue
            if not (mishap := self._mishap(seat, lap, fallen=fall is not None)):
                continue
            follows = bool(found) and found[-1].lap == lap - 1
            if mishap.is_a_fall:
                if follows:  # the fall began just before the line
                    found.pop()
                found.append(fall := mishap)
            elif not (fall or follows):
                found.append(mishap)
        return found

    def _expected_lap(self, seat: int, fall: Mishap) -> float:
        """Returns the flying lap that the skater would have skated without the fall."""
        return (self.laps[seat][fall.lap] - fall.loss) / (1 if fall.lap else self.first)

    def _mishap(self, seat: int, lap: int, fallen: bool) -> Mishap | None:
        time, usual = self.laps[seat][lap], self._usual_lap(self.laps[seat], lap)
        if time - usual < STUMBLE_LOSS:
            return None
        others = (n for n, laps in enumerate(self.laps) if n != seat and lap < len(laps))
        near = (n for n in others if _were_together(self.field[seat], self.field[n], lap))
        company = [self.laps[n][lap] for n in near]
        if company and time < PILE_UP_RATIO * usual:
            # Early in a long race, the fastest may be one who attacks.
            early = lap < 2 and not self.sprint
            usual = max(usual, statistics.median_low(company) if early else min(company))
        may_have_stopped = fallen or (not company and lap >= self.count - BEATEN_LAPS)
        least = FALL_LOSS - 1 if lap == 0 and self.sprint else FALL_LOSS
        if may_have_stopped:
            least = SURE_FALL_LOSS
        is_a_fall = time - usual >= least and time >= FALL_RATIO * usual
        return Mishap(lap, time - usual, is_a_fall) if time - usual >= STUMBLE_LOSS else None

    def _usual_lap(self, laps: Sequence[float], lap: int) -> float:
        """Estimates a lap from the skater's lap before, or the first two from those that follow."""
        if lap > 1:
            return laps[lap - 1]
        later = list(laps[lap + 1 :] if self.sprint else laps[lap + 1 : lap + 3])
        if lap == 0:
            return min(later) * self.first if later else laps[0]
        by_the_opener = laps[0] * SECOND_LAP_RATIO
        return min([*later, by_the_opener] if self.sprint or not later else later)


def _were_together(splits: Sequence[float], other: Sequence[float], lap: int) -> bool:
    return lap == 0 or abs(splits[lap - 1] - other[lap - 1]) <= TOGETHER
