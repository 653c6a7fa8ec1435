"""How one scripted skater differs from the next."""

from typing import NamedTuple

from game.rink.bodies import WHOLE_FIELD
from game.rink.chance import Draw, uniform
from game.rink.model import Numbers
from game.support.compiler import compiled

BOLDNESS, KICK, EAGERNESS, VIGILANCE, DARING, URGE, RESTLESS, RASH, AMBITION = (
    Draw.PILOT.value + n for n in range(9)
)

FIRST_CORNER = 45.0  # m of progress by which the fight for it is over


class Habits(Numbers):
    """Of a kind of skater. Each one's temperament is drawn around them."""

    fights: float  # m either side of the first corner at which a sprinter gives up the fight for it
    patience: float  # how slowly a long race is begun
    moods: float  # how much that differs from race to race: a whole pack can hurry, or wait
    winding_up: float  # exponent of the distance to go in that slowness
    easygoing: float  # 1 if a long race is begun with easy strides, and an early surge let go
    bides: float  # m from the end before which there is no attack
    boldness: float  # chance of attacking on any one straight, at equal fitness
    opportunism: float  # how much being fresher than a rival adds to that chance
    too_slow: float  # share of the pace wanted below which a rival is gone round at any time
    easy: float  # share of an even pace below which going to the front costs little
    restlessness: float  # chance in any one lap of going to the front while the pace is easy
    moves_up: float  # m from the end of a long race at which the stronger go round the weaker
    outlasting: float  # times a rival's power that it takes to go round them then
    defends: float  # share above an even pace at which a leader answers an attack
    hugs: float  # m inside the line that is aimed at, so as to end up on the blocks
    hangs_back: float  # m further behind the wheel early on, so as never to need the brake
    vigilance: float  # chance of being one who meets a threat with a tight track
    daring: float  # share of the usual grip that the line uses
    rashness: float  # chance in any half lap of making no room in a fight for a place


BEST = Habits(
    fights=0,
    patience=0.55,
    moods=0,
    winding_up=2.4,
    easygoing=0,
    bides=600,
    opportunism=2,
    too_slow=0.9,
    easy=0.9,
    boldness=0.1,
    restlessness=0,
    moves_up=520,
    outlasting=1.12,
    defends=0.07,
    hugs=0.45,
    hangs_back=0.9,
    vigilance=1,
    daring=0.93,
    rashness=0,
)
# Fitted to the real figures that `fields` prints.
ORDINARY = Habits(
    fights=19,
    patience=1.09,
    moods=1,
    winding_up=2.42,
    easygoing=1,
    bides=430,
    boldness=0.09,
    opportunism=1.05,
    too_slow=0.845,
    easy=0.937,
    restlessness=0.145,
    moves_up=380,
    outlasting=1.17,
    defends=0.07,
    hugs=0,
    hangs_back=0,
    vigilance=0.15,
    daring=0.944,
    rashness=0.105,
)


class Temperament(NamedTuple):
    fights: float  # m of progress for which a sprint is flat out, whoever is ahead
    patience: float
    bides: float
    boldness: float
    opportunism: float
    kick: int  # straights before the last at which an attack is certain
    moves_up: float
    blocks: bool
    daring: float


@compiled
def temperament_of(seed: int, seat: int, habits: Habits) -> Temperament:
    boldness, eagerness = uniform(seed, seat, BOLDNESS, 0), uniform(seed, seat, EAGERNESS, 0)
    mood = uniform(seed, WHOLE_FIELD, EAGERNESS, 0)
    return Temperament(
        fights=FIRST_CORNER + habits.fights * (2 * eagerness - 1),
        patience=habits.patience
        + 0.6 * habits.moods * (mood + mood**4 - 0.7)
        + 0.3 * (eagerness - 0.5),
        bides=habits.bides * (0.7 + 0.6 * boldness),
        boldness=2 * habits.boldness * boldness,
        opportunism=habits.opportunism,
        kick=1 + int(3 * uniform(seed, seat, KICK, 0)),
        moves_up=habits.moves_up * (0.7 + 0.6 * uniform(seed, seat, AMBITION, 0)),
        blocks=uniform(seed, seat, VIGILANCE, 0) < habits.vigilance,
        daring=habits.daring + 0.04 * (uniform(seed, seat, DARING, 0) - 0.5) * habits.moods,
    )
