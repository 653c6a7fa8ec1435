"""The settings of the league in which the agent trains. config.yaml explains each field."""

from typing import Annotated, Self

from pydantic import Field

from game.rink.model import MAX_SKATERS
from game.settings.learner import Layers, LearnerSettings, Share, Weight
from game.settings.training import Name
from game.support.checked import Checked


class LeagueReward(Checked):
    goal: Weight
    beaten: Weight
    margin: Weight
    clock: Weight
    penalty: Weight
    fall: Weight


class League(Checked):
    minutes: float = Field(gt=0)
    checkpoint_every: float = Field(gt=0)
    validation_races: int = Field(ge=1, le=100_000)
    ticks_at_once: int = Field(ge=1, le=10_000_000)
    batches_at_once: int = Field(ge=1, le=256)
    distances: tuple[int, ...] = Field(min_length=1)
    field_sizes: tuple[Annotated[int, Field(ge=1, le=MAX_SKATERS)], ...] = Field(min_length=1)
    bodies: tuple[Name, ...] = Field(min_length=1)
    relatives_share: Share
    equal_share: Share
    qualifying_share: Share
    members: tuple[str, ...] = Field(min_length=1)
    self_play_share: Share
    exploiter_share: Share
    lone_share: Share
    self_every: int = Field(ge=0)
    hold_policy: int = Field(ge=0)
    shared_layer: int = Field(ge=1, le=1024)
    hidden_layers: Layers
    chance_layers: Layers
    kind_layers: Layers
    trace: Share
    trial_share: Share
    tried_within: float = Field(ge=0)
    reuse: float = Field(gt=0, le=100)
    temperature: float = Field(gt=0, le=1)
    final_temperature: float = Field(gt=0, le=1)
    waiting_bias: Share
    learner: LearnerSettings
    reward: LeagueReward

    def exploiting(self, pilot: str, body: str) -> Self:
        """For one seat among four of `pilot`, all in that body and racing to win."""
        changes = {
            "members": (pilot,),
            "distances": tuple(d for d in self.distances if 500 <= d <= 1500) or self.distances,
            "field_sizes": (5,),
            "bodies": (body,),
            "self_every": 0,
            "waiting_bias": 0.0,
        }
        never = "relatives_share", "qualifying_share", "self_play_share", "exploiter_share"
        shares = dict.fromkeys(never, 0.0) | dict.fromkeys(("equal_share", "lone_share"), 1.0)
        return self.model_copy(update=changes | shares)
