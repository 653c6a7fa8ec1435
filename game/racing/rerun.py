"""A rerun: a real race skated again in one skater's seat and body. The others replay their real
paths, until they meet traffic that the real race did not have."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Self

import numpy as np

from game.racing.athlete_body import athlete_body, people_in
from game.racing.in_place import paced_body, races_in_place, replaceable
from game.racing.lineup import Entrant, Start, entry_for
from game.racing.pilots import PACED
from game.racing.verdict import live_from
from game.readers.formats import SUFFIXES
from game.recordings.facts import Result
from game.recordings.library import recordings
from game.recordings.replay import Header, Replay
from game.recordings.replay_file import load_rink_replay
from game.recordings.simulation import Entry, Role
from game.rink.model import Body
from game.rink.pacing import solo_estimate
from game.rink.race import Races
from game.rink.race_kind import kind_of
from game.rink.state import TICK
from game.settings.config import Config
from game.sport.namesakes import sure_mentions_of
from game.sport.remarks import Kind, Remark
from game.support.errors import UserError


def with_path_remark(header: Header, states: np.ndarray) -> Header:
    """Add to a rerun's header a remark on the rivals who had to leave their real paths."""
    origin = header.origin
    loose = sorted((tick, seat) for seat, tick in live_from(states).items() if tick)
    if not (origin and origin.replaced and loose):
        return header
    who = (f"{header.entries[seat].name} from {tick * TICK:.1f} s" for tick, seat in loose)
    remarks = Kind.SET_LOOSE.of(*who), *origin.remark_data
    origin = origin.model_copy(update={"remark_data": remarks})
    return header.model_copy(update={"origin": origin})


@dataclass(frozen=True, kw_only=True)
class Rerun(Start):
    """The start of a rerun. `lane` is the replaced athlete's, and by default the winner's."""

    real: Replay = field(repr=False)
    folder: Path  # in which to look for the athlete's other races
    profiled: Sequence[Entrant] = ()  # the athletes who have a profile

    @classmethod
    def of(cls, lineup: Start, path: Path, profiled: Sequence[Entrant]) -> Self:
        if path.suffix.lower() in SUFFIXES:
            raise UserError(f"{path}: --race takes a replay; `import` makes them from a sheet")
        real = load_rink_replay(path)
        if not real.header.is_imported:
            raise UserError(f"{path}: not a race that was rebuilt by `import`")
        if real.relay:
            raise UserError(f"{path}: a real relay cannot be raced again; try --relay")
        start = real.header.distance, lineup.seed, lineup.lane, lineup.pilot
        return cls(
            *start,
            assist=lineup.assist,
            playing=lineup.by_hand,
            real=real,
            folder=path.parent,
            profiled=profiled,
        )

    def original(self) -> Replay:
        return self.real

    def stand_in(self, entry: Entry) -> str:
        return PACED

    def replaced(self) -> Result:
        athletes = replaceable(self.real.header)
        fitting = [result for result in athletes if self.lane in (None, result.lane)]
        if not fitting:
            lanes = ", ".join(str(result.lane) for result in athletes) or "none"
            raise UserError(
                f"lane {self.lane or 1}: only a skater who finished without a fall can be "
                f"replaced; their lanes here: {lanes}"
            )
        return min(fitting, key=lambda result: (result.place or np.inf, result.time))

    def check(self, config: Config) -> None:
        self.replaced()

    def _body(self, athlete: Result, config: Config) -> tuple[Body, Remark | None]:
        all_out = kind_of(self.distance).shows_the_body
        real = self.real.header
        others = [
            (found.header, partial(load_rink_replay, found.path))
            for found in ([] if all_out else recordings(self.folder))
            if isinstance(found.header, Header) and found.header.id != real.id
        ]
        body, remark = athlete_body(self.real, athlete, others)
        if all_out:
            return body, remark
        raced = people_in([real, *(header for header, _ in others)])
        profiles = [e for e in self.profiled if athlete.who in sure_mentions_of(e.who, raced)]
        if len(profiles) == 1:
            own = profiles[0].fitted(config)
            times = [solo_estimate(each, self.distance, real.conditions) for each in (own, body)]
            if times[0] < times[1]:
                return own, Kind.BODY_FROM_PROFILE.of(skater=athlete.name)
        return body, remark

    def line_up(self, config: Config) -> tuple[Header, Races]:
        real, athlete = self.real.header, self.replaced()
        assert real.origin
        body, remark = self._body(athlete, config)
        seat = real.seat_of(athlete.lane)
        entries = [e.model_copy(update={"body": paced_body(e.body)}) for e in real.entries]
        role: Role = "human" if self.playing else "agent"
        entries[seat] = entry_for(athlete.lane, role, self.pilot, body)
        remarks = (remark, *real.origin.remark_data) if remark else real.origin.remark_data
        header = Header.now(
            distance=real.distance,
            seed=self.seed,
            conditions=real.conditions,
            entries=entries,
            origin=real.origin.model_copy(update={"replaced": athlete, "remark_data": remarks}),
        )
        return header, races_in_place(self.real, [seat], [body], [self.seed])
