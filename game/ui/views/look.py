"""The options with which a replay is drawn. An export uses the same ones, except `for_coach`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from game.recordings.beside import SecondReplay
from game.recordings.ghost import Ghost
from game.settings.camera_view import CameraView

if TYPE_CHECKING:
    from game.coaching.review import Review
    from game.coaching.thinking import Thinker
    from game.video.player import Footage


@dataclass(frozen=True)
class Look:
    seat: int | None = None  # the selected skater, who is followed and whose charts are shown
    shot: CameraView = CameraView.RINK
    focus: int | None = None  # a seat on which a close-up is centred for a moment
    ghost: Ghost | None = None  # It replaces the ghost that a branch or a rerun has by default.
    review: Review | None = None
    chances: np.ndarray | None = None  # the chances of winning, by [tick, seat]
    is_played: bool = False  # whether a player is steering, also if they took over during the race
    caption: str = ""
    for_coach: bool = False  # whether all notes are shown while no skater is selected
    footage: Footage | None = None  # a video to show beside the ice
    beside: SecondReplay | None = None  # a second race to show, which replaces the video
    exporting: bool = False  # whether to wait for each exact frame of the video
    thinker: Thinker | None = None  # With one, the watched skater's options are shown.
    with_lessons: bool = False  # whether a lesson takes the commentary's place
    upright: bool = False  # whether it is laid out for a phone, around one skater
    images: bool = False  # whether a road race shows the networks' input images

    @property
    def shown_footage(self) -> Footage | None:
        return None if self.beside else self.footage


DEFAULT_LOOK = Look()
