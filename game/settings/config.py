"""The schema of config.yaml. That file holds every default and explains every field."""

from itertools import chain
from typing import Annotated, Any, Self, TypeVar

import numpy as np
from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

from game.rink.model import BODY, MAX_SKATERS, Body, Conditions, Spread
from game.road.rules import Course
from game.settings.league import League
from game.settings.learner import SceneTraining
from game.settings.relay import RelaySettings
from game.settings.stored import StoredBody
from game.settings.training import Name, RoadTraining, Training
from game.support.checked import Checked
from game.support.errors import UserError

KeyNames = Annotated[
    tuple[Name, ...],
    BeforeValidator(lambda keys: [keys] if isinstance(keys, str) else keys),
    Field(min_length=1),
]
Presets = dict[str, dict[str, Any]]  # by name, the settings that override `training`
Settings = TypeVar("Settings", bound=SceneTraining)

# The groups of key bindings that are active together, and so must not clash.
SCREENS = (
    ("viewing", "skating"),
    ("viewing", "two_players"),
    ("viewing", "riding"),
    ("viewing", "replay", "study"),
)


class RaceSettings(Checked):
    distance: int
    skaters: int = Field(ge=1, le=MAX_SKATERS)
    body: Name


class FieldSettings(Checked):
    men: Name
    women: Name
    spread: Spread

    @property
    def within_a_heat(self) -> Spread:
        """The spread of rivals drawn around a given skater, who sets the level of the heat."""
        return self.spread.model_copy(update={"heat": 0.0})


class PlaySettings(Checked):
    difficulty: Name
    levels: dict[str, Annotated[float, Field(ge=0.3, le=1.5)]]
    temperatures: dict[str, Annotated[float, Field(ge=0, le=1)]]
    looking_ahead: tuple[Name, ...]
    assist: bool
    steady_pace: float = Field(ge=0.5, le=1)
    countdown: int = Field(ge=0, le=10)

    def strength_at(self, difficulty: str | None) -> float:
        """The rivals' strength, as a share of the user's. With None the user only watches."""
        if difficulty is not None and difficulty not in self.levels:
            raise UserError(f"difficulty '{difficulty}': the levels are {', '.join(self.levels)}")
        return self.levels[difficulty] if difficulty else 1.0


class MeetSettings(Checked):
    carry_over: float = Field(ge=0, le=1)


class Bindings(Checked):
    """A group of actions, each with the names of its keys. config.yaml lists the actions."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, KeyNames]


class Keys(Checked):
    skating: Bindings
    two_players: Bindings
    riding: Bindings
    viewing: Bindings
    replay: Bindings
    study: Bindings

    @model_validator(mode="after")
    def _no_key_bound_twice(self) -> Self:
        for screen in SCREENS:
            actions = {"escape": "going back"}
            for action, names in chain(*(getattr(self, group) for group in screen)):
                for name in names:
                    if actions.setdefault(name, action) != action:
                        both = f"{actions[name]} and {action}".replace("_", " ")
                        raise ValueError(f"'{name}' cannot be the key for both {both}")
        return self


class Display(Checked):
    width: int = Field(ge=800, le=7680)
    height: int = Field(ge=450, le=4320)
    frame_rate: int = Field(ge=1, le=360)
    trail: float = Field(ge=0, le=5)
    volume: float = Field(ge=0, le=1)
    gif_width: int = Field(ge=480, le=1920)
    gif_rate: int
    video_width: int = Field(ge=480, le=3840)
    video_rate: int = Field(ge=10, le=60)

    @field_validator("gif_rate")
    @classmethod
    def _whole_hundredths(cls, rate: int) -> int:
        if rate not in (10, 20, 25, 50):
            raise ValueError("a GIF runs in true time only at 10, 20, 25 or 50 frames a second")
        return rate


class RoadSettings(Checked):
    course: Course
    turn_time: float = Field(ge=0.1, le=5)
    training: RoadTraining
    presets: Presets


def deep_merge(under: Any, over: Any) -> Any:
    if not isinstance(under, dict):
        return over
    if over == "":  # a heading with all its settings commented out
        return under
    if not isinstance(over, dict):
        return over
    return under | {key: deep_merge(under.get(key), value) for key, value in over.items()}


class SettingConflict(ValueError):
    """A setting that is fine by itself but does not agree with another."""

    def __init__(self, place: tuple[str, ...], cause: str) -> None:
        super().__init__(cause)
        self.place = place


def preset_of(training: Settings, presets: Presets, name: str) -> Settings:
    if name == "default":
        return training
    if name not in presets:
        raise UserError(f"preset '{name}': the presets are default, {', '.join(presets)}")
    return training.model_validate(deep_merge(training.model_dump(), presets[name]))


def _check_presets(training: SceneTraining, presets: Presets, place: tuple[str, ...]) -> None:
    for name in presets:
        try:
            preset_of(training, presets, name)
        except ValidationError as error:
            fault = error.errors()[0]
            raise SettingConflict((*place, name, *map(str, fault["loc"])), fault["msg"]) from None


class Config(Conditions):
    bodies: dict[str, StoredBody]  # with defaults for traits that older files lack
    race: RaceSettings
    field: FieldSettings
    play: PlaySettings
    meet: MeetSettings
    keys: Keys
    display: Display
    league: League
    training: Training
    presets: Presets
    relay: RelaySettings
    road: RoadSettings

    @model_validator(mode="after")
    def _settings_agree(self) -> Self:
        named_bodies: list[tuple[tuple[str, ...], str]] = [
            (("race", "body"), self.race.body),
            *((("training", "bodies"), body) for body in self.training.bodies),
            *((("league", "bodies"), body) for body in self.league.bodies),
            (("field", "men"), self.field.men),
            (("field", "women"), self.field.women),
        ]
        for place, name in named_bodies:
            if name not in self.bodies:
                raise SettingConflict(place, f"'{name}' is not a body: {', '.join(self.bodies)}")
        _check_presets(self.training, self.presets, ("presets",))
        _check_presets(self.road.training, self.road.presets, ("road", "presets"))
        if self.play.difficulty not in self.play.levels:
            cause = f"'{self.play.difficulty}' is not a level: {', '.join(self.play.levels)}"
            raise SettingConflict(("play", "difficulty"), cause)
        try:
            self.track.laps(self.race.distance)
        except UserError as error:
            raise SettingConflict(("race", "distance"), str(error)) from None
        return self

    @property
    def conditions(self) -> Conditions:
        return Conditions(track=self.track, physics=self.physics, rules=self.rules)

    def with_preset(self, name: str) -> Self:
        return self.model_copy(update={"training": preset_of(self.training, self.presets, name)})

    def body(self, name: str | None = None) -> Body:
        """Return the body of that name, or by default the one that `race.body` names."""
        name = (name or self.race.body).lower()
        if name not in self.bodies:
            raise UserError(f"body '{name}': the bodies are {', '.join(self.bodies)}")
        return self.bodies[name]

    def same_bodies(self, name: str | None = None, count: int | None = None) -> np.ndarray:
        """Return `count` equal BODY records. By default they are those of the usual race."""
        return np.full(count or self.race.skaters, self.body(name).record(), BODY)
