import re

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from agents.environments import SceneVectorEnv
from agents.rink.environment import ENVIRONMENT
from game.racing.pilots import load_pilot
from game.rink.actions import FLAT_OUT, action
from game.support import paths


@pytest.mark.filterwarnings("error")
def test_it_passes_the_checker():
    env = gymnasium.make(ENVIRONMENT).unwrapped
    check_env(env)
    assert env.action_space.n == 56


def test_a_vector_of_one_is_the_single_environment():
    single, vector = (
        gymnasium.make(ENVIRONMENT, distance=222),
        gymnasium.make_vec(ENVIRONMENT, 1, distance=222),
    )
    assert isinstance(vector, SceneVectorEnv)
    np.testing.assert_array_equal(single.reset(seed=3)[0], vector.reset(seed=3)[0][0])
    ended = False
    while not ended:
        features, reward, ended, _, info = single.step(action(FLAT_OUT))
        rows = vector.step([action(FLAT_OUT)])
        assert rows[0] in vector.observation_space
        assert (features.tolist(), reward, ended) == (rows[0][0].tolist(), rows[1][0], rows[2][0])
    assert 1 <= info["place"] == rows[4]["place"][0]
    features, reward, ended, _, _ = vector.step([0])  # only starts the next race
    np.testing.assert_array_equal(features[0], single.reset()[0])
    assert (reward[0], ended[0]) == (0, False)


@pytest.mark.parametrize("shield", [True, False])
def test_the_shield_keeps_a_skater_who_always_turns_in_outside_the_blocks(shield):
    env, ended = gymnasium.make(ENVIRONMENT, skaters=1, shield=shield), False
    env.reset(seed=0)
    while not ended:
        *_, ended, _, info = env.step(action(FLAT_OUT, 6))
    assert info["place"] == shield


def test_the_shipped_agent_wins_in_it_as_it_does_outside():
    races, agent = gymnasium.make_vec(ENVIRONMENT, 200), load_pilot("ddqn")
    (features, info), places = races.reset(seed=0), []
    for _ in range(700):
        values = np.where(info["action_mask"], agent.values(features), -np.inf)
        features, _, ended, _, info = races.step(values.argmax(1))
        places += info["place"][ended].tolist()
    assert len(places) >= 200
    assert places.count(1) > 60


def test_the_manuals_example_runs(capsys):
    page = (paths.DEFAULT_CONFIG.parent / "docs" / "gymnasium.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1].replace("200_000", "300"), {})
    assert re.fullmatch(r"place \d time [\d.]+\n", capsys.readouterr().out)
