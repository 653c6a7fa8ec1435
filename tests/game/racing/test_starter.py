import numpy as np

from game.racing.starter import Starter


def test_the_count_ends_on_ready_and_the_wait_differs_from_race_to_race():
    starter = Starter(3, seed=0)
    words = [starter.words(time) for time in np.arange(starter.begins, 0, 0.1)]
    assert list(dict.fromkeys(words)) == ["3", "2", "Ready"]
    assert np.ptp([Starter(3, seed).begins for seed in range(20)]) > 0.4


def test_after_the_penalty_the_race_starts_whatever_is_held():
    starter = Starter(3, seed=0)
    for _ in range(2):
        assert starter.is_ready(-0.5)
        assert starter.words(starter.call_back()) == "False start"
    assert not starter.is_ready(-0.5)
