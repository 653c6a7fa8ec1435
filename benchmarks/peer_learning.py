"""`python -m benchmarks.peer_learning`: our Double DQN and Stable-Baselines3's DQN on `Orders-v0`.

Each run has ten minutes of one core's time, and is then scored on races that it has not met.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import gymnasium
import numpy as np
import torch
from scipy.special import softmax
from stable_baselines3 import DQN

from agents.ddqn.layers import Layer, apply_layers
from agents.ddqn.run import Run
from agents.ddqn.stepwise import draw_actions
from agents.ddqn.training import Rollout, Task, Trainer
from agents.league.network import tactical_learner
from agents.rink.environment import ORDERS_ENVIRONMENT
from agents.tactics.features import ORDER_COUNT
from agents.tactics.ordered import action_of
from agents.tactics.pilot import EPSILON
from game.rink.orders import Cornering, Order
from game.settings.config_file import load_config

Policy = Callable[[np.ndarray, np.ndarray], np.ndarray]  # from features and masks to actions

RACES_AT_ONCE = 400  # in our training
TEST_RACES, TEST_SEED = 2000, 10**9


def probabilities(outputs: np.ndarray, possible: np.ndarray, temperature: float) -> np.ndarray:
    """The league's exploring policy, for a network's outputs for the orders or for cornering."""
    by_value = softmax(np.where(possible, outputs, -np.inf) / temperature, axis=1)
    epsilon = EPSILON * temperature
    return np.asarray((1 - epsilon) * by_value + epsilon * possible / possible.sum(1)[:, None])


def policy_of(
    layers: list[Layer], features: np.ndarray, masks: np.ndarray, temperature: float
) -> tuple[np.ndarray, np.ndarray]:
    """The probabilities of each order, and of each way of cornering."""
    orders, cornering = np.hsplit(apply_layers(layers, features), [ORDER_COUNT])
    return (
        probabilities(orders, masks[:, :: len(Cornering)], temperature),
        probabilities(cornering, np.ones(cornering.shape, bool), temperature),
    )


class EnvironmentTask(Task[Rollout]):
    """The league's learner with its usual settings, but with the environment as all its races."""

    checkpoint_every, validation_adds_rivals = np.inf, False

    def __init__(self) -> None:
        self.settings = load_config().league
        self.races = gymnasium.make_vec(ORDERS_ENVIRONMENT, RACES_AT_ONCE)

    def make_learners(self, device: torch.device) -> dict:
        self.agent = tactical_learner(self.settings, device)
        return {"agent": self.agent}

    def begin(self, random: np.random.Generator) -> None:
        self.random = random
        self.races.reset(seed=random.integers(TEST_SEED, size=RACES_AT_ONCE).tolist())

    def next_rollouts(self, share_done: float) -> list[Callable[[], Rollout]]:
        first, final = self.settings.temperature, self.settings.final_temperature
        temperature = first * (final / first) ** share_done
        return [partial(self.rollout, self.agent.average.layers(), temperature)]

    def rollout(self, layers: list[Layer], temperature: float) -> Rollout:
        """One whole race of each environment."""
        features, info = self.races.reset()
        going, steps = np.ones(RACES_AT_ONCE, bool), []
        while going.any():
            policy = policy_of(layers, features, info["action_mask"], temperature)
            order, cornering = (draw_actions(part, self.random) for part in policy)
            step = {
                "features": np.hstack([features, *policy], dtype=np.float16),
                "allowed": info["action_mask"],
                "actions": action_of(order + 1, cornering),
                "going": going,
            }
            features, rewards, ended, _, info = self.races.step(step["actions"])
            steps.append(step | {"rewards": rewards.astype(np.float32), "ended": ended})
            going = going & ~ended
        by_race = {name: np.stack([step[name] for step in steps], 1) for name in steps[0]}
        kept = by_race.pop("going")
        batch = {name: column[kept] for name, column in by_race.items()}
        return Rollout({"agent": batch}, int(kept.sum()), RACES_AT_ONCE)

    def validate(self) -> dict[str, float]:
        raise NotImplementedError("this benchmark takes no checkpoints")

    def save_model(self, path: Path) -> None:
        raise NotImplementedError("this benchmark takes no checkpoints")


def greedy(layers: list[Layer], features: np.ndarray, masks: np.ndarray) -> np.ndarray:
    orders, cornering = policy_of(layers, features, masks, temperature=1e-9)
    return action_of(orders.argmax(1) + 1, cornering.argmax(1))


def ours(seed: int, minutes: float) -> tuple[Policy, int]:
    task, run = EnvironmentTask(), Run(scene="rink", seed=seed, minutes=minutes)
    trainer = Trainer(task, run, Path(), torch.device("cpu"), one_core=True)
    for _ in trainer.train(clock=time.process_time):
        pass
    return partial(greedy, task.agent.average.layers()), run.steps


def stable_baselines(seed: int, minutes: float) -> tuple[Policy, int]:
    """With its defaults, which know no action mask. Its ε falls by the clock, since the number of
    steps is not known beforehand."""
    model = DQN("MlpPolicy", gymnasium.make(ORDERS_ENVIRONMENT), seed=seed, device="cpu")
    end = time.process_time() + 60 * minutes
    model.exploration_schedule = lambda _: float(
        np.interp(
            1 - (end - time.process_time()) / 60 / minutes,
            (0, model.exploration_fraction),
            (model.exploration_initial_eps, model.exploration_final_eps),
        )
    )
    model.learn(10**9, callback=lambda *_: time.process_time() < end)
    return lambda features, _: model.predict(features, deterministic=True)[0], model.num_timesteps


def constant(features: np.ndarray, masks: np.ndarray) -> np.ndarray:
    return action_of(np.full(len(features), Order.FLAT_OUT), np.full(len(features), Cornering.SAFE))


def score(policy: Policy) -> str:
    races = gymnasium.make_vec(ORDERS_ENVIRONMENT, TEST_RACES)
    features, info = races.reset(seed=TEST_SEED)
    places, times = np.full(TEST_RACES, -1), np.zeros(TEST_RACES)
    while (places < 0).any():
        features, _, ended, _, info = races.step(policy(features, info["action_mask"]))
        first = ended & (places < 0)
        places[first], times[first] = info["place"][first], info["time"][first]
    return (
        f"{np.mean(places == 1):.1%} wins, {np.mean(places > 0):.1%} clean, "
        f"mean time {times[places > 0].mean():.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    options = parser.parse_args()
    torch.set_num_threads(1)
    print(f"constant: {score(constant)}", flush=True)  # which also compiles the engine
    for seed in options.seeds:
        for train in (ours, stable_baselines):
            policy, steps = train(seed, options.minutes)
            print(f"{train.__name__}, seed {seed}: {steps:,} steps, {score(policy)}", flush=True)


if __name__ == "__main__":
    main()
