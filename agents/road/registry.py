"""The riders that come with Inside Line."""

from functools import partial

import numpy as np

from agents.road.rider import TrainedRider
from agents.road.simple_riders import SIMPLE_RIDERS
from game.racing.pilots import ROAD, SHIPPED_AGENT
from game.road.observation import RoadPilot
from game.road.rules import RoadRules
from game.support import paths


def register_riders() -> None:
    ROAD.by_name |= {name: partial(_shipped_rider, name) for name in (SHIPPED_AGENT, "post")}
    ROAD.by_name |= SIMPLE_RIDERS
    ROAD.from_model = lambda path, label, rules, _: TrainedRider.load(path, label, rules)


def _shipped_rider(name: str, rules: RoadRules, _: np.random.Generator) -> RoadPilot:
    preset = name
    if name == SHIPPED_AGENT:
        preset = "duel" if rules.duel else "default"
    return TrainedRider.load(paths.ROAD_MODELS / preset / paths.MODEL_FILE, name, rules)
