"""Two of the paper's baselines: a decision tree and a network that imitate recorded skating."""

import time

import numpy as np

from agents.evaluation.seeds import LAST_SEED, TRAINING_SEEDS
from agents.experiment.tree import TreePilot
from agents.scripts.scripted import ScriptedPilot
from agents.ticks.pilot import TickPilot
from game.rink.actions import ACTION_COUNT
from game.rink.bodies import drawn_bodies
from game.rink.observation import Observations
from game.rink.race import Races
from game.settings.config import Config

RECORDED_RACES = 120
LEAVES = 1500
LAYERS = (192, 128)
BATCH, LEARNING_RATE = 256, 0.001


def recorded_skating(
    config: Config, seed: int, count: int = RECORDED_RACES
) -> tuple[np.ndarray, np.ndarray]:
    """What the best script saw and did, in invented races in drawn bodies."""
    seeds = np.random.default_rng(seed).integers(TRAINING_SEEDS, LAST_SEED, count)
    bodies = drawn_bodies(config.body(), config.field.spread, seeds, config.race.skaters)
    races = Races.at_start(config.conditions, config.race.distance, seeds, bodies)
    script, seen, done = ScriptedPilot(), [], []
    while races.racing.any():
        race, seat = (index.copy() for index in np.nonzero(races.racing))
        observations, actions = Observations(races, race, seat), np.zeros(bodies.shape, int)
        actions[race, seat] = script.act(observations)
        seen.append(observations.features)
        done.append(actions[race, seat])
        races.step(actions)
    return np.concatenate(seen), np.concatenate(done)


def imitating_tree(features: np.ndarray, actions: np.ndarray, seed: int) -> TreePilot:
    from sklearn.tree import DecisionTreeClassifier

    fitted = DecisionTreeClassifier(max_leaf_nodes=LEAVES, random_state=seed).fit(features, actions)
    tree = fitted.tree_
    shares = np.zeros((tree.node_count, ACTION_COUNT), np.uint8)
    shares[:, fitted.classes_] = np.ceil(255 * tree.value[:, 0].clip(max=1))
    nodes = {"left": tree.children_left, "right": tree.children_right, "shares": shares}
    return TreePilot(nodes | {"feature": tree.feature.clip(0), "threshold": tree.threshold})


def imitating_network(
    features: np.ndarray, actions: np.ndarray, seed: int, seconds: float, config: Config
) -> TickPilot:
    import torch

    from agents.ddqn.network import use_one_core_well
    from agents.ticks.network import TickNetwork

    use_one_core_well()
    torch.manual_seed(seed)
    plain = {"masked": True, "dueling": False, "hidden_layers": LAYERS}
    network = TickNetwork(config.training.model_copy(update=plain))
    optimiser = torch.optim.Adam(network.parameters(), fused=True)
    seen, done, began = torch.from_numpy(features), torch.from_numpy(actions), time.monotonic()
    while (share_done := (time.monotonic() - began) / seconds) < 1:
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - share_done)
        rows = torch.randint(len(done), (BATCH,))
        optimiser.zero_grad()
        torch.autograd.backward(torch.nn.functional.cross_entropy(network(seen[rows]), done[rows]))
        optimiser.step()
    return network.as_pilot()
