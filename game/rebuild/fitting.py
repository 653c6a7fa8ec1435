"""The weakest body that can skate an athlete's splits, on a good line and with the draft they had.

Any stronger body can pace itself to the same splits, and a gain in it would be an artefact. The
search skates a one-dimensional stand-in for the engine, and the optimiser then takes out its error.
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
from game.rink.track import clamp, lap_length, nearest
from game.support.compiler import compiled

EARLY = 3  # ticks that the body may be ahead of the athlete
LOOK_AHEAD = 30  # ticks over which it closes on that limit
TIMING_ERROR = 0.05  # s that it may be late at a line before the last: reactions differ
IN_THE_DRAFT = 0.1  # share of drag saved
LEAST_BURST, MOST_BURST = 0.8, 2.5  # beginners start well for the laps that they can skate
BURST_BY_LATENESS = 3.3  # the first split shortens by about 0.3% for 1% of burst
LEAP = 0.06  # lateness that is assumed where it cannot be read off
HALVINGS = 11


@dataclass(frozen=True)
class Performance:
    """What an athlete did, up to the last line that they reached without a fall."""

    distance: int  # m, of the whole race
    lane: int
    lines: int  # how many crossings count
    progress: np.ndarray  # m [tick]
    shelter: np.ndarray  # [tick]
    stretch: float = 0.0  # m that their path took for each metre of progress


class _Task(NamedTuple):
    schedule: np.ndarray  # m of the athlete's progress [tick]
    shelter: np.ndarray  # [tick]
    lines: np.ndarray  # m
    splits: np.ndarray  # s
    handicap: float  # m that the lane costs
    pack_stretch: float
    reaction: float  # s
    slack: float  # s that a line before the last may be reached late
    rounds: int  # at most; each but the first adjusts the burst
    least_grip: float = 0.0  # g


def rough_fit(performance: Performance, usual: Body, conditions: Conditions) -> Body:
    """In about a millisecond, for showing fitness in a rebuilt race."""
    task = _with_grip_shown(_task(performance, conditions), usual, conditions)
    return _body(usual, _strength_and_burst(task, usual, conditions), task.least_grip)


def fit_body(performance: Performance, usual: Body, conditions: Conditions) -> Body:
    """The rough fit, corrected by its own error on the optimiser's race in the body it found."""
    task = _with_grip_shown(_task(performance, conditions), usual, conditions)
    rough = _strength_and_burst(task, usual, conditions)
    distance, lane, grip = performance.distance, performance.lane, task.least_grip
    solo = best_solo(conditions, _body(usual, rough, grip), distance, lane, task.reaction)
    lines = len(conditions.track.line_crossings(distance))
    known = _task(Performance(distance, lane, lines, solo.progress, np.zeros(1)), conditions)
    again = _strength_and_burst(known._replace(least_grip=grip), usual, conditions)
    return _body(usual, rough * rough / again, grip)


def _with_grip_shown(task: _Task, usual: Body, conditions: Conditions) -> _Task:
    """A draft saves power, but corners must be held at the pack's speed all the same."""
    if task.shelter.max() < IN_THE_DRAFT:
        return task
    alone = task._replace(shelter=np.zeros(1), slack=math.inf, rounds=1)
    return task._replace(
        least_grip=_body(usual, _strength_and_burst(alone, usual, conditions), 0).grip
    )


def _body(usual: Body, strength_and_burst: np.ndarray, least_grip: float) -> Body:
    body = blank(BODY)
    scale(body, usual.record(), *strength_and_burst)
    body["grip"] = max(body["grip"], least_grip)
    return as_body(body)


def _task(performance: Performance, conditions: Conditions) -> _Task:
    track = conditions.track
    lines = track.line_crossings(performance.distance)[: performance.lines]
    splits = passing_times(performance.progress, lines)
    # Beyond the last line that counts, the athlete is taken to carry on at that lap's pace.
    last = math.ceil(splits[-1] / TICK)
    pace = np.diff(lines, prepend=0)[-1] / np.diff(splits, prepend=0)[-1]
    beyond = lines[-1] + pace * (np.arange(last, 2 * last + LOOK_AHEAD) * TICK - splits[-1])
    back, out = np.abs(track.start_dot(performance.lane, performance.distance))
    to_apex = track.lap / 4
    return _Task(
        schedule=np.concatenate([performance.progress[:last], beyond]),
        shelter=np.ascontiguousarray(performance.shelter),
        lines=lines,
        splits=splits,
        handicap=float(back + math.hypot(to_apex, out - track.block_radius) - to_apex),
        pack_stretch=performance.stretch,
        reaction=conditions.rules.mean_reaction,
        slack=TIMING_ERROR,
        rounds=8 if kind_of(performance.distance).flat_out_start and len(lines) > 2 else 1,
    )


def _strength_and_burst(task: _Task, usual: Body, conditions: Conditions) -> np.ndarray:
    track, physics = conditions.track.record(), conditions.physics.record()
    return np.array(_search(task, usual.record(), blank(SKATER), blank(BODY), track, physics))


@compiled
def _lateness(
    task: _Task, skater: Skater, body: Body, track: Track, physics: Physics, late: np.ndarray
) -> None:
    """Fill `late` [s] for each line, skating flat out except where that would run ahead."""
    skater.speed, skater.form, skater.fitness = 0.0, 1.0, 1.0
    skater.drag = drag_factor(body, physics)
    lap, progress, line = lap_length(track), -task.handicap, 0
    late[:] = task.splits[-1]
    for tick in range(len(task.schedule) - LOOK_AHEAD - EARLY):
        radius = racing_radius(skater.speed, body, BOLD_SHARE, track)
        corner = math.pi * radius
        half_lap = corner + track.straight - 2 * (radius - tight_radius(track))
        stretch = 2 * half_lap / lap  # m skated for each metre of progress
        cornering = abs(nearest(progress, lap / 2)) * stretch > (half_lap - corner) / 2
        skater.lean = cornering * skater.speed**2 / (radius * GRAVITY)
        skater.shelter = task.shelter[min(tick, len(task.shelter) - 1)]
        # A draft is to be had only on the pack's line, even where that is the longer one.
        stretch += max(task.pack_stretch - stretch, 0.0) * min(skater.shelter / IN_THE_DRAFT, 1.0)

        speed, power = stride(skater, body, physics, FLAT_OUT)
        allowed = task.schedule[tick + LOOK_AHEAD + EARLY] - progress
        limit = stretch * allowed / (LOOK_AHEAD * TICK)
        if speed > limit:
            gliding, resting = stride(skater, body, physics, GLIDE)
            share = clamp((limit - gliding) / max(speed - gliding, 1e-9), 0.0, 1.0)
            speed, power = gliding + share * (speed - gliding), resting + share * (power - resting)
        reacted = clamp(tick + 1 - task.reaction / TICK, 0.0, 1.0)
        skater.fitness = fitness_after(skater, body, power * reacted)
        skater.speed += (speed - skater.speed) * reacted
        progress += skater.speed * TICK / stretch
        if progress >= task.lines[line]:
            crossed = (tick + 1) * TICK - (progress - task.lines[line]) * stretch / skater.speed
            late[line] = crossed - task.splits[line]
            line += 1
            if line == len(late):
                return


@compiled
def _search(
    task: _Task, usual: Body, skater: Skater, body: Body, track: Track, physics: Physics
) -> tuple[float, float]:
    """The least strength that is on time at every line. A sprint's first split gives the burst."""
    late = np.zeros(len(task.splits))
    strength, burst, low, high = 1.0, 1.0, WEAKEST, STRONGEST
    for attempt in range(task.rounds):
        if attempt:
            slow_start = late[0] / task.splits[0] - late[-1] / task.splits[-1]
            if late[0] > 0 and late[-1] < -EARLY * TICK / 2:  # held back, by who knows how much
                slow_start = LEAP
            wanted = clamp(
                burst * math.exp(BURST_BY_LATENESS * slow_start), LEAST_BURST, MOST_BURST
            )
            reach = 1.1 * max(wanted / burst, burst / wanted)
            if attempt > 1 and abs(wanted / burst - 1) < 0.02:
                break
            burst, low, high = wanted, max(strength / reach, WEAKEST), strength * reach
        for _ in range(HALVINGS - 2 * (attempt > 0)):
            strength = math.sqrt(low * high)
            scale(body, usual, strength, burst)
            body.grip = max(body.grip, task.least_grip)
            _lateness(task, skater, body, track, physics, late)
            on_time = late[-1] <= 0 and late.max() <= task.slack
            low, high = (low, strength) if on_time else (strength, high)
    return strength, burst
