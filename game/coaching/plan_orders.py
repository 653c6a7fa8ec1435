"""A race plan: a few orders to remember, and the agent who skates by them."""

from dataclasses import dataclass

import numpy as np

from game.coaching.order_biases import (
    BY_SIDE,
    FREE,
    HOLDING,
    IN_FRONT,
    MOVING_UP,
    WAITING,
    biased_agent,
    standing,
)
from game.rink.model import Track
from game.rink.observation import Observations, RinkPilot
from game.rink.race_kind import kind_of
from game.sport.words import ordinal

FIRST_CORNER = 45.0  # m, until which every plan starts alike
ATTACKING = 0.04  # of the goal, that the attack is worth: the skater still waits for room
# The place to sit in, the laps to go at the attack, and its side.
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
    sit: int  # the place; in a sprint a better one is kept
    to_go: int  # laps, at the attack
    side: str
    sprint: bool
    attack_at: float  # m of progress

    @property
    def name(self) -> str:
        if self.sit == 1:
            return "go to the front, and stay there"
        where = "hold your place" if self.sprint else f"sit {ordinal(self.sit)}"
        return f"{where}, attack {self.side} {_laps(self.to_go)}"

    @property
    def orders(self) -> list[str]:
        start = "Go hard for the first corner." if self.sprint else "Start calmly."
        late, place = _laps(self.to_go).capitalize(), ordinal(self.sit)
        if self.sit == 1:
            return [
                f"{start} Take the lead, and set the pace.",
                "If the start goes wrong, move up at every chance until you lead.",
                f"{late}, race for the line.",
            ]
        settle = (
            f"If you are {place} or better, stay there" if self.sprint else f"Settle in {place}"
        )
        return [
            f"{start} {settle}, close behind the skater ahead.",
            f"If the start leaves you further back, move up to {place} at once.",
            f"{late}, attack on the {self.side} if you need a place.",
        ]

    def pilot(self, places: int) -> RinkPilot:
        """`places` reach the goal."""

        def order_bias(observations: Observations) -> np.ndarray:
            place, skated = (each[:, None] for each in standing(observations))
            at_the_place = IN_FRONT if self.sit == 1 else HOLDING
            if self.sprint:
                at_the_place = np.where(place == 1, FREE, HOLDING)
            above = at_the_place if self.sprint else WAITING
            early = np.select(
                [place > self.sit, place < self.sit], [MOVING_UP, above], at_the_place
            )
            late = np.where(place > places, ATTACKING * BY_SIDE[self.side], FREE)
            return np.select([skated < FIRST_CORNER, skated < self.attack_at], [FREE, early], late)

        return biased_agent(order_bias, places)


def plans_for(track: Track, distance: int) -> list[Plan]:
    sprint, length = kind_of(distance).flat_out_start, track.line_crossings(distance)[-1]
    return [
        Plan(sit, to_go, side, sprint, float(length - to_go * track.lap))
        for sit, to_go, side in (SPRINT_PLANS if sprint else LONG_PLANS)
    ]
