"""A line on what has just happened. It uses nothing later than its tick, and no opinion."""

import numpy as np

from game.coaching.story import Pass, passes
from game.recordings.intentions import PLACES
from game.recordings.replay import Header, Replay
from game.recordings.standings import laps_to_go, last_split
from game.rink.results import gaps_to_leader, running_places
from game.rink.state import TICK, Phase
from game.sport.words import does

PASS_SHOWN, SPLIT_SHOWN, BELL_SHOWN = 3.0, 5.0, 2.0  # s
ABREAST = 0.4  # m to the side from which a pass is on the inside or the outside
RUN_IN, LEVEL = 22.0, 0.8  # m from the finish, and between two who fight for the win
CLEAR_LEAD, CLOSING, WATCHED_FOR = 0.5, 0.15, 40  # s ahead; and s made up in so many ticks
LOOKING_BACK = 200  # ticks that are searched for the order before a pass


def commentary_at(replay: Replay, tick: int) -> str:
    """Between the lines of a race rebuilt from splits, nothing new is said."""
    header, skaters = replay.header, replay.states[tick]
    if tick == 0:
        return f"{header.title}: {len(header.entries)} on the line"
    if not (laps := laps_to_go(replay, tick)) or not (skaters["phase"] == Phase.RACING).any():
        return ""
    line, since = _at_the_line(replay, tick, laps)
    made = _duel(replay, tick) or _latest_pass(replay, tick, 2 if laps == 1 else len(skaters))
    if line and since < (BELL_SHOWN * (laps == 1) if made else SPLIT_SHOWN):
        return line
    leader = int(running_places(skaters).argmin())
    if header.from_splits(leader):
        return line
    return made or _lead(replay, tick, leader)


def _lead(replay: Replay, tick: int, leader: int) -> str:
    words, gaps = (
        does(replay.header.entries[leader].name, "lead"),
        gaps_to_leader(replay.states[: tick + 1]),
    )
    if len(gaps) < 2 or (gap := np.sort(gaps)[1]) < CLEAR_LEAD:
        return words
    chaser = int(running_places(replay.states[tick]).argsort()[1])
    before = gaps_to_leader(replay.states[: max(tick - WATCHED_FOR, 1)])[chaser]
    closing = ", and the gap is closing" if gap < before - CLOSING else ""
    return f"{words} by {gap:.1f} s{closing}"


def _at_the_line(replay: Replay, tick: int, laps: float) -> tuple[str, float]:
    """The leader's last crossing, while they still lead, and the seconds since."""
    splits = [last_split(replay, tick, seat) for seat in range(len(replay.header.entries))]
    made = sorted((-split.lap, split.time, seat) for seat, split in enumerate(splits) if split)
    if not made:
        return "They are away", tick * TICK + SPLIT_SHOWN / 2
    (lap, time, seat), name = made[0], replay.header.entries[made[0][2]].name
    if running_places(replay.states[tick])[seat] != 1 and not replay.header.from_splits(seat):
        return "", 0.0
    line = f"{'The bell' if laps == 1 else f'{laps:g} laps to go'}: {does(name, 'lead')}"
    if len(made) > 1 and made[1][0] == lap:
        line += f" {_named(replay.header, made[1][2])} by {made[1][1] - time:.2f} s"
    return line, tick * TICK - time


def _named(header: Header, seat: int) -> str:
    name = header.entries[seat].name
    return "you" if name == "You" else name


def _duel(replay: Replay, tick: int) -> str:
    header, progress = replay.header, replay.states["progress"][tick]
    finish, front = (
        header.conditions.track.line_crossings(header.distance)[-1],
        np.argsort(-progress)[:2].tolist(),
    )
    if len(front) < 2 or header.from_splits(front[0]) or finish - progress.max() > RUN_IN:
        return ""
    if np.ptp(progress[front]) > LEVEL:
        return ""
    first, second = sorted(front)
    pair = f"{header.entries[first].name} and {_named(header, second)}"
    return f"{pair} are side by side, with the line ahead"


def _latest_pass(replay: Replay, tick: int, worst: int) -> str:
    """Of the last few seconds: the one for the best place, down to `worst`, that still stands."""
    first, header = max(tick - LOOKING_BACK, 0), replay.header
    states = replay.states[first : tick + 1]
    places = running_places(states[-1])
    recent = [
        each
        for each in passes(states)
        if (len(states) - 1) * TICK - each.time < PASS_SHOWN
        and places[each.seat] < min(places[each.passed], worst + 1)
        and not states["down"][-1, each.passed]
        and not (header.from_splits(each.seat) or header.from_splits(each.passed))
    ]
    if not recent:
        return ""
    best = min(recent, key=lambda each: (places[each.seat], places[each.passed]))
    return pass_words(header, states, best, places[best.seat])


def pass_words(header: Header, states: np.ndarray, made: Pass, place: int) -> str:
    offsets = states["offset"][round(made.time / TICK)]
    outside_by, side = offsets[made.seat] - offsets[made.passed], ""
    if abs(outside_by) >= ABREAST:
        side = " on the outside" if outside_by > 0 else " on the inside"
    name, passed = header.entries[made.seat].name, _named(header, made.passed)
    if place == 1:
        return f"{does(name, 'take')} the lead from {passed}{side}"
    return f"{does(name, 'pass')} {passed}{side} for {PLACES[place - 1]}"
