"""A branch: a recorded race that is skated on from one of its ticks, against rivals who react."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from game.racing.lineup import Start
from game.racing.penalties import carry_penalties, penalty_remarks
from game.racing.pilots import HUMAN, SHIPPED_AGENT, load_pilot, load_team, pilot_label
from game.rebuild.standard_bodies import prepare_for_simulation
from game.recordings.replay import Header, Replay
from game.recordings.simulation import Parent
from game.rink.observation import RinkPilot
from game.rink.race import Races, Snapshot
from game.rink.relay.state import Relays, racer_seats
from game.rink.replayed import paths_of
from game.rink.state import HEAT, NOBODY, TICK, Phase
from game.settings.config import Config
from game.sport.words import moment_text
from game.support.errors import UserError


def snapshot_at(replay: Replay, ticks: np.ndarray | list[int]) -> Snapshot:
    """Return a batch with one race for each of `ticks`, in the state that the replay had then."""
    header, heats = replay.header, np.zeros(len(ticks), HEAT)
    heats["seed"], heats["tick"], heats["length"] = header.seed, ticks, header.length
    bodies = np.tile(header.bodies, (len(heats), 1))
    skaters, pilot_states = replay.states[ticks], replay.pilot_states[ticks]
    relays = None
    if replay.relay:
        members, teams = (array[ticks] for array in replay.relay)
        fixed = (
            np.tile(each, (len(heats), 1)) for each in (header.member_bodies, header.usual_legs)
        )
        relays, bodies = Relays(teams, members, *fixed), header.member_bodies[racer_seats(teams)]
    return Snapshot(header.conditions, replay.paths, heats, skaters, bodies, pilot_states, relays)


def branch_header(replay: Replay, seat: int, tick: int, pilot: str, seed: int) -> Header:
    """Return the header of a branch in which `pilot` takes `seat`. The coach's notes are left out,
    since a branch may be handed to an athlete."""
    parent = replay.header
    entries = [entry.model_copy(update={"role": "rival"}) for entry in parent.entries]
    role = "human" if pilot == HUMAN else "agent"
    temperature = entries[seat].temperature if entries[seat].pilot == pilot else 0.0
    changes = {"role": role, "pilot": pilot, "temperature": temperature}
    entries[seat] = entries[seat].model_copy(update=changes)
    origin = parent.origin
    if origin:
        now = tick * TICK
        falls = [f.model_copy(update={"up": min(f.up, now)}) for f in origin.falls if f.down < now]
        remarks = tuple(penalty_remarks(replay, seat))
        update = {"replaced": None, "falls": tuple(falls), "remark_data": remarks}
        origin = origin.model_copy(update=update)
    return Header.now(
        distance=parent.distance,
        seed=seed,
        conditions=parent.conditions,
        entries=entries,
        parent=Parent(id=parent.id, tick=tick, result=parent.result_of(seat)),
        origin=origin,
        relay=parent.relay,
    )


@dataclass(frozen=True, kw_only=True)
class Branch(Start):
    """It starts with the parent's seed, so the rivals repeat their race until something changes."""

    parent: Replay = field(repr=False)
    tick: int

    @classmethod
    def at(
        cls, parent: Replay, tick: int, lane: int, pilot: str = SHIPPED_AGENT, assist: bool = True
    ) -> Self:
        parent = prepare_for_simulation(parent)
        header, playing = parent.header, pilot == HUMAN
        pilot = SHIPPED_AGENT if playing else pilot
        start = header.distance, header.seed, lane, pilot
        return cls(*start, assist=assist, parent=parent, tick=tick, playing=playing)

    @property
    def seat(self) -> int:
        return self.parent.header.seat_of(self.lane or 0)

    def load(self, pilot: str) -> RinkPilot:
        return load_team(pilot) if self.parent.relay else load_pilot(pilot)

    def past(self) -> Replay:
        return self.parent.until(self.tick)

    def check(self, config: Config) -> None:
        if self.parent.states["phase"][self.tick, self.seat] != Phase.RACING:
            name = self.parent.header.entries[self.seat].name
            raise UserError(
                f"{name}'s race is over by {moment_text(self.tick * TICK)}; go back a little"
            )

    def line_up(self, config: Config) -> tuple[Header, Races]:
        self.check(config)
        parent, pilot = self.parent, HUMAN if self.playing else pilot_label(self.pilot)
        races = Races.from_snapshot(snapshot_at(parent, [self.tick]))
        races.skaters["path"] = NOBODY  # replayed skaters now skate for themselves
        carry_penalties(races.skaters, parent, self.seat, self.tick * TICK)
        races.heats["seed"] = self.seed
        races.paths = paths_of(parent.states)  # for the ghost
        return branch_header(parent, self.seat, self.tick, pilot, self.seed), races
