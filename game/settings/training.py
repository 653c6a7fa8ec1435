"""The settings of training, for both scenes. config.yaml explains each field."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from game.rink.model import Numbers
from game.settings.learner import SceneTraining, Share, Weight

Name = Annotated[str, BeforeValidator(lambda name: name.lower() if isinstance(name, str) else name)]


class Reward(Numbers):
    time: Weight
    place: Weight
    win: Weight
    foul: Weight
    twitch: Weight
    margin: Share
    place_reach: float = Field(gt=0)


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
