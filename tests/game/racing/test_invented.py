from dataclasses import replace

import numpy as np

from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.racing.pilots import load_pilot
from game.rink.race import Races
from tests.ice import race_out


def test_names_change_nothing_in_a_race(config):
    lineup = Lineup(500, 8)
    plain, named = (LiveRace(replace(lineup, named=n), config).run() for n in (False, True))
    assert np.array_equal(plain.states, named.states)
    assert len({entry.name.split()[-1] for entry in named.header.entries}) == 5


def test_a_rivals_habit_shows_in_the_race(config):
    headers = [Lineup(500, seed, named=True).line_up(config)[0] for seed in range(80)]
    bodies = np.array([np.ravel(header.bodies) for header in headers])
    races = Races.at_start(config.conditions, 500, range(80), bodies)
    states = race_out(races, [load_pilot("rival")], ticks=300)
    habits = np.array([[entry.habit for entry in header.entries] for header in headers])
    quick, stayers = habits == "quick starter", habits == "stayer"
    assert states["progress"][30][quick].mean() > states["progress"][30][stayers].mean() + 0.5
    assert states["fitness"][-1][stayers].mean() > states["fitness"][-1][quick].mean() + 0.05
