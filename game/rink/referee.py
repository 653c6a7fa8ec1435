"""Who caused a contact, who is penalised, and when a skater's race ends."""

import math

from game.rink.model import Rules
from game.rink.state import NOBODY, TICK, Foul, Heat, Move, Phase, Skater
from game.rink.track import nearest
from game.support.compiler import compiled

INFIELD = 2.0  # m inside the blocks at which a skater has left the race


@compiled
def penalise(skater: Skater, foul: int, time: float, victim: int) -> None:
    """A penalised skater races on, as on real ice; only the first foul is kept."""
    if skater.phase == Phase.RACING and skater.foul == Foul.NONE and skater.path == NOBODY:
        skater.foul, skater.foul_time, skater.fouled = foul, time, victim


@compiled
def blame(
    first: Skater, first_move: Move, second: Skater, second_move: Move, towards: float
) -> tuple[bool, int]:
    """Whether `first` caused a contact with `second`, who lies `towards` [rad], and by what foul.

    The speed at which they meet is split along and across the track. The part along it is laid on
    the skater behind, and each answers for their own movement across.
    """
    tangent = first.tangent + nearest(second.tangent - first.tangent, math.tau) / 2
    ahead, left = math.cos(towards - tangent), math.sin(towards - tangent)
    first_angle, second_angle = first_move.heading - tangent, second_move.heading - tangent
    catching_up = ahead * (
        first_move.speed * math.cos(first_angle) - second_move.speed * math.cos(second_angle)
    )
    first_across = left * first_move.speed * math.sin(first_angle)
    second_across = -left * second_move.speed * math.sin(second_angle)
    first_along, second_along = (catching_up, 0.0) if ahead > 0 else (0.0, catching_up)
    by_first = first_along + first_across >= second_along + second_across
    along, across = (first_along, first_across) if by_first else (second_along, second_across)
    from_behind = along > across or (abs(ahead) > 0.9 and by_first == (ahead > 0))
    return by_first, (Foul.FROM_BEHIND.value if from_behind else Foul.LANE_CHANGE.value)


@compiled
def end_race(skater: Skater, phase: int, time: float) -> None:
    if skater.phase == Phase.RACING:
        skater.phase, skater.end_time = phase, time


@compiled
def judge_move(skater: Skater, heat: Heat, rules: Rules, progress_before: float) -> None:
    """Rule on the move that has just brought `skater` to the end of this tick."""
    now = (heat.tick + 1) * TICK
    if skater.offset < 0:
        penalise(skater, Foul.INSIDE_BLOCKS.value, now, NOBODY)
    if progress_before < heat.length <= skater.progress:
        overshoot = (skater.progress - heat.length) / (skater.progress - progress_before)
        end_race(skater, Phase.FINISHED.value, now - overshoot * TICK)
    elif skater.offset < -INFIELD or now * rules.slowest_pace > heat.length:
        end_race(skater, Phase.STOPPED.value, now)
