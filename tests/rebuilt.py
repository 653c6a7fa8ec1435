"""Invented races, and what is wrong with them once rebuilt."""

import numpy as np

from agents.rink.fields import invent_races
from game.racing.branch import snapshot_at
from game.racing.pilots import load_pilot
from game.racing.rerun import athlete_body
from game.rebuild.rebuild import rebuild
from game.rink.observation import choose_actions
from game.rink.optimiser import best_solo
from game.rink.race import Races
from game.rink.replayed import paths_of
from game.rink.results import clean_finish, passing_times
from game.rink.state import NOBODY, TICK
from game.sport.race import Race
from game.sport.result import by_times
from tests.ice import closest_approach, race_out, speeds
from tests.sheets import by_lane, timed

TRAITS = ("aerobic_power", "peak_power", "reserve", "grip", "push", "top_speed")


def invented(config, count, distance=500, seats=5):
    races = invent_races(config, config.body(), distance, np.arange(4 * count + 8), seats)
    clean = races.splits[races.counted][:count]
    return [timed(np.diff(splits.round(2), prepend=0), distance) for splits in clean]


def faults(race, replay):
    """From positions alone: the worst split error, speed, step in speed and gap."""
    states, track = replay.states, replay.header.conditions.track
    places = states["x"] + 1j * states["y"]
    errors = []
    for skater, own in zip([s for s in by_lane(race) if s.splits], places.T, strict=True):
        over = np.flatnonzero((own.real[:-1] < 0) & (own.real[1:] >= 0) & (own.imag[1:] < 0))
        times = (over + own.real[over] / (own.real[over] - own.real[over + 1])) * TICK
        times = times[times > track.lap / 40]  # not the start line
        errors.append(abs(times[: len(skater.splits)] - skater.splits).max())
    speed = speeds(places)
    return max(errors), speed.max(), abs(np.diff(speed, axis=0)).max(), closest_approach(places)


def take_overs(replay, pilot, count, random):
    """Whether `pilot` finishes cleanly, from random ticks of each seat in turn."""
    seats = replay.states.shape[1]
    own = (np.arange(count) % seats)[:, None] == np.arange(seats)
    ticks = (random.random(count) * (own @ replay.states["end_time"][-1]) / TICK).astype(int)
    races = Races.from_snapshot(replay.header.conditions, snapshot_at(replay, [0] * count))
    races.skaters[:], races.heats["tick"] = replay.states[ticks], ticks
    races.replay_seats(paths_of(replay.states), np.where(own, NOBODY, np.arange(seats)))
    while races.racing[own].any():
        races.step(choose_actions(races, [load_pilot("paced"), pilot], own))
    return clean_finish(races.skaters[own])


def planted_error(config, seed, by_script=False):
    """How much slower [%] the fitted body's best solo time is than that of a planted one, whose
    traits are each drawn apart, and which skated 500 m all out from any lane."""
    random, conditions = np.random.default_rng(seed), config.conditions
    usual = config.body(random.choice(list(config.bodies)))
    true = usual.model_copy(
        update={name: getattr(usual, name) * random.normal(1, 0.04) for name in TRAITS}
    )
    lane = int(random.integers(1, 6))
    solo = best_solo(conditions, true, 500, lane, random.uniform(0.1, 0.3))
    progress = solo.progress
    if by_script:
        progress = race_out(solo.start, [load_pilot("scripted")])["progress"][:, 0, 0]
    splits = passing_times(progress, config.track.line_crossings(500)).round(2)
    replay = rebuild(Race("", 500, by_times({lane: tuple(splits)}, {lane: ""}, 5)), config)
    fitted, _ = athlete_body(replay, replay.header.results[0], config.body(), [])
    return 100 * (
        best_solo(conditions, fitted, 500).time / best_solo(conditions, true, 500).time - 1
    )
