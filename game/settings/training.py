"""The settings of training, for both scenes. config.yaml explains each field."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from game.rink.model import Numbers
from game.settings.learner import Learner, Share, Weight
from game.support.checked import Checked

Name = Annotated[str, BeforeValidator(lambda name: name.lower() if isinstance(name, str) else name)]
Layers = Annotated[tuple[Annotated[int, Field(ge=1, le=1024)], ...], Field(max_length=8)]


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
