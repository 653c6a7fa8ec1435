"""Keeps rebuilt skaters from overlapping: whoever comes from behind goes around the outside.

Arrays are [seat, tick]. `along` is metres along the racing line, `shift` is metres outside it, and
`usual` is the shift without traffic. `aside` goes from 0 on the line to 1 by the boards.
"""

import math

import numpy as np

from game.rink.track import wrap_signed
from game.support.compiler import compiled

SWAP_MARGIN = 0.6  # m of extra gap before two skaters may swap who has the inside
EASE_TICKS = 4  # a move to the side takes about four times this
LEAVE_TICKS = 20  # a skater gives up the inside this long before leaving the line
ROUNDING = 0.4  # m over which the start of a move to the side is rounded
TOLERANCE = 0.005  # m of change, below which the shifts have converged
START_TICKS = 10  # after the gun, making room is phased in over this time


@compiled
def staggers(along: np.ndarray, last_lines: np.ndarray, lap: float, file_gap: float) -> np.ndarray:
    """Return how far to move each skater forward or back [m], so that a bunch takes each apex in
    single file, `file_gap` m apart. It is 0 at the finish line, so the splits do not change."""
    seats, ticks = along.shape
    first = int(along[:, 0].max() / (lap / 2) + 0.5)  # apexes are numbered from the finish line
    moves = np.zeros((seats, int(last_lines.max() / (lap / 2) + 0.5) + 1))
    for apex in range(first, moves.shape[1] - 1):
        place = (apex + 0.5) * lap / 2
        tick = ticks - 1
        for seat in range(seats):
            tick = min(tick, np.searchsorted(along[seat], place))
        spots = along[:, tick].copy()
        order = np.argsort(spots)
        for _ in range(4 * seats):
            for n in range(seats - 1):
                crowded = max(file_gap - (spots[order[n + 1]] - spots[order[n]]), 0.0)
                spots[order[n]] -= crowded / 2
                spots[order[n + 1]] += crowded / 2
        for seat in range(seats):
            moves[seat, apex] = (spots[seat] - along[seat, tick]) * (place < last_lines[seat])

    stagger = np.zeros((seats, ticks))
    for seat in range(seats):
        for tick in range(ticks):
            place = along[seat, tick]
            apex = int(max(place, 0.0) / (lap / 2))
            if first <= apex < moves.shape[1] - 1:
                weight = math.sin(math.tau * place / lap) ** 2
                # `apex ^ 1` is the lap's other apex. The back straight has no split to keep, so the
                # moves at its two ends are blended.
                joined = (apex ^ 1) >= first and abs(place / lap % 1 - 0.5) < 0.25
                between = (moves[seat, apex] + moves[seat, apex ^ 1]) / 2 if joined else 0.0
                stagger[seat, tick] = weight * moves[seat, apex] + (1 - weight) * between
    return stagger


@compiled
def _leaving(aside: np.ndarray, seat: int, tick: int) -> bool:
    return bool(aside[seat, tick] + aside[seat, min(tick + LEAVE_TICKS, aside.shape[1] - 1)] > 0.1)


@compiled
def _ranks(
    along: np.ndarray, usual: np.ndarray, aside: np.ndarray, lap: float, spacing: float
) -> np.ndarray:
    """Rank the skaters from the inside out at each tick. Two who are level never swap."""
    seats, ticks = along.shape
    order, ranks = np.arange(seats), np.zeros((seats, ticks), np.int64)
    for tick in range(ticks):
        for _ in range(seats):
            swapped = False
            for n in range(seats - 1):
                inner, outer = order[n], order[n + 1]
                lead = wrap_signed(along[outer, tick] - along[inner, tick], lap)
                wider = usual[inner, tick] - usual[outer, tick]
                if tick == 0:
                    swap = wider > 0
                elif _leaving(aside, inner, tick) != _leaving(aside, outer, tick):
                    swap = _leaving(aside, inner, tick) and abs(lead) > spacing
                else:
                    wants_inside = wider > 0 if abs(wider) > 0.3 else lead > 0
                    swap = wants_inside and abs(lead) > spacing + SWAP_MARGIN
                if swap:
                    order[n], order[n + 1], swapped = outer, inner, True
            if not swapped:
                break
        for n in range(seats):
            ranks[order[n], tick] = n
    return ranks


@compiled
def _smooth_envelope(needed: np.ndarray) -> np.ndarray:
    """Return a smooth curve that is never below `needed`: its running maximum, averaged twice."""
    ticks = len(needed)
    bound, averaged = np.zeros(ticks), np.zeros(ticks)
    for tick in range(ticks):
        if needed[tick] > 0:
            for near in range(max(tick - 2 * EASE_TICKS, 0), min(tick + 2 * EASE_TICKS + 1, ticks)):
                bound[near] = max(bound[near], needed[tick])
    for _ in range(2):
        total = (EASE_TICKS + 1) * bound[0]
        for tick in range(EASE_TICKS):
            total += bound[min(tick, ticks - 1)]
        for tick in range(ticks):
            total += bound[min(tick + EASE_TICKS, ticks - 1)] - bound[max(tick - EASE_TICKS - 1, 0)]
            averaged[tick] = total / (2 * EASE_TICKS + 1)
        bound, averaged = averaged, bound
    return bound


@compiled
def _eased(excess: float, bound: float) -> float:
    """Return max(excess, 0) with its corner rounded. It stays 0 where `bound` is 0."""
    rounding = min(bound, ROUNDING)
    if abs(excess) >= rounding:
        return max(excess, 0.0)
    return (excess + rounding) ** 2 / (4 * rounding)


@compiled
def shifts_apart(
    along: np.ndarray, usual: np.ndarray, aside: np.ndarray, lap: float, spacing: float
) -> np.ndarray:
    """Return the smallest shifts outward from `usual` that keep everyone `spacing` m apart."""
    seats, ticks = along.shape
    ranks = _ranks(along, usual, aside, lap, spacing)
    overlaps = []
    for outer in range(seats):
        for inner in range(seats):
            before = math.inf
            for tick in range(ticks if inner != outer else 0):
                gap = wrap_signed(along[outer, tick] - along[inner, tick], lap)
                least = 0.0 if gap * before < 0 and abs(gap - before) < 3 else abs(gap)
                if least < spacing and ranks[inner, tick] < ranks[outer, tick]:
                    sideways = math.sqrt(spacing * spacing - least * least)
                    overlaps.append((outer, inner, tick, sideways))
                before = gap

    shift = usual.copy()
    for _ in range(seats + 2):  # each round makes room for one more abreast
        needed = np.zeros((seats, ticks))
        for outer, inner, tick, beside in overlaps:
            wider = shift[inner, tick] + beside - min(usual[outer, tick], 0.0)
            needed[outer, tick] = max(needed[outer, tick], wider)
        change = 0.0
        for seat in range(seats):
            bound = _smooth_envelope(needed[seat])
            for tick in range(ticks):
                wider = _eased(bound[tick] - max(usual[seat, tick], 0.0), bound[tick])
                moved = usual[seat, tick] + wider * min(tick / START_TICKS, 1.0) ** 2
                change = max(change, abs(moved - shift[seat, tick]))
                shift[seat, tick] = moved
        if change < TOLERANCE:
            break
    return shift
