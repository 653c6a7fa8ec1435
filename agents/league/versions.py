"""Brings a league's checkpoint from before version 4 up to today's features and ways of cornering.
Its weights are [output, input], and its optimisers number them in the order of the layers."""

import re

from agents.ddqn.learner import NETWORKS
from agents.ddqn.run import State
from agents.league.network import ADVANTAGE_SCALE
from agents.tactics.versions import (
    HANDICAP,
    updated_policy,
    with_added_features,
    with_added_outputs,
)

MOMENTS = "exp_avg", "exp_avg_sq"  # that an optimiser keeps for each weight


def updated_checkpoint(state: State) -> State:
    state = dict(state)

    def copies(learner: str, parameter: str, number: int) -> list[str]:
        networks = [f"{learner}/{network}/{parameter}" for network in NETWORKS]
        moments = [f"{learner}/{number}/{moment}" for moment in MOMENTS]
        return networks + [name for name in moments if name in state]

    layers = sum(bool(re.fullmatch(r"agent/online/advantages.\d+.bias", name)) for name in state)
    last = f"advantages.{2 * layers - 2}"
    first_layers = {"agent": "shared.0", "exploiter": "shared.0", "chances": "0"}
    for learner, first in first_layers.items():
        for name in copies(learner, f"{first}.weight", 0):
            state[name] = with_added_features(state[name].T).T.copy()
    for learner in ("agent", "exploiter"):
        for name in copies(learner, f"{last}.weight", 2 * layers):
            state[name] = with_added_outputs(state[name].T).T.copy()
        for name in copies(learner, f"{last}.bias", 2 * layers + 1):
            handicap = HANDICAP / ADVANTAGE_SCALE if name.endswith("bias") else 0
            state[name] = with_added_outputs(state[name], handicap)
    for name in list(state):
        if name.startswith("member/") and name.endswith("/weights0"):
            state = updated_policy(state, name.removesuffix("weights0"))
    return state
