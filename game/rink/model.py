"""What a race is run with: track, physics, rules and bodies. config.yaml explains each field."""

import math
from functools import cache
from typing import Any, Self

import numpy as np
from pydantic import Field, model_validator

from game.support.checked import Checked
from game.support.errors import UserError

MAX_LANES = 8  # on the start line
MAX_SKATERS = 8  # on the ice in a simulated race
MAX_RESULTS = 16  # rows of a real race's result, since a sheet may list more than were on one line
CHANCE_PLACES = 7  # the agent's network estimates chances of the top 1, top 2, and so on to this
SEED_LIMIT = 2**32  # users' seeds lie below it
MAX_DISTANCE = 5000  # m
DISTANCE_TOLERANCE = 0.01  # share by which a distance may differ from its laps


class Numbers(Checked):
    """Settings that are all numbers, so that they can be passed to compiled code as a record."""

    @classmethod
    @cache
    def record_type(cls) -> np.dtype:
        return np.dtype([(name, np.float64) for name in cls.model_fields], align=True)

    def record(self) -> Any:
        """Return the same fields under the same names, as a numpy record."""
        return np.array([tuple(vars(self).values())], self.record_type())[0]


class Track(Numbers):
    straight: float = Field(ge=5, le=120)
    block_radius: float = Field(ge=4, le=30)
    measuring_margin: float = Field(ge=0, le=2)
    blocks_per_corner: int = Field(ge=3, le=30)
    rink_length: float = Field(ge=20, le=220)
    rink_width: float = Field(ge=12, le=100)
    rink_corner_radius: float = Field(ge=0, le=50)
    first_dot: float = Field(ge=0.2, le=3)
    dot_spacing: float = Field(ge=1, le=3)
    dots_per_row: int = Field(ge=2, le=MAX_LANES)
    row_spacing: float = Field(ge=1, le=3)

    @model_validator(mode="after")
    def _fits_the_rink(self) -> Self:
        room = self.first_dot + (self.dots_per_row - 1) * self.dot_spacing + 0.5
        width = 2 * (self.block_radius + room)
        if self.rink_width < width:
            raise ValueError(f"rink_width must be {width:.1f} m or more to hold the start dots")
        if self.rink_length < self.straight + width:
            needed = self.straight + width
            raise ValueError(f"rink_length must be {needed:.1f} m or more to hold the track")
        if self.rink_corner_radius > self.rink_width / 2:
            raise ValueError("rink_corner_radius must be at most half of rink_width")
        return self

    @property
    def lap(self) -> float:
        """The length [m] of a lap, on the line along which the track is measured."""
        return 2 * self.straight + math.tau * (self.block_radius + self.measuring_margin)

    def fits(self, distance: float) -> bool:
        laps = round(2 * distance / self.lap) / 2 if 0 < distance <= MAX_DISTANCE else 0
        return laps >= 1 and abs(laps * self.lap - distance) <= DISTANCE_TOLERANCE * distance

    def laps(self, distance: float) -> float:
        if not self.fits(distance):
            usual = ", ".join(f"{round(n / self.lap * 2) / 2 * self.lap:.0f}" for n in (500, 1000))
            raise UserError(
                f"distance {distance:g} m: a race is a whole number of half laps of the "
                f"{self.lap:.2f} m track, from one lap to {MAX_DISTANCE} m (such as {usual})"
            )
        return round(2 * distance / self.lap) / 2

    def line_crossings(self, distance: float) -> np.ndarray:
        """Return the progress [m] at each crossing of the finish line. The last is the finish."""
        laps = self.laps(distance)
        return np.arange(laps % 1 or 1, laps + 0.25) * self.lap

    def start_dot(self, lane: int, distance: float) -> tuple[float, float]:
        row, dot = divmod(lane - 1, self.dots_per_row)
        if row:  # later rows fill from the outside
            dot = self.dots_per_row - 1 - dot
        side = 1 if self.laps(distance) % 1 else -1  # half-lap races start opposite the finish
        radius = self.block_radius + self.first_dot + dot * self.dot_spacing
        return side * row * self.row_spacing, side * radius


class Physics(Numbers):
    air_density: float = Field(ge=0.7, le=1.5)
    drag_area_share: float = Field(ge=0.05, le=0.5)
    friction_straight: float = Field(ge=0, le=0.05)
    friction_curve: float = Field(ge=0, le=0.05)
    lean_cost: float = Field(ge=0, le=5)
    braking: float = Field(ge=1, le=8)
    draft_saving: float = Field(ge=0, le=0.6)
    draft_full_gap: float = Field(ge=0, le=2)
    draft_reach: float = Field(gt=2, le=15)
    draft_width: float = Field(ge=0.2, le=3)
    skater_width: float = Field(ge=0.3, le=0.9)
    contact_loss: float = Field(ge=0, le=1)
    felling_speed: float = Field(ge=0.5, le=40)
    fall_rate: float = Field(ge=0, le=1)
    risk_doubling: float = Field(ge=0.01, le=1)
    tired_strain: float = Field(ge=0, le=1)
    touch_strain: float = Field(ge=0, le=1)
    slide_friction: float = Field(ge=0.05, le=1)
    time_down: float = Field(ge=1, le=20)


class Rules(Numbers):
    brush_speed: float = Field(ge=0, le=20)
    slowest_pace: float = Field(ge=2, le=10)
    fastest_reaction: float = Field(ge=0, le=2)
    slowest_reaction: float = Field(ge=0, le=2)
    form_spread: float = Field(ge=0, le=0.2)
    qualifying_places: int = Field(ge=0, le=MAX_SKATERS)

    @property
    def mean_reaction(self) -> float:
        return (self.fastest_reaction + self.slowest_reaction) / 2

    @model_validator(mode="after")
    def _reactions_in_order(self) -> Self:
        if self.slowest_reaction < self.fastest_reaction:
            raise ValueError("slowest_reaction must not be less than fastest_reaction")
        return self


class Body(Numbers):
    mass: float = Field(ge=15, le=150)
    height: float = Field(ge=0.9, le=2.3)
    aerobic_power: float = Field(ge=30, le=800)
    peak_power: float = Field(ge=60, le=3000)
    reserve: float = Field(ge=1000, le=80000)
    grip: float = Field(ge=0.5, le=3)
    push: float = Field(ge=1, le=10)
    top_speed: float = Field(ge=4, le=20)
    unevenness: float = Field(ge=0, le=0.15)

    @model_validator(mode="after")
    def _peak_above_aerobic(self) -> Self:
        if self.peak_power <= self.aerobic_power:
            raise ValueError("peak_power must be above aerobic_power")
        return self


BODY = Body.record_type()


class Spread(Numbers):
    """How much randomly drawn bodies vary."""

    heat: float = Field(ge=0, le=0.15)
    strength: float = Field(ge=0, le=0.15)
    burst: float = Field(ge=0, le=0.15)


class Conditions(Checked):
    """All that the races of a batch share."""

    track: Track
    physics: Physics
    rules: Rules
