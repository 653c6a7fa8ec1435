"""The start gun and the crossings of the finish line, as a coach has marked them in a video."""

import datetime
import itertools
from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import Field

from game.recordings.facts import Lane
from game.rink.model import MAX_DISTANCE
from game.sport.athlete import lane_name
from game.support.checked import Checked, Label
from game.video.video import Video

Seconds = Annotated[float, Field(ge=0, le=1e6)]  # of the video
Ending = Literal["PEN", "DNF"]

SAME_CROSSING = 2.5  # s; marks of one skater that are closer than this are one crossing


class Crossing(Checked):
    time: Seconds
    lane: Lane


class MarkedRace(Checked):
    title: Label  # never changes: the season and the replay know the race by it
    gun: Seconds
    distance: int = Field(gt=0, le=MAX_DISTANCE)  # m
    crossings: tuple[Crossing, ...] = Field(default=(), max_length=2000)
    relay: bool = False
    exchanges: tuple[Crossing, ...] = Field(default=(), max_length=2000)
    names: dict[Lane, Label] = {}  # noqa: RUF012 (pydantic copies it)
    endings: dict[Lane, Ending] = {}  # noqa: RUF012
    date: datetime.date | None = None
    competition: Label = ""
    round: Label = ""

    @property
    def lanes(self) -> list[int]:
        return sorted({*self.names, *self.endings, *(each.lane for each in self.crossings)})

    @property
    def end(self) -> float:
        """The time of the last mark, in seconds of the video."""
        return max((self.gun, *(crossing.time for crossing in self.crossings)))

    def name_of(self, lane: int) -> str:
        return self.names.get(lane) or lane_name(lane)

    def splits_of(self, lane: int) -> list[float]:
        """Return the times of that lane's crossings, in seconds from the gun."""
        return sorted(round(c.time - self.gun, 4) for c in self.crossings if c.lane == lane)

    def near(self, lane: int, time: float) -> Crossing | None:
        """Return the mark that a new one at `time` [s] would replace."""
        own = (c for c in self.crossings if c.lane == lane and abs(c.time - time) < SAME_CROSSING)
        return min(own, key=lambda crossing: abs(crossing.time - time), default=None)

    def crossed(self, lane: int, time: float) -> Self:
        moved = self.near(lane, time)
        others = [crossing for crossing in self.crossings if crossing is not moved]
        crossings = sorted([*others, Crossing(time=time, lane=lane)], key=lambda c: c.time)
        return self.with_changes(crossings=crossings)

    def exchanged(self, lane: int, time: float) -> Self:
        """Mark a push, which makes it a relay. A mark nearby moves here."""
        others = [
            e for e in self.exchanges if e.lane != lane or abs(e.time - time) >= SAME_CROSSING
        ]
        exchanges = sorted([*others, Crossing(time=time, lane=lane)], key=lambda each: each.time)
        return self.with_changes(relay=True, exchanges=exchanges)


def next_race(video: Video, others: Sequence[MarkedRace], gun: float, distance: int) -> MarkedRace:
    """Start a new race with a unique title, and the distance and meet of the last of `others`."""
    stem = video.path.stem.encode(errors="replace").decode()[:200]
    titles = (f"{stem}, race {n}" if n > 1 else stem for n in itertools.count(1))
    title = next(each for each in titles if all(race.title != each for race in others))
    race = MarkedRace(title=title, gun=gun, distance=distance, date=video.date)
    shared = {"distance", "date", "competition", "round"}
    return race.with_changes(**others[-1].model_dump(include=shared)) if others else race
