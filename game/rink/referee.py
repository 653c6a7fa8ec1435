"""The referee's rulings, and when a skater's race ends.

An offence is noted as it is made. It is called if its victim then touches the offender or has
to brake. Any other touch is judged by who moved, and called if it is hard or fells the victim.
docs/model.md has the table of rulings.
"""

import math

import numpy as np

from game.rink.blame import HARD_BRAKING, RACING_WIDTH, STEADY_SWERVE, blame
from game.rink.conduct import (
    dived_late,
    fall_ahead,
    is_braking,
    too_fast_for_the_rink,
    traffic_ahead,
)
from game.rink.model import Body, Physics, Rules, Track
from game.rink.neighbours import closing_speed, gap_to, is_lapped_by
from game.rink.skater import WALKING_SPEED
from game.rink.state import NOBODY, TICK, TOUCH_FALL_WINDOW, Foul, Heat, Phase, Skater
from game.rink.track import in_corner
from game.support.compiler import compiled

INFIELD = 2.0  # m inside the blocks at which a skater has left the race
OFFENCE_LASTS = 2.0  # s for which an offence stands
REACTION_TIME = 0.8  # s within which the victim's braking is put down to the offence
UNDER_WAY = 6.0  # m/s below which braking is part of any start
FIRST_STRIDES = 15.0  # m within which a touch at less than that speed must be twice as hard
CLOSE_BEHIND = 3.5  # m within which a follower can be obstructed
CHANGE_OF_LINE = 0.5  # m of swerve
ON_THAT_SIDE = 0.15  # m to the side from which a swerve is towards a follower
CLOSING_FAST, FAIR_WARNING = 0.5, 1.5  # m/s of closing, and s before it would end in a touch
FORCED_SLOWING = 0.7  # m/s that the victim must lose, unless the offence was needless braking
LIGHT_TOUCH = 0.25  # share of the brush speed from which a touch counts if more comes of it


@compiled
def in_play(skater: Skater) -> bool:
    return skater.phase == Phase.RACING and not skater.down


@compiled
def _note_offence(skater: Skater, foul: int, victim: int, now: float) -> None:
    skater.offence, skater.offended, skater.offence_time = foul, victim, now


@compiled
def _has_offended(skater: Skater, victim: int, now: float) -> bool:
    recent = now - skater.offence_time < OFFENCE_LASTS
    return skater.offence != Foul.NONE and skater.offended == victim and recent


@compiled
def call_foul(skater: Skater, foul: int, victim: int, now: float) -> None:
    """A penalised skater races on, as on real ice, and the first foul is the one that counts."""
    if skater.phase == Phase.RACING and (skater.path == NOBODY or skater.impact):
        skater.called, skater.offended = foul, victim
        if skater.foul == Foul.NONE:
            skater.foul, skater.foul_time, skater.fouled = foul, now, victim
    skater.offence = skater.blamed = Foul.NONE.value


@compiled
def _brakes(skater: Skater) -> bool:
    return is_braking(skater) and skater.braked > HARD_BRAKING


@compiled
def _swerves(skater: Skater) -> bool:
    return abs(skater.swerve) > CHANGE_OF_LINE and skater.swerve * skater.drift > 0


@compiled
def _note_obstruction(
    skaters: np.ndarray, seat: int, body: Body, now: float, track: Track, physics: Physics
) -> None:
    """Note any offence of a skater who brakes or changes line in front of another."""
    skater, width = skaters[seat], physics.skater_width
    if fall_ahead(skaters, seat, track):
        return
    traffic = traffic_ahead(skaters, seat, track, physics)
    swerves = _swerves(skater)
    brakes = _brakes(skater) and not traffic and not too_fast_for_the_rink(skater, body, track)
    side, nearest = int(math.copysign(1.0, skater.swerve)), CLOSE_BEHIND
    for other in range(len(skaters)):
        follower = skaters[other]
        gap, beside = gap_to(follower, skater, track), follower.offset - skater.offset
        if other == seat or not in_play(follower) or not 0 < gap < nearest:
            continue
        in_front = abs(beside) < width
        if brakes and in_front:
            _note_offence(skater, Foul.BRAKING.value, other, now)
            nearest = gap
        if not swerves or beside * side < ON_THAT_SIDE:
            continue
        if (
            not traffic
            and not in_corner(track, skater.x)
            and follower.swerve * side > STEADY_SWERVE
        ):
            second_block = skater.blocked_side == -side
            skater.blocked_side = side
            if second_block:
                call_foul(skater, Foul.WEAVING.value, other, now)
                return
        closing = closing_speed(follower, skater, track)
        late = closing > CLOSING_FAST and gap - width < closing * FAIR_WARNING
        own_corner = side < 0 and dived_late(follower, skater, track)
        if in_front and late and not own_corner and -follower.swerve * side < abs(skater.swerve):
            _note_offence(skater, Foul.LANE_CHANGE.value, other, now)
            nearest = gap


@compiled
def _rule_on_touch(
    skaters: np.ndarray,
    moves: np.ndarray,
    a: int,
    b: int,
    now: float,
    track: Track,
    physics: Physics,
    rules: Rules,
) -> None:
    speed = skaters[a].impact
    if speed < LIGHT_TOUCH * rules.brush_speed:
        return
    jostling = skaters[a].progress < FIRST_STRIDES and skaters[a].speed < UNDER_WAY
    for seat, other in ((a, b), (b, a)):
        if _has_offended(skaters[seat], other, now) and not jostling:
            call_foul(skaters[seat], skaters[seat].offence, other, now)
            return
    culprit, foul = blame(skaters, moves, a, b, track, physics.skater_width)
    if culprit != NOBODY and speed > rules.brush_speed * (1 + jostling):
        call_foul(skaters[culprit], foul, a + b - culprit, now)
    elif culprit != NOBODY:
        skaters[culprit].blamed = foul


@compiled
def _rule_on_slowing(
    skaters: np.ndarray, seat: int, now: float, track: Track, width: float
) -> None:
    """Call a foul on a rival just ahead whose offence has made this skater brake."""
    skater = skaters[seat]
    for other in range(len(skaters)):
        rival = skaters[other]
        if other == seat or not in_play(rival) or abs(rival.offset - skater.offset) > 1.5 * width:
            continue
        reach = max(CLOSE_BEHIND, closing_speed(skater, rival, track) * FAIR_WARNING)
        if 0 < gap_to(skater, rival, track) < reach:
            if is_lapped_by(rival, skater, track) and rival.offset < RACING_WIDTH:
                _note_offence(rival, Foul.LAPPED.value, seat, now)
            slowed = skater.braked > FORCED_SLOWING or rival.offence == Foul.BRAKING
            at_once = now - rival.offence_time < REACTION_TIME
            if slowed and at_once and _has_offended(rival, seat, now):
                call_foul(rival, rival.offence, seat, now)


@compiled
def judge_field(
    skaters: np.ndarray,
    moves: np.ndarray,
    bodies: np.ndarray,
    now: float,
    track: Track,
    physics: Physics,
    rules: Rules,
) -> None:
    """Rule on what the skaters have just done to each other, by these `moves`."""
    for seat in range(len(skaters)):
        skater, other = skaters[seat], skaters[seat].met
        if not skater.impact or other == NOBODY:
            continue
        judged = other < seat and skaters[other].met == seat
        if moves[seat].in_play and moves[other].in_play and not judged:
            _rule_on_touch(skaters, moves, seat, other, now, track, physics, rules)
    for seat in range(len(skaters)):
        skater = skaters[seat]
        if in_play(skater):
            if _brakes(skater) or _swerves(skater):
                _note_obstruction(skaters, seat, bodies[seat], now, track, physics)
            if _brakes(skater) and skater.speed > UNDER_WAY:
                _rule_on_slowing(skaters, seat, now, track, physics.skater_width)
        elif skater.down and moves[seat].in_play and skater.met != NOBODY:
            rival = skaters[skater.met]
            if rival.blamed and rival.met == seat and now - skater.met_time < TOUCH_FALL_WINDOW:
                call_foul(rival, rival.blamed, seat, now)
        if now - skater.met_time > TOUCH_FALL_WINDOW:
            skater.blamed = Foul.NONE.value


@compiled
def end_race(skater: Skater, phase: int, time: float) -> None:
    if skater.phase == Phase.RACING:
        skater.phase, skater.end_time = phase, time


@compiled
def judge_move(skater: Skater, heat: Heat, rules: Rules, progress_before: float) -> None:
    """Rule on the move that has just brought `skater` to the end of this tick."""
    now = (heat.tick + 1) * TICK
    # Whoever has slid over the blocks may walk back.
    cutting = skater.offset < 0 and not skater.down and skater.drift <= 0
    crossed = skater.offset >= skater.drift * TICK
    if cutting and (crossed or (skater.speed > WALKING_SPEED and not skater.foul)):
        call_foul(skater, Foul.INSIDE_BLOCKS.value, NOBODY, now)
    left_the_race = cutting and skater.foul != Foul.NONE and skater.offset < -INFIELD
    if progress_before < heat.length <= skater.progress:
        overshoot = (skater.progress - heat.length) / (skater.progress - progress_before)
        end_race(skater, Phase.FINISHED.value, now - overshoot * TICK)
    elif left_the_race or now * rules.slowest_pace > heat.length:
        end_race(skater, Phase.STOPPED.value, now)
