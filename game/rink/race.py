"""A batch of races: one for the window, thousands for training."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from game.rink.actions import ACTION_COUNT
from game.rink.engine import line_up, step_races
from game.rink.model import BODY, MAX_SKATERS, Conditions
from game.rink.orders import PILOT_STATE
from game.rink.relay.engine import first_legs, show_racers, step_relays, waiting_spots
from game.rink.relay.legs import USUAL_LEG, has_fixed_legs, relay_laps
from game.rink.relay.state import RELAY_ACTION_COUNT, TEAM, Relays, racer_seats
from game.rink.state import HEAT, MOVE, NOBODY, SKATER, WAYPOINT, Phase
from game.sport.relay import TEAM_SIZE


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
    relays: Relays | None = None

    @property
    def _by_race(self) -> tuple[np.ndarray, ...]:
        return self.heats, self.skaters, self.bodies, self.pilot_states, *(self.relays or ())

    def _with(self, by_race: Iterable[np.ndarray]) -> "Snapshot":
        heats, skaters, bodies, pilot_states, *of_relays = by_race
        relays = Relays(*of_relays) if of_relays else None
        return Snapshot(self.conditions, self.paths, heats, skaters, bodies, pilot_states, relays)

    @classmethod
    def joined(cls, parts: Sequence["Snapshot"]) -> "Snapshot":
        """Return the races of all the `parts`, which must share their conditions and paths."""
        columns = zip(*(part._by_race for part in parts), strict=True)
        return parts[0]._with(np.concatenate(arrays, dtype=arrays[0].dtype) for arrays in columns)

    def pick(self, races: ArrayLike) -> "Snapshot":
        """Return a copy of these races. An index may repeat, to branch one race many times."""
        rows = np.asarray(races)
        return self._with(array[rows] for array in self._by_race)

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
        self.relays: Relays | None = None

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
        races.relays = snapshot.relays and Relays(*(array.copy() for array in snapshot.relays))
        return races

    @classmethod
    def relays_at_start(
        cls,
        conditions: Conditions,
        distance: float,
        seeds: ArrayLike,
        bodies: np.ndarray,
        usual_legs: ArrayLike = USUAL_LEG,
        mixed: bool = False,
        fitness: ArrayLike = 1.0,
    ) -> Self:
        """The same for relays. `bodies`, `usual_legs` [half laps] and `fitness` have four seats for
        each team, in the order of skating."""
        races = cls.at_start(conditions, distance, seeds, bodies[..., ::TEAM_SIZE])
        count, seats = races.skaters.shape
        shape, track = (count, TEAM_SIZE * seats), conditions.track
        teams, members = np.zeros((count, seats), TEAM), np.zeros(shape, SKATER)
        teams["fixed"] = has_fixed_legs(mixed, relay_laps(distance, track))
        relays = Relays(teams, members, np.zeros(shape, BODY), np.zeros(shape, np.int64))
        relays.bodies[:], relays.usual_legs[:] = bodies, usual_legs
        first_legs(races.heats, relays, races.track)
        spots = waiting_spots(teams["mark"], track)
        members["x"], members["y"], members["path"] = spots.real, spots.imag, NOBODY
        members[:, ::TEAM_SIZE] = races.skaters
        members["team"] = np.arange(shape[1]) // TEAM_SIZE + 1
        rink = races.track, races.physics, races.rules
        line_up(races.heats, members, relays.bodies, np.arange(count), *rink)
        members["fitness"] = fitness
        members["progress"] += (members["y"] > 0) * track.lap / 2  # those on the back straight
        show_racers(relays, races.skaters, races.bodies)
        races.relays = relays
        return races

    @property
    def action_count(self) -> int:
        return RELAY_ACTION_COUNT if self.relays else ACTION_COUNT

    def change_racer(self, race: int, seat: int, **fields: float) -> None:
        """Set fields of the skater in a seat, as the starter does."""
        records = [self.skaters[race, seat]]
        if self.relays:
            records.append(self.relays.members[race, racer_seats(self.relays.teams[race])[seat]])
        for record in records:
            for name, value in fields.items():
                record[name] = value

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
        in_range = actions.size and actions.min() >= 0 and actions.max() < self.action_count
        if actions.shape != self.skaters.shape or not in_range:
            raise ValueError(f"expected {self.skaters.shape} actions below {self.action_count}")
        if self.relays:
            assert only is None
            moves = np.zeros(self.relays.members.shape[1], MOVE)
            rink = self.track, self.physics, self.rules
            step_relays(self.heats, self.relays, actions, moves, *rink)
            show_racers(self.relays, self.skaters, self.bodies)
            return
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
        arrays = self.heats, self.skaters, self.bodies, *(self.relays or ())
        heats, skaters, bodies, *more = (
            array.copy() if races is None else array.take(races, 0) for array in arrays
        )
        undecided, relays = np.zeros(skaters.shape, PILOT_STATE), Relays(*more) if more else None
        return Snapshot(self.conditions, self.paths, heats, skaters, bodies, undecided, relays)

    def copy_from(self, other: "Races") -> None:
        """Overwrite this batch with one of the same size, which is far quicker than a snapshot."""
        for name in ("heats", "skaters", "bodies"):
            np.copyto(getattr(self, name).view(np.uint8), getattr(other, name).view(np.uint8))
        self.paths = other.paths
