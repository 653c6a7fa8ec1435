"""What a pilot is shown: the seats that it decides for, their safe actions and their features."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.rink.actions import ACTION_COUNT, ALONG, DIRECTION_OF, EFFORT_OF, FLAT_OUT
from game.rink.line import BOLD_SHARE, line_heading, outside_line, racing_radius
from game.rink.model import Body, Physics, Track
from game.rink.neighbours import closing_speed, gap_to, rivals_ahead
from game.rink.orders import PILOT_STATE
from game.rink.pacing import even_pace
from game.rink.race import Races
from game.rink.safety import EVERY_DIRECTION, SCRATCH, mark_allowed
from game.rink.skater import available_power, tightest_radius, track_heading
from game.rink.state import Phase, Skater
from game.rink.track import clamp, lap_length, lap_position, wrap_signed
from game.sport.relay import TEAM_SIZE
from game.support.compiler import compiled
from game.support.pilot import Pilot

FEATURE_SET = "rink-2"  # a model is usable only with the features that it was trained on
OWN_FEATURES = 32
RIVAL_FEATURES = 10  # for each rival who is seen
RIVALS_SEEN = 4
FEATURE_COUNT = OWN_FEATURES + RIVALS_SEEN * RIVAL_FEATURES
SIGHT_RANGE = 40.0  # m beyond which a rival is not seen


class Rows(NamedTuple):
    """Observations in a form that compiled code can read. A kernel loops over `race` and `seat`."""

    race: np.ndarray  # [row]
    seat: np.ndarray  # [row]
    heats: np.ndarray  # HEAT [race]
    skaters: np.ndarray  # SKATER [race, seat]
    bodies: np.ndarray  # BODY [race, seat]
    track: Track
    physics: Physics


@dataclass(frozen=True)
class Observations:
    """Row n is the view from seat `seat[n]` of race `race[n]`. It is valid until the next step."""

    races: Races
    race: np.ndarray
    seat: np.ndarray
    # PILOT_STATE [race, seat], in which a pilot may write for its own seats.
    pilot_states: np.ndarray = field(default_factory=lambda: np.zeros((0, 0), PILOT_STATE))

    @property
    def rows(self) -> Rows:
        races = self.races
        state = races.heats, races.skaters, races.bodies
        return Rows(self.race, self.seat, *state, races.track, races.physics)

    @property
    def rows_on_the_ice(self) -> Rows:
        """The same, among everyone who could be in the way: in a relay, the teams' members."""
        races, race, seat = self.races, self.race, self.seat
        if not (relays := races.relays):
            return self.rows
        racers = TEAM_SIZE * seat + relays.teams["racer"][race, seat]
        state = races.heats, relays.members, relays.bodies
        return Rows(race, racers, *state, races.track, races.physics)

    def subset(self, rows: np.ndarray) -> "Observations":
        return Observations(self.races, self.race[rows], self.seat[rows], self.pilot_states)

    @cached_property
    def allowed(self) -> np.ndarray:
        """The mask [row, action] of the actions that keep clear of blocks, boards and rivals."""
        allowed = np.empty((len(self.race), ACTION_COUNT), bool)
        _fill_allowed(self.rows_on_the_ice, np.empty(SCRATCH), allowed)
        return allowed

    @cached_property
    def features(self) -> np.ndarray:
        """A network's input [row, feature], relative to the track and scaled to about ±1."""
        features = np.zeros((len(self.race), FEATURE_COUNT), np.float32)
        gaps = np.empty(self.races.skaters.shape[1])
        _fill_features(self.rows, gaps, features)
        return features


RinkPilot = Pilot[Observations]


@compiled
def _fill_allowed(rows: Rows, scratch: np.ndarray, allowed: np.ndarray) -> None:
    for row in range(len(rows.race)):
        race, seat = rows.race[row], rows.seat[row]
        skaters, body = rows.skaters[race], rows.bodies[race, seat]
        mark_allowed(
            skaters,
            seat,
            body,
            True,
            EVERY_DIRECTION,
            rows.track,
            rows.physics,
            scratch,
            allowed[row],
        )


@compiled
def _own_features(
    skaters: np.ndarray, seat: int, body: Body, to_go: float, track: Track, physics: Physics
) -> tuple[float, ...]:
    skater = skaters[seat]
    ahead = rivals_ahead(skaters, seat)
    behind_leader = 0.0
    for rival in skaters:
        if rival.phase != Phase.ABSENT:
            behind_leader = max(behind_leader, rival.progress - skater.progress)
    half_lap = lap_length(track) / 2
    from_mid_straight = wrap_signed(lap_position(track, skater.x, skater.tangent), half_lap)
    phase = math.tau * from_mid_straight / half_lap  # rad, one turn for each straight and corner
    pace = even_pace(skater, body, to_go, track, physics)
    needed_radius = tightest_radius(skater.speed, body.grip)
    radius = racing_radius(skater.speed, body, BOLD_SHARE, track)
    along = track_heading(skater, track, skater.speed)
    to_line = wrap_signed(line_heading(skater, radius, 0.0, track) - along, math.tau)
    return (
        skater.speed / 7 - 1,
        clamp(skater.speed - pace, -3.0, 3.0) / 1.5,
        clamp(needed_radius - track.block_radius, -4.0, 4.0) / 2,
        2 * skater.fitness - 1,
        available_power(skater, body) / body.mass / 5 - 1.5,
        skater.offset / 2 - 1,
        min(skater.offset, 1.0) * 2 - 1,
        wrap_signed(skater.heading - skater.tangent, math.tau) * 4,
        skater.lean / 2,
        skater.shelter * 5,
        math.sin(phase),
        math.cos(phase),
        math.sin(2 * phase),
        math.cos(2 * phase),
        clamp((abs(skater.x) - track.straight / 2) / 2, -1.0, 1.0),
        min(to_go / 750, 2.0) - 1,
        min(to_go / 200, 2.0) - 1,
        min(to_go / 40, 2.0) - 1,
        min(skater.progress / 30, 2.0) - 1,
        min(ahead, 4) / 2 - 1,
        1.0 * (ahead == 0),
        (body.grip - 1.9) * 3,
        body.aerobic_power / body.mass - 3,
        body.reserve / body.mass / 100 - 3,
        EFFORT_OF[skater.action] / FLAT_OUT,
        (DIRECTION_OF[skater.action] - ALONG) / 2,
        clamp(outside_line(skater, radius, track), -2.0, 2.0),
        to_line * 6,
        math.sin(4 * phase),
        math.cos(4 * phase),
        (body.top_speed - 15.5) / 2,
        2 * behind_leader / (5 + behind_leader),
    )


@compiled
def _rival_features(
    skater: Skater, body: Body, rival: Skater, rival_body: Body, gap: float, track: Track
) -> tuple[float, ...]:
    own_power = available_power(skater, body) / body.mass
    return (
        2 / (2 + abs(gap)),
        gap / (2 + abs(gap)),
        clamp(rival.offset - skater.offset, -3.0, 3.0) / 1.5,
        clamp(closing_speed(skater, rival, track), -3.0, 3.0),
        clamp(rival.drift - skater.drift, -4.0, 4.0) / 2,
        clamp(available_power(rival, rival_body) / rival_body.mass - own_power, -4.0, 4.0) / 2,
        gap / SIGHT_RANGE * 3,
        max(1.5 - abs(gap) / 2, 0.0),
        max(1 - abs(rival.offset - skater.offset), 0.0) * max(1 - abs(gap) / 8, 0.0) * 2,
        clamp(rival.fitness - skater.fitness, -0.3, 0.3) * 5,
    )


@compiled
def _fill_features(rows: Rows, gaps: np.ndarray, features: np.ndarray) -> None:
    """Write each row's own features, then those of the two nearest rivals ahead and the two nearest
    behind. `gaps` [seat] is scratch space."""
    for row in range(len(rows.race)):
        race, seat = rows.race[row], rows.seat[row]
        pack, skater, body = rows.skaters[race], rows.skaters[race, seat], rows.bodies[race, seat]
        to_go = rows.heats[race].length - skater.progress
        own = _own_features(pack, seat, body, to_go, rows.track, rows.physics)
        for index in range(OWN_FEATURES):
            features[row, index] = own[index]

        for other in range(len(pack)):
            seen = other != seat and pack[other].phase != Phase.ABSENT
            gaps[other] = gap_to(skater, pack[other], rows.track) if seen else math.inf
        for slot in range(RIVALS_SEEN):
            found, least = -1, SIGHT_RANGE
            for other in range(len(pack)):
                if (gaps[other] >= 0) == (slot < RIVALS_SEEN // 2) and abs(gaps[other]) < least:
                    found, least = other, abs(gaps[other])
            if found >= 0:
                rival, rival_body = pack[found], rows.bodies[race, found]
                values = _rival_features(skater, body, rival, rival_body, gaps[found], rows.track)
                gaps[found] = math.inf
                for index in range(RIVAL_FEATURES):
                    features[row, OWN_FEATURES + slot * RIVAL_FEATURES + index] = values[index]
