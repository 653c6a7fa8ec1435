"""A batch of races: one for the window, thousands for training."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from game.rink.actions import ACTION_COUNT
from game.rink.engine import line_up, step_races
from game.rink.model import BODY, MAX_SKATERS, Conditions
from game.rink.orders import PILOT_STATE
from game.rink.state import HEAT, MOVE, NOBODY, SKATER, WAYPOINT, Phase


@dataclass(frozen=True)
class Snapshot:
    """All that a batch of races needs to carry on. Luck depends only on the seed and the tick in
    `heats`, so there is no random generator to copy."""

    conditions: Conditions
    paths: np.ndarray  # WAYPOINT [path, tick]
    heats: np.ndarray  # HEAT [race]
    skaters: np.ndarray  # SKATER [race, seat]
    bodies: np.ndarray  # BODY [race, seat]
    pilot_states: np.ndarray  # PILOT_STATE [race, seat]

    @property
    def _by_race(self) -> tuple[np.ndarray, ...]:
        return self.heats, self.skaters, self.bodies, self.pilot_states

    @classmethod
    def joined(cls, parts: Sequence["Snapshot"]) -> "Snapshot":
        """Return the races of all the `parts`, which must share their conditions and paths."""
        columns = zip(*(part._by_race for part in parts), strict=True)
        joined = (np.concatenate(arrays, dtype=arrays[0].dtype) for arrays in columns)
        return cls(parts[0].conditions, parts[0].paths, *joined)

    def pick(self, races: ArrayLike) -> "Snapshot":
        """Return a copy of these races. An index may repeat, to branch one race many times."""
        rows = np.asarray(races)
        return Snapshot(self.conditions, self.paths, *(array[rows] for array in self._by_race))

    def put(self, races: ArrayLike, others: "Snapshot") -> None:
        """Replace these races with `others`."""
        for own, new in zip(self._by_race, others._by_race, strict=True):
            own[np.asarray(races)] = new


class Races:
    def __init__(self, conditions: Conditions, count: int, seats: int) -> None:
        if not 1 <= seats <= MAX_SKATERS:
            raise ValueError(f"a race has 1 to {MAX_SKATERS} seats, not {seats}")
        self.conditions = conditions
        self.track = conditions.track.record()
        self.physics = conditions.physics.record()
        self.rules = conditions.rules.record()
        self.heats = np.zeros(count, HEAT)
        self.skaters = np.zeros((count, seats), SKATER)
        self.bodies = np.zeros((count, seats), BODY)
        self.paths = np.zeros((0, 1), WAYPOINT)

    @classmethod
    def at_start(
        cls,
        conditions: Conditions,
        distance: float,
        seeds: ArrayLike,
        bodies: np.ndarray,
        lanes: Sequence[int] = (),
    ) -> Self:
        """Return a race at the start for each seed. `bodies` is BODY [seat] or [race, seat]."""
        count = np.size(seeds)
        races = cls(conditions, count, bodies.shape[-1])
        races.start(np.arange(count), distance, seeds, bodies, lanes)
        return races

    @classmethod
    def from_snapshot(cls, snapshot: Snapshot) -> Self:
        races = cls(snapshot.conditions, *snapshot.skaters.shape)
        races.heats, races.skaters = snapshot.heats.copy(), snapshot.skaters.copy()
        races.bodies, races.paths = snapshot.bodies.copy(), snapshot.paths
        return races

    def start(
        self,
        which: np.ndarray,
        distance: float,
        seeds: ArrayLike,
        bodies: np.ndarray,
        lanes: Sequence[int] = (),
    ) -> None:
        """Put the races with indices `which` on the start line, in `lanes` or else from lane 1."""
        track = self.conditions.track
        lanes = lanes or range(1, self.skaters.shape[1] + 1)
        dots = [track.start_dot(lane, distance) for lane in lanes]
        field = np.zeros(len(dots), SKATER)
        field["x"], field["y"] = np.transpose(dots)
        field["phase"], field["path"] = Phase.RACING, NOBODY
        self.skaters[which], self.bodies[which] = field, bodies
        self.heats["seed"][which] = seeds
        self.heats["tick"][which] = 0
        self.heats["length"][which] = track.laps(distance) * track.lap
        line_up(self.heats, self.skaters, self.bodies, which, self.track, self.physics, self.rules)

    def replay_seats(self, paths: np.ndarray, which: ArrayLike) -> None:
        """Have seats follow `paths`, WAYPOINT [path, tick], which begin at the gun.
        `which` [race, seat] holds each seat's path, or NOBODY to leave it live."""
        if np.max(which) >= len(paths) or np.min(which) < NOBODY:
            raise ValueError("a seat names a path that is not there")
        self.paths = np.ascontiguousarray(paths)
        self.skaters["path"] = which

    def step(self, actions: ArrayLike, only: np.ndarray | None = None) -> None:
        """Advance by a tick, with an action [race, seat] for each live seat. With `only` [race],
        the other races stand still."""
        actions = np.ascontiguousarray(actions, np.int64)
        in_range = actions.size and actions.min() >= 0 and actions.max() < ACTION_COUNT
        if actions.shape != self.skaters.shape or not in_range:
            raise ValueError(f"expected {self.skaters.shape} actions below {ACTION_COUNT}")
        if only is None or only.all():
            self._step(self.heats, self.skaters, self.bodies, actions)
            return
        heats, skaters = self.heats[only], self.skaters[only]
        self._step(heats, skaters, self.bodies[only], actions[only])
        self.heats[only], self.skaters[only] = heats, skaters

    def _step(
        self, heats: np.ndarray, skaters: np.ndarray, bodies: np.ndarray, actions: np.ndarray
    ) -> None:
        moves, rink = np.zeros(actions.shape[1], MOVE), (self.track, self.physics, self.rules)
        step_races(heats, skaters, bodies, self.paths, actions, moves, *rink)

    @property
    def racing(self) -> np.ndarray:
        """Which seats [race, seat] are still in their race."""
        return np.asarray(self.skaters["phase"] == Phase.RACING.value)

    def snapshot(self, races: np.ndarray | None = None) -> Snapshot:
        """Return a copy of these `races`, or of all. Its pilot states are blank:
        `PilotedRaces.snapshot` fills them in."""
        arrays = self.heats, self.skaters, self.bodies
        heats, skaters, bodies = (a.copy() if races is None else a.take(races, 0) for a in arrays)
        undecided = np.zeros(skaters.shape, PILOT_STATE)
        return Snapshot(self.conditions, self.paths, heats, skaters, bodies, undecided)

    def copy_from(self, other: "Races") -> None:
        """Overwrite this batch with one of the same size, which is far quicker than a snapshot."""
        for name in ("heats", "skaters", "bodies"):
            np.copyto(getattr(self, name).view(np.uint8), getattr(other, name).view(np.uint8))
        self.paths = other.paths
