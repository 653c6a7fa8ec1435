"""The camera views. They are outside `game.ui` because commands and playlists name them too."""

from enum import StrEnum


class CameraView(StrEnum):
    PACK = "pack"
    FOLLOW = "follow"
    RINK = "rink"

    @property
    def next(self) -> "CameraView":
        shots = list(CameraView)
        return shots[(shots.index(self) + 1) % len(shots)]
