"""An option of the agent's in a few words, such as "sit on 3" or "pass outside, now"."""

from typing import NamedTuple

import numpy as np

from game.recordings.replay import Replay
from game.recordings.thoughts import Thought
from game.rink.orders import Cornering, Order
from game.rink.state import Phase

WITHIN_REACH = 25.0  # m within which a skater ahead is followed

# Braces stand for the number of the skater just ahead or just behind.
_BEHIND_SOMEBODY = {
    Order.REST: "rest behind {ahead}",
    Order.EASY: "sit loosely on {ahead}",
    Order.ROLL: "sit on {ahead}",
    Order.SAVE: "save, behind {ahead}",
    Order.EVEN: "steady, behind {ahead}",
    Order.BRISK: "keep up with {ahead}",
    Order.PRESS: "push on behind {ahead}",
    Order.FOLLOW: "stick to {ahead}",
    Order.HANG_BACK: "hang back from {ahead}",
    Order.COVER: "cover {behind}",
    Order.WIND_UP: "wind up to pass {ahead}",
    Order.MOVE_UP: "move up round {ahead}",
    Order.OUTSIDE: "pass outside, now",
    Order.INSIDE: "pass inside, now",
    Order.FLAT_OUT: "flat out, past {ahead}",
}
_IN_THE_CLEAR = _BEHIND_SOMEBODY | {
    Order.REST: "slow right down",
    Order.EASY: "slow the pace",
    Order.ROLL: "roll along",
    Order.SAVE: "save a little",
    Order.EVEN: "an even pace",
    Order.BRISK: "lift the pace",
    Order.PRESS: "press on hard",
    Order.FLAT_OUT: "flat out",
}
_LINES = {
    Cornering.WIDE: "a careful corner",
    Cornering.SAFE: "a safe corner",
    Cornering.BOLD: "a bold corner",
    Cornering.TIGHT: "a corner at the limit",
    Cornering.INNER: "a tight line",
    Cornering.INNERMOST: "a tight, bold line",
    Cornering.OUTER: "a wide line",
    Cornering.OUTERMOST: "a very wide line",
}


class OptionWords(NamedTuple):
    move: str
    line: str


def option_words(replay: Replay, tick: int, thought: Thought) -> list[OptionWords]:
    """An order is about whoever is next to the skater, so its words change with a pass."""
    field, lanes = replay.states[tick], replay.header.lanes
    leads = field["progress"] - field["progress"][thought.seat]
    upright = (field["phase"] != Phase.ABSENT) & (field["down"] == 0)
    upright[thought.seat] = False
    ahead, behind = (np.where(upright & (way * leads > 0), way * leads, np.inf) for way in (1, -1))
    moves = _BEHIND_SOMEBODY if ahead.min() < WITHIN_REACH and tick else _IN_THE_CLEAR
    numbers = {"ahead": lanes[ahead.argmin()], "behind": lanes[behind.argmin()]}
    return [
        OptionWords(moves[order].format(**numbers), _LINES[way])
        for order, way in zip(thought.orders, thought.cornering, strict=True)
    ]
