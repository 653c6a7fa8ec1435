"""A race from measured positions: a table of t, lane, x and y, in the terms of the CSV export."""

import math
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from game.config import Config
from game.errors import Unusable, UserError
from game.readers.cells import is_blank, readings
from game.readers.sheets.columns import LANE, NAME, plain
from game.readers.sheets.splits import LONGEST_NAME, USUAL_DISTANCES
from game.readers.tables import Table
from game.records.rebuild.paths import TOP_SPEED
from game.records.rebuild.rebuild import assemble
from game.records.replay import RUN_OUT, Replay
from game.records.timed import TimedRace, TimedSkater
from game.rink.model import MAX_DISTANCE, MAX_SEATS, Track
from game.rink.results import passing_times
from game.rink.state import TICK
from game.rink.track import board_clearance, lap_position, locate
from game.sport.athlete import unnamed

_COLUMNS = {"t": ("t", "time"), "lane": LANE, "x": ("x", "x m"), "y": ("y", "y m"), "name": NAME}
LONGEST_GAP = 1.5  # s between two positions
SMOOTHING = 9  # ticks over which a cubic evens out the noise of measuring
NOISE = 1.3  # factor on the top speed that is put down to it
LINE_GRACE = 2.0  # m short of the finish at which a skater's positions may end
AT_THE_START = 4.0  # m from the start line
GLIDING_DOWN = 6.0  # s in which a skater whose positions have ended loses 63% of their speed


@dataclass(frozen=True)
class Trajectory:
    lane: int
    name: str
    times: np.ndarray  # s
    places: np.ndarray  # x + iy


def trajectories_in(table: Table, source: str) -> list[Trajectory] | None:
    """None if the table is of another kind."""
    for n, header in enumerate(table.rows[:20]):
        names = [plain(cell) for cell in header.cells]
        found = {
            key: names.index(name)
            for key, known in _COLUMNS.items()
            for name in known[::-1]
            if name in names
        }
        if {"t", "x", "y"} <= found.keys():
            rows = table.rows[n + 1 :]
            break
    else:
        return None
    if "lane" not in found:
        raise UserError(
            f"{source}, row {header.number}: positions need a lane column beside t, x and y"
        )
    samples = defaultdict(list)
    skaters: dict[int, str] = {}
    for row in rows:
        cells = [row.at(found[key]) for key in ("lane", "t", "x", "y")]
        if any(map(is_blank, cells[2:])) or not any(c.isdigit() for c in "".join(cells)):
            continue  # the skater was out of sight, or the row holds units
        lane, time, x, y = (_number(cell, f"{source}, row {row.number}") for cell in cells)
        if lane not in range(1, MAX_SEATS + 1):
            raise UserError(
                f"{source}, row {row.number}: lane {lane:g} is not one of 1 to {MAX_SEATS}"
            )
        samples[int(lane)].append((time, x, y))
        skaters.setdefault(int(lane), row.at(found.get("name"))[:LONGEST_NAME])
    if not samples:
        raise UserError(f"{source}: has a header of positions, but no rows")
    columns = {lane: np.unique(samples[lane], axis=0).T for lane in sorted(samples)}
    return [
        Trajectory(lane, skaters[lane] or unnamed(lane), t, x + 1j * y)
        for lane, (t, x, y) in columns.items()
    ]


def _number(cell: str, place: str) -> float:
    if not (numbers := readings(cell)):
        raise UserError(f"{place}: '{cell[:40]}' is not a number")
    return numbers[0]  # nothing on a rink runs to thousands


def rebuild_measured(
    name: str, skaters: list[Trajectory], distance: int | None, config: Config
) -> Replay:
    """Raises Unusable if the positions are not of a race on this track."""
    track, remarks = config.track, []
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
        remarks.append(f"No distance is given: {distance} m is taken from the laps skated")
    if bool(track.laps(distance) % 1) != bool(start % track.lap):
        raise Unusable(f"{distance} m starts on the other straight; the finish is at x = 0, y < 0")

    lines, timed = track.line_crossings(distance), []
    ticks = max(map(len, paths)) + RUN_OUT
    places = np.transpose([_glided_on(path, ticks, track) for path in paths])
    for skater, own, path in zip(skaters, progress, places.T, strict=True):
        onwards = _progress(path, track)
        reached = lines[lines <= own[-1] + LINE_GRACE]
        splits = passing_times(onwards - onwards[0] + own[0], reached)
        splits = splits[np.isfinite(splits)]
        timed.append(
            TimedSkater(
                skater.lane,
                skater.name,
                tuple(splits),
                "finished" if len(splits) == len(lines) else "DNF",
            )
        )
    stops = [
        math.inf if s.status == "finished" else len(path) * TICK
        for s, path in zip(timed, paths, strict=True)
    ]
    race = TimedRace(name, distance, tuple(timed))
    return assemble(race, timed, places, stops, "trajectories", [], remarks, config)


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
