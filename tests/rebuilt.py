"""Invented races, and what is wrong with them once rebuilt."""

import numpy as np

from agents.evaluation.fields import invent_races
from game.racing.athlete_body import ordinary_body, weakest_body
from game.racing.branch import snapshot_at
from game.racing.pilots import load_pilot
from game.rebuild.rebuild import rebuild
from game.rink.bodies import as_body, drawn_bodies
from game.rink.optimiser import best_solo
from game.rink.piloted import PilotedRaces
from game.rink.race import Races
from game.rink.replayed import paths_of
from game.rink.results import clean_finish, passing_times
from game.rink.state import NOBODY, TICK
from game.sport.race import Race
from game.sport.result import results_from_splits
from tests.ice import closest_approach, speeds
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
    races = Races.from_snapshot(snapshot_at(replay, [0] * count))
    races.skaters[:], races.heats["tick"] = replay.states[ticks], ticks
    races.replay_seats(paths_of(replay.states), np.where(own, NOBODY, np.arange(seats)))
    piloted = PilotedRaces(races, [load_pilot("paced"), pilot], own)
    while races.racing[own].any():
        piloted.step()
    return clean_finish(races.skaters[own])


def _planted(config, random):
    usual = config.body(random.choice(list(config.bodies)))
    traits = {name: getattr(usual, name) * random.normal(1, 0.04) for name in TRAITS}
    return usual.model_copy(update=traits)


def _rebuilt(config, splits):
    """From each lane's splits."""
    splits = {lane: tuple(own.round(2)) for lane, own in splits.items()}
    return rebuild(Race("", 500, results_from_splits(splits, dict.fromkeys(splits, ""), 5)), config)


def _slower_by(config, fitted, true):
    fitted_time, true_time = (best_solo(config.conditions, b, 500).time for b in (fitted, true))
    return 100 * (fitted_time / true_time - 1)


def planted_error(config, seed):
    """How much slower [%] the weakest body's best solo time is than that of a planted one, whose
    traits are each drawn apart, and which skated a perfect 500 m from any lane."""
    random = np.random.default_rng(seed)
    true, lane = _planted(config, random), int(random.integers(1, 6))
    solo = best_solo(config.conditions, true, 500, lane, random.uniform(0.1, 0.3))
    splits = passing_times(solo.progress, config.track.line_crossings(500))
    return _slower_by(
        config, weakest_body(_rebuilt(config, {lane: splits}), lane, config.body()), true
    )


def ordinary_error(config, seed):
    """The same for the ordinary body of one skater in an invented 500 m; NaN if they fell."""
    races = invent_races(config, config.body(), 500, np.array([seed]), 5)
    seat = seed % 5
    if races.fell[0, seat] or not np.isfinite(races.splits).all():
        return np.nan
    true = as_body(drawn_bodies(config.body(), config.field.spread, [seed], 5)[0, seat])
    replay = _rebuilt(config, dict(enumerate(races.splits[0], 1)))
    return _slower_by(config, ordinary_body(replay, seat + 1), true)
