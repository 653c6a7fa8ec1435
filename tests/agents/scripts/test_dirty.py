import pytest

from agents.pilots import DIRTY
from benchmarks.referee import record


@pytest.fixture(scope="module")
def clean_wins(config):
    return record(config, "scripted", "scripted", 1000, 60)[0]


@pytest.mark.parametrize("pilot", DIRTY)
def test_fouling_is_punished_and_does_not_pay(config, clean_wins, pilot):
    won, penalised, victims = record(config, pilot, "scripted", 1000, 60)
    assert penalised > max(4 * victims, 0.3)
    assert won < clean_wins
