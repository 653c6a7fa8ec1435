"""How a script reads the pack in a long race: whether to chase, and whether the race is lost."""

import numpy as np

from agents.scripts.temperament import Habits, Temperament
from game.rink.model import Track
from game.rink.neighbours import rivals_ahead
from game.rink.pacing import race_kind
from game.rink.referee import in_play
from game.rink.state import Heat
from game.rink.track import lap_length
from game.support.compiler import compiled

FILE_SPACING = 1.8  # m from one skater to the next in a file that nobody has broken
FORESIGHT = 2.0  # s ahead that a skater sees where an attack is leading
LAST_PART = 0.3  # share of a race in which it can be seen to be lost
PLACES_OF_WORTH = 3  # a medal in a final, and in other rounds going through by place or by time


@compiled
def _leader(field: np.ndarray, seat: int) -> int:
    """The seat of the foremost skater who is still racing, on their feet and unpenalised."""
    leader = seat
    for other in range(len(field)):
        rival = field[other]
        if in_play(rival) and not rival.foul and rival.progress > field[leader].progress:
            leader = other
    return leader


@compiled
def is_chasing(field: np.ndarray, seat: int, own: Temperament, heat: Heat) -> bool:
    """Whether the leader is, or soon will be, further ahead than the file between them is long."""
    if not race_kind(heat.length).pack_waits:
        return False
    skater, leader = field[seat], field[_leader(field, seat)]
    lead = leader.progress - skater.progress + FORESIGHT * max(leader.speed - skater.speed, 0.0)
    return bool(lead - FILE_SPACING * rivals_ahead(field, seat) > own.tolerance)


@compiled
def takes_a_turn(field: np.ndarray, seat: int, ahead: int, habits: Habits, heat: Heat) -> bool:
    """Whether `seat` relieves the chaser `ahead`, who has been in the wind and is the more tired.
    In the last part of a race nobody gives a place away."""
    skater, chaser = field[seat], field[ahead]
    if chaser.shelter or not rivals_ahead(field, ahead):
        return False
    under_way = skater.offset - chaser.offset > 0.5
    fresher = skater.fitness - chaser.fitness > habits.turn_length / (2 if under_way else 1)
    return bool(fresher and skater.progress < (1 - LAST_PART) * heat.length)


@compiled
def is_beaten(field: np.ndarray, seat: int, habits: Habits, heat: Heat, track: Track) -> bool:
    """Whether the last place that is worth racing for is out of reach in the laps that are left."""
    skater, out_of_reach = field[seat], 0
    if not race_kind(heat.length).pack_waits or skater.progress < (1 - LAST_PART) * heat.length:
        return False
    reach = habits.giving_up * ((heat.length - skater.progress) / lap_length(track) + 0.5)
    for other in range(len(field)):
        rival = field[other]
        out_of_reach += not (rival.foul or rival.down) and rival.progress - skater.progress > reach
    return out_of_reach >= PLACES_OF_WORTH
