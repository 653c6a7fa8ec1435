"""The settings of relays, and of training their agent. config.yaml explains each field."""

from pydantic import Field

from game.rink.model import Spread
from game.settings.learner import DQNSettings, Layers, Share, Weight
from game.support.checked import Checked


class RelayReward(Checked):
    win: Weight
    margin: Weight
    penalty: Weight


class RelayTraining(Checked):
    minutes: float = Field(gt=0)
    checkpoint_every: float = Field(gt=0)
    validation_races: int = Field(ge=1, le=100_000)
    races_at_once: int = Field(ge=1, le=8192)
    self_play_share: Share
    hidden_layers: Layers
    trace: Share
    reuse: float = Field(gt=0, le=100)
    temperature: float = Field(gt=0, le=1)
    final_temperature: float = Field(gt=0, le=1)
    learner: DQNSettings
    reward: RelayReward


class RelaySettings(Checked):
    strength: float = Field(ge=0.3, le=1.5)
    spread: Spread
    training: RelayTraining

    @property
    def within_a_race(self) -> Spread:
        """The spread of rivals drawn around a given team, which sets the level of the race."""
        return self.spread.model_copy(update={"heat": 0.0})
