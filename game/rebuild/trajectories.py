"""Makes a race from measured positions, such as those of a tracking system."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from game.readers.positions import Trajectory
from game.rebuild.paths import TOP_SPEED
from game.rebuild.rebuild import assemble
from game.recordings.replay import RUN_OUT, Replay
from game.rink.model import MAX_DISTANCE, MAX_LANES, Track
from game.rink.results import passing_times
from game.rink.state import TICK
from game.rink.track import board_clearance, lap_position, locate
from game.settings.config import Config
from game.sport.athlete import lane_name
from game.sport.race import USUAL_DISTANCES, Race
from game.sport.remarks import Kind
from game.sport.result import results_from_splits
from game.support.errors import Unusable

MAX_GAP = 1.5  # s between two positions
SMOOTHING = 9  # ticks over which a cubic evens out the noise of measuring
SPEED_ALLOWANCE = 1.3  # times the top speed that noise in the measurements may explain
FINISH_TOLERANCE = 2.0  # m short of the finish at which a skater's positions may end
START_TOLERANCE = 4.0  # m from the start line at which a skater may be at the gun
GLIDE_TIME = 6.0  # s in which a skater whose positions have ended loses 63% of their speed


def measured_race(
    title: str, skaters: list[Trajectory], distance: int | None, config: Config
) -> tuple[Race, Callable[[], Replay]]:
    """Return the race, and a function that builds its replay. Raises Unusable if the positions are
    not those of a race on this track."""
    track, remarks = config.track, []
    if skaters[0].lane is None:
        skaters = _with_lanes(skaters, track)
        remarks.append(Kind.MEASURED_LANES.of())
    lanes = [skater.lane or 0 for skater in skaters]
    skaters = [replace(s, name=s.name or lane_name(n)) for s, n in zip(skaters, lanes, strict=True)]
    paths = [_resampled(skater, config) for skater in skaters]
    progress = [_progress(path, track) for path in paths]
    start = round(progress[0][0] / (track.lap / 2)) * track.lap / 2
    progress = [m - start - round((m[0] - start) / track.lap) * track.lap for m in progress]
    for skater, metres in zip(skaters, progress, strict=True):
        if abs(metres[0]) > START_TOLERANCE:
            raise Unusable(
                f"{skater.name} is not on the start line at t = 0; that line is at x = 0"
            )
        if metres[-1] < -START_TOLERANCE:
            raise Unusable(f"{skater.name} goes clockwise; is y upside down?")
    if distance is None:
        furthest = max(metres[-1] for metres in progress) + FINISH_TOLERANCE
        distance = _guess_distance(furthest, bool(start % track.lap), track)
        remarks.append(Kind.MEASURED_DISTANCE.of(distance))
    if bool(track.laps(distance) % 1) != bool(start % track.lap):
        raise Unusable(f"{distance} m starts on the other straight; the finish is at x = 0, y < 0")

    lines, splits = track.line_crossings(distance), {}
    ticks = max(map(len, paths)) + RUN_OUT
    places = np.transpose([_with_run_out(path, ticks, track) for path in paths])
    for lane, metres, path in zip(lanes, progress, places.T, strict=True):
        onwards = _progress(path, track)
        reached = lines[lines <= metres[-1] + FINISH_TOLERANCE]
        times = passing_times(onwards - onwards[0] + metres[0], reached)
        splits[lane] = tuple(times[np.isfinite(times)])
    names = {lane: skater.name for lane, skater in zip(lanes, skaters, strict=True)}
    race = Race(
        title, distance, results_from_splits(splits, names, len(lines)), remarks=tuple(remarks)
    )
    seated = sorted(race.results, key=lambda result: result.lane)
    stops = [
        math.inf if skater.status == "finished" else len(path) * TICK
        for skater, path in zip(seated, paths, strict=True)
    ]
    return race, partial(assemble, race, seated, places, stops, "trajectories", [], config)


def _with_lanes(skaters: list[Trajectory], track: Track) -> list[Trajectory]:
    """Give each skater, from the inside out, the nearest starting lane that is still free."""
    placed: list[Trajectory] = []
    inside_first = sorted(skaters, key=lambda skater: abs(skater.places[0].imag))
    for left, skater in enumerate(inside_first, -len(skaters)):
        outside_blocks = abs(skater.places[0].imag) - track.block_radius
        dots = (outside_blocks - track.first_dot) / track.dot_spacing
        first_free = (placed[-1].lane or 0) + 1 if placed else 1
        lane = int(np.clip(np.round(dots) + 1, first_free, MAX_LANES + 1 + left))
        placed.append(replace(skater, lane=lane))
    return placed


def _resampled(skater: Trajectory, config: Config) -> np.ndarray:
    """Check a skater's measured positions, and return them smoothed, with one for each tick."""
    from scipy.interpolate import CubicSpline
    from scipy.signal import savgol_filter

    times, name = skater.times, skater.name
    if times[-1] > MAX_DISTANCE / config.rules.slowest_pace or times[0] > MAX_GAP / 3:
        raise Unusable(
            f"{name}'s t runs from {times[0]:g} to {times[-1]:g}; it must be seconds from the gun"
        )
    if len(times) < 2 or times[-1] < SMOOTHING * TICK:
        raise Unusable(f"{name} has under a second of positions")
    gaps = np.diff(times)
    if gaps.min() == 0:
        raise Unusable(
            f"{name} is in two places at {times[gaps.argmin()]:g} s: two races in one file?"
        )
    if gaps.max() > MAX_GAP:
        raise Unusable(
            f"{name} has no position for {gaps.max():g} s after {times[gaps.argmax()]:g} s"
        )
    ticks = np.arange(int(times[-1] / TICK + 1e-6) + 1) * TICK
    path = CubicSpline(times, skater.places)(ticks.clip(times[0]))
    path = savgol_filter(path.real, SMOOTHING, 3) + 1j * savgol_filter(path.imag, SMOOTHING, 3)
    rink = config.track.record()
    for time, place in zip(ticks, path, strict=True):
        if board_clearance(rink, place.real, place.imag) < -0.5:
            raise Unusable(
                f"{name} is off the ice at {time:.1f} s; x and y are metres from its centre"
            )
    speeds = abs(np.diff(path)) / TICK
    if speeds.max() > SPEED_ALLOWANCE * TOP_SPEED:
        raise Unusable(f"{name} jumps at {ticks[speeds.argmax()]:.1f} s, at {speeds.max():.0f} m/s")
    return np.asarray(path)


def _progress(path: np.ndarray, track: Track) -> np.ndarray:
    rink = track.record()
    in_lap = [lap_position(rink, p.real, locate(track.straight, p.real, p.imag)[1]) for p in path]
    return np.unwrap(in_lap, period=track.lap)


def _guess_distance(furthest: float, half_lap: bool, track: Track) -> int:
    """Return a standard distance if the leader went under two laps past it, or else all laps."""
    for distance in USUAL_DISTANCES:
        fits = track.fits(distance) and bool(track.laps(distance) % 1) == half_lap
        if fits and 0 <= furthest / track.lap - track.laps(distance) < 2:
            return distance
    laps = math.floor(furthest / track.lap - half_lap / 2) + half_lap / 2
    if not track.fits(int(laps * track.lap)):
        raise Unusable(f"the leader skates {furthest / track.lap:.1f} laps, which is no race")
    return int(laps * track.lap)


def _with_run_out(path: np.ndarray, ticks: int, track: Track) -> np.ndarray:
    """Extend the path to `ticks`, with the skater gliding on around the track."""
    places, step = path.tolist(), abs(path[-1] - path[-2])

    def direction(place: complex) -> complex:
        return complex(np.exp(1j * locate(track.straight, place.real, place.imag)[1]))

    while len(places) < ticks:
        step *= math.exp(-TICK / GLIDE_TIME)
        halfway = places[-1] + step / 2 * direction(places[-1])
        places.append(places[-1] + step * direction(halfway))
    return np.array(places)
