"""Turns a real race into a replay, from its splits or from measured positions."""

from dataclasses import replace
from typing import Literal

import numpy as np

from game.rebuild.bodies import bodies_of
from game.rebuild.paths import paths_through
from game.rebuild.relays import members_of, team_body, with_teams
from game.rebuild.states import estimate_effort, states_along
from game.rebuild.timetable import STOPPING_TIME
from game.recordings.facts import REBUILT, Fall, Origin, stored_results
from game.recordings.replay import Header, Replay
from game.recordings.simulation import Entry
from game.rink.orders import PILOT_STATE
from game.rink.race import Races
from game.rink.relay.legs import FEWEST_LAPS, fits_a_relay
from game.rink.state import TICK, WAYPOINT, Foul
from game.rink.tactics import label_race
from game.settings.config import Config
from game.sport.laps import laps_of
from game.sport.mishaps import Mishap, mishaps_in
from game.sport.race import Race, kind_of_relay
from game.sport.remarks import Kind
from game.sport.result import Result
from game.support.errors import Unusable


def rebuild(race: Race, config: Config) -> Replay:
    """Rebuild a race from its splits. Raises Unusable if they cannot be skated."""
    seated = sorted((result for result in race.results if result.splits), key=lambda r: r.lane)
    if not (race.distance and seated):
        raise Unusable("it has no splits")
    track = config.track
    if race.facts.relay and not fits_a_relay(race.distance, track):
        raise Unusable(f"a relay is drawn only over {FEWEST_LAPS} or more whole laps")
    half_lap_first = track.line_crossings(race.distance)[0] < 0.75 * track.lap
    found = mishaps_in([skater.splits for skater in seated], half_lap_first)
    mishaps = [[mishap for mishap in theirs if mishap.is_a_fall] for theirs in found]
    try:
        paths = paths_through(seated, mishaps, race.distance, config.conditions)
    except Unusable:
        longer = [*map(_with_the_lap_after, seated, mishaps)]
        if longer == mishaps:
            raise
        paths = paths_through(seated, longer, race.distance, config.conditions)
    falls = [
        Fall(lane=skater.lane, down=round(down, 2), up=round(up, 2))
        for skater, times_down in zip(seated, paths.falls, strict=True)
        for down, up in times_down
    ]
    remarks = [
        Kind.SHOWN_AS_FALL.of(round(float(loss), 1), int(lap) + 1, skater=skater.name)
        for skater, theirs in zip(seated, mishaps, strict=True)
        for lap, loss, _ in theirs
    ]
    stops = [s.splits[-1] + STOPPING_TIME / 2 for s in seated]
    race = replace(race, remarks=(*race.remarks, *remarks))
    return assemble(race, seated, paths.positions, stops, "splits", falls, config)


def _with_the_lap_after(skater: Result, falls: list[Mishap]) -> list[Mishap]:
    """Extend each fall into the next lap if that was slower still. Two skaters who crawl through it
    side by side can only be kept apart by leaving them at the boards."""
    laps, longer = laps_of(skater), list(falls)
    for lap, loss, _ in falls:
        if lap + 1 < len(laps) and laps[lap + 1] > laps[lap]:
            longer.append(Mishap(lap + 1, laps[lap + 1] - laps[lap] + loss, True))
    return sorted(longer)


def assemble(
    race: Race,
    seated: list[Result],
    positions: np.ndarray,
    stops: list[float],
    kind: Literal["splits", "trajectories"],
    falls: list[Fall],
    config: Config,
) -> Replay:
    """Make the replay from `positions`, which are x + iy [tick, seat]. See `states_along`."""
    assert race.distance
    conditions, lanes = config.conditions, [skater.lane for skater in seated]
    races = Races.at_start(
        conditions, race.distance, [0], config.same_bodies(count=len(lanes)), lanes
    )
    states = states_along(positions, np.array(stops), races)
    times = np.arange(len(states)) * TICK
    for fall in falls:
        lying = (fall.down <= times) & (times < fall.up)
        states["down"][lying, lanes.index(fall.lane)] = fall.up - times[lying]
    origin = Origin(
        kind=kind,
        title=race.title,
        facts=race.facts,
        invented=race.invented,
        remark_data=race.remarks,
        basis=race.basis,
        falls=tuple(falls),
    )
    entries, relay = [], kind_of_relay(race) if race.facts.relay else None
    if relay:
        bodies = [team_body(team, config) for team in seated]
    else:
        bodies = bodies_of(states, seated, race.distance, origin, config)
    for seat, (skater, body) in enumerate(zip(seated, bodies, strict=True)):
        entry = Entry(lane=skater.lane, name=skater.name, pilot=REBUILT, role="rival", body=body)
        entries.append(entry.with_changes(members=members_of(skater, body)) if relay else entry)
        if skater.status == "PEN":  # a sheet doesn't say when, so the call comes at the end
            called = states[round(states["end_time"][-1, seat] / TICK + 0.5) :, seat]
            called["foul"], called["foul_time"] = Foul.JUDGED, states["end_time"][-1, seat]
    header = Header.now(
        distance=race.distance,
        seed=0,
        conditions=conditions,
        entries=tuple(entries),
        complete=True,
        results=stored_results(race),
        origin=origin,
        relay=relay,
    )
    estimate_effort(states, header.bodies, races.track, races.physics)
    by_hand = np.zeros(states.shape, bool)
    no_orders = np.zeros(states.shape, PILOT_STATE)
    no_paths = np.zeros((0, 1), WAYPOINT)
    replay = Replay(header, states, label_race(states), by_hand, no_orders, no_paths)
    return with_teams(replay) if relay else replay
