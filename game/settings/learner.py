"""The settings of the Double DQN, whatever it learns. config.yaml explains each field."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.support.checked import Checked

Share = Annotated[float, Field(ge=0, le=1)]
Weight = Annotated[float, Field(ge=0, le=100)]
Layers = Annotated[tuple[Annotated[int, Field(ge=1, le=1024)], ...], Field(max_length=8)]


class LearnerSettings(Checked):
    """What every network here is fitted by."""

    learning_rate: float = Field(gt=0, le=1)
    final_learning_rate: float = Field(gt=0, le=1)
    batch: int = Field(ge=1, le=65536)
    memory: int = Field(ge=100, le=10_000_000)
    target_every: int = Field(ge=1)
    averaging: float = Field(gt=0, le=1)


class DQNSettings(LearnerSettings):
    loss: Literal["huber", "squared"]
    discount: Share
    return_steps: int = Field(ge=1, le=50)
    warm_up: int = Field(ge=0)
    twin_weight: Weight

    @model_validator(mode="after")
    def _twins_are_alike(self) -> Self:
        if self.twin_weight and self.return_steps > 1:
            raise ValueError("a twin lasts one step: set return_steps to 1, or twin_weight to 0")
        return self


class StepwiseSettings(DQNSettings):
    """With the ε of ε-greedy exploration."""

    exploration: Share
    final_exploration: Share


class SceneTraining(Checked):
    """What the road and the rink's tick-level learner share."""

    minutes: float = Field(gt=0)
    races_at_once: int = Field(ge=1, le=8192)
    dueling: bool
    hidden_layers: Layers
    value_layers: Layers
    checkpoint_every: float = Field(gt=0)
    validation_races: int = Field(ge=1, le=100_000)
    learner: StepwiseSettings
