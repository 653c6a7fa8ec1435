"""Exchanges that are marked in a video become a team's legs."""

from types import SimpleNamespace

import pytest

from game.support.errors import UserError
from game.video.marks import MarkedRace
from game.video.timing import race_of

VIDEO = SimpleNamespace(frame_gap=lambda _: 1 / 30)


def marked(*exchanges):
    """Nine laps of 10 s, after a gun at 5 s. The exchanges are in laps."""
    race = MarkedRace(title="Club night", gun=5, distance=1000)
    for lap in range(1, 10):
        race = race.crossed(1, 7 + 10 * lap)
    for laps in exchanges:
        race = race.exchanged(1, 7 + 10 * laps - 0.6)
    return race


def test_each_exchange_counts_at_its_half_lap_and_a_mark_nearby_moves_it(config):
    race = race_of(marked(1.5, 3.4, 3.5, 5, 7), VIDEO, config.conditions)
    legs = [(leg.member, leg.laps) for leg in race.results[0].legs]
    assert (race.facts.relay, legs) == (True, [(1, 1.5), (2, 2), (3, 1.5), (4, 2), (1, 2)])


def test_a_missing_exchange_is_pointed_out(config):
    with pytest.raises(UserError, match=r"no exchange between laps 1\.5 and 5"):
        race_of(marked(1.5, 5, 7), VIDEO, config.conditions)
