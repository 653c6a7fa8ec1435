"""The keyboard as a pilot. It is given intentions such as "push", and picks one of the 56 actions.
With the assist it follows the racing line, which the steering keys shift sideways."""

from collections import deque
from typing import NamedTuple

import numpy as np

from game.racing.exchange_assist import aim_to_line_up, is_within_reach, most_effort
from game.rink.actions import ACTION_COUNT, ALONG, BRAKE, FLAT_OUT, GLIDE, HOLD, action
from game.rink.following import FURTHEST, on_the_wheel
from game.rink.line import (
    SAFE_SHARE,
    STEADINESS,
    line_heading,
    nearest_action,
    outside_line,
    racing_radius,
)
from game.rink.neighbours import gap_to, next_skater
from game.rink.observation import Observations
from game.rink.pacing import effort_for, even_pace
from game.rink.relay.state import Call
from game.rink.state import NOBODY

# When several are held, the first counts.
EFFORTS = ("brake", "flat_out", "glide", "push", "hold_wheel")
STEERING = {"move_in": -1, "move_out": 1}

USUAL_PUSH = 3  # the effort level of the push key, until the player changes it
# The lean key takes the fastest line. Any tighter, and an uneven skater would be carried wide.
LEAN_GRIP_SHARE = 0.92
LEAN_INSET = 0.3  # m inside the racing line
TAP_STEP = 0.5  # m that a steering key shifts the line when it goes down
HELD_STEP = 0.2  # m for each further tick that it is held
MAX_SHIFT_LEAD = 1.5  # m by which the line may run ahead of a skater who is hemmed in
INNERMOST, OUTERMOST = -2.0, 3.5  # m from the racing line
RETURN_AFTER = 8  # ticks without steering before the line drifts back, if rivals leave room
RETURN_STEP = 0.1  # m a tick
ALONGSIDE_AHEAD, ALONGSIDE_BEHIND = 3.0, 1.0  # m within which a rival is alongside
PASSING_ROOM = 1.1  # m to the side that are left for such a rival
IDLE_AFTER = 40  # ticks with no key at all, after which the assist makes way for whoever is behind
BLOCKING_GAP = 6.0  # m behind within which it does so
GIVE_WAY_SHIFT = 2.2  # m outside the racing line to which it moves
TICKS_PER_NOTCH = 3  # without the assist, a held key turns one step more sharply this often
IN_LINE_WITHIN = 6.0  # m behind a wheel, within which the assist takes that skater's line
WHEEL_INSET = 0.45  # m inside their line to aim at, since a skater ends up outside their aim
WIDEST_WHEEL = 0.5  # m outside the racing line, beyond which it does not follow them
PUSH_HELD_FOR = 10  # ticks for which the assist holds back a push that would reach nobody
RELAY_PACE = 0.76  # share of the racer's top speed that stands for an even pace in a relay


class Wheel(NamedTuple):
    """The skater ahead, and what it takes to follow them."""

    seat: int
    gap: float  # m
    effort: int
    step: float  # m to step out by, so as not to brake


def _wheel_ahead(observations: Observations) -> Wheel | None:
    races, seat = observations.races, observations.seat[0]
    field = races.skaters[observations.race[0]]
    ahead, gap = next_skater(field, seat, races.track, 1.0)
    if ahead == NOBODY:
        return None
    return Wheel(ahead, gap, *on_the_wheel(field, seat, ahead, gap, races.track))


class KeyboardPilot:
    name = "human"

    def __init__(self, assist: bool, steady_pace: float) -> None:
        self.assist, self.steady_pace = assist, steady_pace
        self.push = USUAL_PUSH
        self.held: list[str] = []  # an intention is here once for each of its keys that is down
        self.start_afresh()

    def start_afresh(self) -> None:
        self.shift = 0.0  # m outside the racing line
        self._idle_ticks = self._unsteered_ticks = self._steered_ticks = self._push_ticks = 0
        # Each press is skated for one tick, however soon the key came up again.
        self._effort_taps: deque[str] = deque(maxlen=3)
        self._steering_taps: deque[str] = deque(maxlen=3)

    def hold(self, intention: str) -> None:
        """Note that a key is down, without queueing a tap as `press` does."""
        self.held.append(intention)
        change = {"push_softer": -1, "push_harder": 1}.get(intention, 0)
        self.push = min(max(self.push + change, 1), FLAT_OUT)

    def press(self, intention: str) -> None:
        self.hold(intention)
        if intention in EFFORTS:
            self._effort_taps.append(intention)
        elif intention in STEERING:
            self._steering_taps.append(intention)
        elif intention == "exchange":
            self._push_ticks = PUSH_HELD_FOR if self.assist else 1

    def release(self, intention: str) -> None:
        if intention in self.held:
            self.held.remove(intention)

    @property
    def is_pushing(self) -> bool:
        return any(
            key in ("flat_out", "push", "hold_wheel") for key in (*self.held, *self._effort_taps)
        )

    def act(self, observations: Observations) -> np.ndarray:
        return np.array([self._move(observations) + ACTION_COUNT * self._call(observations)])

    def _call(self, observations: Observations) -> Call:
        if not (self._push_ticks and observations.races.relays):
            return Call.NONE
        if self.assist and not is_within_reach(observations):
            self._push_ticks -= 1
            return Call.NONE
        self._push_ticks = 0
        return Call.PUSH

    def _move(self, observations: Observations) -> int:
        intention, outwards = self._next_intention(), self._next_steering()
        efforts = {"brake": BRAKE, "flat_out": FLAT_OUT, "glide": GLIDE, "push": self.push}
        effort, wheel = efforts.get(intention), None
        if intention == "hold_wheel" and (wheel := _wheel_ahead(observations)):
            effort = wheel.effort
        self._steered_ticks = self._steered_ticks + 1 if outwards else 0
        self._unsteered_ticks = 0 if outwards else self._unsteered_ticks + 1
        idle = not outwards and effort is None and not self.held
        self._idle_ticks = self._idle_ticks + 1 if idle else 0
        if self.assist:
            return self._assisted(observations, effort, outwards, wheel)
        notches = min(1 + (self._steered_ticks - 1) // TICKS_PER_NOTCH, ALONG)
        return action(HOLD if effort is None else effort, ALONG - outwards * notches)

    def _next_intention(self) -> str:
        if self._effort_taps:
            return self._effort_taps.popleft()
        return next((intention for intention in EFFORTS if intention in self.held), "")

    def _next_steering(self) -> int:
        if self._steering_taps:
            self._steered_ticks = 0
            return STEERING[self._steering_taps.popleft()]
        return sum(way for intention, way in STEERING.items() if intention in self.held)

    def _assisted(
        self, observations: Observations, effort: int | None, outwards: int, wheel: Wheel | None
    ) -> int:
        races, race, seat = observations.races, observations.race[0], observations.seat[0]
        field, body, track = races.skaters[race], races.bodies[race, seat], races.track
        skater = field[seat]
        # On the safe line, a fast wheel would be lost in every corner.
        leans = "lean" in self.held or (wheel is not None and wheel.gap > FURTHEST)
        share, inset = (LEAN_GRIP_SHARE, LEAN_INSET) if leans else (SAFE_SHARE, 0.0)
        radius = racing_radius(skater["speed"], body, share, track)
        alongside = [
            outside_line(rival, radius, track)
            for other, rival in enumerate(field)
            if other != seat and -ALONGSIDE_BEHIND < gap_to(skater, rival, track) < ALONGSIDE_AHEAD
        ]
        self._move_line(outwards, outside_line(skater, radius, track), alongside)
        idle = self._idle_ticks > IDLE_AFTER
        if idle and next_skater(field, seat, track, -1.0)[1] < BLOCKING_GAP:
            self.shift = max(self.shift, min(self.shift + 2 * RETURN_STEP, GIVE_WAY_SHIFT))
        if effort is None:
            needed = effort_for(skater["speed"], self._pace(observations))
            effort = min(max(needed, HOLD), USUAL_PUSH)
        aim = self.shift - inset if self.shift <= 0 else self.shift
        if wheel and self._unsteered_ticks > RETURN_AFTER:
            theirs = outside_line(field[wheel.seat], radius, track) * (wheel.gap < IN_LINE_WITHIN)
            self.shift = 0.0
            aim = min(max(theirs - WHEEL_INSET, -WHEEL_INSET), WIDEST_WHEEL) + wheel.step
        if races.relays:
            effort = min(effort, most_effort(observations))
            aim = aim_to_line_up(observations, aim, radius)
        heading, allowed = line_heading(skater, radius, aim, track), observations.allowed[0]
        return nearest_action(skater, body, track, heading, effort, allowed, STEADINESS)

    def _pace(self, observations: Observations) -> float:
        """Return the speed [m/s] with no key pressed: a share of the weakest skater's even pace."""
        races, race = observations.races, observations.race[0]
        if races.relays:
            return self.steady_pace * RELAY_PACE * float(races.bodies["top_speed"][race].min())
        fresh, length = races.skaters[race].copy(), races.heats["length"][race]
        fresh["fitness"], fresh["speed"] = 1.0, 0.0
        return self.steady_pace * min(
            even_pace(skater, body, length, races.track, races.physics)
            for skater, body in zip(fresh, races.bodies[race], strict=True)
        )

    def _move_line(self, outwards: int, outside_now: float, alongside: list[float]) -> None:
        """`outside_now` and the rivals `alongside` are in metres outside the racing line."""
        if outwards and (self.shift - outside_now) * outwards < MAX_SHIFT_LEAD:
            step = TAP_STEP if self._steered_ticks == 1 else HELD_STEP
            self.shift = min(max(self.shift + outwards * step, INNERMOST), OUTERMOST)
        elif self._unsteered_ticks > RETURN_AFTER:
            back = -min(max(self.shift, -RETURN_STEP), RETURN_STEP)
            gaps = ((rival - self.shift) * np.sign(back) for rival in alongside)
            if not any(0 < gap < PASSING_ROOM for gap in gaps):
                self.shift += back
