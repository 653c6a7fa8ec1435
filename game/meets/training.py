"""What a career's skater trains between meets, and what that does to their body. It is a game's
invention, and no advice."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Self

import numpy as np
from pydantic import Field

from game.racing.pilots import load_pilot
from game.rink.bodies import as_body, relative
from game.rink.model import BODY, Body, Conditions
from game.rink.piloted import PilotedRaces
from game.rink.race import Races
from game.support.checked import Checked

Focus = Literal["starts", "endurance", "corners", "rest"]


class Block(NamedTuple):
    about: str
    changes: dict[str, float]  # by trait of the body, as a share


BLOCKS: dict[Focus, Block] = {
    "starts": Block(
        "A quicker start and a sharper attack. You tire sooner.",
        {"push": 0.04, "peak_power": 0.06, "aerobic_power": -0.025},
    ),
    "endurance": Block(
        "You hold a pace for longer. The start gets slower.",
        {"aerobic_power": 0.025, "push": -0.03, "peak_power": -0.05},
    ),
    "corners": Block(
        "More grip, fewer slips and falls. You lose some reserve.",
        {"grip": 0.025, "unevenness": -0.08, "reserve": -0.015},
    ),
    "rest": Block("Your legs are fresh again. You gain no strength.", {}),
}
KEPT = 0.7  # share of each earlier block's effect that outlasts the next
GROWTH = 0.45  # share of the gap to the ceiling that a block closes
CEILING = 1.07  # times the level's strength
LOAD, MOST_LOAD = 0.012, 5  # share of the reserve lost to each block since a rest; and blocks


class Condition(Checked):
    strength: float = Field(ge=0.3, le=1.5)  # as a share of the usual body's
    emphasis: dict[Focus, float] = Field(default_factory=dict)  # in blocks, fading
    load: int = Field(default=0, ge=0, le=MOST_LOAD)

    def trained(self, focus: Focus, level: float) -> Self:
        """Among skaters of the strength `level`: one grows only as far as the company."""
        emphasis = {name: KEPT * blocks for name, blocks in self.emphasis.items()}
        if focus == "rest":
            return self.model_copy(update={"emphasis": emphasis, "load": 0})
        emphasis[focus] = emphasis.get(focus, 0.0) + 1
        strength = self.strength + GROWTH * max(CEILING * level - self.strength, 0)
        load = min(self.load + 1, MOST_LOAD)
        return self.model_copy(update={"strength": strength, "emphasis": emphasis, "load": load})

    def body(self, usual: Body) -> Body:
        traits = np.array([relative(usual, self.strength).record()], BODY)
        traits["reserve"] *= 1 - LOAD * self.load
        for focus, blocks in self.emphasis.items():
            for trait, change in BLOCKS[focus].changes.items():
                traits[trait] *= 1 + change * blocks
        return as_body(traits[0])


def times_alone(bodies: Sequence[Body], distance: int, conditions: Conditions) -> list[float]:
    """Seconds for a time trial in each, on an average day with no wavering."""
    records = np.array([[body.record()] for body in bodies], BODY)
    records["unevenness"] = 0.0
    physics = conditions.physics.model_copy(update={"fall_rate": 0.0})
    conditions = conditions.model_copy(update={"physics": physics})
    races = Races.at_start(conditions, distance, np.zeros(len(bodies), int), records)
    races.skaters["form"], races.skaters["reaction"] = 1.0, conditions.rules.mean_reaction
    *_, finished = PilotedRaces(races, [load_pilot("time_trial")]).ticks()
    return list(finished["end_time"][:, 0].tolist())
