"""The shape of config.yaml, which holds every default and explains every field."""

from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field, ValidationError, field_validator, model_validator

from game.errors import UserError
from game.rink.model import BODY, MAX_SEATS, Body, Checked, Conditions, Numbers, Spread

Name = Annotated[str, BeforeValidator(lambda name: name.lower() if isinstance(name, str) else name)]
KeyNames = Annotated[
    tuple[Name, ...],
    BeforeValidator(lambda keys: [keys] if isinstance(keys, str) else keys),
    Field(min_length=1),
]
Share = Annotated[float, Field(ge=0, le=1)]
Weight = Annotated[float, Field(ge=0, le=100)]
Layers = Annotated[tuple[Annotated[int, Field(ge=1, le=1024)], ...], Field(max_length=8)]


class RaceSettings(Checked):
    distance: int
    skaters: int = Field(ge=1, le=MAX_SEATS)
    body: Name


class FieldSettings(Checked):
    men: Name
    women: Name
    spread: Spread


class PlaySettings(Checked):
    difficulty: Name
    levels: dict[str, Annotated[float, Field(ge=0.3, le=1.5)]]
    assist: bool
    steady_pace: float = Field(ge=0.5, le=1)
    countdown: int = Field(ge=0, le=10)


class SkatingKeys(Checked):
    push: KeyNames
    flat_out: KeyNames
    glide: KeyNames
    brake: KeyNames
    move_in: KeyNames
    move_out: KeyNames
    push_softer: KeyNames
    push_harder: KeyNames
    take_over: KeyNames


class ViewingKeys(Checked):
    pause: KeyNames
    slower: KeyNames
    faster: KeyNames
    restart: KeyNames
    new_race: KeyNames


class ReplayKeys(Checked):
    play: KeyNames
    rewind: KeyNames
    skip: KeyNames
    results: KeyNames
    race_this: KeyNames
    gif: KeyNames
    mp4: KeyNames
    png: KeyNames
    csv: KeyNames


class Keys(Checked):
    skating: SkatingKeys
    viewing: ViewingKeys
    replay: ReplayKeys

    @model_validator(mode="after")
    def _one_job_a_key(self) -> Self:
        for screen in (self.skating, self.replay):
            jobs = {"escape": "going back"}
            for job, names in [*self.viewing, *screen]:
                for name in names:
                    if jobs.setdefault(name, job) != job:
                        raise ValueError(f"'{name}' is the key for both {jobs[name]} and {job}")
        return self


class Display(Checked):
    width: int = Field(ge=800, le=7680)
    height: int = Field(ge=450, le=4320)
    frame_rate: int = Field(ge=1, le=360)
    trail: float = Field(ge=0, le=5)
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


class Training(Checked):
    minutes: float = Field(gt=0)
    races_at_once: int = Field(ge=1, le=8192)
    distances: tuple[int, ...] = Field(min_length=1)
    bodies: tuple[Name, ...] = Field(min_length=1)
    replayed_races: int = Field(ge=0, le=5000)
    replayed_share: Share
    inputs: Literal["rink", "paper"]
    masked: bool
    dueling: bool
    reward_kind: Literal["race", "paper"]
    hidden_layers: Layers
    value_layers: Layers
    checkpoint_every: float = Field(gt=0)
    validation_races: int = Field(ge=1, le=100_000)
    learner: Learner
    reward: Reward


def merged(under: Any, over: Any) -> Any:
    if not isinstance(under, dict):
        return over
    if over == "":  # a heading with all its settings commented out
        return under
    if not isinstance(over, dict):
        return over
    return under | {key: merged(under.get(key), value) for key, value in over.items()}


class Mismatch(ValueError):
    """A setting that is fine by itself but does not agree with another."""

    def __init__(self, place: tuple[str, ...], cause: str) -> None:
        super().__init__(cause)
        self.place = place


class Config(Conditions):
    bodies: dict[str, Body]
    race: RaceSettings
    field: FieldSettings
    play: PlaySettings
    keys: Keys
    display: Display
    training: Training
    presets: dict[str, dict[str, Any]]  # each is laid over `training`

    @model_validator(mode="after")
    def _settings_agree(self) -> Self:
        named_bodies: list[tuple[tuple[str, ...], str]] = [
            (("race", "body"), self.race.body),
            *((("training", "bodies"), body) for body in self.training.bodies),
            (("field", "men"), self.field.men),
            (("field", "women"), self.field.women),
        ]
        for place, name in named_bodies:
            if name not in self.bodies:
                raise Mismatch(place, f"'{name}' is not a body: {', '.join(self.bodies)}")
        for preset in self.presets:
            try:
                self.with_preset(preset)
            except ValidationError as error:
                fault = error.errors()[0]
                raise Mismatch(("presets", preset, *map(str, fault["loc"])), fault["msg"]) from None
        if self.play.difficulty not in self.play.levels:
            cause = f"'{self.play.difficulty}' is not a level: {', '.join(self.play.levels)}"
            raise Mismatch(("play", "difficulty"), cause)
        try:
            self.track.laps(self.race.distance)
        except UserError as error:
            raise Mismatch(("race", "distance"), str(error)) from None
        return self

    @property
    def conditions(self) -> Conditions:
        return Conditions(track=self.track, physics=self.physics, rules=self.rules)

    def with_preset(self, name: str) -> Self:
        if name == "default":
            return self
        if name not in self.presets:
            raise UserError(f"preset '{name}': the presets are default, {', '.join(self.presets)}")
        settings = merged(self.training.model_dump(), self.presets[name])
        return self.model_copy(update={"training": Training.model_validate(settings)})

    def body(self, name: str | None = None) -> Body:
        """By default the usual one."""
        name = (name or self.race.body).lower()
        if name not in self.bodies:
            raise UserError(f"body '{name}': the bodies are {', '.join(self.bodies)}")
        return self.bodies[name]

    def same_bodies(self, name: str | None = None, count: int | None = None) -> np.ndarray:
        """BODY [seat] for a field in one body; by default the usual field in the usual body."""
        return np.full(count or self.race.skaters, self.body(name).record(), BODY)
