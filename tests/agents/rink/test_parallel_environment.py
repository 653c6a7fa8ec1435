import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

from agents.rink.parallel_environment import parallel_env
from game.rink.actions import FLAT_OUT, action


@pytest.mark.filterwarnings("error")
def test_it_passes_pettingzoos_own_tests():
    parallel_api_test(parallel_env(distance=111), num_cycles=400)
    parallel_seed_test(lambda: parallel_env(distance=111), num_cycles=50)


def test_the_seat_that_pushes_hardest_wins_and_earns_the_most():
    env = parallel_env(distance=222, skaters=2, render_mode="rgb_array")
    env.reset(seed=0)
    first = env.render()
    earned, places = dict.fromkeys(env.agents, 0.0), {}
    while env.agents:
        _, rewards, ended, _, infos = env.step({"lane_1": action(1), "lane_2": action(FLAT_OUT)})
        earned = {agent: total + rewards.get(agent, 0) for agent, total in earned.items()}
        places |= {agent: infos[agent]["place"] for agent in ended if ended[agent]}
    assert places == {"lane_2": 1, "lane_1": 2}
    assert earned["lane_2"] > earned["lane_1"]
    assert np.any(env.render() != first)
