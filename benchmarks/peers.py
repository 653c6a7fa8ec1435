"""Other libraries' speed on this machine, for `bench`. The `peers` extra installs them."""

import time
import warnings
from importlib.util import find_spec

from game.settings.config import Config

HIGHWAY_STEPS, OTHER_VEHICLES = 400, 4
SB3_WARM_UP, SB3_STEPS = 1000, 10_000


def highway_env(config: Config) -> dict[str, float]:
    if not find_spec("highway_env"):
        return {}
    import gymnasium

    with warnings.catch_warnings(action="ignore"):  # that racetrack-v0 has a successor
        env = gymnasium.make("highway_env:racetrack-v0", config={"other_vehicles": OTHER_VEHICLES})
    env.reset(seed=0)
    env.action_space.seed(0)
    seconds = 0.0
    for _ in range(HIGHWAY_STEPS):
        action, began = env.action_space.sample(), time.perf_counter()
        _, _, terminated, truncated, _ = env.step(action)
        seconds += time.perf_counter() - began
        if terminated or truncated:
            env.reset()
    return {"highway_env_steps_per_s": HIGHWAY_STEPS / seconds}


def stable_baselines(config: Config) -> dict[str, float]:
    """Its DQN with its own defaults, on our environment."""
    if not find_spec("stable_baselines3"):
        return {}
    import gymnasium
    from stable_baselines3 import DQN

    from agents.rink.environment import ENVIRONMENT

    model = DQN("MlpPolicy", gymnasium.make(ENVIRONMENT), buffer_size=100_000, seed=0, device="cpu")
    model.learn(SB3_WARM_UP)
    began = time.perf_counter()
    model.learn(SB3_STEPS, reset_num_timesteps=False)
    return {"sb3_steps_per_s": SB3_STEPS / (time.perf_counter() - began)}
