"""The widths of a run's networks, where those come from what the run begins with."""

import re
from itertools import starmap

from agents.ddqn.layers import Layer
from agents.ddqn.run import State
from agents.tactics.pilot import TacticalPilot
from game.settings.league import League


def widened_for(settings: League, agent: TacticalPilot) -> League:
    """The settings, with each layer at least as wide as the agent's."""

    def wider(widths: tuple[int, ...], layers: list[Layer]) -> tuple[int, ...]:
        own = [len(biases) for _, biases in layers[:-1]]
        return (
            tuple(starmap(max, zip(widths, own, strict=True)))
            if len(own) == len(widths)
            else widths
        )

    return _with_widths(
        settings,
        wider((settings.shared_layer, *settings.hidden_layers), agent.layers),
        wider(settings.chance_layers, agent.chance_layers),
        wider(settings.kind_layers, agent.kind_layers),
    )


def as_in_checkpoint(settings: League, state: State) -> League:
    def widths(network: str) -> tuple[int, ...]:
        layers = (re.fullmatch(rf"{network}(\d+)\.bias", name) for name in state)
        return tuple(
            state[m[0]].size for m in sorted(filter(None, layers), key=lambda m: int(m[1]))
        )

    if not (shared := widths("agent/online/shared.")):
        return settings
    policy = *shared, *widths("agent/online/advantages.")[:-1]
    kinds = widths("kinds/online/")[:-1] if "kinds/updates" in state else settings.kind_layers
    return _with_widths(settings, policy, widths("chances/online/")[:-1], kinds)


def _with_widths(
    settings: League, policy: tuple[int, ...], chances: tuple[int, ...], kinds: tuple[int, ...]
) -> League:
    widths = {"shared_layer": policy[0], "hidden_layers": policy[1:]}
    return settings.model_copy(update=widths | {"chance_layers": chances, "kind_layers": kinds})
