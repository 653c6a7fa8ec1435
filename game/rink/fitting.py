"""The weakest body that can skate an athlete's splits, on a good line and with the draft they had.

Any stronger body can pace itself to the same splits, and a gain in it would be an artefact. The
search skates a one-dimensional stand-in for the engine, and the optimiser then takes out its error.
"""

import math
from dataclasses import dataclass

import numpy as np

from game.compiler import compiled
from game.rink.actions import FLAT_OUT, GLIDE
from game.rink.bodies import STRONGEST, WEAKEST, as_body, scale
from game.rink.line import racing_radius, tight_radius
from game.rink.model import BODY, SPRINT, Body, Conditions, Physics, Track
from game.rink.optimiser import best_solo
from game.rink.results import passing_times
from game.rink.skater import drag_factor, fitness_after, stride
from game.rink.state import GRAVITY, SKATER, TICK, Skater, blank
from game.rink.track import clamp, lap_length, nearest

EARLY = 3  # ticks that the body may be ahead of the athlete
LOOK_AHEAD = 30  # ticks over which it closes on that limit
TIMING_ERROR = 0.05  # s that it may be late at a line before the last: reactions differ
BURST_LIMIT = 1.25
BURST_BY_LATENESS = 3.3  # the first split shortens by about 0.3% for 1% of burst
HALVINGS = 11


@dataclass(frozen=True)
class Performance:
    """What an athlete did, up to the last line that they reached without a fall."""

    distance: int  # m, of the whole race
    lane: int
    lines: int  # how many crossings count
    progress: np.ndarray  # m [tick]
    shelter: np.ndarray  # [tick]


def rough_fit(performance: Performance, usual: Body, conditions: Conditions) -> Body:
    """In under a millisecond, for showing fitness in a rebuilt race."""
    return _relative(usual, _strength_and_burst(performance, usual, conditions))


def fit_body(performance: Performance, usual: Body, conditions: Conditions) -> Body:
    """The rough fit, corrected by its own error on the optimiser's race in the body it found."""
    rough = _strength_and_burst(performance, usual, conditions)
    distance, lane = performance.distance, performance.lane
    solo = best_solo(
        conditions, _relative(usual, rough), distance, lane, conditions.rules.mean_reaction
    )
    lines = len(conditions.track.line_crossings(distance))
    known = Performance(distance, lane, lines, solo.progress, np.zeros(len(solo.progress)))
    return _relative(usual, rough * rough / _strength_and_burst(known, usual, conditions))


def _relative(usual: Body, strength_and_burst: np.ndarray) -> Body:
    body = blank(BODY)
    scale(body, usual.record(), *strength_and_burst)
    return as_body(body)


def _strength_and_burst(
    performance: Performance, usual: Body, conditions: Conditions
) -> np.ndarray:
    track = conditions.track
    lines = track.line_crossings(performance.distance)[: performance.lines]
    splits = passing_times(performance.progress, lines)
    # Beyond the last line that counts, the athlete is taken to carry on at that lap's pace.
    last = math.ceil(splits[-1] / TICK)
    pace = np.diff(lines, prepend=0)[-1] / np.diff(splits, prepend=0)[-1]
    beyond = lines[-1] + pace * (np.arange(last, 2 * last + LOOK_AHEAD) * TICK - splits[-1])
    schedule = np.concatenate([performance.progress[:last], beyond])
    back, out = np.abs(track.start_dot(performance.lane, performance.distance))
    to_apex = track.lap / 4
    handicap = back + math.hypot(to_apex, out - tight_radius(track.record())) - to_apex  # m
    race = (
        schedule,
        np.ascontiguousarray(performance.shelter),
        lines,
        splits,
        handicap,
        conditions.rules.mean_reaction,
    )
    sprint = performance.distance < SPRINT and len(lines) > 2
    return np.array(
        _search(
            race,
            sprint,
            usual.record(),
            blank(SKATER),
            blank(BODY),
            track.record(),
            conditions.physics.record(),
        )
    )


# The athlete's progress and shelter by tick, the lines [m] and their splits [s], the metres that
# the lane costs, and the reaction [s].
_Race = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, float, float]


@compiled
def _lateness(
    race: _Race, skater: Skater, body: Body, track: Track, physics: Physics, late: np.ndarray
) -> None:
    """Fill `late` [s] for each line, skating flat out except where that would run ahead."""
    schedule, shelter, lines, splits, handicap, reaction = race
    skater.speed = 0.0
    skater.form, skater.fitness, skater.drag = 1.0, 1.0, drag_factor(body, physics)
    lap, progress, line = lap_length(track), -handicap, 0
    late[:] = splits[-1]
    for tick in range(len(schedule) - LOOK_AHEAD - EARLY):
        radius = racing_radius(skater.speed, body, track)
        corner = math.pi * radius
        half_lap = corner + track.straight - 2 * (radius - tight_radius(track))
        stretch = 2 * half_lap / lap  # m skated for each metre of progress
        cornering = abs(nearest(progress, lap / 2)) * stretch > (half_lap - corner) / 2
        skater.lean = cornering * skater.speed**2 / (radius * GRAVITY)
        skater.shelter = shelter[min(tick, len(shelter) - 1)]

        speed, power = stride(skater, body, physics, FLAT_OUT)
        limit = stretch * (schedule[tick + LOOK_AHEAD + EARLY] - progress) / (LOOK_AHEAD * TICK)
        if speed > limit:
            gliding, resting = stride(skater, body, physics, GLIDE)
            share = clamp((limit - gliding) / max(speed - gliding, 1e-9), 0.0, 1.0)
            speed, power = gliding + share * (speed - gliding), resting + share * (power - resting)
        reacted = clamp(tick + 1 - reaction / TICK, 0.0, 1.0)
        skater.fitness = fitness_after(skater, body, power * reacted)
        skater.speed += (speed - skater.speed) * reacted
        progress += skater.speed * TICK / stretch
        if progress >= lines[line]:
            crossed = (tick + 1) * TICK - (progress - lines[line]) * stretch / skater.speed
            late[line] = crossed - splits[line]
            line += 1
            if line == len(lines):
                return


@compiled
def _search(
    race: _Race,
    sprint: bool,
    usual: Body,
    skater: Skater,
    body: Body,
    track: Track,
    physics: Physics,
) -> tuple[float, float]:
    """The least strength that is on time at every line. A sprint's first split gives the burst."""
    splits = race[3]
    late = np.zeros(len(splits))
    strength = burst = 1.0
    for attempt in range(3 if sprint else 1):
        if attempt:
            slow_start = late[0] / splits[0] - late[-1] / splits[-1]
            burst = clamp(
                burst * math.exp(BURST_BY_LATENESS * slow_start), 1 / BURST_LIMIT, BURST_LIMIT
            )
        low, high = (strength * 0.85, strength * 1.15) if attempt else (WEAKEST, STRONGEST)
        for _ in range(HALVINGS - 2 * (attempt > 0)):
            strength = math.sqrt(low * high)
            scale(body, usual, strength, burst)
            _lateness(race, skater, body, track, physics, late)
            on_time = late[-1] <= 0 and late.max() <= TIMING_ERROR
            low, high = (low, strength) if on_time else (strength, high)
    return strength, burst
