"""The context that Typer passes to every command, which holds the settings."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import typer

from game.settings.config import Config
from game.settings.config_file import load_config


@dataclass
class LazyConfig:
    """The settings, loaded when a command first needs them. It is found as `context.obj`."""

    config_file: Path | None = None

    @cached_property
    def config(self) -> Config:
        return load_config(self.config_file)

    def distance(self, given: int | None) -> int:
        distance = self.config.race.distance if given is None else given
        self.config.track.laps(distance)
        return distance


class Context(typer.Context):
    obj: LazyConfig
