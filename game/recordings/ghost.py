"""A ghost: another run of a skater's race, which is drawn over this one."""

from dataclasses import dataclass

import numpy as np

from game.recordings.replay import Header, Replay
from game.rink.results import passing_times
from game.rink.state import TICK, Phase
from game.rink.track import lap_position, locate
from game.sport.athlete import Athlete
from game.sport.namesakes import sure_mentions_of
from game.support.errors import UserError


@dataclass(frozen=True, eq=False)
class Ghost:
    name: str
    lane: int
    x: np.ndarray  # m [tick]
    y: np.ndarray
    progress: np.ndarray

    def finish(self, race: Header) -> float:
        """Return the seconds at which it crosses that race's finish line."""
        return float(passing_times(self.progress, np.array([race.length]))[0])

    def lead_of(self, own: np.ndarray) -> np.ndarray:
        """Return the seconds by which a skater's states [tick] reached each spot before the ghost.
        It is NaN where there is nothing to compare."""
        ticks = np.arange(len(own)) * TICK
        lead = passing_times(self.progress, own["progress"]) - ticks
        return np.where((own["phase"] == Phase.RACING) & (own["progress"] > 0.5), lead, np.nan)


def ghost_from(other: Replay, over: Header, seat: int, name: str = "") -> Ghost:
    header = other.header
    if (header.distance, header.conditions.track) != (over.distance, over.conditions.track):
        raise UserError(f"A ghost must have raced {over.title} too, and on the same track.")
    return ghost_of(other, same_skater(header, over, seat), name)


def same_skater(other: Header, own: Header, seat: int) -> int:
    """Return the seat in `other` of the skater who has `seat` in `own`, or its featured seat."""
    people = [_who(other, each) for each in range(len(other.entries))]
    if other.parent is not None and other.parent.id == own.id:
        same = [seat] if seat < len(people) else []
    else:
        sure = sure_mentions_of(_who(own, seat), people)
        same = [each for each, who in enumerate(people) if who in sure]
    return same[0] if same else other.featured_seat


def _who(header: Header, seat: int) -> Athlete:
    result = header.result_of(seat)
    return result.who if result else Athlete(name=header.entries[seat].name)


def ghost_of(replay: Replay, seat: int, name: str = "") -> Ghost:
    entry, states = replay.header.entries[seat], replay.states[:, seat]
    return Ghost(name or entry.name, entry.lane, states["x"], states["y"], states["progress"])


def original_of(replay: Replay) -> Ghost | None:
    """In a branch or a rerun, return the featured skater's original run."""
    header, seat = replay.header, replay.header.featured_seat
    has_original = header.parent or (header.origin and header.origin.replaced)
    if not has_original or seat >= len(replay.paths):
        return None
    path, track = replay.paths[seat], header.conditions.track
    record = track.record()
    points = path[["x", "y"]].tolist()
    places = [lap_position(record, x, locate(track.straight, x, y)[1]) for x, y in points]
    progress = np.unwrap(places, period=track.lap)
    progress += replay.states["progress"][0, seat] - progress[0]
    return Ghost("the original", header.entries[seat].lane, path["x"], path["y"], progress)
