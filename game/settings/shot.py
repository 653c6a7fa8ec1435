"""The cameras. The command line names them too, so they lie outside the window's code."""

from enum import StrEnum


class Shot(StrEnum):
    PACK = "pack"
    FOLLOW = "follow"
    RINK = "rink"

    @property
    def next(self) -> "Shot":
        shots = list(Shot)
        return shots[(shots.index(self) + 1) % len(shots)]
