"""The part of the rink's replay screen that the tools in this package work with."""

from functools import cached_property
from pathlib import Path

from game.recordings.replay import Replay
from game.rink.state import TICK
from game.season.squad import default_seat
from game.support.errors import UserError
from game.ui.parts.replay import ReplayScreen
from game.ui.views.pair import PairView
from game.ui.views.race import RaceView


class StudyScreen(ReplayScreen):
    replay: Replay
    view: RaceView | PairView
    step_time = TICK

    @property
    def seat(self) -> int:
        """The selected skater's seat, or else that of the skater whom the race is about."""
        return self._default_seat if self.look.seat is None else self.look.seat

    @cached_property
    def _default_seat(self) -> int:
        return default_seat(self.replay.header)

    @property
    def tick(self) -> int:
        return self.replay.tick_at(self.playback.time)[0]

    @property
    def file(self) -> Path:
        if self.path is None:
            raise UserError("This race could not be recorded, so there is no file to keep it in.")
        return self.path
