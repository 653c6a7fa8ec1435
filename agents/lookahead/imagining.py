"""Races as a skater imagines them: what they can see, with a guess at all that they cannot."""

from typing import NamedTuple

import numpy as np

from agents.ddqn.layers import Layer
from agents.evaluation.seeds import LAST_SEED
from agents.tactics.guessing import kind_chances
from game.rink.model import MAX_SKATERS
from game.rink.race import Races, Snapshot

DRAW_COUNT = 64  # that are drawn once, and then taken in turn
# Form, slip and surge [guess, seat, 3], in standard deviations. No race's seed has a part in them.
_DRAWS = np.random.RandomState(0).standard_normal((DRAW_COUNT, MAX_SKATERS, 3)).clip(-3, 3)
GOLDEN = (5**0.5 - 1) / 2  # its multiples spread evenly from 0 to 1, however few are taken


class Imagined(NamedTuple):
    """Several guesses at each row's race, one after another."""

    races: Snapshot
    seats: np.ndarray  # [race], of the skater who imagines it
    kinds: np.ndarray  # [race, seat]: an index of KINDS


def imagine(seen: Snapshot, seats: np.ndarray, kind_layers: list[Layer], guesses: int) -> Imagined:
    """`seen` holds each row's race as the skater in `seats` [row] knows it."""
    chances = kind_chances(kind_layers, Races.from_snapshot(seen), seats).repeat(guesses, 0)
    races = seen.pick(np.arange(len(seats)).repeat(guesses))
    guess, seats = np.tile(np.arange(guesses), len(seats)), seats.repeat(guesses)
    skaters, turn = races.skaters, races.heats["tick"] * guesses + guess
    races.heats["seed"] = LAST_SEED + turn  # no real race has such a seed

    form, slip, surge = np.moveaxis(_DRAWS[turn % DRAW_COUNT, : skaters.shape[1]], -1, 0)
    hidden = {
        "form": 1 + races.conditions.rules.form_spread * form,
        "slip": races.bodies["unevenness"] * abs(slip),
        "surge": races.bodies["unevenness"] * surge,
    }
    rivals = np.arange(skaters.shape[1]) != seats[:, None]
    for name, drawn in hidden.items():
        skaters[name] = np.where(rivals, drawn, skaters[name])
    # One draw serves all the seats, since rivals who look alike are likely to be alike.
    luck = (0.5 + guess * GOLDEN) % 1
    kinds = (chances.cumsum(-1)[..., :-1] < luck[:, None, None]).sum(-1)
    return Imagined(races, seats, kinds * rivals)
