"""What an agent means to do, in words that are based on the order that it has chosen."""

from typing import NamedTuple

import numpy as np

from game.recordings.replay import Replay
from game.rink.orders import Cornering, Order
from game.rink.results import STAGES, running_places, stage_of
from game.rink.state import Phase, Tactic

PLACES = "front", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"


class Intention(NamedTuple):
    brief: str
    full: str


_WAITING = Intention("waiting", "waiting in {place}")
_STEADY = Intention("steady", "skating within itself in {place}")
_KEEPING_UP = Intention("keeping up", "keeping up in {place}")
_BY_ORDER = {
    Order.REST: _WAITING,
    Order.EASY: _WAITING,
    Order.ROLL: _WAITING,
    Order.SAVE: _STEADY,
    Order.EVEN: _STEADY,
    Order.BRISK: _KEEPING_UP,
    Order.PRESS: _KEEPING_UP,
    Order.FOLLOW: Intention("following", "following in {place}"),
    Order.HANG_BACK: Intention("hanging back", "leaving room for a run, in {place}"),
    Order.COVER: Intention("covering", "covering the skater behind"),
    Order.WIND_UP: Intention("winding up", "winding up for a pass"),
    Order.MOVE_UP: Intention("moving up", "moving up on the outside"),
    Order.OUTSIDE: Intention("going outside", "going outside {where}"),
    Order.INSIDE: Intention("looking inside", "looking for the inside {where}"),
    Order.FLAT_OUT: Intention("flat out", "flat out in {place}"),
}
_IN_FRONT = {
    _WAITING: Intention("easing off", "easing the pace in front"),
    _STEADY: Intention("setting the pace", "setting the pace"),
    _KEEPING_UP: Intention("pressing on", "pressing on in front"),
}
_HANGING_ON = Intention("hanging on", "hanging on in {place}")
_SITTING_IN = Intention("sitting in", "sitting in {place}")
_CHASING = Intention("chasing", "chasing, in {place}")
_FOR_THE_LINE = Intention("going for the line", "going for the line")
_TAKING_THE_LEAD = Intention("taking the lead", "taking the lead")  # an order to pass, once made

# An order to wait keeps the skater behind the one ahead, which may be hard or fast work.
HARD_EXERTION = 0.9  # share of flat out
FAST_SHARE = 0.74  # share of the top speed
CHASING_GAP = 8.0  # m behind the next skater
FINAL_METRES = 30.0  # m to go


def _gap_ahead(field: np.ndarray, seat: int) -> float:
    leads = field["progress"] - field["progress"][seat]
    return float(leads[leads > 0].min()) if (leads > 0).any() else 0.0


def intention_at(replay: Replay, tick: int, seat: int) -> Intention | None:
    """Return None unless a pilot that gives orders is skating the seat."""
    field = replay.states[tick]
    skater, before = field[seat], replay.states[max(tick - 1, 0), seat]
    pilot = replay.pilot_states[tick, seat]
    lap, length = replay.header.conditions.track.lap, replay.header.length
    stretch = replay.header.stretch_at(before["progress"])
    # An order that an earlier pilot of the seat left behind is for another stretch.
    current = pilot["order"] != Order.NONE and pilot["stretch"] == stretch
    if not current or replay.by_hand[tick, seat] or skater["phase"] != Phase.RACING:
        return None
    order, place = Order(pilot["order"]), running_places(field)[seat]
    brief, full = intention = _BY_ORDER[order]
    top_speed = replay.body_at(tick, seat).top_speed
    if place == 1:
        passing = order.tactic == Tactic.LEADING
        brief, full = _TAKING_THE_LEAD if passing else _IN_FRONT.get(intention, intention)
        if pilot["cornering"] in (Cornering.TIGHT, Cornering.INNER, Cornering.INNERMOST):
            full += ", on a tight track"
        elif pilot["cornering"] == Cornering.OUTERMOST:
            full += ", on a wide track"
    elif _gap_ahead(field, seat) > CHASING_GAP and skater["exertion"] > HARD_EXERTION / 2:
        brief, full = _CHASING
    elif order == Order.WIND_UP and length - skater["progress"] < FINAL_METRES:
        brief, full = _FOR_THE_LINE
    elif intention == _WAITING and skater["exertion"] > HARD_EXERTION:
        brief, full = _HANGING_ON
    elif intention == _WAITING and length - skater["progress"] < lap:
        brief, full = _BY_ORDER[Order.FOLLOW]  # on the last lap there is little left to wait for
    elif intention == _WAITING and skater["speed"] > FAST_SHARE * top_speed:
        brief, full = _SITTING_IN
    straight = stage_of(skater) % len(STAGES) == 0
    where = "on this straight" if straight else "in this corner"
    return Intention(brief, full.format(place=PLACES[place - 1], where=where))
