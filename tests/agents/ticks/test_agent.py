import numpy as np
import pytest
import torch

from agents.ddqn.stepwise import draw_actions
from agents.ddqn.tensor_file import save_tensors
from agents.evaluation.win_rates import evaluate
from agents.model_note import ModelNote
from agents.ticks.network import TickNetwork
from agents.ticks.reward import RaceReward
from agents.ticks.task import TickTask
from benchmarks import solo
from game.racing.pilots import load_pilot
from game.rink.actions import BRAKE, HOLD, action
from game.rink.observation import FEATURE_COUNT, FEATURE_SET
from game.rink.results import clean_finish
from game.support.errors import UserError
from tests.ice import flying, race_out, skate


def test_the_saved_pilot_computes_what_the_network_does(config, tmp_path):
    network, features = TickNetwork(config.training), torch.randn(20, FEATURE_COUNT)
    network.as_pilot().save(tmp_path / "model.safetensors")
    values = load_pilot(str(tmp_path)).values(features.numpy())
    np.testing.assert_allclose(values, network.advantages(features).detach(), atol=1e-5)


def test_the_shipped_agent_races_cleanly_and_wins_more_than_its_share(config):
    seeds = np.arange(2000)  # with fewer, luck alone moves the clean rate by over a point
    result = evaluate(load_pilot("ddqn"), config, 500, seeds, rivals=load_pilot("rival"))
    assert result["clean_finish_rate"] >= 0.96
    assert result["win_rate"] >= 0.5


@pytest.mark.parametrize("pilot", ["ddqn", "scripted"])
@pytest.mark.parametrize("own", [(-14, 0.5, 8), (11.2, 0.5, 0)])
def test_a_skater_who_has_stopped_on_the_line_is_passed(config, pilot, own):
    class Stopped:
        def act(self, observations):
            return [3]  # brake, straight on

    races = flying(config, own, (12, 0.5, 0), distance=333)
    states = race_out(races, [load_pilot(pilot), Stopped()], [0, 1], ticks=450)
    assert clean_finish(states[-1, 0, 0])


def test_evaluation_gives_a_script_among_scripts_its_fair_share(config):
    result = evaluate(load_pilot("scripted"), config, 500, np.repeat(np.arange(10), 5))
    assert result["win_rate"] == 0.2
    assert sum(result["win_rate_by_lane"]) == pytest.approx(1)


def test_rewards_add_up_to_the_result(config_with):
    config = config_with(
        "training: {races_at_once: 1, distances: [222], replayed_races: 0, reward: {twitch: 0}}"
    )
    task, weights = TickTask(config), config.training.reward
    situation = task.start_races(np.random.default_rng(1))
    total, seat, agent = (
        task.reward.standing.scores[0],
        task.training.seats[0],
        load_pilot("ddqn_1"),
    )
    task.training.start = lambda race: None
    ended = [False]
    while not ended[0]:
        values = np.where(situation.allowed, agent.values(situation.features), -np.inf)
        situation, rewards, ended = task.step(values.argmax(1))
        total += rewards[0]
    skaters = task.training.races.skaters[0]
    time = skaters["end_time"][seat]
    headed = ((skaters["phase"] == 1) | (skaters["end_time"] > time)).sum()
    assert total == pytest.approx(
        weights.place * headed
        + weights.win * (headed == (skaters["phase"] > 0).sum() - 1)
        - weights.time * time
    )


def test_a_trial_step_is_the_real_one_and_leaves_no_trace(config_with):
    task = TickTask(config_with("training: {races_at_once: 30, replayed_races: 4}"))
    random = np.random.default_rng(0)
    situation = task.start_races(random)
    for _ in range(60):
        actions, others = (draw_actions(situation.allowed, random) for _ in range(2))
        tried = task.try_out(actions)
        task.try_out(others)
        situation, rewards, ended = task.step(actions)
        np.testing.assert_equal((rewards, ended), (tried.rewards, tried.ended))
        np.testing.assert_equal(situation.features[~ended], tried.following.features[~ended])


@pytest.mark.parametrize(("distance", "paid"), [(500, False), (1000, True)])
def test_only_in_a_long_race_does_a_rivals_loss_pay(config, distance, paid):
    def reward(rivals_effort):
        races = flying(config, (-14, 0.5, 12), (10, 0.5, 12), distance=distance)
        rewarder = RaceReward(races, np.array([0]), config.training.reward)
        skate(races, 3, action(HOLD), action(rivals_effort))
        return rewarder.for_step()[0]

    assert (reward(BRAKE) - reward(HOLD) > 0.01) == paid


@pytest.mark.parametrize(
    ("changes", "outputs", "message"),
    [
        ({"version": 2}, 56, "newer"),
        ({"scene": "road"}, 56, "road scene"),
        ({"features": "rink-0"}, 56, "other inputs"),
        ({}, 5, "5 outputs"),
    ],
)
def test_a_model_for_something_else_is_refused(tmp_path, changes, outputs, message):
    note = {"format": "inside-line-model", "version": 1, "scene": "rink", "features": FEATURE_SET}
    arrays = {"weights0": np.zeros((FEATURE_COUNT, outputs)), "biases0": np.zeros(outputs)}
    save_tensors(tmp_path / "m", arrays, ModelNote(**note | changes))
    with pytest.raises(UserError, match=message):
        load_pilot(str(tmp_path / "m"))


@pytest.mark.parametrize("body", solo.BODIES)
@pytest.mark.parametrize(("pilot", "limit"), [("ddqn", 1.5), ("scripted", 2)])
def test_alone_pilots_come_near_the_optimiser_without_twitching(config, pilot, limit, body):
    slower, turns, efforts = solo.alone(config, pilot, body, 500)
    assert -0.2 < slower < limit
    assert max(turns, efforts) < 2


@pytest.mark.parametrize("distance", [1000, 1500])
def test_alone_in_a_long_race_the_agent_does_not_wait_for_anyone(config, distance):
    assert solo.alone(config, "ddqn", "elite", distance)[0] < 1.5
