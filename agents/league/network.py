"""The league's networks: the agent's, one of everyone's chances, and one of their kinds."""

import math

import numpy as np
import torch
from torch import nn

from agents.ddqn.double_dqn import DoubleDQN
from agents.ddqn.layers import Layer
from agents.ddqn.learner import Learner, Tensors
from agents.ddqn.network import QNetwork, perceptron, plain_layers, set_layers
from agents.ddqn.replay_buffer import Batch, ReplayBuffer
from agents.league.trials import TRIAL_PREFIX
from agents.tactics.chances import INPUT_COUNT
from agents.tactics.features import FEATURE_COUNT, ORDER_COUNT
from agents.tactics.guessing import CLUE_COUNT, KINDS
from agents.tactics.pilot import OUTPUT_COUNT
from game.rink.model import CHANCE_PLACES
from game.settings.league import League
from game.settings.learner import DQNSettings

ADVANTAGE_SCALE = 0.03  # one order matters far less than the state that it is given in
RETURN_STEPS = 16  # orders of one skater that are learned from together
CHANCE_MEMORY = 0.4  # times the size of the agent's replay buffer, for chances and for kinds
TRIAL_MEMORY, TRIAL_REUSE = 0.6, 6.0  # times those of the agent's steps
TRIAL_WEIGHT = 200.0  # steps that one choice's trials count as, since they hold far less luck
# The error of a candidate that seems worse by this much counts e times less. Only the order of the
# best few decides a race, and a small network cannot also learn just how bad the rest are.
FOCUS = 0.006
KIND_FORGETTING = 0.02  # share of the count of each kind that an update replaces


class TacticalNetwork(QNetwork):
    """A dueling network. An action is an order with a way of cornering, and its advantage is the
    sum of one output for each.

    In training, a row of input has the features and then the probability with which the exploring
    policy took each order and each way of cornering. The advantages are measured from their mean
    under that policy, so they take up none of the state value's errors, which would drown them.
    """

    def __init__(self, settings: League) -> None:
        super().__init__()
        width, hidden = settings.shared_layer, settings.hidden_layers
        self.shared = nn.Sequential(nn.Linear(FEATURE_COUNT, width), nn.ReLU(inplace=True))
        self.advantages = perceptron((width, *hidden, OUTPUT_COUNT))
        self.state_value = perceptron((width, *hidden, 1))
        # In the shared layer, the state value's errors would drown what trials have to teach.
        self._value_shapes_shared = not settings.trial_share

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        features, probabilities = inputs.float().tensor_split([FEATURE_COUNT], 1)
        hidden = self.shared(features)
        advantages = ADVANTAGE_SCALE * self.advantages(hidden)
        mean = (probabilities * advantages).sum(1, keepdim=True)
        state_value = self.state_value(hidden if self._value_shapes_shared else hidden.detach())
        values: torch.Tensor = state_value - mean + _by_action(advantages)
        return values

    def action_advantages(self, inputs: torch.Tensor) -> torch.Tensor:
        return _by_action(self.advantages(self.shared(inputs[:, :FEATURE_COUNT].float())))

    def layers(self) -> list[Layer]:
        """From the features to the advantages, which are all that choosing takes."""
        *inner, (weights, biases) = plain_layers(self.shared) + plain_layers(self.advantages)
        scale = np.float32(ADVANTAGE_SCALE)
        return [*inner, (weights * scale, biases * scale)]

    def set_layers(self, layers: list[Layer]) -> None:
        """The reverse of `layers`. A model holds no state value, so that is learned afresh."""
        *inner, (weights, biases) = layers
        last = weights / ADVANTAGE_SCALE, biases / ADVANTAGE_SCALE
        set_layers(nn.Sequential(self.shared, self.advantages), [*inner, last])

    def hold_policy(self, held: bool) -> None:
        """While it is held, the large first errors of a new state value cannot spoil the policy."""
        for part in (self.shared, self.advantages):
            part.requires_grad_(not held)


def _by_action(outputs: torch.Tensor) -> torch.Tensor:
    """[row, action], numbered as `action_of` numbers them."""
    return (outputs[:, :ORDER_COUNT, None] + outputs[:, None, ORDER_COUNT:]).flatten(1)


class TacticalLearner(DoubleDQN[TacticalNetwork]):
    """A Double DQN that also fits its advantages to the scores of any trials that it is given."""

    def __init__(
        self, league: League, dqn: DQNSettings, device: torch.device, updates_per_row: float
    ) -> None:
        super().__init__(TacticalNetwork(league), dqn, device, updates_per_row, trace=league.trace)
        self.trials = ReplayBuffer(int(dqn.memory * TRIAL_MEMORY), sequence_length=1)
        self.trials_at_once = math.ceil(TRIAL_REUSE * league.trial_share * dqn.batch)
        self.trial_weight = TRIAL_WEIGHT * league.trial_share

    def learn(self, new: Batch, share_done: float, random: np.random.Generator) -> None:
        self._random, tried = random, [name for name in new if name.startswith(TRIAL_PREFIX)]
        if tried:
            self.trials.add({name.removeprefix(TRIAL_PREFIX): new[name] for name in tried})
        super().learn({name: new[name] for name in new if name not in tried}, share_done, random)

    def loss(self, batch: Tensors) -> torch.Tensor:
        if not len(self.trials):
            return super().loss(batch)
        trials = self.tensors(self.trials.sample(self.trials_at_once, self._random))
        advantages = ADVANTAGE_SCALE * self.online.action_advantages(trials["features"][0])
        tried = advantages.gather(1, trials["actions"][0].long())
        errors, shares = tried - trials["values"][0], (tried.detach() / FOCUS).softmax(1)
        # What the trials of one moment share is their luck, and the value of the state.
        errors = errors - (shares * errors).sum(1, keepdim=True)
        return super().loss(batch) + self.trial_weight * (shares * errors.square()).sum(1).mean()


def tactical_learner(
    settings: League, device: torch.device, memory_share: float = 1, reuse_factor: float = 1
) -> TacticalLearner:
    """A race is paid only at its end, up to 100 orders away, so nothing is discounted."""
    learner = settings.learner
    dqn = DQNSettings(
        **learner.model_dump() | {"memory": max(int(learner.memory * memory_share), 100)},
        loss="squared",
        discount=1,
        return_steps=RETURN_STEPS,
        warm_up=0,
        twin_weight=0,
    )
    updates_per_row = reuse_factor * settings.reuse / learner.batch
    return TacticalLearner(settings, dqn, device, updates_per_row)


class _MomentLearner(Learner[nn.Sequential]):
    """It learns from single moments of races, with a network of these layer `sizes`."""

    def __init__(self, sizes: tuple[int, ...], settings: League, device: torch.device) -> None:
        learner = settings.learner
        buffer = ReplayBuffer(int(learner.memory * CHANCE_MEMORY), sequence_length=1)
        updates_per_row = settings.reuse / learner.batch
        super().__init__(perceptron(sizes), learner, device, buffer, learner.batch, updates_per_row)


class ChanceLearner(_MomentLearner):
    """It learns from how races went on to end, so that its chances are calibrated."""

    def __init__(self, settings: League, device: torch.device) -> None:
        super().__init__((INPUT_COUNT, *settings.chance_layers, CHANCE_PLACES), settings, device)

    def loss(self, batch: Tensors) -> torch.Tensor:
        logits = self.online(batch["features"].float())
        return nn.functional.binary_cross_entropy_with_logits(logits, batch["placed"].float())


class KindLearner(_MomentLearner):
    """It learns to tell pilots apart. Each kind counts alike, however often the league meets it."""

    def __init__(self, settings: League, device: torch.device) -> None:
        super().__init__((CLUE_COUNT, *settings.kind_layers, len(KINDS)), settings, device)
        self._seen = torch.ones(len(KINDS), device=device)

    def loss(self, batch: Tensors) -> torch.Tensor:
        logits, kinds = self.online(batch["features"][0].float()), batch["kinds"][0].long()
        self._seen.lerp_(nn.functional.one_hot(kinds, len(KINDS)).sum(0).float(), KIND_FORGETTING)
        # With each kind's frequency added here, the network's own outputs leave it out.
        return nn.functional.cross_entropy(logits + (1 + self._seen).log(), kinds)
