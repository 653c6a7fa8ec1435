"""Set-ups and measurements that the rink's tests share."""

import numpy as np

from game.rink.actions import HOLD, action
from game.rink.drafting import update_shelter
from game.rink.piloted import PilotedRaces
from game.rink.race import Races
from game.rink.state import GRAVITY, MOVE, TICK


class Holder:
    """Holds its speed and its distance from the inside, come what may."""

    def act(self, observations):
        return [action(HOLD)]


def flying(config, *skaters, body=None, distance=1000):
    """One race with each skater at (x, offset, speed) on the finishing straight. They are in even
    form, and neither waver nor lose an edge."""
    races = Races.at_start(config.conditions, distance, [0], config.same_bodies(body, len(skaters)))
    x, offset, speed = np.transpose(skaters)
    field = races.skaters[0]
    field["x"], field["progress"], field["speed"] = x, x, speed
    field["offset"], field["y"] = offset, -config.track.block_radius - offset
    field["form"], field["reaction"], field["heading"], field["tangent"] = 1, 0, 0, 0
    field["straight_time"] = -x / 100  # who left the last corner first
    races.bodies["unevenness"] = races.physics["fall_rate"] = 0
    moves = np.zeros(len(field), MOVE)
    moves["east"] = 1
    update_shelter(field, moves, races.physics)
    return races


def skate(races, ticks, *actions):
    """Hold an action for each seat; returns the states [tick, seat] of the first race."""
    actions = actions or [action(HOLD)] * races.skaters.shape[1]
    states = [races.skaters[0].copy()]
    for _ in range(ticks):
        races.step([actions])
        states.append(races.skaters[0].copy())
    return np.array(states)


def skate_in_turn(races, *spells):
    """Each spell is the ticks and actions for `skate`."""
    parts = [skate(races, *spell) for spell in spells]
    return np.concatenate([parts[0], *(part[1:] for part in parts[1:])])


def race_out(races, pilots, seating=0, ticks=10_000):
    """Let pilots finish the races; returns the states [tick, race, seat]."""
    states = [races.skaters.copy()]
    piloted = PilotedRaces(races, pilots, seating)
    while races.racing.any() and len(states) <= ticks:
        piloted.step()
        states.append(races.skaters.copy())
    return np.array(states)


# The measurements below use positions alone, as complex numbers [tick, seat].


def speeds(places):
    return abs(np.diff(places, axis=0)) / TICK


def sideways_g(places):
    steps = np.diff(places, axis=0)
    turns = abs(np.angle(steps[1:] * steps[:-1].conj()))
    slower = np.minimum(abs(steps[1:]), abs(steps[:-1])) / TICK
    return np.where(slower > 0.5, turns * abs(steps[1:]) / TICK**2 / GRAVITY, 0)


def outside_blocks(places, track):
    spine = places.real.clip(-track.straight / 2, track.straight / 2)
    return abs(places - spine) - track.block_radius


def closest_approach(places):
    """Least distance between any two skaters, between ticks too."""
    first, second = np.triu_indices(places.shape[1], 1)
    apart = places[:, first] - places[:, second]
    start, change = apart[:-1], np.diff(apart, axis=0)
    when = (-(start * change.conj()).real / np.maximum(abs(change) ** 2, 1e-18)).clip(0, 1)
    return abs(start + when * change).min(initial=np.inf)
