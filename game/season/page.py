"""An athlete's page: all that the season says of them, at one distance or at all."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from game.season.database import reading
from game.season.figures import (
    Figure,
    InLane,
    LapPasses,
    by_lane,
    figures_of,
    passes_of,
    started,
    trend_words,
)
from game.season.learned import races_to_learn, ratings_of, revision_of
from game.season.patterns import pattern_sentences
from game.season.people import Person
from game.season.races import SeasonRace, races_of
from game.sport.words import clock_text
from game.support.parallel import Progress


@dataclass(frozen=True)
class Page:
    person: Person
    every_race: list[SeasonRace]  # the earliest first
    every_rating: dict[int, int] | None  # by race; None until they are worked out
    distance: int | None = None  # None for all
    revision: str = ""  # of the season, when it was read

    @property
    def distances(self) -> list[int]:
        """The most raced first."""
        counts = Counter(race.race.distance for race in self.every_race)
        return [distance for distance, _ in counts.most_common() if distance]

    def at(self, distance: int | None) -> "Page":
        return replace(self, distance=distance)

    @cached_property
    def races(self) -> list[SeasonRace]:
        return [race for race in self.every_race if self.distance in (None, race.race.distance)]

    @property
    def counts(self) -> dict[str, int]:
        results = [race.result_of(self.person.id) for race in started(self.races, self.person.id)]
        return {
            "starts": len(results),
            "wins": sum(result.place == 1 for result in results),
            "penalties": sum(result.status == "PEN" for result in results),
        }

    @property
    def ratings(self) -> list[int]:
        """After each race."""
        known = self.every_rating or {}
        return [known[race.id] for race in self.races if race.id in known]

    @property
    def best_time(self) -> float | None:
        times = (race.result_of(self.person.id).time for race in self.races)
        return min(filter(None, times), default=None) if self.distance else None

    @property
    def summary(self) -> str:
        singular = {"starts": "start", "wins": "win", "penalties": "penalty"}
        parts = [f"{n} {singular[name] if n == 1 else name}" for name, n in self.counts.items()]
        if best := self.best_time:
            parts.append(f"best {clock_text(best, 3)}")
        if self.distance and self.ratings:
            parts.append(f"rating {self.ratings[-1]}")
        if any(race.race.invented for race in self.races):
            parts.append("invented results")
        return " · ".join(parts)

    @cached_property
    def _patterns(self) -> tuple[list[str], str]:
        return pattern_sentences(self.races, self.person.id)

    @property
    def patterns(self) -> list[str]:
        return self._patterns[0]

    @property
    def pattern_lines(self) -> list[str]:
        """The patterns, or why there are none."""
        return self.patterns or [self._patterns[1]]

    @cached_property
    def figures(self) -> list[Figure]:
        return figures_of(self.races, self.person.id)

    @cached_property
    def passes(self) -> list[LapPasses]:
        return passes_of(self.races, self.person.id)

    @cached_property
    def lanes(self) -> list[InLane]:
        return by_lane(self.races, self.person.id)

    @cached_property
    def trend(self) -> str:
        return trend_words(self.races, self.person.id)


def page_of(person: Person, progress: Progress = lambda _: None, at_once: bool = False) -> Page:
    """`at_once` leaves out the ratings where they would first have to be worked out."""
    with reading(progress) as database:
        races, revision = races_of(database, person.id), revision_of(database)
        ready = not at_once or not races_to_learn(database, person.invented)
    return Page(person, races, ratings_of(person, progress) if ready else None, None, revision)
