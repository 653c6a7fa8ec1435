"""A real race as a replay, from its splits or from measured positions."""

from typing import Literal

import numpy as np

from game.config import Config
from game.records.rebuild.falls import find_falls
from game.records.rebuild.paths import paths_through
from game.records.rebuild.states import estimate_effort, states_along
from game.records.rebuild.timetable import PULLING_UP
from game.records.replay import REBUILT, Entry, Fall, Header, Origin, Replay, Result
from game.records.timed import TimedRace, TimedSkater
from game.rink.fitting import Performance, rough_fit
from game.rink.race import Races
from game.rink.state import TICK, WAYPOINT, Foul
from game.rink.tactics import label_race

_REASONS = {"PEN": "penalised", "DNF": "did not finish", "DNS": "did not start"}


def rebuild(race: TimedRace, config: Config) -> Replay:
    """Raises Unusable if the splits cannot be skated."""
    track = config.track
    lines = track.line_crossings(race.distance)
    seated = [skater for skater in race.skaters if skater.splits]
    mishaps = find_falls(seated, lines[0] / track.lap)
    paths = paths_through(seated, mishaps, race.distance, config.conditions)
    falls = [
        Fall(lane=skater.lane, down=round(down, 2), up=round(up, 2))
        for skater, spells in zip(seated, paths.falls, strict=True)
        for down, up in spells
    ]
    remarks = [
        f"{skater.name} lost {loss:.1f} s before split {lap + 1}: shown as a fall"
        for skater, own in zip(seated, mishaps, strict=True)
        for lap, loss in own
    ]
    stops = [s.splits[-1] + PULLING_UP / 2 for s in seated]
    return assemble(race, seated, paths.places, stops, "splits", falls, remarks, config)


def assemble(
    race: TimedRace,
    seated: list[TimedSkater],
    places: np.ndarray,
    stops: list[float],
    kind: Literal["splits", "trajectories"],
    falls: list[Fall],
    remarks: list[str],
    config: Config,
) -> Replay:
    """`places` is x + iy [tick, seat] of the skaters `seated`, and `stops` as for states_along."""
    conditions, lanes = config.conditions, [skater.lane for skater in seated]
    races = Races.at_start(
        conditions, race.distance, [0], config.same_bodies(count=len(lanes)), lanes
    )
    states = states_along(places, np.array(stops), races)
    origin = Origin(
        kind=kind,
        title=race.id,
        invented=race.invented,
        remarks=(*race.remarks, *remarks),
        falls=tuple(falls),
    )
    entries = []
    for seat, skater in enumerate(seated):
        body = config.body()
        if performance := performance_of(states[:, seat], skater, race.distance, origin):
            body = rough_fit(performance, body, conditions)
        entries.append(
            Entry(lane=skater.lane, name=skater.name, pilot=REBUILT, role="rival", body=body)
        )
        if skater.status == "PEN":  # a sheet doesn't say when, so the call comes at the end
            called = states[round(states["end_time"][-1, seat] / TICK + 0.5) :, seat]
            called["foul"], called["foul_time"] = Foul.JUDGED, states["end_time"][-1, seat]
    header = Header.now(
        distance=race.distance,
        seed=0,
        conditions=conditions,
        entries=tuple(entries),
        complete=True,
        results=_results(race),
        origin=origin,
    )
    estimate_effort(states, header.bodies, races.track, races.physics)
    by_hand = np.zeros(states.shape, bool)
    return Replay(header, states, label_race(states), by_hand, np.zeros((0, 1), WAYPOINT))


def performance_of(
    states: np.ndarray, skater: TimedSkater | Result, distance: int, origin: Origin
) -> Performance | None:
    """From one skater's states [tick]. None if they fell or stopped before the first line."""
    fell = min((fall.down for fall in origin.falls if fall.lane == skater.lane), default=np.inf)
    lines = sum(split < fell for split in skater.splits)
    if not lines:
        return None
    first, last = (round(skater.splits[n] / TICK) for n in (0, lines - 1))
    progress = states["progress"]
    stretch = (
        states["speed"][first:last].sum() * TICK / max(np.ptp(progress[first : last + 1]), 1.0)
    )
    return Performance(distance, skater.lane, lines, progress, states["shelter"], float(stretch))


def _results(race: TimedRace) -> tuple[Result, ...]:
    """The timekeeper's own figures, in order of finishing."""
    times = {s.lane: round(s.splits[-1], 3) for s in race.skaters if s.status == "finished"}
    results = [
        Result(
            lane=skater.lane,
            name=skater.name,
            pilot=REBUILT,
            place=1 + sum(t < times[skater.lane] for t in times.values())
            if skater.lane in times
            else None,
            time=times.get(skater.lane),
            splits=tuple(round(split, 3) for split in skater.splits),
            status=skater.status,
            reason=_REASONS.get(skater.status),
        )
        for skater in race.skaters
    ]
    return tuple(sorted(results, key=lambda r: (r.place is None, r.place, -len(r.splits))))
