import json
import re

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from agents.environments import SceneVectorEnv
from agents.rink.environment import ENVIRONMENT, ORDERS_ENVIRONMENT
from agents.road import environment as road
from agents.tactics.ordered import action_of
from game.racing.pilots import load_pilot
from game.rink.actions import FLAT_OUT, action
from game.rink.orders import Cornering, Order
from game.rink.piloted import PilotedRaces
from game.rink.race import Races
from game.rink.state import Tactic
from game.support import paths

RINK_ENVIRONMENTS = ENVIRONMENT, ORDERS_ENVIRONMENT
EVERY_ENVIRONMENT = *RINK_ENVIRONMENTS, road.ENVIRONMENT


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "actions"), [(ENVIRONMENT, 56), (ORDERS_ENVIRONMENT, 120)])
def test_it_passes_the_checker(name, actions):
    env = gymnasium.make(name).unwrapped
    check_env(env)
    assert env.action_space.n == actions
    assert json.loads(env.spec.to_json())["id"] == name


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
    assert env.batch.races.skaters["offset"][0, env.batch.seats[0]] == pytest.approx(5.7)
    assert env.batch.piloted.pilots[0].held == Tactic.IDLE
    assert env.action_space.sample(info["action_mask"]) in np.flatnonzero(info["action_mask"])


@pytest.mark.parametrize(
    ("options", "message"),
    [({"lanes": 1}, "unknown option 'lanes'"), ({"lane": 6}, "1 to 5"), ({"rivals": "x"}, "pilot")],
)
def test_a_wrong_option_is_refused(options, message):
    for env in (gymnasium.make(ENVIRONMENT), gymnasium.make_vec(ENVIRONMENT, 2)):
        with pytest.raises(ValueError, match=message):
            env.reset(options=options)


@pytest.mark.parametrize("name", RINK_ENVIRONMENTS)
def test_the_rivals_that_were_asked_for_last_over_resets(name):
    def first_race(env, **options):
        env.reset(seed=1, options=options)
        env.reset(options=options)
        return [env.step(env.action_space.n - 4)[0] for _ in range(60)][-1].tolist()

    asked, usual = (
        gymnasium.make(name, distance=1500, rivals="idle"),
        gymnasium.make(name, distance=1500),
    )
    assert first_race(asked) == first_race(usual, rivals="idle") != first_race(usual)
    assert first_race(asked, rivals="scripted") == first_race(usual)
    with pytest.raises(ValueError, match="pilot 'nobody'"):
        gymnasium.make_vec(name, 2, rivals="nobody")


@pytest.mark.parametrize("name", EVERY_ENVIRONMENT)
@pytest.mark.parametrize("seed", [7, [5, 9, 5]])
def test_a_vector_does_what_gymnasiums_own_does(name, seed):
    """With one seed or a list, past the ends of races, and with some races reset on the way."""
    choices = {} if name == road.ENVIRONMENT else {"distance": 111, "rivals": "ddqn"}
    ours, theirs = (
        gymnasium.make_vec(name, 3, mode, **choices) for mode in ("vector_entry_point", "sync")
    )
    np.testing.assert_array_equal(ours.reset(seed=seed)[0], theirs.reset(seed=seed)[0])
    random, episodes = np.random.default_rng(0), 0
    for step in range(150 if name == ENVIRONMENT else 45):
        if step in (4, 6):
            seeds, mask = [3, 4, None] if step == 4 else None, np.array([True, False, True])
            own, expected = (
                env.reset(seed=seeds, options={"reset_mask": mask})[0] for env in (ours, theirs)
            )
            np.testing.assert_array_equal(own, expected)
        actions = ours.single_action_space.n - 1 - random.integers(4, size=3)
        own, expected = (env.step(actions)[:4] for env in (ours, theirs))
        np.testing.assert_equal(own, expected)
        episodes += own[2].sum()
    assert episodes >= 3


def test_a_wrong_list_of_seeds_or_mask_is_refused():
    env = gymnasium.make_vec(ORDERS_ENVIRONMENT, 2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.reset(options={"reset_mask": np.array([True, False])})
    with pytest.raises(ValueError, match="a list of 2, not 3"):
        env.reset(seed=[1, 2, 3])
    for mask in ([True], [1, 0], [False, False]):
        with pytest.raises(ValueError, match="reset_mask is 2 booleans"):
            env.reset(options={"reset_mask": np.array(mask)})


@pytest.mark.parametrize("pilot", ["ddqn", "constant"])
def test_by_orders_a_pilot_skates_the_very_race_that_it_does_outside(config, pilot):
    env, agent = gymnasium.make(ORDERS_ENVIRONMENT, rivals="rival").unwrapped, load_pilot(pilot)
    for seed in range(4):
        env.reset(seed=seed)
        outside = Races.from_snapshot(env.batch.races.snapshot())
        is_own = np.arange(5) == env.batch.seats[0]
        *_, expected = PilotedRaces(outside, [load_pilot("rival"), agent], is_own).ticks()
        ended, rewards = False, []
        while not ended:
            chosen = action_of(*agent.choose(env.batch.own_view))[0]
            _, reward, ended, _, info = env.step(chosen)
            rewards.append(reward)
        assert np.array_equal(env.batch.races.skaters, expected)
        assert info["time"] == expected["end_time"][0, is_own]
        assert 36 <= len(rewards) <= 40
        assert not any(rewards[:-1])
        assert (rewards[-1] > 0.5) == (info["place"] == 1)


def test_by_orders_the_goal_is_seen_and_paid():
    def second_place(goal):
        env = gymnasium.make_vec(ORDERS_ENVIRONMENT, 20, goal=goal, distance=222)
        first, _ = env.reset(seed=0)
        for _ in range(20):
            _, rewards, ended, _, info = env.step([action_of(Order.FLAT_OUT, Cornering.SAFE)] * 20)
            if (second := ended & (info["place"] == 2)).any():
                return first, rewards[second][0]
        pytest.fail("nobody came second")

    (to_win, unpaid), (to_advance, paid) = second_place("win"), second_place("advance")
    assert (to_win != to_advance).any()
    assert paid - unpaid == pytest.approx(0.75, abs=0.05)
    with pytest.raises(ValueError, match="goal is win or advance"):
        gymnasium.make(ORDERS_ENVIRONMENT, goal="medal")


def test_a_vector_samples_within_its_masks():
    env = gymnasium.make_vec(ENVIRONMENT, 20)
    masks = env.reset(seed=0)[1]["action_mask"] & (np.arange(56) % 20 == np.arange(20)[:, None])
    masks[:, 3] |= ~masks.any(1)
    assert masks[np.arange(20), env.action_space.sample(masks)].all()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", EVERY_ENVIRONMENT)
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
