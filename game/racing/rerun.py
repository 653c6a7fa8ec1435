"""A real race raced again: in one skater's seat and body, among the others as they went,
until one of them meets traffic that the real race did not have."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

import numpy as np

from game.racing.lineup import Entrant, Start, entry_for
from game.racing.pilots import PACED
from game.racing.verdict import live_from
from game.readers.formats import SUFFIXES
from game.recordings.library import recordings
from game.recordings.replay import Entry, Header, Replay, Result
from game.recordings.replay_file import load_rink_replay
from game.rink.model import BODY, Body
from game.rink.race_kind import kind_of
from game.rink.state import NOBODY, TICK
from game.settings.config import Config
from game.sport.athlete import Athlete, unnamed
from game.sport.namesakes import Namesakes, mentions_of, sure_mentions_of
from game.support.errors import UserError

if TYPE_CHECKING:
    from game.rink.race import Races

Source = TypeVar("Source")

KEEPING_PACE = 1.15  # strength with which a script keeps to the splits that a body was fitted to
UNEVEN = 0.98  # share of the real time under which a body's best calls for a remark


def replaceable(header: Header) -> list[Result]:
    """By lane, the skaters of a rebuilt race whose whole race shows their body."""
    origin = header.origin
    if origin is None or not header.is_imported:
        return []
    fallen = {fall.lane for fall in origin.falls}
    lines = len(header.conditions.track.line_crossings(header.distance))
    timed = (r for r in header.results if r.time and len(r.splits) == lines)
    finishers = (r for r in timed if r.lane in header.lanes and r.lane not in fallen)
    return sorted(finishers, key=lambda r: r.lane)


def people_in(headers: Iterable[Header]) -> list[Athlete]:
    """Everyone who is named in real races."""
    results = (result for header in headers if header.origin for result in header.results)
    return [result.who for result in results if result.name != unnamed(result.lane)]


def best_race(
    who: Athlete, distance: int, races: Sequence[tuple[Header, Source]]
) -> tuple[Source, int] | None:
    """Of `races`, the one that shows the athlete strongest at `distance`, and their lane in it.
    Raises Namesakes if they could be either of two people there."""
    from game.rink.pacing import solo_estimate

    own = mentions_of(who, people_in(header for header, _ in races))
    best, least = None, np.inf
    for header, source in races:
        for result in replaceable(header):
            if result.who in own:
                body = header.entries[header.lanes.index(result.lane)].body
                time = solo_estimate(body, distance, header.conditions)
                if time < least:
                    best, least = (source, result.lane), time
    return best


def athlete_body(
    real: Replay,
    athlete: Result,
    usual: Body,
    other_races: Iterable[tuple[Header, Callable[[], Replay]]],
) -> tuple[Body, str | None]:
    """The fitted body, and a remark if it isn't simply that of an all-out race."""
    from game.rebuild.bodies import performance_of
    from game.rebuild.fitting import fit_body

    replay, lane, remark = real, athlete.lane, None
    if not kind_of(real.header.distance).shows_the_body:
        remark = f"{athlete.name}'s body is a lower bound: a tactical race may not show all of it"
        races: list[tuple[Header, Callable[[], Replay]]] = [(real.header, lambda: real)]
        races += other_races
        try:
            found = best_race(athlete.who, real.header.distance, races)
        except Namesakes:
            found = None
            remark += ", and their other races cannot be told from a namesake's"
        if found and found[0] is not races[0][1]:
            replay, lane = found[0](), found[1]
            best = replay.header
            assert best.origin
            remark = f"{athlete.name}'s body is from their best race: {best.origin.title}"
            if not kind_of(best.distance).shows_the_body:
                remark += ", which is still a lower bound"
    header = replay.header
    assert header.origin
    skater = next(result for result in header.results if result.lane == lane)
    states = replay.states[:, header.lanes.index(lane)]
    performance = performance_of(states, skater, header.distance, header.origin)
    if (
        performance is None
        or states["progress"].max() < header.conditions.track.line_crossings(header.distance)[-1]
    ):
        raise UserError(f"{skater.name}'s path in this replay does not reach the finish")
    body, solo_time = fit_body(performance, usual, header.conditions)
    if remark is None and solo_time < UNEVEN * athlete.splits[-1]:
        remark = f"{athlete.name}'s quickest splits need a body that could have gone faster overall"
    return body, remark


def paced_body(body: Body) -> Body:
    """For a real rival who is set loose. Their splits already hold their wavering, and a script's
    line is longer than the one that the body was fitted on."""
    from game.rink.bodies import relative

    return relative(body, KEEPING_PACE).model_copy(update={"unevenness": 0.0})


def races_in_place(real: Replay, seats: list[int], bodies: list[Body], seed: int) -> Races:
    """A race for each of `seats`, which is live in its body while the others are replayed."""
    from game.rink.race import Races
    from game.rink.replayed import paths_of

    header = real.header
    live = np.array(seats)[:, None] == np.arange(len(header.entries))
    all_bodies = np.tile(
        np.array([paced_body(e.body).record() for e in header.entries], BODY), (len(seats), 1)
    )
    all_bodies[live] = [body.record() for body in bodies]
    races = Races.at_start(
        header.conditions, header.distance, [seed] * len(seats), all_bodies, header.lanes
    )
    for name in ("x", "y", "progress", "offset"):  # measured skaters stand beside their dots
        races.skaters[name] = real.states[name][0]
    # As the body was fitted.
    races.skaters["form"], races.skaters["reaction"] = 1.0, header.conditions.rules.mean_reaction
    races.replay_seats(paths_of(real.states), np.where(live, NOBODY, np.arange(live.shape[1])))
    return races


def with_rivals_set_loose(header: Header, states: np.ndarray) -> Header:
    """For a real race raced again: with a remark on the rivals who had to leave their paths."""
    origin = header.origin
    loose = sorted((tick, seat) for seat, tick in live_from(states).items() if tick)
    if not (origin and origin.replaced and loose):
        return header
    who = ", ".join(f"{header.entries[seat].name} from {tick * TICK:.1f} s" for tick, seat in loose)
    remark = f"Held up or touched, and simulated from then on, chasing their real splits: {who}"
    origin = origin.model_copy(update={"remarks": (remark, *origin.remarks)})
    return header.model_copy(update={"origin": origin})


@dataclass(frozen=True, kw_only=True)
class Rerun(Start):
    """`lane` is the athlete's; by default the winner's."""

    real: Replay = field(repr=False)
    folder: Path  # of the athlete's other races
    profiled: Sequence[Entrant] = ()
    playing: bool = False

    @classmethod
    def of(cls, lineup: Start, path: Path, profiled: Sequence[Entrant]) -> Self:
        if path.suffix.lower() in SUFFIXES:
            raise UserError(f"{path}: --race takes a replay; `import` makes them from a sheet")
        real = load_rink_replay(path)
        if not real.header.is_imported:
            raise UserError(f"{path}: not a race that was rebuilt by `import`")
        return cls(
            *(real.header.distance, lineup.seed, lineup.lane, lineup.pilot),
            assist=lineup.assist,
            real=real,
            folder=path.parent,
            profiled=profiled,
            playing=lineup.by_hand,
        )

    @property
    def by_hand(self) -> bool:
        return self.playing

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

    def _body(self, athlete: Result, config: Config) -> tuple[Body, str | None]:
        from game.rink.pacing import solo_estimate

        shown = kind_of(self.distance).shows_the_body
        real = self.real.header
        others = [
            (found.header, partial(load_rink_replay, found.path))
            for found in ([] if shown else recordings(self.folder))
            if isinstance(found.header, Header) and found.header.id != real.id
        ]
        body, remark = athlete_body(self.real, athlete, config.body(), others)
        if shown:
            return body, remark
        raced = people_in([real, *(header for header, _ in others)])
        profiles = [e for e in self.profiled if athlete.who in sure_mentions_of(e.who, raced)]
        if len(profiles) == 1:
            own = profiles[0].fitted(config)
            times = [solo_estimate(each, self.distance, real.conditions) for each in (own, body)]
            if times[0] < times[1]:
                return own, f"{athlete.name}'s body is from their profile"
        return body, remark

    def line_up(self, config: Config) -> tuple[Header, Races]:
        real, athlete = self.real.header, self.replaced()
        assert real.origin
        body, remark = self._body(athlete, config)
        seat = real.lanes.index(athlete.lane)
        entries = [e.model_copy(update={"body": paced_body(e.body)}) for e in real.entries]
        entries[seat] = entry_for(
            athlete.lane, "human" if self.playing else "agent", self.pilot, body
        )
        remarks = (remark, *real.remarks) if remark else real.remarks
        header = Header.now(
            distance=real.distance,
            seed=self.seed,
            conditions=real.conditions,
            entries=entries,
            origin=real.origin.model_copy(update={"replaced": athlete, "remarks": remarks}),
        )
        return header, races_in_place(self.real, [seat], [body], self.seed)
