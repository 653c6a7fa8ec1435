"""A real rival who has had to leave their path, and chases their own splits from there."""

import math

import numpy as np

from agents.scripts.scripted import ScriptedPilot
from agents.scripts.steering import Plans
from game.rink.model import Track
from game.rink.observation import Observations, Rows
from game.rink.pacing import effort_for
from game.rink.state import TICK, Phase, Tactic
from game.rink.track import lap_length, lap_position, locate, wrap_signed
from game.support.compiler import compiled

LOOK_AHEAD = 10  # ticks
LATE = 0.5  # m behind the timetable from which whoever is ahead is attacked
OUT_OF_REACH = 30.0  # m either way at which the timetable is given up


class PacedPilot(ScriptedPilot):
    """Seat n keeps to the timetable of path n. A seat with no path skates as the best script."""

    def __init__(self) -> None:
        super().__init__()
        self.name, self._attacker = "paced", ScriptedPilot(Tactic.LEADING)

    def plan(self, observations: Observations) -> Plans:
        plans, attacks = super().plan(observations), self._attacker.plan(observations)
        _keep_pace(observations.rows, observations.races.paths, plans, attacks.headings)
        return plans


@compiled
def _ahead_by(x: float, y: float, progress: float, track: Track) -> float:
    """Metres by which a point lies ahead of `progress` in the lap."""
    return wrap_signed(
        lap_position(track, x, locate(track.straight, x, y)[1]) - progress, lap_length(track)
    )


@compiled
def _keep_pace(rows: Rows, paths: np.ndarray, plans: Plans, attacking: np.ndarray) -> None:
    for row in range(len(rows.race)):
        race, seat, track = rows.race[row], rows.seat[row], rows.track
        tick, skater = rows.heats[race].tick, rows.skaters[race, seat]
        if seat >= len(paths) or tick + LOOK_AHEAD >= paths.shape[1]:
            continue
        now, soon = paths[seat, tick], paths[seat, tick + LOOK_AHEAD]
        before = paths[seat, tick + LOOK_AHEAD - 1]
        late = _ahead_by(now.x, now.y, lap_position(track, skater.x, skater.tangent), track)
        skates_on = soon.phase in (Phase.RACING, Phase.FINISHED) and not soon.down
        if not skates_on or abs(late) > OUT_OF_REACH:
            continue
        speed = math.hypot(soon.x - before.x, soon.y - before.y) / TICK
        plans.efforts[row] = effort_for(skater.speed, speed + late / (LOOK_AHEAD * TICK))
        if late > LATE:
            plans.headings[row] = attacking[row]
