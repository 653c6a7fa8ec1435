"""What a viewer has chosen to see of a replay. An export takes the same, but for `for_coach`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from game.recordings.ghost import Ghost
from game.settings.shot import Shot

if TYPE_CHECKING:
    from game.coaching.review import Review
    from game.recordings.beside import Beside
    from game.video.player import Footage


@dataclass(frozen=True)
class Look:
    seat: int | None = None  # whose charts are shown, and who is followed
    shot: Shot = Shot.RINK
    focus: int | None = None  # on whom a close-up is centred for a moment
    ghost: Ghost | None = None  # instead of a branch's or a rerun's own
    review: Review | None = None
    chances: np.ndarray | None = None  # [tick, seat], of winning
    in_hand: bool = False  # whether a player has taken a seat that was not theirs from the gun
    caption: str = ""
    for_coach: bool = False  # whether all notes show while no skater is chosen
    footage: Footage | None = None  # beside the ice
    beside: Beside | None = None  # in the place of the footage
    exporting: bool = False  # whether a video's frame is waited for
    images: bool = False  # on the road: the networks' inputs

    @property
    def shown_footage(self) -> Footage | None:
        return None if self.beside else self.footage


DEFAULT_LOOK = Look()
