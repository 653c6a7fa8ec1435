import json
import re

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from agents.environments import SceneVectorEnv
from agents.rink.environment import ENVIRONMENT
from agents.road import environment as road
from game.racing.pilots import load_pilot
from game.rink.actions import FLAT_OUT, action
from game.rink.state import Tactic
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
    races, agent = gymnasium.make_vec(ENVIRONMENT, 100), load_pilot("ddqn_1")
    (features, info), places = races.reset(seed=0, options={"rivals": "rival"}), []
    for _ in range(700):
        values = np.where(info["action_mask"], agent.values(features), -np.inf)
        features, _, ended, _, info = races.step(values.argmax(1))
        places += info["place"][ended].tolist()
    assert len(places) >= 100
    assert places.count(1) > 25


def test_reset_chooses_the_lane_and_the_rivals():
    env = gymnasium.make(ENVIRONMENT, distance=222).unwrapped
    _, info = env.reset(seed=0, options={"lane": 5, "rivals": "idle"})
    assert env.heats.races.skaters["offset"][0, env.heats.own[1][0]] == pytest.approx(5.7)
    assert env.heats.rivals.held == Tactic.IDLE
    assert env.action_space.sample(info["action_mask"]) in np.flatnonzero(info["action_mask"])


@pytest.mark.parametrize(
    ("options", "message"),
    [({"lanes": 1}, "unknown option 'lanes'"), ({"lane": 6}, "1 to 5"), ({"rivals": "x"}, "pilot")],
)
def test_a_wrong_option_is_refused(options, message):
    for env in (gymnasium.make(ENVIRONMENT), gymnasium.make_vec(ENVIRONMENT, 2)):
        with pytest.raises(ValueError, match=message):
            env.reset(options=options)


def test_a_vector_samples_within_its_masks():
    env = gymnasium.make_vec(ENVIRONMENT, 20)
    masks = env.reset(seed=0)[1]["action_mask"] & (np.arange(56) % 20 == np.arange(20)[:, None])
    masks[:, 3] |= ~masks.any(1)
    assert masks[np.arange(20), env.action_space.sample(masks)].all()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", [ENVIRONMENT, road.ENVIRONMENT])
def test_every_environment_renders(name):
    unseen = gymnasium.make(name, render_mode=None).unwrapped
    unseen.reset(seed=0)
    assert unseen.render() is None
    env, vector = (
        gymnasium.make(name, render_mode="rgb_array"),
        gymnasium.make_vec(name, 2, render_mode="rgb_array"),
    )
    env.reset(seed=0)
    first = env.render()
    for _ in range(8):
        env.step(env.action_space.n - 2)
    assert (first.shape, first.dtype) == ((540, 960, 3), np.uint8)
    assert (env.render() != first).any()
    env.reset(seed=0)
    assert (env.render() == first).all()
    vector.reset(seed=0)
    assert [frame.shape for frame in vector.render()] == [first.shape] * 2


def test_the_manuals_example_learns_and_then_races(capsys, command, monkeypatch, tmp_path):
    page = (paths.DEFAULT_CONFIG.parent / "docs" / "gymnasium.md").read_text(encoding="utf-8")
    learning, pilot = re.findall(r"```python\n(.*?)```", page, re.S)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    exec(learning.replace("200_000", "300"), {})
    assert re.fullmatch(r"place \d time [\d.]+\n", capsys.readouterr().out)
    (tmp_path / "my_pilot.py").write_text(pilot)
    race = "race", "--pilot", "my_pilot:Learned", "--distance", 111, "--out", "r.replay", "--json"
    assert "Learned" in [row["pilot"] for row in json.loads(command(*race)[1])["results"]]
