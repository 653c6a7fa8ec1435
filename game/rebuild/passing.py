"""Keeps rebuilt skaters apart: whoever comes from behind goes around.

Arrays are [seat, tick]. `along` is in metres on the oval, and `shift` in metres outside it.
"""

import math

import numpy as np

from game.rink.track import nearest
from game.support.compiler import compiled

CLEAR = 0.6  # m beyond touching at which two skaters may change who has the inside
EASE = 4  # ticks; a move to the side takes about four times this
LEAVING_LOOK = 20  # ticks ahead within which a skater who leaves the line gives up the inside
ROUNDING = 0.4  # m
SETTLED = 0.005  # m
ON_THE_DOTS = 10  # ticks over which making room sets in after the gun


@compiled
def staggers(along: np.ndarray, last_lines: np.ndarray, lap: float, file_gap: float) -> np.ndarray:
    """Metres to move each skater on or back, so that a bunch takes each apex `file_gap` m apart
    and passes on the straights. At the finish line they are 0, which leaves the splits alone."""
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
                # On the back straight there is no line to be back for.
                joined = (apex ^ 1) >= first and abs(place / lap % 1 - 0.5) < 0.25
                between = (moves[seat, apex] + moves[seat, apex ^ 1]) / 2 if joined else 0.0
                stagger[seat, tick] = weight * moves[seat, apex] + (1 - weight) * between
    return stagger


@compiled
def _leaving(aside: np.ndarray, seat: int, tick: int) -> bool:
    return bool(aside[seat, tick] + aside[seat, min(tick + LEAVING_LOOK, aside.shape[1] - 1)] > 0.1)


@compiled
def _ranks(
    along: np.ndarray, usual: np.ndarray, aside: np.ndarray, lap: float, room: float
) -> np.ndarray:
    """Who has the inside of whom: the lower rank. It never changes between two who are level."""
    seats, ticks = along.shape
    order, ranks = np.arange(seats), np.zeros((seats, ticks), np.int64)
    for tick in range(ticks):
        for _ in range(seats):
            swapped = False
            for n in range(seats - 1):
                inner, outer = order[n], order[n + 1]
                lead = nearest(along[outer, tick] - along[inner, tick], lap)
                wider = usual[inner, tick] - usual[outer, tick]
                if tick == 0:
                    swap = wider > 0
                elif _leaving(aside, inner, tick) != _leaving(aside, outer, tick):
                    swap = _leaving(aside, inner, tick) and abs(lead) > room
                else:
                    swap = abs(lead) > room + CLEAR and (
                        wider > 0 if abs(wider) > 0.3 else lead > 0
                    )
                if swap:
                    order[n], order[n + 1], swapped = outer, inner, True
            if not swapped:
                break
        for n in range(seats):
            ranks[order[n], tick] = n
    return ranks


@compiled
def _smooth_cover(needed: np.ndarray) -> np.ndarray:
    """A smooth curve that is nowhere under `needed`: the running maximum, averaged twice."""
    ticks = len(needed)
    cover, averaged = np.zeros(ticks), np.zeros(ticks)
    for tick in range(ticks):
        if needed[tick] > 0:
            for near in range(max(tick - 2 * EASE, 0), min(tick + 2 * EASE + 1, ticks)):
                cover[near] = max(cover[near], needed[tick])
    for _ in range(2):
        total = (EASE + 1) * cover[0]
        for tick in range(EASE):
            total += cover[min(tick, ticks - 1)]
        for tick in range(ticks):
            total += cover[min(tick + EASE, ticks - 1)] - cover[max(tick - EASE - 1, 0)]
            averaged[tick] = total / (2 * EASE + 1)
        cover, averaged = averaged, cover
    return cover


@compiled
def _eased(excess: float, cover: float) -> float:
    """max(excess, 0) with its corner rounded, and still 0 where there is nothing to cover."""
    rounding = min(cover, ROUNDING)
    if abs(excess) >= rounding:
        return max(excess, 0.0)
    return (excess + rounding) ** 2 / (4 * rounding)


@compiled
def shifts_apart(
    along: np.ndarray, usual: np.ndarray, aside: np.ndarray, lap: float, room: float
) -> np.ndarray:
    """The least shifts, from `usual` outwards, that keep all skaters `room` m apart."""
    seats, ticks = along.shape
    ranks = _ranks(along, usual, aside, lap, room)
    meetings = []
    for outer in range(seats):
        for inner in range(seats):
            before = math.inf
            for tick in range(ticks if inner != outer else 0):
                gap = nearest(along[outer, tick] - along[inner, tick], lap)
                least = 0.0 if gap * before < 0 and abs(gap - before) < 3 else abs(gap)
                if least < room and ranks[inner, tick] < ranks[outer, tick]:
                    meetings.append((outer, inner, tick, math.sqrt(room * room - least * least)))
                before = gap

    shift = usual.copy()
    for _ in range(seats + 2):  # each round makes room for one more abreast
        needed = np.zeros((seats, ticks))
        for outer, inner, tick, beside in meetings:
            wider = shift[inner, tick] + beside - min(usual[outer, tick], 0.0)
            needed[outer, tick] = max(needed[outer, tick], wider)
        change = 0.0
        for seat in range(seats):
            cover = _smooth_cover(needed[seat])
            for tick in range(ticks):
                wider = _eased(cover[tick] - max(usual[seat, tick], 0.0), cover[tick])
                moved = usual[seat, tick] + wider * min(tick / ON_THE_DOTS, 1.0) ** 2
                change = max(change, abs(moved - shift[seat, tick]))
                shift[seat, tick] = moved
        if change < SETTLED:
            break
    return shift
