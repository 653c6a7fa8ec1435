"""The penalties of a race that is skated again.

The simulator's referee says when a foul happened, so the states carry it from then on. A real
referee's penalty has no time. It stands for a rival from any moment, and is lifted for the one
skater who tries again, for whom there would be nothing to race for otherwise.
"""

import numpy as np
from numpy.typing import ArrayLike

from game.recordings.replay import Replay
from game.rink.state import Foul
from game.sport.remarks import Kind, Remark


def really_penalised_seats(replay: Replay) -> list[int]:
    """Return the seats that a real referee penalised."""
    return [
        seat
        for seat, foul in enumerate(replay.states["foul"][-1])
        if (result := replay.header.result_of(seat))
        and result.status == "PEN"
        and foul in (Foul.NONE, Foul.JUDGED)
    ]


def carry_penalties(skaters: np.ndarray, replay: Replay, own: int | None, time: ArrayLike) -> None:
    """Write real penalties into SKATER [..., seat] at `time` [s], and lift that of seat `own`."""
    for seat in really_penalised_seats(replay):
        skater = skaters[..., seat]
        judged = skater["foul"] == Foul.JUDGED
        if seat == own:
            skater["foul"][judged] = Foul.NONE
        else:
            skater["foul_time"] = np.where(judged, skater["foul_time"], time)
            skater["foul"] = Foul.JUDGED


def penalty_remarks(replay: Replay, own: int) -> list[Remark]:
    """Say what becomes of each real penalty when the race is skated again for seat `own`."""
    entries = replay.header.entries
    return [
        (Kind.PENALTY_LIFTED if seat == own else Kind.PENALTY_STANDS).of(skater=entries[seat].name)
        for seat in really_penalised_seats(replay)
    ]
