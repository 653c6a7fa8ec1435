"""The shape of config.yaml, which holds every default and explains every field."""

from itertools import chain
from typing import Annotated, Any, Self, TypeVar

import numpy as np
from pydantic import BeforeValidator, Field, ValidationError, field_validator, model_validator

from game.rink.model import BODY, MAX_SKATERS, Body, Conditions, Spread
from game.road.rules import Course
from game.settings.league import League
from game.settings.learner import SceneTraining
from game.settings.stored import StoredBody
from game.settings.training import Name, RoadTraining, Training
from game.support.checked import Checked
from game.support.errors import UserError

KeyNames = Annotated[
    tuple[Name, ...],
    BeforeValidator(lambda keys: [keys] if isinstance(keys, str) else keys),
    Field(min_length=1),
]
Presets = dict[str, dict[str, Any]]  # each is laid over `training`
Settings = TypeVar("Settings", bound=SceneTraining)

# The groups of keys that are in use together.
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
        """For rivals drawn around a given skater, who sets the heat's level."""
        return self.spread.model_copy(update={"heat": 0.0})


class PlaySettings(Checked):
    difficulty: Name
    levels: dict[str, Annotated[float, Field(ge=0.3, le=1.5)]]
    temperatures: dict[str, Annotated[float, Field(ge=0, le=1)]]
    assist: bool
    steady_pace: float = Field(ge=0.5, le=1)
    countdown: int = Field(ge=0, le=10)


class MeetSettings(Checked):
    carry_over: float = Field(ge=0, le=1)


class SkatingKeys(Checked):
    push: KeyNames
    flat_out: KeyNames
    glide: KeyNames
    brake: KeyNames
    move_in: KeyNames
    move_out: KeyNames
    lean: KeyNames
    push_softer: KeyNames
    push_harder: KeyNames
    take_over: KeyNames


class TwoPlayersKeys(Checked):
    first_push: KeyNames
    first_flat_out: KeyNames
    first_glide: KeyNames
    first_brake: KeyNames
    first_move_in: KeyNames
    first_move_out: KeyNames
    first_lean: KeyNames
    second_push: KeyNames
    second_flat_out: KeyNames
    second_glide: KeyNames
    second_brake: KeyNames
    second_move_in: KeyNames
    second_move_out: KeyNames
    second_lean: KeyNames


class RidingKeys(Checked):
    sprint: KeyNames
    left: KeyNames
    straight: KeyNames
    right: KeyNames
    hint: KeyNames


class ViewingKeys(Checked):
    pause: KeyNames
    slower: KeyNames
    faster: KeyNames
    restart: KeyNames
    new_race: KeyNames
    view: KeyNames
    mute: KeyNames


class ReplayKeys(Checked):
    play: KeyNames
    rewind: KeyNames
    skip: KeyNames
    results: KeyNames
    race_this: KeyNames
    step_back: KeyNames
    step_on: KeyNames
    loop_from: KeyNames
    loop_to: KeyNames
    gif: KeyNames
    mp4: KeyNames
    png: KeyNames
    csv: KeyNames


class StudyKeys(Checked):
    previous_skater: KeyNames
    next_skater: KeyNames
    follow: KeyNames
    highlights: KeyNames
    ghost: KeyNames
    video: KeyNames
    beside: KeyNames
    in_step: KeyNames
    add_clip: KeyNames
    note: KeyNames
    arrow: KeyNames
    pen: KeyNames
    erase: KeyNames
    undo: KeyNames
    branch: KeyNames
    drill: KeyNames
    review: KeyNames
    report: KeyNames
    first_moment: KeyNames
    second_moment: KeyNames
    third_moment: KeyNames


class Keys(Checked):
    skating: SkatingKeys
    two_players: TwoPlayersKeys
    riding: RidingKeys
    viewing: ViewingKeys
    replay: ReplayKeys
    study: StudyKeys

    @model_validator(mode="after")
    def _one_job_a_key(self) -> Self:
        for screen in SCREENS:
            jobs = {"escape": "going back"}
            for job, names in chain(*(getattr(self, group) for group in screen)):
                for name in names:
                    if jobs.setdefault(name, job) != job:
                        both = f"{jobs[name]} and {job}".replace("_", " ")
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


def preset_of(training: Settings, presets: Presets, name: str) -> Settings:
    if name == "default":
        return training
    if name not in presets:
        raise UserError(f"preset '{name}': the presets are default, {', '.join(presets)}")
    return training.model_validate(merged(training.model_dump(), presets[name]))


def _check_presets(training: SceneTraining, presets: Presets, place: tuple[str, ...]) -> None:
    for name in presets:
        try:
            preset_of(training, presets, name)
        except ValidationError as error:
            fault = error.errors()[0]
            raise Mismatch((*place, name, *map(str, fault["loc"])), fault["msg"]) from None


class Config(Conditions):
    bodies: dict[str, StoredBody]  # a user's own may be from before a trait was added
    race: RaceSettings
    field: FieldSettings
    play: PlaySettings
    meet: MeetSettings
    keys: Keys
    display: Display
    league: League
    training: Training
    presets: Presets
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
                raise Mismatch(place, f"'{name}' is not a body: {', '.join(self.bodies)}")
        _check_presets(self.training, self.presets, ("presets",))
        _check_presets(self.road.training, self.road.presets, ("road", "presets"))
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
        return self.model_copy(update={"training": preset_of(self.training, self.presets, name)})

    def body(self, name: str | None = None) -> Body:
        """By default the usual one."""
        name = (name or self.race.body).lower()
        if name not in self.bodies:
            raise UserError(f"body '{name}': the bodies are {', '.join(self.bodies)}")
        return self.bodies[name]

    def same_bodies(self, name: str | None = None, count: int | None = None) -> np.ndarray:
        """BODY [seat] for a field in one body; by default the usual field in the usual body."""
        return np.full(count or self.race.skaters, self.body(name).record(), BODY)
