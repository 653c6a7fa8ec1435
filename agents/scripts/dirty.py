"""Pilots who foul on purpose, to test the referee. Otherwise they skate as the best script."""

from enum import IntEnum

from agents.scripts.scripted import ScriptedPilot
from agents.scripts.steering import Plans
from agents.scripts.temperament import FIRST_CORNER
from game.rink.actions import BRAKE, FLAT_OUT
from game.rink.model import Track
from game.rink.neighbours import next_skater
from game.rink.observation import Observations, Rows
from game.rink.skater import track_heading
from game.rink.state import Skater
from game.rink.track import clamp, in_corner
from game.support.compiler import compiled

WITHIN_REACH, ALONGSIDE = 3.0, 0.7  # m
BRAKING_TICKS = 4  # ticks of braking, and then as many flat out
STEERING_GAIN, SHARPEST_TURN = 0.35, 0.25  # rad for each metre to the side, and at most


class Trick(IntEnum):
    BRAKE_CHECKER = 0  # brakes and sprints in turn in front of a follower
    WEAVER = 1  # mirrors a follower's line on the straights
    SHOVER = 2  # skates at whoever is just ahead or alongside


class DirtyPilot(ScriptedPilot):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name, self.trick = name, Trick[name.upper()]

    def plan(self, observations: Observations) -> Plans:
        plans = super().plan(observations)
        _play_trick(observations.rows, plans, self.trick.value)
        return plans


@compiled
def _heading_for(skater: Skater, rival: Skater, track: Track) -> float:
    inwards = clamp(STEERING_GAIN * (skater.offset - rival.offset), -SHARPEST_TURN, SHARPEST_TURN)
    return track_heading(skater, track, skater.speed) + inwards


@compiled
def _play_trick(rows: Rows, plans: Plans, trick: int) -> None:
    for row in range(len(rows.race)):
        race, seat, track = rows.race[row], rows.seat[row], rows.track
        field, skater = rows.skaters[race], rows.skaters[race, seat]
        other, gap = next_skater(field, seat, track, -1.0)
        if trick == Trick.SHOVER and gap > ALONGSIDE:
            other, gap = next_skater(field, seat, track, 1.0)
        if gap > WITHIN_REACH or skater.progress < FIRST_CORNER:
            continue
        if trick == Trick.BRAKE_CHECKER:
            plans.efforts[row] = BRAKE if rows.heats[race].tick // BRAKING_TICKS % 2 else FLAT_OUT
        elif trick == Trick.SHOVER or not in_corner(track, skater.x):
            plans.headings[row] = _heading_for(skater, field[other], track)
            plans.heedful[row] = False
            if trick == Trick.SHOVER:
                plans.efforts[row] = FLAT_OUT
