"""The state of a relay's teams.

A race's seats are its teams, and each shows that team's racer. So all that reads an individual race
also reads a relay. Everyone on the ice is in `Relays.members`, team after team.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from game.rink.actions import ACTION_COUNT
from game.rink.state import record_type_of
from game.sport.relay import TEAM_SIZE

MAX_TEAMS = 4  # luck has streams for sixteen skaters


class Exchange(IntEnum):
    NONE = 0
    GOOD = 1
    EARLY = 2  # at arm's length, with nothing left to push with
    LATE = 3  # the bodies met before the arms could work
    CROWDED = 4  # from the side, since there was no room to line up
    TAG = 5  # after a fall
    NO_TOUCH = 6
    MISSED = 7  # the racer skates on to the next straight


class Call(IntEnum):
    """What a team can ask for beside its racer's action."""

    NONE = 0
    PUSH = 1
    # The length of the next skater's leg
    ONE_LAP = 2
    LAP_AND_A_HALF = 3
    TWO_LAPS = 4
    TWO_AND_A_HALF = 5
    # Who finishes, once the next leg is the last but one: counted on from that leg's skater
    FIRST_FINISHES = 6
    SECOND_FINISHES = 7
    THIRD_FINISHES = 8


RELAY_ACTION_COUNT = ACTION_COUNT * len(Call)  # an action is the racer's, plus 56 times a Call


class Team:
    """A member is a number from 0 to 3. A mark is a count of half laps from the start, and so names
    the straight whose middle it is."""

    racer: int
    leg: int  # how many legs are over
    began: int  # the mark at which this leg began
    mark: int  # at which it ends
    next: int  # who skates the next leg; NOBODY if this is the last
    next_mark: int  # at which that one ends
    after: int  # who skates the leg after that; NOBODY if there is none
    fixed: int  # 1 if the rules set the legs, as in the mixed relay
    skated: int  # a bit for each member who has been the racer
    cover: int  # who is on the way to tag a fallen racer, or NOBODY
    pusher: int  # who gave the last push
    push_ticks: int  # for which that push goes on
    push_work: float  # J that the pusher's arms have yet to give
    exchange: int  # the Exchange that took place in the last tick


TEAM = record_type_of(Team)


class Relays(NamedTuple):
    teams: np.ndarray  # TEAM [race, team]
    members: np.ndarray  # SKATER [race, 4 × team + member]
    bodies: np.ndarray  # BODY, of the members
    usual_legs: np.ndarray  # half laps that each member skates at a time, unless a Call says more


def racer_seats(teams: np.ndarray) -> np.ndarray:
    """Where among the members each racer is, for TEAM [..., team]."""
    return np.asarray(TEAM_SIZE * np.arange(teams.shape[-1]) + teams["racer"])
