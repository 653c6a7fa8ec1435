"""The keyboard as a pilot. It hears of intentions, not keys, and picks one of the 56 actions."""

from collections import deque

import numpy as np

from game.rink.actions import ALONG, BRAKE, FLAT_OUT, GLIDE, HOLD, action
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

EFFORTS = ("brake", "flat_out", "glide", "push")  # when several are held, the first counts
STEERING = {"move_in": -1, "move_out": 1}

USUAL_PUSH = 3
# The fastest line: its share of the usual grip, and the m inside it that are aimed at. With more,
# a skater who wavers is carried wide, and is no faster for the risk.
LEANING, HUGGING = 0.92, 0.3
TAP_STEP, HELD_STEP = 0.5, 0.2  # m that left or right moves the line at first, then each tick
SHIFT_LEAD = 1.5  # m by which the line may run ahead of a skater who is hemmed in
INNERMOST, OUTERMOST = -2.0, 3.5  # m from the racing line
RETURN_AFTER = 8  # ticks with no key before the line drifts back, as far as rivals leave room
RETURN_STEP = 0.1  # m a tick
ALONGSIDE_AHEAD, ALONGSIDE_BEHIND = 3.0, 1.0  # m
PASSING_ROOM = 1.1  # m to the side
IDLE_AFTER = 40  # ticks with no key at all, after which the assist makes way for whoever is behind
HELD_UP, MAKING_WAY = 6.0, 2.2  # m behind within which someone is, and m outside the line
TICKS_A_NOTCH = 3  # without the assist, a held key turns more sharply after each such spell


class KeyboardPilot:
    name = "human"

    def __init__(self, assist: bool, steady_pace: float) -> None:
        self.assist, self.steady_pace = assist, steady_pace
        self.push = USUAL_PUSH
        self.held: list[str] = []  # an intention is here once for each of its keys that is down
        self.start_afresh()

    def start_afresh(self) -> None:
        self.shift = 0.0  # m outside the racing line
        self._idle_ticks = self._unsteered_ticks = self._steered_ticks = 0
        # Each press gets a tick of its own, however soon the key came up again.
        self._effort_taps: deque[str] = deque(maxlen=3)
        self._steering_taps: deque[str] = deque(maxlen=3)

    def hold(self, intention: str) -> None:
        """Note a key that is down, though the press itself is not to be skated."""
        self.held.append(intention)
        change = {"push_softer": -1, "push_harder": 1}.get(intention, 0)
        self.push = min(max(self.push + change, 1), FLAT_OUT)

    def press(self, intention: str) -> None:
        self.hold(intention)
        if intention in EFFORTS:
            self._effort_taps.append(intention)
        elif intention in STEERING:
            self._steering_taps.append(intention)

    def release(self, intention: str) -> None:
        if intention in self.held:
            self.held.remove(intention)

    @property
    def is_pushing(self) -> bool:
        return any(key in ("flat_out", "push") for key in (*self.held, *self._effort_taps))

    def act(self, observations: Observations) -> np.ndarray:
        effort, outwards = self._next_effort(), self._next_steering()
        self._steered_ticks = self._steered_ticks + 1 if outwards else 0
        self._unsteered_ticks = 0 if outwards else self._unsteered_ticks + 1
        self._idle_ticks = (
            0 if outwards or effort is not None or self.held else self._idle_ticks + 1
        )
        if self.assist:
            return np.array([self._assisted(observations, effort, outwards)])
        notches = min(1 + (self._steered_ticks - 1) // TICKS_A_NOTCH, ALONG)
        return np.array([action(HOLD if effort is None else effort, ALONG - outwards * notches)])

    def _next_effort(self) -> int | None:
        efforts = {"brake": BRAKE, "flat_out": FLAT_OUT, "glide": GLIDE, "push": self.push}
        if self._effort_taps:
            return efforts[self._effort_taps.popleft()]
        return next((efforts[intention] for intention in EFFORTS if intention in self.held), None)

    def _next_steering(self) -> int:
        if self._steering_taps:
            self._steered_ticks = 0
            return STEERING[self._steering_taps.popleft()]
        return sum(way for intention, way in STEERING.items() if intention in self.held)

    def _assisted(self, observations: Observations, effort: int | None, outwards: int) -> int:
        races, race, seat = observations.races, observations.race[0], observations.seat[0]
        field, body, track = races.skaters[race], races.bodies[race, seat], races.track
        skater = field[seat]
        share, hug = (LEANING, HUGGING) if "lean" in self.held else (SAFE_SHARE, 0.0)
        radius = racing_radius(skater["speed"], body, share, track)
        alongside = [
            outside_line(rival, radius, track)
            for other, rival in enumerate(field)
            if other != seat and -ALONGSIDE_BEHIND < gap_to(skater, rival, track) < ALONGSIDE_AHEAD
        ]
        self._move_line(outwards, outside_line(skater, radius, track), alongside)
        if self._idle_ticks > IDLE_AFTER and next_skater(field, seat, track, -1.0)[1] < HELD_UP:
            self.shift = max(self.shift, min(self.shift + 2 * RETURN_STEP, MAKING_WAY))
        if effort is None:
            effort = min(
                max(effort_for(skater["speed"], self._pace(observations)), HOLD), USUAL_PUSH
            )
        heading = line_heading(skater, radius, self.shift - hug * (self.shift <= 0), track)
        return nearest_action(
            skater, body, track, heading, effort, observations.allowed[0], STEADINESS
        )

    def _pace(self, observations: Observations) -> float:
        """m/s with no key pressed: slower than the weakest in the field could skate the race."""
        races, race = observations.races, observations.race[0]
        fresh, length = races.skaters[race].copy(), races.heats["length"][race]
        fresh["fitness"], fresh["speed"] = 1.0, 0.0
        return self.steady_pace * min(
            even_pace(skater, body, length, races.track, races.physics)
            for skater, body in zip(fresh, races.bodies[race], strict=True)
        )

    def _move_line(self, outwards: int, outside_now: float, alongside: list[float]) -> None:
        """`outside_now` and the rivals `alongside` are in metres outside the racing line."""
        if outwards and (self.shift - outside_now) * outwards < SHIFT_LEAD:
            step = TAP_STEP if self._steered_ticks == 1 else HELD_STEP
            self.shift = min(max(self.shift + outwards * step, INNERMOST), OUTERMOST)
        elif self._unsteered_ticks > RETURN_AFTER:
            back = -min(max(self.shift, -RETURN_STEP), RETURN_STEP)
            in_the_way = (
                0 < (rival - self.shift) * np.sign(back) < PASSING_ROOM for rival in alongside
            )
            self.shift += 0 if any(in_the_way) else back
