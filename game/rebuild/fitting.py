"""Finds the weakest body that can skate an athlete's splits, given the draft that they had.

A stronger body could pace itself to the same splits, and would make a pilot's gain look too large.
The search uses a fast one-dimensional model of the engine, whose error the optimiser corrects.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.rink.actions import FLAT_OUT, GLIDE
from game.rink.bodies import STRONGEST, WEAKEST, as_body, scale
from game.rink.line import BOLD_SHARE, racing_radius, tight_radius
from game.rink.model import BODY, Body, Conditions, Physics, Track
from game.rink.optimiser import best_solo
from game.rink.race_kind import kind_of
from game.rink.results import passing_times
from game.rink.skater import drag_factor, fitness_after, stride
from game.rink.state import GRAVITY, SKATER, TICK, Skater, blank
from game.rink.track import clamp, lap_length, wrap_signed
from game.support.compiler import compiled

MAX_LEAD = 3  # ticks by which the body may be ahead of the athlete
LOOK_AHEAD = 30  # ticks over which it slows down to keep to that limit
TIMING_ERROR = 0.05  # s that it may be late at any split but the last, as reactions differ
DRAFT_THRESHOLD = 0.1  # fraction of drag saved, from which a skater counts as drafting
MIN_BURST, MAX_BURST = 0.8, 2.5  # burst trades reserve for a quick start; beginners have much
BURST_PER_LATENESS = 3.3  # the first split shortens by about 0.3% for 1% of burst
ASSUMED_LATENESS = 0.06  # as a fraction of the first split, where it cannot be measured
BISECTIONS = 11


@dataclass(frozen=True)
class Performance:
    """What an athlete did, up to the last split that they reached without a fall."""

    distance: int  # m, of the whole race
    lane: int
    lines: int  # how many crossings of the finish line count
    progress: np.ndarray  # m [tick]
    shelter: np.ndarray  # [tick]
    path_ratio: float = 0.0  # m skated for each metre of progress


class _Target(NamedTuple):
    schedule: np.ndarray  # m of the athlete's progress [tick]
    shelter: np.ndarray  # [tick]
    lines: np.ndarray  # m
    splits: np.ndarray  # s
    handicap: float  # m that the lane costs
    pack_path_ratio: float
    reaction: float  # s
    tolerance: float  # s by which any split but the last may be late
    rounds: int  # of the search, at most; each but the first adjusts the burst
    min_grip: float = 0.0  # g


def rough_fit(performance: Performance, usual: Body, conditions: Conditions) -> Body:
    """Fit a body in about a millisecond, well enough to show fitness in a rebuilt race."""
    target = _with_min_grip(_target_of(performance, conditions), usual, conditions)
    return _body(usual, _strength_and_burst(target, usual, conditions), target.min_grip)


def fit_body(performance: Performance, usual: Body, conditions: Conditions) -> Body:
    """Fit roughly, then correct for the bias that the rough fit shows on a known body's race."""
    target = _with_min_grip(_target_of(performance, conditions), usual, conditions)
    rough = _strength_and_burst(target, usual, conditions)
    distance, lane, grip = performance.distance, performance.lane, target.min_grip
    solo = best_solo(conditions, _body(usual, rough, grip), distance, lane, target.reaction)
    lines = len(conditions.track.line_crossings(distance))
    known = _target_of(Performance(distance, lane, lines, solo.progress, np.zeros(1)), conditions)
    again = _strength_and_burst(known._replace(min_grip=grip), usual, conditions)
    return _body(usual, rough * rough / again, grip)


def _with_min_grip(target: _Target, usual: Body, conditions: Conditions) -> _Target:
    """Require enough grip for the pack's speed, since a draft does not help to hold a corner."""
    if target.shelter.max() < DRAFT_THRESHOLD:
        return target
    alone = target._replace(shelter=np.zeros(1), tolerance=math.inf, rounds=1)
    body = _body(usual, _strength_and_burst(alone, usual, conditions), 0)
    return target._replace(min_grip=body.grip)


def _body(usual: Body, strength_and_burst: np.ndarray, min_grip: float) -> Body:
    body = blank(BODY)
    scale(body, usual.record(), *strength_and_burst)
    body["grip"] = max(body["grip"], min_grip)
    return as_body(body)


def _target_of(performance: Performance, conditions: Conditions) -> _Target:
    track = conditions.track
    lines = track.line_crossings(performance.distance)[: performance.lines]
    splits = passing_times(performance.progress, lines)
    # Beyond the last line that counts, the athlete is taken to carry on at that lap's pace.
    last = math.ceil(splits[-1] / TICK)
    pace = np.diff(lines, prepend=0)[-1] / np.diff(splits, prepend=0)[-1]
    beyond = lines[-1] + pace * (np.arange(last, 2 * last + LOOK_AHEAD) * TICK - splits[-1])
    back, out = np.abs(track.start_dot(performance.lane, performance.distance))
    to_apex = track.lap / 4
    return _Target(
        schedule=np.concatenate([performance.progress[:last], beyond]),
        shelter=np.ascontiguousarray(performance.shelter),
        lines=lines,
        splits=splits,
        handicap=float(back + math.hypot(to_apex, out - track.block_radius) - to_apex),
        pack_path_ratio=performance.path_ratio,
        reaction=conditions.rules.mean_reaction,
        tolerance=TIMING_ERROR,
        rounds=8 if kind_of(performance.distance).flat_out_start and len(lines) > 2 else 1,
    )


def _strength_and_burst(target: _Target, usual: Body, conditions: Conditions) -> np.ndarray:
    track, physics = conditions.track.record(), conditions.physics.record()
    return np.array(_search(target, usual.record(), blank(SKATER), blank(BODY), track, physics))


@compiled
def _lateness(
    target: _Target, skater: Skater, body: Body, track: Track, physics: Physics, late: np.ndarray
) -> None:
    """Write into `late` how late [s] the body is at each split, skating as fast as it may."""
    skater.speed, skater.form, skater.fitness = 0.0, 1.0, 1.0
    skater.drag = drag_factor(body, physics)
    lap, progress, line = lap_length(track), -target.handicap, 0
    late[:] = target.splits[-1]
    for tick in range(len(target.schedule) - LOOK_AHEAD - MAX_LEAD):
        radius = racing_radius(skater.speed, body, BOLD_SHARE, track)
        corner = math.pi * radius
        half_lap = corner + track.straight - 2 * (radius - tight_radius(track))
        ratio = 2 * half_lap / lap  # m skated for each metre of progress
        cornering = abs(wrap_signed(progress, lap / 2)) * ratio > (half_lap - corner) / 2
        skater.lean = cornering * skater.speed**2 / (radius * GRAVITY)
        skater.shelter = target.shelter[min(tick, len(target.shelter) - 1)]
        # A draft is to be had only on the pack's line, even where that is the longer one.
        drafting = min(skater.shelter / DRAFT_THRESHOLD, 1.0)
        ratio += max(target.pack_path_ratio - ratio, 0.0) * drafting

        speed, power = stride(skater, body, physics, FLAT_OUT)
        allowed = target.schedule[tick + LOOK_AHEAD + MAX_LEAD] - progress
        limit = ratio * allowed / (LOOK_AHEAD * TICK)
        if speed > limit:
            gliding, resting = stride(skater, body, physics, GLIDE)
            share = clamp((limit - gliding) / max(speed - gliding, 1e-9), 0.0, 1.0)
            speed, power = gliding + share * (speed - gliding), resting + share * (power - resting)
        reacted = clamp(tick + 1 - target.reaction / TICK, 0.0, 1.0)
        skater.fitness = fitness_after(skater, body, power * reacted)
        skater.speed += (speed - skater.speed) * reacted
        progress += skater.speed * TICK / ratio
        if progress >= target.lines[line]:
            crossed = (tick + 1) * TICK - (progress - target.lines[line]) * ratio / skater.speed
            late[line] = crossed - target.splits[line]
            line += 1
            if line == len(late):
                return


@compiled
def _search(
    target: _Target, usual: Body, skater: Skater, body: Body, track: Track, physics: Physics
) -> tuple[float, float]:
    """Bisect for the lowest strength that makes every split. A sprint's opener sets the burst."""
    late = np.zeros(len(target.splits))
    strength, burst, low, high = 1.0, 1.0, WEAKEST, STRONGEST
    for attempt in range(target.rounds):
        if attempt:
            slow_start = late[0] / target.splits[0] - late[-1] / target.splits[-1]
            if late[0] > 0 and late[-1] < -MAX_LEAD * TICK / 2:  # the pace limit hides how much
                slow_start = ASSUMED_LATENESS
            wanted = clamp(burst * math.exp(BURST_PER_LATENESS * slow_start), MIN_BURST, MAX_BURST)
            reach = 1.1 * max(wanted / burst, burst / wanted)
            if attempt > 1 and abs(wanted / burst - 1) < 0.02:
                break
            burst, low, high = wanted, max(strength / reach, WEAKEST), strength * reach
        for _ in range(BISECTIONS - 2 * (attempt > 0)):
            strength = math.sqrt(low * high)
            scale(body, usual, strength, burst)
            body.grip = max(body.grip, target.min_grip)
            _lateness(target, skater, body, track, physics, late)
            on_time = late[-1] <= 0 and late.max() <= target.tolerance
            low, high = (low, strength) if on_time else (strength, high)
    return strength, burst
