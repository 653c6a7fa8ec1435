"""The laps that only a fall explains."""

from typing import NamedTuple

import numpy as np

from game.sport.result import Result

LEAST_LOSS = 5.0  # s that a fall costs
SLOWER = 1.5  # times the usual lap
PILE_UP = 2.2  # times one's own usual lap, which is a fall even if the whole field was as slow
HALF_FIRST_LAP, WHOLE_FIRST_LAP = 0.85, 1.6  # times a flying lap that they may take from standing


class Mishap(NamedTuple):
    lap: int  # index of the split that ends it
    loss: float  # s


def find_falls(skaters: list[Result], first_lap: float) -> list[list[Mishap]]:
    """For each skater. `first_lap` is the share of a lap that the first split covers.

    A lap must be slow for that skater and slow for the field: packs ease up together.
    """
    laps = [np.diff(skater.splits, prepend=0.0).tolist() for skater in skaters]
    falls = []
    for seat, own in enumerate(laps):
        found: list[Mishap] = []
        for lap, time in enumerate(own):
            usual = _usual(own, lap, first_lap, {fall.lap for fall in found})
            others = [other[lap] for n, other in enumerate(laps) if n != seat and lap < len(other)]
            if time < PILE_UP * usual:
                usual = max(usual, min(others, default=0.0))
            if time > max(usual + LEAST_LOSS, SLOWER * usual):
                found.append(Mishap(lap, time - usual))
        falls.append(found)
    return falls


def _usual(laps: list[float], lap: int, first_lap: float, fallen: set[int]) -> float:
    """What a lap should have taken, by the skater's last sound one, or else the next ones."""
    earlier = [laps[n] for n in range(1, lap) if n not in fallen]
    flying = earlier[-1:] or laps[lap + 1 : lap + 3]
    if not flying:
        return laps[0] * 1.25 if lap and not fallen else laps[lap]
    if lap:
        return min(flying)
    return min(flying) * (HALF_FIRST_LAP if first_lap < 0.75 else WHOLE_FIRST_LAP)
