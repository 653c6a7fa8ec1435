"""A race plan: a few instructions for a skater to remember, and an agent that follows them."""

from dataclasses import dataclass

import numpy as np

from game.coaching.order_biases import (
    BY_SIDE,
    FREE,
    GIVING_WAY,
    HOLDING,
    IN_FRONT,
    MOVING_UP,
    WAITING,
    biased_agent,
    place_and_progress,
)
from game.rink.model import Track
from game.rink.observation import Observations, RinkPilot
from game.rink.race_kind import kind_of
from game.sport.words import ordinal

FIRST_CORNER = 45.0  # m, until which every plan starts alike
ATTACK_BIAS = 0.04  # small enough that the agent still waits for room to attack
# Each plan is the place to sit in, the laps to go at the attack, and the side of the attack.
SPRINT_PLANS = (
    (1, 2, "outside"),
    *((3, to_go, side) for to_go in (3, 2, 1) for side in BY_SIDE),
)
LONG_PLANS = (
    (1, 4, "outside"),
    *((2, to_go, "outside") for to_go in (5, 3)),
    (2, 2, "inside"),
    *((4, to_go, "outside") for to_go in (6, 4)),
)


def _laps(to_go: int) -> str:
    return "at the bell" if to_go == 1 else f"with {to_go} laps to go"


@dataclass(frozen=True)
class Plan:
    position: int  # the place to sit in before the attack; in a sprint a better one is kept
    to_go: int  # laps, at the attack
    side: str
    sprint: bool
    attack_at: float  # m of progress
    is_last: bool = False  # whether the field is so small that nobody sits behind that place

    @property
    def name(self) -> str:
        if self.position == 1:
            return "go to the front, and stay there"
        place = "last" if self.is_last else ordinal(self.position)
        where = "hold your place" if self.sprint else f"sit {place}"
        return f"{where}, attack {self.side} {_laps(self.to_go)}"

    @property
    def orders(self) -> list[str]:
        start = "Go hard for the first corner." if self.sprint else "Start calmly."
        late, place = _laps(self.to_go).capitalize(), ordinal(self.position)
        if self.position == 1:
            return [
                f"{start} Take the lead, and set the pace.",
                "If the start goes wrong, move up at every chance until you lead.",
                f"{late}, race for the line.",
            ]
        hold = f"If you are {place} or better, stay there"
        settle = hold if self.sprint else f"Settle in {place}"
        move_up = f"If the start leaves you further back, move up to {place} at once."
        if self.is_last:
            settle = "Hold your place" if self.sprint else "Settle at the back"
            move_up = "Let no gap open."
        return [
            f"{start} {settle}, close behind the skater ahead.",
            move_up,
            f"{late}, attack on the {self.side} if you need a place.",
        ]

    def pilot(self, places: float) -> RinkPilot:
        """Return the agent, biased to follow this plan and racing for one of the first `places`."""

        def order_bias(observations: Observations) -> np.ndarray:
            place, skated = (each[:, None] for each in place_and_progress(observations))
            keep = IN_FRONT if self.position == 1 else HOLDING
            if self.sprint:
                keep = np.where(place == 1, FREE, HOLDING)
            too_far_up = keep if self.sprint else np.where(place == 1, GIVING_WAY, WAITING)
            early = np.where(place < self.position, too_far_up, keep)
            early = np.where(place > self.position, MOVING_UP, early)
            late = np.where(place > places, ATTACK_BIAS * BY_SIDE[self.side], FREE)
            return np.select([skated < FIRST_CORNER, skated < self.attack_at], [FREE, early], late)

        return biased_agent(order_bias, places)


def plans_for(track: Track, distance: int, skaters: int) -> list[Plan]:
    sprint = kind_of(distance).flat_out_start
    length = track.line_crossings(distance)[-1]
    return [
        Plan(position, to_go, side, sprint, float(length - to_go * track.lap), position >= skaters)
        for position, to_go, side in (SPRINT_PLANS if sprint else LONG_PLANS)
    ]
