import itertools
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from agents.ddqn.double_dqn import DoubleDQN
from agents.ddqn.network import DuelingNetwork
from agents.ddqn.replay_buffer import ReplayBuffer
from agents.ddqn.run import Run, load_checkpoint
from agents.ddqn.stepwise import Outcome, Situation, StepwiseTask, draw_actions
from agents.ddqn.training import Trainer
from agents.road.ramp import RewardRamp

CPU = torch.device("cpu")


class Corridor(StepwiseTask):
    """Walking on for three steps pays 1; leaving pays 0.3 at once. Action 2 is never allowed."""

    twin_weights = 1 - np.eye(3)

    def __init__(self, learner):
        super().__init__(
            SimpleNamespace(learner=learner, races_at_once=16, checkpoint_every=np.inf)
        )
        self.saved = []

    def network(self):
        return DuelingNetwork(torch.nn.Linear(3, 3), torch.nn.Linear(3, 1))

    def start_races(self, random):
        self.cells = random.integers(3, size=16)
        return self.situation(self.cells)

    def situation(self, cells):
        return Situation(np.eye(3, dtype=np.float32)[cells], np.tile([True, True, False], (16, 1)))

    def try_out(self, actions):
        assert (actions != 2).all()
        arrived = (actions == 1) & (self.cells == 2)
        ended = arrived | (actions == 0)
        following = self.situation(np.where(ended, 0, self.cells + 1))
        return Outcome(following, arrived + 0.3 * (actions == 0), ended)

    def step(self, actions):
        outcome = self.try_out(actions)
        self.cells = outcome.following.features.argmax(1)
        return outcome

    def validate(self):
        return {"score": self.scores.pop(0)}

    def save_model(self, path):
        self.saved.append(len(self.scores))


@pytest.fixture
def settings(config):
    changes = {"learning_rate": 0.03, "final_learning_rate": 0.001, "discount": 0.9, "batch": 64}
    changes |= {"return_steps": 1, "warm_up": 50, "target_every": 10}
    return config.training.learner.model_copy(update=changes | {"exploration": 1, "memory": 5000})


def trained(settings, folder, seed=0, steps=600):
    run = Run(scene="test", seed=seed, minutes=steps / 60)
    trainer = Trainer(Corridor(settings), run, folder, CPU)
    list(trainer.train(clock=itertools.count().__next__))
    return trainer


def values(trainer):
    return trainer.task.agent.average(torch.eye(3)).detach().numpy()[:, :2]


EXACT = [[0.3, 0.81], [0.3, 0.9], [0.3, 1.0]]


@pytest.mark.parametrize("return_steps", [1, 3])
def test_it_learns_the_exact_values_of_a_tiny_problem(settings, tmp_path, return_steps):
    plain = settings.model_copy(update={"twin_weight": 0, "return_steps": return_steps})
    np.testing.assert_allclose(values(trained(plain, tmp_path)), EXACT, atol=0.02)


def test_twins_teach_the_value_of_actions_that_are_not_taken(settings, tmp_path):
    greedy = settings.model_copy(update={"exploration": 0, "final_exploration": 0})
    np.testing.assert_allclose(values(trained(greedy, tmp_path)), EXACT, atol=0.02)


def test_actions_are_drawn_by_their_weights():
    drawn = draw_actions(np.tile([0, 1, 0, 3, 0], (4000, 1)), np.random.default_rng(0))
    assert set(drawn) == {1, 3}
    assert (drawn == 3).mean() == pytest.approx(0.75, abs=0.03)


def test_a_seed_reproduces(settings, tmp_path):
    first, again, other = (values(trained(settings, tmp_path, seed, 40)) for seed in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).any()


def targets_of(settings, online, target, trace=1.0, **columns):
    """Of one sequence. Both networks are linear, with these weights [action, feature]."""
    layer = torch.nn.Linear(*np.shape(online)[::-1], bias=False)
    learner = DoubleDQN(DuelingNetwork(layer), settings, CPU, 1, trace=trace)
    learner.online.advantages.weight.data = torch.tensor(online)
    learner.target.advantages.weight.data = torch.tensor(target)
    batch = {name: torch.tensor(column)[:, None] for name, column in columns.items()}
    return learner.targets(batch)[:, 0].tolist()


@pytest.mark.parametrize(("ended", "expected"), [(False, 1 + 0.9 * 10), (True, 1)])
def test_the_online_network_picks_an_allowed_action_and_the_target_values_it(
    settings, ended, expected
):
    networks = [[1.0], [2.0], [9.0]], [[50.0], [10.0], [70.0]]
    sequence = {"features": [[0.0], [1.0]], "allowed": [[True, True, False]] * 2, "actions": [0, 0]}
    targets = targets_of(settings, *networks, **sequence, rewards=[1.0, 5.0], ended=[ended, False])
    assert targets == pytest.approx([expected])


def test_a_lambda_return_adds_a_share_of_the_later_errors_until_the_race_ends(settings):
    values = [[9, 0.5, 0.6, 0.2, 7], [9, 0.4, 0.6, 0.2, 7]]  # of the best action, and the one taken
    targets = targets_of(
        settings.model_copy(update={"discount": 1}),
        values,
        values,
        trace=0.5,
        features=np.eye(5).tolist(),
        allowed=[[True, True]] * 5,
        actions=[1] * 5,
        rewards=[0.0, 0, 1, 0, 0],
        ended=[False, False, True, False, False],
    )
    assert targets == pytest.approx([0.5 + 0.5 * (0.8 - 0.4), 0.6 + 0.5 * (1 - 0.6), 1, 7])


@pytest.mark.parametrize("stride", [1, 2])
def test_the_replay_buffer_keeps_the_latest_rows_and_samples_them_in_order(stride):
    buffer = ReplayBuffer(10, sequence_length=3, stride=stride)
    for first, count in ((0, 8), (8, 14), (22, 4)):
        buffer.add({"features": np.arange(first, first + count)})
    sequences = buffer.sample(200, np.random.default_rng(0))["features"]
    assert (np.diff(sequences, axis=0) == stride).all()
    assert set(sequences.ravel()) == set(range(16, 26))


def test_a_ramp_spreads_the_result_and_waits_for_the_end_of_every_race():
    ramp, settled = RewardRamp(races=2), []
    for results in zip([0, 0, 0, 1, 0, -1, 0], [0, -1, 0, 0, 0, 0, 0], strict=True):
        rewards = np.array(results, np.float32)
        settled.append(
            ramp.settled({"rewards": rewards, "ended": rewards != 0})["rewards"].tolist()
        )
    assert settled == [[], [], [], [0.25, -0.5, 0.5, -1], [], [], []]


def test_a_checkpoint_restores_all_of_the_learner_and_keeps_the_best_model(settings, tmp_path):
    first = trained(settings, tmp_path, steps=40)
    first.task.scores = [0.2, 0.9, 0.5]
    for _ in range(3):
        first.checkpoint()
    assert (first.task.saved, first.run.chosen["score"]) == ([2, 1], 0.9)

    state, run = load_checkpoint(tmp_path)
    second = Trainer(Corridor(settings), run, tmp_path, CPU)
    second.resume(state)
    assert run == first.run
    np.testing.assert_equal(second.task.agent.state(), first.task.agent.state())
