"""`python -m benchmarks.peer_learning`: Stable-Baselines3's DQN after ten minutes of training."""

import time

import gymnasium
import numpy as np
import torch
from stable_baselines3 import DQN

from agents.rink.environment import ENVIRONMENT

MINUTES, RACES = 10, 1000


def main() -> None:
    torch.set_num_threads(1)
    model = DQN("MlpPolicy", gymnasium.make(ENVIRONMENT), seed=1)
    end = time.monotonic() + 60 * MINUTES
    # The total only sets the schedule of exploration, to about what fits the time.
    model.learn(1_000_000, callback=lambda *_: time.monotonic() < end)

    races = gymnasium.make_vec(ENVIRONMENT, RACES)
    (features, _), places, times = races.reset(seed=0), np.full(RACES, -1), np.zeros(RACES)
    while (places < 0).any():
        features, _, ended, _, info = races.step(model.predict(features, deterministic=True)[0])
        first = ended & (places < 0)
        places[first], times[first] = info["place"][first], info["time"][first]
    print(
        f"{model.num_timesteps} steps: {np.mean(places == 1):.1%} wins, "
        f"{np.mean(places > 0):.1%} clean, mean time {times[places > 0].mean():.2f} s"
    )


if __name__ == "__main__":
    main()
