"""Races in which a pilot takes a real skater's place, while the others replay their real paths."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from game.racing.pilots import PACED, load_pilot
from game.recordings.facts import Result
from game.recordings.replay import Header, Replay
from game.rink.bodies import ORDINARY_STRENGTH, relative
from game.rink.model import BODY, Body
from game.rink.observation import RinkPilot
from game.rink.piloted import PilotedRaces
from game.rink.race import Races
from game.rink.replayed import paths_of
from game.rink.state import NOBODY


def replaceable(header: Header) -> list[Result]:
    """Return, by lane, the skaters of an imported race who finished with all splits and no fall."""
    origin = header.origin
    if origin is None or not header.is_imported or header.relay:
        return []
    fallen = {fall.lane for fall in origin.falls}
    timed = (r for r in header.results if r.time and len(r.splits) == len(header.crossings))
    finishers = (r for r in timed if r.lane in header.lanes and r.lane not in fallen)
    return sorted(finishers, key=lambda r: r.lane)


def paced_body(body: Body) -> Body:
    """Return the body for a real rival who must leave their path. It is stronger, as a script's
    line is longer than the fitted one, and even, as the splits already hold their unevenness."""
    return relative(body, ORDINARY_STRENGTH).model_copy(update={"unevenness": 0.0})


def races_in_place(real: Replay, seats: list[int], bodies: list[Body], seeds: ArrayLike) -> Races:
    """Return a race for each of `seats`. That seat is live, and has the matching body."""
    header = real.header
    live = np.array(seats)[:, None] == np.arange(len(header.entries))
    paced = np.array([paced_body(entry.body).record() for entry in header.entries], BODY)
    all_bodies = np.tile(paced, (len(seats), 1))
    all_bodies[live] = [body.record() for body in bodies]
    races = Races.at_start(header.conditions, header.distance, seeds, all_bodies, header.lanes)
    for name in ("x", "y", "progress", "offset"):  # real skaters may start off their dots
        races.skaters[name] = real.states[name][0]
    # The bodies were fitted with this form and this reaction time.
    races.skaters["form"], races.skaters["reaction"] = 1.0, header.conditions.rules.mean_reaction
    races.replay_seats(paths_of(real.states), np.where(live, NOBODY, np.arange(live.shape[1])))
    return races


def skate_in_place(races: Races, pilot: RinkPilot) -> Iterator[np.ndarray]:
    """Yield SKATER [race, seat] at the gun and after each tick, with `pilot` in the live seats."""
    is_live = races.skaters["path"] == NOBODY
    yield races.skaters
    yield from PilotedRaces(races, [load_pilot(PACED), pilot], is_live).ticks()
