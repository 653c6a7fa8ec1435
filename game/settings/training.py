"""The settings of training, for both scenes. config.yaml explains each field."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from game.rink.model import Numbers
from game.support.checked import Checked

Share = Annotated[float, Field(ge=0, le=1)]
Name = Annotated[str, BeforeValidator(lambda name: name.lower() if isinstance(name, str) else name)]
Weight = Annotated[float, Field(ge=0, le=100)]
Layers = Annotated[tuple[Annotated[int, Field(ge=1, le=1024)], ...], Field(max_length=8)]


class Learner(Checked):
    learning_rate: float = Field(gt=0, le=1)
    final_learning_rate: float = Field(gt=0, le=1)
    loss: Literal["huber", "squared"]
    discount: Share
    return_steps: int = Field(ge=1, le=50)
    batch: int = Field(ge=1, le=65536)
    memory: int = Field(ge=100, le=10_000_000)
    warm_up: int = Field(ge=0)
    target_every: int = Field(ge=1)
    exploration: Share
    final_exploration: Share
    twin_weight: Weight
    averaging: float = Field(gt=0, le=1)

    @model_validator(mode="after")
    def _twins_are_alike(self) -> Self:
        if self.twin_weight and self.return_steps > 1:
            raise ValueError("a twin lasts one step: set return_steps to 1, or twin_weight to 0")
        return self


class Reward(Numbers):
    time: Weight
    place: Weight
    win: Weight
    foul: Weight
    twitch: Weight
    margin: Share
    place_reach: float = Field(gt=0)


class SceneTraining(Checked):
    minutes: float = Field(gt=0)
    races_at_once: int = Field(ge=1, le=8192)
    dueling: bool
    hidden_layers: Layers
    value_layers: Layers
    checkpoint_every: float = Field(gt=0)
    validation_races: int = Field(ge=1, le=100_000)
    learner: Learner


class Training(SceneTraining):
    distances: tuple[int, ...] = Field(min_length=1)
    bodies: tuple[Name, ...] = Field(min_length=1)
    replayed_races: int = Field(ge=0, le=5000)
    replayed_share: Share
    inputs: Literal["rink", "paper"]
    masked: bool
    reward_kind: Literal["race", "paper"]
    reward: Reward


class RoadTraining(SceneTraining):
    image: Literal["bars", "stacked"]
    duel: bool
    ramped: bool
    most_races: int = Field(ge=0)
