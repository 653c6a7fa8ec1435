"""A line of commentary on what has just happened. It never looks ahead, and gives no opinion."""

from dataclasses import replace

import numpy as np

from game.coaching.advice_words import side_words
from game.coaching.exchange_words import has_just_exchanged, trouble_words
from game.coaching.skater_view import named
from game.coaching.story import Pass, passes
from game.recordings.intentions import PLACES
from game.recordings.replay import Header, Replay
from game.recordings.standings import laps_to_go, last_split, racing_order
from game.rink.results import gaps_to_leader, running_places
from game.rink.state import TICK, Phase
from game.sport.words import does

PASS_SHOWN = 3.0  # s for which a pass stays in the commentary
SPLIT_SHOWN = 5.0  # s for which a split does
BELL_SHOWN = 2.0  # s for which the bell takes priority over a pass
SIDE_OFFSET = 0.4  # m to the side from which a pass is said to be on the inside or the outside
DUEL_DISTANCE = 22.0  # m from the finish within which the first two may be called side by side
DUEL_GAP = 0.8  # m between them at most
CLEAR_LEAD = 0.5  # s from which the size of a lead is given
CLOSING_GAIN = 0.15  # s that the chaser must make up in CLOSING_TICKS for the gap to be closing
CLOSING_TICKS = 40
PASS_SEARCH_TICKS = 200  # how far back the order before a pass is looked for


def commentary_at(replay: Replay, tick: int) -> str:
    """Return the line for a tick. A race from splits gets a new one only at each crossing."""
    header, skaters = replay.header, replay.states[tick]
    if tick == 0:
        return f"{header.title}: {len(header.entries)}{' teams' * bool(header.relay)} on the line"
    if not (laps := laps_to_go(replay, tick)) or not (skaters["phase"] == Phase.RACING).any():
        return ""
    if not (order := racing_order(skaters)):
        return ""
    trouble = trouble_words(replay, tick)
    if len(order) < len(skaters):  # A penalised skater leads nobody, and takes nobody's place.
        replay = _among(replay.until(tick), sorted(order))
    line, since = _at_the_line(replay, tick, laps)
    action = _duel(replay, tick) or _latest_pass(replay, tick, 2 if laps == 1 else len(order))
    action = action or trouble
    shown_over_action = BELL_SHOWN if laps == 1 else 0.0
    if line and since < (shown_over_action if action else SPLIT_SHOWN):
        return line
    leader = int(running_places(replay.states[tick]).argmin())
    if replay.header.from_splits(leader):
        return line
    return action or _lead(replay, tick, leader)


def _among(replay: Replay, seats: list[int]) -> Replay:
    entries = tuple(replay.header.entries[seat] for seat in seats)
    header = replay.header.model_copy(update={"entries": entries})
    relay = replay.relay and replay.relay._replace(teams=replay.relay.teams[:, seats])
    return replace(replay, header=header, states=replay.states[:, seats], relay=relay)


def _lead(replay: Replay, tick: int, leader: int) -> str:
    words = does(replay.header.entries[leader].name, "lead")
    gaps = gaps_to_leader(replay.states[: tick + 1])
    if len(gaps) < 2 or (gap := np.sort(gaps)[1]) < CLEAR_LEAD:
        return words
    chaser = int(running_places(replay.states[tick]).argsort()[1])
    earlier = replay.states[: max(tick - CLOSING_TICKS, 1)]
    led = running_places(earlier[-1])[leader] == 1
    closing = led and gap < gaps_to_leader(earlier)[chaser] - CLOSING_GAIN
    return f"{words} by {gap:.1f} s{', and the gap is closing' if closing else ''}"


def _at_the_line(replay: Replay, tick: int, laps: float) -> tuple[str, float]:
    """Describe the leader's last crossing if they still lead, and give the seconds since it."""
    entries = replay.header.entries
    splits = [last_split(replay, tick, seat) for seat in range(len(entries))]
    order = sorted((-split.lap, split.time, seat) for seat, split in enumerate(splits) if split)
    if not order:
        return "They are away", tick * TICK + SPLIT_SHOWN / 2
    lap, time, seat = order[0]
    if running_places(replay.states[tick])[seat] != 1 and not replay.header.from_splits(seat):
        return "", 0.0
    if laps != len(replay.header.crossings) + lap:  # a penalised skater set the board
        return "", 0.0
    when = "The bell" if laps == 1 else f"{laps:g} laps to go"
    line = f"{when}: {does(entries[seat].name, 'lead')}"
    if len(order) > 1 and order[1][0] == lap:
        line += f" {named(entries[order[1][2]])} by {order[1][1] - time:.2f} s"
    return line, tick * TICK - time


def _duel(replay: Replay, tick: int) -> str:
    header, progress = replay.header, replay.states["progress"][tick]
    front = np.argsort(-progress)[:2].tolist()
    close = header.length - progress.max() <= DUEL_DISTANCE and np.ptp(progress[front]) <= DUEL_GAP
    if len(front) < 2 or header.from_splits(front[0]) or not close:
        return ""
    first, second = (header.entries[seat] for seat in sorted(front))
    return f"{first.name} and {named(second)} are side by side, with the line ahead"


def _latest_pass(replay: Replay, tick: int, worst: int) -> str:
    """Describe the recent pass for the best place, down to place `worst`, that still stands."""
    header = replay.header
    states = replay.states[max(tick - PASS_SEARCH_TICKS, 0) : tick + 1]
    places = running_places(states[-1])
    recent = [
        each
        for each in passes(states)
        if (len(states) - 1) * TICK - each.time < PASS_SHOWN
        and places[each.seat] < min(places[each.passed], worst + 1)
        and _has_stood(states, each)
        and not states["down"][-1, each.passed]
        and not (header.from_splits(each.seat) or header.from_splits(each.passed))
    ]
    if not recent:
        return ""
    best = min(recent, key=lambda each: (places[each.seat], places[each.passed]))
    words = pass_words(header, states, best, places[best.seat])
    made_at = tick - len(states) + 1 + round(best.time / TICK)
    exchanged = any(has_just_exchanged(replay, made_at, seat) for seat in best[1:])
    return f"{words}, at an exchange" if exchanged else words


def _has_stood(states: np.ndarray, made: Pass) -> bool:
    since = states["progress"][round(made.time / TICK) :]
    return bool((since[:, made.seat] > since[:, made.passed]).all())


def pass_words(header: Header, states: np.ndarray, made: Pass, place: int) -> str:
    offsets = states["offset"][round(made.time / TICK)]
    side = side_words(offsets[made.seat] - offsets[made.passed], SIDE_OFFSET)
    name, passed = header.entries[made.seat].name, named(header.entries[made.passed])
    if place == 1:
        return f"{does(name, 'take')} the lead from {passed}{side}"
    return f"{does(name, 'pass')} {passed}{side} for {PLACES[place - 1]}"
