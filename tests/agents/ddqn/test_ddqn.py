import itertools

import numpy as np
import pytest
import torch

from agents.ddqn.learner import DoubleDQN, draw_actions
from agents.ddqn.memory import Batch, Memory, Outcome, Situation
from agents.ddqn.network import QNetwork
from agents.ddqn.run import Run, load_checkpoint
from agents.ddqn.training import Trainer

CPU = torch.device("cpu")


class Corridor:
    """Walking on for three steps pays 1; leaving pays 0.3 at once. Action 2 is never allowed."""

    twin_weights, ramped = 1 - np.eye(3), False

    def __init__(self):
        self.saved = []

    def network(self):
        return QNetwork(torch.nn.Linear(3, 3), torch.nn.Linear(3, 1))

    def begin(self, random):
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

    def validate(self, network):
        return {"score": self.scores.pop(0)}

    def save_model(self, network, path):
        self.saved.append(len(self.scores))


@pytest.fixture
def settings(config):
    changes = {"learning_rate": 0.03, "final_learning_rate": 0.001, "discount": 0.9, "batch": 64}
    changes |= {"return_steps": 1, "warm_up": 50, "target_every": 10}
    return config.training.learner.model_copy(update=changes | {"exploration": 1, "memory": 5000})


def trained(settings, folder, seed=0, steps=600):
    run = Run(scene="test", seed=seed, minutes=steps / 60)
    trainer = Trainer(Corridor(), settings, np.inf, run, folder, CPU)
    list(trainer.train(clock=itertools.count().__next__))
    return trainer


def values(trainer):
    return trainer.learner.average(torch.eye(3)).detach().numpy()[:, :2]


EXACT = [[0.3, 0.81], [0.3, 0.9], [0.3, 1.0]]


def test_it_learns_the_exact_values_of_a_tiny_problem(settings, tmp_path):
    plain = settings.model_copy(update={"twin_weight": 0})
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


def test_the_online_network_picks_an_allowed_action_and_the_target_values_it(settings):
    learner = DoubleDQN(QNetwork(torch.nn.Linear(1, 3, bias=False)), settings, CPU)
    learner.online.advantages.weight.data = torch.tensor([[1.0], [2.0], [9.0]])
    learner.target.advantages.weight.data = torch.tensor([[50.0], [10.0], [70.0]])
    one, allowed = np.ones((1, 1), np.float32), np.array([[True, True, False]])
    batch = Batch(one, np.array([0]), one[0], one, allowed, one[0] / 2)
    assert learner.targets(batch).item() == 1 + 10 / 2


def test_n_step_returns_stop_at_the_end_of_a_race_and_survive_the_ring():
    def situation(step):
        return Situation(np.array([[step]], np.float32), np.ones((1, 1), bool))

    memory = Memory(6, situation(0), steps=2, discount=0.5)
    for step in range(9):
        outcome = Outcome(situation(step + 1), np.array([step]), np.array([step == 5]))
        memory.add(situation(step), np.array([0]), outcome)
    batch = memory.sample(200, np.random.default_rng(0))
    seen = np.transpose(
        [batch.features[:, 0], batch.rewards, batch.later_features[:, 0], batch.later_weight]
    )
    assert np.unique(seen, axis=0).tolist() == [
        [3, 5, 5, 0.25],
        [4, 6.5, 6, 0],
        [5, 5, 7, 0],
        [6, 9.5, 8, 0.25],
    ]


def test_a_ramp_spreads_the_result_and_waits_for_the_end_of_the_race():
    situations = [Situation(np.array([[step]]), np.ones((1, 1), bool)) for step in range(10)]
    memory = Memory(100, situations[0], steps=1, discount=1, ramped=True)
    for step, result in enumerate([0, 0, 0, 1, 0, -1, 0, 0, 0]):
        outcome = Outcome(situations[step + 1], np.array([result]), np.array([result != 0]))
        memory.add(situations[step], np.array([0]), outcome)
    batch = memory.sample(200, np.random.default_rng(0))
    rewards = dict(zip(batch.features[:, 0], batch.rewards, strict=True))
    assert rewards == {0: 0.25, 1: 0.5, 2: 0.75, 3: 1, 4: -0.5}


def test_a_checkpoint_restores_all_of_the_learner_and_keeps_the_best_model(settings, tmp_path):
    first = trained(settings, tmp_path, steps=40)
    first.task.scores = [0.2, 0.9, 0.5]
    for _ in range(3):
        first.checkpoint()
    assert (first.task.saved, first.run.chosen["score"]) == ([2, 1], 0.9)

    state, run = load_checkpoint(tmp_path)
    second = Trainer(Corridor(), settings, np.inf, run, tmp_path, CPU)
    second.resume(state)
    assert run == first.run
    np.testing.assert_equal(second.learner.state(), first.learner.state())
