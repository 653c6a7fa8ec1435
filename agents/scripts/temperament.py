"""How one scripted skater differs from the next."""

from typing import NamedTuple

from game.rink.bodies import WHOLE_FIELD
from game.rink.chance import Draw, uniform
from game.rink.model import Numbers
from game.support.compiler import compiled

BOLDNESS, KICK, EAGERNESS, VIGILANCE, GRIP_SHARE, ATTACK, RESTLESS, RASH, MOVE_UP, ALERTNESS = (
    Draw.PILOT.value + n for n in range(10)
)

FIRST_CORNER = 45.0  # m of progress by which the fight for it is over
NEVER = 1e6  # m; a gap that no race has


class Habits(Numbers):
    """How a kind of skater races. Each skater's temperament is drawn around these values."""

    fight_range: float  # m before or after FIRST_CORNER at which a sprinter may give up the fight
    patience: float  # how slowly a long race is begun
    variability: float  # how much patience differs between races, and grip_share between skaters
    build_up: float  # the higher this exponent, the sooner a slow pack comes up to speed
    easygoing: float  # 1 if a long race is begun with easy strides, and an early surge let go
    tolerance: float  # m by which the leader may get away before there is a chase
    turn_length: float  # fitness that a chaser spends beyond the next before that one takes a turn
    giving_up: float  # m behind third place, for each lap to go, at which a race counts as lost
    easing: float  # share of their pace that the beaten give up, for each km of the race
    attack_range: float  # m from the end before which there is no attack
    boldness: float  # chance of attacking on any one straight, at equal fitness
    opportunism: float  # how much being fresher than a rival adds to that chance
    slow_pace: float  # share of the wanted pace below which a rival is passed at any time
    easy_pace: float  # share of an even pace below which going to the front costs little
    restlessness: float  # chance in any one lap of going to the front while the pace is easy
    move_up_range: float  # m from the end of a long race at which the strong go round the weak
    power_edge: float  # how many times a rival's power it takes to go round them then
    defence: float  # share above an even pace at which a leader answers an attack
    inside_aim: float  # m inside the line that is aimed at, so as to end up on the blocks
    extra_gap: float  # m further behind the wheel early on, so as never to need the brake
    vigilance: float  # chance of being one who meets a threat with a tight track
    grip_share: float  # share of the usual grip that the line uses
    rashness: float  # chance in any half lap of making no room in a fight for a place


BEST = Habits(
    fight_range=0,
    patience=0.55,
    variability=0,
    build_up=2.4,
    easygoing=0,
    tolerance=NEVER,
    turn_length=1,
    giving_up=NEVER,
    easing=0,
    attack_range=600,
    opportunism=2,
    slow_pace=0.9,
    easy_pace=0.9,
    boldness=0.1,
    restlessness=0,
    move_up_range=520,
    power_edge=1.12,
    defence=0.07,
    inside_aim=0.45,
    extra_gap=0.9,
    vigilance=1,
    grip_share=0.93,
    rashness=0,
)
# Fitted to the real figures that `fields` and `python -m benchmarks.packs SHEET` print.
ORDINARY = Habits(
    fight_range=19,
    patience=1.17,
    variability=1,
    build_up=2.6,
    easygoing=1,
    tolerance=1.5,
    turn_length=0.08,
    giving_up=1.9,
    easing=0.045,
    attack_range=430,
    boldness=0.09,
    opportunism=1.05,
    slow_pace=0.845,
    easy_pace=0.937,
    restlessness=0.145,
    move_up_range=350,
    power_edge=1.17,
    defence=0.07,
    inside_aim=0,
    extra_gap=0,
    vigilance=0.15,
    grip_share=0.944,
    rashness=0.105,
)


class Temperament(NamedTuple):
    fight_range: float  # m of progress for which a sprint is flat out, whoever is ahead
    patience: float
    tolerance: float
    attack_range: float
    boldness: float
    opportunism: float
    kick: int  # straights before the last at which an attack is certain
    move_up_range: float
    blocks: bool
    grip_share: float


@compiled
def temperament_of(seed: int, seat: int, habits: Habits) -> Temperament:
    boldness, eagerness = uniform(seed, seat, BOLDNESS, 0), uniform(seed, seat, EAGERNESS, 0)
    mood = uniform(seed, WHOLE_FIELD, EAGERNESS, 0)
    return Temperament(
        fight_range=FIRST_CORNER + habits.fight_range * (2 * eagerness - 1),
        patience=habits.patience
        + 0.6 * habits.variability * (mood + mood**4 - 0.7)
        + 0.3 * (eagerness - 0.5),
        tolerance=2 * habits.tolerance * uniform(seed, seat, ALERTNESS, 0),
        attack_range=habits.attack_range * (0.7 + 0.6 * boldness),
        boldness=2 * habits.boldness * boldness,
        opportunism=habits.opportunism,
        kick=1 + int(3 * uniform(seed, seat, KICK, 0)),
        move_up_range=habits.move_up_range * (0.7 + 0.6 * uniform(seed, seat, MOVE_UP, 0)),
        blocks=uniform(seed, seat, VIGILANCE, 0) < habits.vigilance,
        grip_share=habits.grip_share
        + 0.04 * (uniform(seed, seat, GRIP_SHARE, 0) - 0.5) * habits.variability,
    )
