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
MEMBERS_AT_ONCE = 3  # of the opponent pool, in a batch
LEVELS_AT_ONCE = 6  # of skaters, such as elite or junior, in a batch
USUAL_SPEED = 11.0  # m/s, to estimate how many races make a batch
STRENGTHS = 0.6, 1.15  # the range by which a level's body may be scaled
MISMATCH_SHARE = 0.15  # of races, with one skater who is weaker or stronger than the field
MISMATCH_STRENGTHS = 0.9, 1.2  # the range by which that skater's body is scaled
WAITING_BIAS_UNTIL = 0.5  # share of a run
# One of each of these is drawn evenly, so a value that repeats is more likely.
SPREADS = 1, 1, 1, 2.5  # times the usual differences between a field's bodies
QUALIFYING_PLACES = 2, 2, 2, 2, 3, 3, 4
SHARES_BY_TIME = 0, 0, 0, 0.25, 0.5, 0.75
TEMPERATURES = 0, 0.5, 1, 1, 2  # times the scheduled one. At 0 the chances see the true agent


@dataclass(frozen=True)
class Fields:
    races: Races
    members: list[str]  # of the opponent pool
    seating: np.ndarray  # [race, seat]: AGENT, EXPLOITER, or FIRST_MEMBER + an index of `members`
    places: np.ndarray  # [race]: everyone's goal is to finish within so many places
    by_time: np.ndarray  # [race]: the share of those at the next place who go through by time
    temperatures: np.ndarray  # [race], of the learners' exploration
    waiting_bias: np.ndarray  # [race], towards the waiting orders early in a long race
    solo_times: np.ndarray  # s [race, seat], estimated for each skater alone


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
    places = np.clip(sizes - 1, 1, places)  # somebody must miss the goal
    by_time = random.choice(SHARES_BY_TIME, count) * (qualifying & (places + 1 < sizes))
    cooling = (settings.final_temperature / settings.temperature) ** share_done
    temperatures = settings.temperature * cooling * random.choice(TEMPERATURES, count)
    bias = settings.waiting_bias * max(1 - share_done / WAITING_BIAS_UNTIL, 0) * (sizes > 1)
    solo_times = solo_estimates(races.bodies, distance, config.conditions)
    return Fields(races, members, seating, places, by_time, temperatures, bias, solo_times)


def _bodies(
    config: Config, seeds: np.ndarray, mismatched_seats: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """BODY [race, seat]. In some races the skater in `mismatched_seats` [race] is weaker or
    stronger than the rest, as a player is at most difficulty levels."""
    settings, bodies = config.league, np.empty((len(seeds), MAX_SKATERS), BODY)
    mismatch_share = MISMATCH_SHARE if settings.relatives_share else 0
    for races in np.array_split(np.arange(len(seeds)), LEVELS_AT_ONCE):
        level = config.body(random.choice(settings.bodies))
        if random.random() < settings.relatives_share:
            level = relative(level, random.uniform(*STRENGTHS))
        times = random.choice(SPREADS)
        spread = Spread.model_construct(**{name: times * sd for name, sd in config.field.spread})
        bodies[races] = drawn_bodies(level, spread, seeds[races], MAX_SKATERS)
        bodies[races[random.random(len(races)) < settings.equal_share]] = level.record()
        mismatched = races[random.random(len(races)) < mismatch_share]
        other_body = relative(level, random.uniform(*MISMATCH_STRENGTHS))
        bodies[mismatched, mismatched_seats[mismatched]] = other_body.record()
    return bodies


def _seating(config: Config, size: int, members: int, random: np.random.Generator) -> np.ndarray:
    """One race: self-play, or one exploiter, or one member of the pool in some of the seats."""
    settings, seating, luck = config.league, np.full(MAX_SKATERS, AGENT), random.random()
    if size == 1 or luck < settings.self_play_share:
        return seating
    if luck < settings.self_play_share + settings.exploiter_share:
        seating[random.integers(size)] = EXPLOITER
        return seating
    agent_alone = random.random() < settings.lone_share
    taken = size - 1 if agent_alone else random.choice([1, int(random.integers(1, size + 1))])
    seating[random.permutation(size)[:taken]] = FIRST_MEMBER + random.integers(members)
    return seating
