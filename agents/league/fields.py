"""A batch of training races: the distance, the bodies, the goals, and who takes which seat."""

from dataclasses import dataclass

import numpy as np

from agents.evaluation.seeds import LAST_SEED, TRAINING_SEEDS
from agents.league.pool import Pool
from game.racing.pilots import RIVAL
from game.rink.bodies import drawn_bodies, relative
from game.rink.model import BODY, MAX_SKATERS, Spread
from game.rink.pacing import solo_estimates
from game.rink.race import Races
from game.rink.state import TICK, Phase
from game.settings.config import Config

AGENT, EXPLOITER, FIRST_MEMBER = range(3)  # in the seating
MEMBERS_AT_ONCE, LEVELS_AT_ONCE = 3, 6  # in a batch
USUAL_SPEED = 11.0  # m/s, for the size of a batch
STRENGTHS = 0.6, 1.15  # of the relatives of a body that are raced
OUTSIDERS, ODD_STRENGTHS = 0.15, (0.9, 1.2)  # share of races with one skater of another class
SPREADS = 1, 1, 1, 2.5  # times the usual spread of a field
QUALIFYING_PLACES = 2, 2, 2, 2, 3, 3, 4
WAITING_BIAS_FOR = 0.5  # share of a run
TEMPERATURES = (
    0,
    0.5,
    1,
    1,
    2,
)  # times the temperature of the moment. With none, the chances see the true agent


@dataclass(frozen=True)
class Fields:
    races: Races
    members: list[str]
    seating: np.ndarray  # [race, seat]: AGENT, EXPLOITER, or FIRST_MEMBER + an index of `members`
    places: np.ndarray  # [race] that everyone races for
    temperatures: np.ndarray  # [race] of those who learn
    waiting_bias: np.ndarray  # [race] by which they lean towards waiting, early in a long race
    estimates: np.ndarray  # s [race, seat], for a skater alone


def draw_fields(
    config: Config, pool: Pool, distance: int, share_done: float, random: np.random.Generator
) -> Fields:
    settings = config.league
    ticks = np.mean(settings.field_sizes) * distance / USUAL_SPEED / TICK
    count = max(round(settings.ticks_at_once / ticks), 1)
    sizes = random.choice(settings.field_sizes, count)
    seeds = random.integers(TRAINING_SEEDS, LAST_SEED, count)
    members = pool.draw(MEMBERS_AT_ONCE, distance, random)
    if RIVAL in pool.pilots:  # the field that users race in
        members.append(RIVAL)
    seating = np.array([_seating(config, size, len(members), random) for size in sizes])
    bodies = _bodies(config, seeds, seating.argmax(1), random)
    races = Races.at_start(config.conditions, distance, seeds, bodies)
    races.skaters["phase"][np.arange(MAX_SKATERS) >= sizes[:, None]] = Phase.ABSENT

    qualifying = random.random(count) < settings.qualifying_share
    places = np.where(qualifying, random.choice(QUALIFYING_PLACES, count), 1)
    estimates = solo_estimates(races.bodies, distance, config.conditions)
    temperature = (
        settings.temperature * (settings.final_temperature / settings.temperature) ** share_done
    )
    waiting_bias = settings.waiting_bias * max(1 - share_done / WAITING_BIAS_FOR, 0) * (sizes > 1)
    places, temperatures = (
        np.clip(sizes - 1, 1, places),
        temperature * random.choice(TEMPERATURES, count),
    )
    return Fields(races, members, seating, places, temperatures, waiting_bias, estimates)


def _bodies(
    config: Config, seeds: np.ndarray, odd_seats: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """[race, seat]. An outsider, as a player is on an easier level, takes one of `odd_seats`."""
    settings, bodies = config.league, np.empty((len(seeds), MAX_SKATERS), BODY)
    for races in np.array_split(np.arange(len(seeds)), LEVELS_AT_ONCE):
        level = config.body(random.choice(settings.bodies))
        if random.random() < settings.relatives_share:
            level = relative(level, random.uniform(*STRENGTHS))
        times = random.choice(SPREADS)
        spread = Spread.model_construct(**{name: times * sd for name, sd in config.field.spread})
        bodies[races] = drawn_bodies(level, spread, seeds[races], MAX_SKATERS)
        bodies[races[random.random(len(races)) < settings.equal_share]] = level.record()
        odd = races[random.random(len(races)) < OUTSIDERS * bool(settings.relatives_share)]
        bodies[odd, odd_seats[odd]] = relative(level, random.uniform(*ODD_STRENGTHS)).record()
    return bodies


def _seating(config: Config, size: int, members: int, random: np.random.Generator) -> np.ndarray:
    settings, seating, luck = config.league, np.full(MAX_SKATERS, AGENT), random.random()
    if size == 1 or luck < settings.self_play_share:
        return seating
    if luck < settings.self_play_share + settings.exploiter_share:
        seating[random.integers(size)] = EXPLOITER
        return seating
    lone = random.random() < settings.lone_share
    taken = size - 1 if lone else random.choice([1, int(random.integers(1, size + 1))])
    seating[random.permutation(size)[:taken]] = FIRST_MEMBER + random.integers(members)
    return seating
