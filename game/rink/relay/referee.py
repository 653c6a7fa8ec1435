"""The fouls that only a relay has. Between two racers the usual rules hold."""

import numpy as np

from game.rink.model import Rules
from game.rink.referee import CHANGE_OF_LINE, call_foul
from game.rink.relay.state import Team
from game.rink.state import NOBODY, Foul, Phase, Skater
from game.sport.relay import TEAM_SIZE
from game.support.compiler import compiled

LENIENCE = 1.7  # times the speed of a brush that is let go at an exchange; fitted to real penalties
EVERYONE = 2**TEAM_SIZE - 1  # as `Team.skated` has it


@compiled
def judge_teammates(
    teams: np.ndarray, members: np.ndarray, moves: np.ndarray, now: float, rules: Rules
) -> None:
    """Rule on the touches between a racer and a skater of another team who is not racing. It is for
    the one who is not racing to keep clear, unless the racer changes lane into their exchange."""
    for seat in range(len(members)):
        skater, other = members[seat], members[seat].met
        if not (skater.impact and moves[seat].in_play) or other == NOBODY:
            continue
        rival, team = members[other], teams[other // TEAM_SIZE]
        if rival.phase != Phase.CHANGING or rival.team == skater.team:
            continue
        harmless = not skater.down and (rival.down or skater.impact <= LENIENCE * rules.brush_speed)
        if harmless:
            continue
        first = other - other % TEAM_SIZE
        coming_out = other - first == team.next or other - first == team.cover
        swerved = skater.swerve * np.sign(rival.offset - skater.offset) > CHANGE_OF_LINE
        if swerved and coming_out:
            call_foul(skater, Foul.EXCHANGE_LANE.value, other, now)
        elif rival.speed > 1.0:  # One who lies on the ice, or is getting up, cannot make way.
            foul = Foul.FROM_THE_INFIELD.value if coming_out else Foul.AFTER_THE_PUSH.value
            call_foul(members[first + team.racer], foul, seat, now)


@compiled
def judge_the_finish(team: Team, racer: Skater, now: float) -> None:
    if racer.phase == Phase.FINISHED and team.skated != EVERYONE and racer.foul == Foul.NONE:
        racer.foul = racer.called = Foul.NOT_ALL_SKATED.value
        racer.foul_time, racer.fouled, racer.offended = now, NOBODY, NOBODY
