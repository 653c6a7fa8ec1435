"""What a script means to do: follow, attack, go the long way round, or go flat out."""

import math

import numpy as np

from agents.scripts.pack import takes_a_turn
from agents.scripts.passing import PULL_OUT, WHEEL, straight_reached
from agents.scripts.situation import CHASE, Situation
from agents.scripts.temperament import ATTACK, FIRST_CORNER, RESTLESS, Habits, Temperament
from game.rink.chance import uniform
from game.rink.neighbours import closing_speed
from game.rink.pacing import race_kind
from game.rink.skater import available_power
from game.rink.state import Heat, Phase, Skater, Tactic
from game.rink.track import lap_length
from game.support.compiler import compiled

SLOWEST_SHARE, SLOWEST_TO_GO = 0.67, 1400.0  # a pack this far out skates this share of even pace
HOLDING_SHARE = 1.03  # of even pace: power fades with fitness, so it pays to be a little early


@compiled
def pack_pace(even: float, to_go: float, own: Temperament, habits: Habits, heat: Heat) -> float:
    """Speed [m/s] at the front. Early in a longer race nobody wants the lead, so it is slow."""
    pace = HOLDING_SHARE * even
    if not race_kind(heat.length).pack_waits:
        return pace + 0.3
    waiting = math.pow(min(to_go / SLOWEST_TO_GO, 1.0), habits.build_up) * (1 - SLOWEST_SHARE)
    return pace * (1 - min(waiting * own.patience, 0.5))


@compiled
def is_early(skater: Skater, own: Temperament, heat: Heat) -> bool:
    """Whether it is too soon for a place to be worth a fight."""
    return race_kind(heat.length).pack_waits and heat.length - skater.progress > own.move_up_range


@compiled
def lets_by(skater: Skater, rival: Skater, gap: float, own: Temperament, heat: Heat) -> bool:
    """Whether `rival`, just ahead, is passing early in the race."""
    passing = gap < 2 * WHEEL and rival.straight_time > skater.straight_time
    return passing and is_early(skater, own, heat)


@compiled
def goes_round(situation: Situation, bodies: np.ndarray) -> bool:
    """Whether to take the long way round the skater ahead: because they are spent or too slow,
    or because the pace is so easy that it costs little."""
    field, seat, near, even, own, habits, heat, track, _ = situation
    skater, rival = field[seat], field[near.ahead]
    if not race_kind(heat.length).pack_waits or skater.progress < FIRST_CORNER:
        return False
    if lets_by(skater, rival, 0.0, own, heat):
        return False
    to_go, committed = heat.length - skater.progress, skater.offset - rival.offset > 0.5
    if near.chasing and takes_a_turn(field, seat, near.ahead, habits, heat):
        return True
    wanted = pack_pace(even, to_go, own, habits, heat)
    too_slow = rival.speed < wanted * (habits.slow_pace + 0.03 * committed)
    if too_slow and skater.progress > 2 * FIRST_CORNER:
        return True
    if to_go > own.move_up_range:
        lap = int(skater.progress / lap_length(track) + uniform(heat.seed, seat, RESTLESS, 0))
        restless = uniform(heat.seed, seat, RESTLESS, lap + 1) < habits.restlessness
        return bool(restless and rival.speed < even * (habits.easy_pace + 0.1 * committed))
    power = available_power(skater, bodies[seat]) / bodies[seat].mass
    theirs = available_power(rival, bodies[near.ahead]) / bodies[near.ahead].mass
    return bool(power > theirs * (habits.power_edge - 0.15 * committed))


@compiled
def _attacks_on(straight: int, situation: Situation) -> bool:
    """Whether the skater means to pass the next one on that straight. The fresher, the likelier."""
    field, seat, near, _, own, _, heat, track, _ = situation
    skater, rival = field[seat], field[near.ahead]
    straights_left = round(2 * heat.length / lap_length(track)) - straight
    if straights_left <= 0 or straights_left == own.kick:
        return True
    if heat.length - skater.progress > own.attack_range:
        return False
    fresher = skater.fitness - rival.fitness
    chance: float = own.boldness + own.opportunism * fresher
    return uniform(heat.seed, seat, ATTACK, straight) < chance


@compiled
def choose_tactic(situation: Situation) -> int:
    field, seat, near, _, own, _, heat, track, _ = situation
    skater, rival, gap = field[seat], field[near.ahead], near.gap
    if race_kind(heat.length).flat_out_start and skater.progress < own.fight_range:
        return Tactic.FULL_SPEED.value
    if gap > CHASE:
        finishing = heat.length - skater.progress < 1.5 * lap_length(track)
        return Tactic.FULL_SPEED.value if finishing else Tactic.FOLLOWING.value
    closing = closing_speed(skater, rival, track)
    if rival.phase != Phase.RACING or closing > 1.5:
        return Tactic.LEADING.value
    straight, beyond = straight_reached(skater, track)
    on_straight = beyond < PULL_OUT + track.straight
    aside = rival.offset - skater.offset
    under_way = gap < WHEEL and (aside > 0.7 or (on_straight and aside < -0.7 and closing > 0))
    if lets_by(skater, rival, gap, own, heat):
        return Tactic.FOLLOWING.value
    this_one = on_straight and _attacks_on(straight, situation)
    next_one = _attacks_on(straight + 1, situation)
    if skater.progress > FIRST_CORNER and (under_way or this_one or next_one):
        return Tactic.LEADING.value
    return Tactic.FOLLOWING.value
