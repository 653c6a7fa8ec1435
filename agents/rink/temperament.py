"""How one scripted skater differs from the next. The ranges are calibrated by `fields`."""

from typing import NamedTuple

from game.rink.bodies import WHOLE_FIELD
from game.rink.chance import Draw, uniform
from game.support.compiler import compiled

BOLDNESS, KICK, EAGERNESS, VIGILANCE, CALM, URGE, SLIP = (Draw.PILOT.value + n for n in range(7))

FIRST_CORNER = 45.0  # m of progress by which the fight for it is over


class Temperament(NamedTuple):
    fights: float  # m of progress for which a sprint is flat out, whoever is ahead
    settles: float  # m after the first corner for which a sprint's leader holds a little back
    patience: float  # how slowly a long race is begun; 1 is usual
    strolls: bool  # whether a long race is begun with easy strides too
    bides: float  # m of progress before which there is no attack
    boldness: float  # chance of attacking on any one straight, at equal fitness
    kick: int  # straights before the last at which an attack is certain
    long_kick: float  # m from the end of a long race within which a spent skater is gone round
    blocks: bool  # whether a threat is met with a tight track and a faster pace
    slips: float  # chance of running wide out of a corner, when leading under pressure


@compiled
def temperament_of(seed: int, seat: int, ordinary: bool) -> Temperament:
    """The best script's, with just enough chance to be unpredictable, or an `ordinary` skater's."""
    boldness, eagerness = uniform(seed, seat, BOLDNESS, 0), uniform(seed, seat, EAGERNESS, 0)
    kick = 1 + int(3 * uniform(seed, seat, KICK, 0))
    if not ordinary:
        return Temperament(
            fights=FIRST_CORNER,
            settles=0.0,
            patience=0.85 + 0.3 * eagerness,
            strolls=False,
            bides=0.0,
            boldness=0.2 * boldness,
            kick=kick,
            long_kick=280.0,
            blocks=True,
            slips=0.0,
        )
    mood = uniform(seed, WHOLE_FIELD, EAGERNESS, 0)  # a whole pack can be in a hurry, or wait
    return Temperament(
        fights=25 + 34 * eagerness,
        settles=35 + 70 * uniform(seed, seat, CALM, 0),
        patience=0.56 + 0.6 * mood + 0.6 * mood**4 + 0.3 * eagerness,
        strolls=True,
        bides=300 - 200 * boldness,
        boldness=0.3 * boldness,
        kick=kick,
        long_kick=0.0,  # with one, the last laps have twice the passes of real races
        blocks=uniform(seed, seat, VIGILANCE, 0) < 0.5,
        slips=0.1,
    )
