"""A race as a timekeeper has it: who was in which lane, and when they crossed the line."""

from dataclasses import dataclass

from game.sport.result import Status


@dataclass(frozen=True)
class TimedSkater:
    lane: int
    name: str
    splits: tuple[float, ...]  # s from the gun; fewer than the race has, unless they finished
    status: Status = "finished"


@dataclass(frozen=True)
class TimedRace:
    id: str
    distance: int  # m
    skaters: tuple[TimedSkater, ...]  # by lane
    remarks: tuple[str, ...] = ()  # whatever had to be assumed
    invented: bool = False


@dataclass(frozen=True)
class Skipped:
    id: str
    reason: str
