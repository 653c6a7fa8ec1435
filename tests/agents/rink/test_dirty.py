import numpy as np
import pytest

from agents.pilots import DIRTY
from game.racing.pilots import load_pilot
from game.rink.race import Races
from game.rink.results import final_places
from tests.ice import race_out

RACES = 100
OWN = np.arange(RACES)[:, None] % 5 == np.arange(5)


def among_scripts(config, pilot):
    races = Races.at_start(config.conditions, 1000, range(RACES), config.same_bodies())
    return race_out(races, [load_pilot("scripted"), load_pilot(pilot)], OWN)[-1]


@pytest.mark.parametrize("pilot", DIRTY)
def test_fouling_is_punished_and_does_not_pay(config, pilot):
    dirty, clean = among_scripts(config, pilot), among_scripts(config, "scripted")
    penalised = np.count_nonzero(dirty["foul"][OWN])
    victims = np.count_nonzero(dirty["fouled"] == OWN.argmax(1)[:, None])
    assert penalised >= 4 * max(victims, 1)
    assert (final_places(dirty)[OWN] == 1).sum() < (final_places(clean)[OWN] == 1).sum()
