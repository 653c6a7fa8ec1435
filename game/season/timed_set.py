"""A set that the stopwatch times: who skates it, its length, and each skater's target laps."""

import datetime
import math
from dataclasses import dataclass, replace

from game.rink.model import Conditions
from game.season.database import reading
from game.season.schedule import own_laps, schedule_for
from game.season.squad import Member
from game.season.training import training_of
from game.sport.stopwatch import Stopwatch
from game.sport.training import Opening, Rep, length_words, opening_of


@dataclass(frozen=True)
class TimedSet:
    skaters: tuple[Member, ...]
    flying: bool
    laps: float | None  # None if the coach ends each repetition
    name: str = ""  # empty to name it by its length
    target_lap: float | None = None  # s
    schedules: tuple[tuple[float, ...], ...] = ()  # s, for each skater; they replace `target_lap`

    @property
    def crossings(self) -> int | None:
        return None if self.laps is None else math.ceil(self.laps)

    @property
    def opening(self) -> Opening | None:
        """None where only the laps can tell."""
        if self.flying:
            return Opening.FLYING
        return (
            None if self.laps is None else Opening.HALF_LAP if self.laps % 1 else Opening.WHOLE_LAP
        )

    @property
    def title(self) -> str:
        if self.name or not (self.crossings and self.opening):
            return self.name or ("Flying laps" if self.flying else "Laps from a start")
        return length_words(self.crossings, self.opening)

    def stopwatch(self) -> Stopwatch:
        return Stopwatch(len(self.skaters), self.flying, self.crossings)

    def target(self, skater: int, lap: int) -> float | None:
        """Seconds for a lap, counted from 0. A lap's target does not apply to a standing start."""
        if self.schedules:
            return self.schedules[skater][lap]
        return self.target_lap if self.flying or lap else None

    def reps(self, watch: Stopwatch, day: datetime.date) -> list[Rep]:
        reps = []
        for member, runs in zip(self.skaters, watch.runs, strict=True):
            for laps in filter(None, (run.laps for run in runs)):
                opening = self.opening or opening_of(laps, flying=False)
                name = self.name or length_words(len(laps), opening)
                reps.append(Rep(member.who, day, name, None, opening, laps, member.invented))
        return reps

    def with_target_time(self, time: float, conditions: Conditions) -> "TimedSet":
        """From a start, each skater gets their own schedule. Flying laps are even."""
        assert self.laps
        if self.flying:
            return replace(self, target_lap=time / self.laps, schedules=())
        track = conditions.track
        distance = round(self.laps * track.lap)
        with reading() as database:
            histories = [own_laps(training_of(database, m), distance, track) for m in self.skaters]
        found = (schedule_for(distance, time, conditions, history) for history in histories)
        return replace(self, schedules=tuple(schedule.laps for schedule in found))
