"""How hard a script skates to carry out a tactic: behind someone, or in clean air."""

import math

from agents.scripts.intentions import HOLDING_SHARE, is_early, lets_by, pack_pace
from agents.scripts.passing import WHEEL, attack
from agents.scripts.situation import CHASE, Situation
from agents.scripts.temperament import FIRST_CORNER, Temperament
from game.rink.actions import FLAT_OUT
from game.rink.model import Track
from game.rink.neighbours import closing_speed, rivals_ahead
from game.rink.pacing import effort_for, race_kind
from game.rink.state import NOBODY, Heat, Skater, Tactic
from game.rink.track import clamp
from game.support.compiler import compiled

ALONE_SHARE = 1.035  # of the pace that is held in a pack, with no finish to contest
DRAFT_SHARE = 1.11  # of that pace, which can be kept up in a draft
IDLE_SHARE = 0.85  # of the pack's pace
FOLLOWING_GAIN = 0.5  # m/s faster for each metre too far behind
GLIDING = 0.08  # m/s² that a follower counts on losing by gliding in the draft
GETTING_CLEAR = 0.8  # m/s faster than a skater who has just been passed on the outside
IN_TOUCH = 3.0  # m within which a rival behind must be watched
FALLING_BACK = 3.0  # m of gap for which an easygoing skater gives one more step of effort


@compiled
def _easygoing_effort(skater: Skater, tactic: int, gap: float, own: Temperament, heat: Heat) -> int:
    """The most that an easygoing skater gives early in a long race, `gap` m behind the next."""
    chasing = 1 + int(min(gap, CHASE) / FALLING_BACK)
    if skater.progress < FIRST_CORNER:
        strolling = max(int(FLAT_OUT + 0.5 - own.patience * heat.length / 550), 1)
        return max(strolling, chasing - 1) if gap < math.inf else strolling
    if tactic == Tactic.FOLLOWING and skater.progress > 2 * FIRST_CORNER:
        return chasing
    return FLAT_OUT


@compiled
def _following_pace(skater: Skater, rival: Skater, gap: float, track: Track) -> float:
    """The pace [m/s] that closes on `rival`, but no faster than gliding can undo."""
    level, behind = rival.speed, gap - WHEEL
    if behind < 0 and abs(rival.offset - skater.offset) > 0.7:  # alongside, on another radius
        level = skater.speed - closing_speed(skater, rival, track)
    return level + clamp(FOLLOWING_GAIN * behind, -0.4, math.sqrt(2 * GLIDING * abs(behind)))


@compiled
def _pace_in_front(usual: float, situation: Situation) -> float:
    """The pace [m/s] of a skater who has nobody to follow. `usual` is the pack's pace."""
    field, seat, near, even, own, habits, heat, _, _ = situation
    if race_kind(heat.length).pack_waits and near.gap > CHASE:
        if near.behind == NOBODY or near.chasing:
            return even * HOLDING_SHARE * ALONE_SHARE
        if rivals_ahead(field, seat):
            return even * HOLDING_SHARE
    if near.lead < IN_TOUCH and heat.length - field[seat].progress < own.move_up_range:
        answer = max(usual, even * (HOLDING_SHARE + habits.defence))  # to an attack
        return clamp(field[near.behind].speed, usual, answer)
    return usual


@compiled
def effort_of(tactic: int, long_way: bool, situation: Situation) -> tuple[int, bool]:
    """The effort, and whether to leave the draft for a pass."""
    field, seat, near, even, own, habits, heat, track, physics = situation
    skater, rival, passed = field[seat], field[near.ahead], field[near.behind]
    to_go, early = heat.length - skater.progress, is_early(skater, own, heat)
    easygoing = habits.easygoing and not near.chasing
    pace, passing = pack_pace(even, to_go, own, habits, heat), False
    if tactic == Tactic.IDLE:
        pace *= IDLE_SHARE
    elif not near.in_pack:
        pace = _pace_in_front(pace, situation)
    else:
        if tactic == Tactic.FOLLOWING:
            following = _following_pace(skater, rival, near.gap - habits.extra_gap * early, track)
            yields = easygoing and lets_by(skater, rival, near.gap, own, heat)
            pace = min(following, pace) if yields else following
        else:
            pace, passing = attack(skater, rival, to_go, long_way, track)
        if early and not (passing or near.chasing):  # a leader who is too fast will come back
            draft = clamp(2 - near.gap / physics.draft_reach, 0.0, 1.0)
            pace = min(pace, even * HOLDING_SHARE * (1 + (DRAFT_SHARE - 1) * draft))

    outside_them = near.lead < WHEEL and skater.offset - passed.offset > 0.5
    just_passed = outside_them and skater.straight_time > passed.straight_time
    if just_passed and tactic != Tactic.IDLE and not passing:
        pace = max(pace, skater.speed - closing_speed(skater, passed, track) + GETTING_CLEAR)

    effort = FLAT_OUT if tactic == Tactic.FULL_SPEED else effort_for(skater.speed, pace)
    if early and easygoing:
        effort = min(effort, _easygoing_effort(skater, tactic, near.gap, own, heat))
    return effort, passing
