"""A race from measured positions."""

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
from game.sport.athlete import unnamed
from game.sport.race import USUAL_DISTANCES, Race
from game.sport.remarks import Kind
from game.sport.result import by_times
from game.support.errors import Unusable

LONGEST_GAP = 1.5  # s between two positions
SMOOTHING = 9  # ticks over which a cubic evens out the noise of measuring
NOISE = 1.3  # factor on the top speed that is put down to it
LINE_GRACE = 2.0  # m short of the finish at which a skater's positions may end
AT_THE_START = 4.0  # m from the start line
GLIDING_DOWN = 6.0  # s in which a skater whose positions have ended loses 63% of their speed


def measured_race(
    title: str, skaters: list[Trajectory], distance: int | None, config: Config
) -> tuple[Race, Callable[[], Replay]]:
    """With what builds its replay. Raises Unusable if the positions are not of a race on this
    track."""
    track, remarks = config.track, []
    if skaters[0].lane is None:
        skaters = _in_lanes(skaters, track)
        remarks.append(Kind.MEASURED_LANES.of())
    lanes = [skater.lane or 0 for skater in skaters]
    skaters = [replace(s, name=s.name or unnamed(n)) for s, n in zip(skaters, lanes, strict=True)]
    paths = [_on_ticks(skater, config) for skater in skaters]
    progress = [_progress(path, track) for path in paths]
    start = round(progress[0][0] / (track.lap / 2)) * track.lap / 2
    progress = [own - start - round((own[0] - start) / track.lap) * track.lap for own in progress]
    for skater, own in zip(skaters, progress, strict=True):
        if abs(own[0]) > AT_THE_START:
            raise Unusable(
                f"{skater.name} is not on the start line at t = 0; that line is at x = 0"
            )
        if own[-1] < -AT_THE_START:
            raise Unusable(f"{skater.name} goes clockwise; is y upside down?")
    if distance is None:
        distance = _distance(
            max(own[-1] for own in progress) + LINE_GRACE, bool(start % track.lap), track
        )
        remarks.append(Kind.MEASURED_DISTANCE.of(distance))
    if bool(track.laps(distance) % 1) != bool(start % track.lap):
        raise Unusable(f"{distance} m starts on the other straight; the finish is at x = 0, y < 0")

    lines, splits = track.line_crossings(distance), {}
    ticks = max(map(len, paths)) + RUN_OUT
    places = np.transpose([_glided_on(path, ticks, track) for path in paths])
    for lane, own, path in zip(lanes, progress, places.T, strict=True):
        onwards = _progress(path, track)
        times = passing_times(onwards - onwards[0] + own[0], lines[lines <= own[-1] + LINE_GRACE])
        splits[lane] = tuple(times[np.isfinite(times)])
    names = {lane: skater.name for lane, skater in zip(lanes, skaters, strict=True)}
    race = Race(title, distance, by_times(splits, names, len(lines)), remarks=tuple(remarks))
    seated = sorted(race.results, key=lambda result: result.lane)
    stops = [
        math.inf if skater.status == "finished" else len(path) * TICK
        for skater, path in zip(seated, paths, strict=True)
    ]
    return race, partial(assemble, race, seated, places, stops, "trajectories", [], config)


def _in_lanes(skaters: list[Trajectory], track: Track) -> list[Trajectory]:
    """From the inside, each takes the nearest start dot that is still free."""
    placed: list[Trajectory] = []
    for left, skater in enumerate(
        sorted(skaters, key=lambda s: abs(s.places[0].imag)), -len(skaters)
    ):
        dots = (
            abs(skater.places[0].imag) - track.block_radius - track.first_dot
        ) / track.dot_spacing
        first_free = (placed[-1].lane or 0) + 1 if placed else 1
        lane = int(np.clip(np.round(dots) + 1, first_free, MAX_LANES + 1 + left))
        placed.append(replace(skater, lane=lane))
    return placed


def _on_ticks(skater: Trajectory, config: Config) -> np.ndarray:
    from scipy.interpolate import CubicSpline
    from scipy.signal import savgol_filter

    times, name = skater.times, skater.name
    if times[-1] > MAX_DISTANCE / config.rules.slowest_pace or times[0] > LONGEST_GAP / 3:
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
    if gaps.max() > LONGEST_GAP:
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
    if speeds.max() > NOISE * TOP_SPEED:
        raise Unusable(f"{name} jumps at {ticks[speeds.argmax()]:.1f} s, at {speeds.max():.0f} m/s")
    return np.asarray(path)


def _progress(path: np.ndarray, track: Track) -> np.ndarray:
    rink = track.record()
    in_lap = [lap_position(rink, p.real, locate(track.straight, p.real, p.imag)[1]) for p in path]
    return np.unwrap(in_lap, period=track.lap)


def _distance(furthest: float, half_lap: bool, track: Track) -> int:
    """A usual distance if the leader went at most two laps past one, and else all the laps."""
    for distance in USUAL_DISTANCES:
        fits = track.fits(distance) and bool(track.laps(distance) % 1) == half_lap
        if fits and 0 <= furthest / track.lap - track.laps(distance) < 2:
            return distance
    laps = math.floor(furthest / track.lap - half_lap / 2) + half_lap / 2
    if not track.fits(int(laps * track.lap)):
        raise Unusable(f"the leader skates {furthest / track.lap:.1f} laps, which is no race")
    return int(laps * track.lap)


def _glided_on(path: np.ndarray, ticks: int, track: Track) -> np.ndarray:
    """Where the positions end, the skater glides on round the track."""
    places, step = path.tolist(), abs(path[-1] - path[-2])
    while len(places) < ticks:
        step *= math.exp(-TICK / GLIDING_DOWN)
        place = places[-1]
        halfway = place + step / 2 * np.exp(1j * locate(track.straight, place.real, place.imag)[1])
        places.append(
            place + step * np.exp(1j * locate(track.straight, halfway.real, halfway.imag)[1])
        )
    return np.array(places)
