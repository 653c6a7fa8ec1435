"""An athlete's page: all that the season says of them, in all their races or in some."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from game.season import athlete_stats
from game.season.athlete_stats import Figure, LaneRecord, LapPasses, races_started
from game.season.database import reading
from game.season.exit_stats import NOT_RECORDED, Exits, cutoffs_of, exits_of, penalty_reasons
from game.season.forecast_cache import races_to_learn, ratings_of, revision_of
from game.season.head_to_head import Rival, meetings, rivals_of
from game.season.patterns import Pattern, patterns_of, why_no_pattern
from game.season.people import Person
from game.season.races import SeasonRace, races_of
from game.season.relays import RelayStart, relays_of
from game.season.selection import Selection, rounds_among
from game.sport.exits import CAUSE_WORDS, Cause, Cutoffs
from game.sport.words import clock_text
from game.support.parallel import Progress

MOST_RIVALS = 5
AWAITING_RATINGS = "The patterns follow in a moment, once the ratings are worked out."


@dataclass(frozen=True)
class Page:
    person: Person
    every_race: list[SeasonRace]  # the earliest first
    cutoffs: dict[int, Cutoffs]  # by race
    rated: bool  # whether the races have their ratings yet
    distance: int | None = None  # None for all
    selection: Selection = Selection()  # noqa: RUF009 (it is immutable)
    revision: str = ""  # of the season, when it was read
    every_relay: tuple[RelayStart, ...] = ()  # the earliest first

    @property
    def distances(self) -> list[int]:
        """The distances that they have raced, the commonest first."""
        counts = Counter(race.race.distance for race in self.every_race)
        return [distance for distance, _ in counts.most_common() if distance]

    @property
    def distances_shown(self) -> list[int]:
        """The distances of `races`, the shortest first."""
        return sorted({race.race.distance for race in self.races if race.race.distance})

    @property
    def rounds(self) -> list[str]:
        return rounds_among(race.race.facts for race in self.every_race)

    def at(self, distance: int | None) -> "Page":
        return replace(self, distance=distance)

    def within(self, selection: Selection) -> "Page":
        return replace(self, selection=selection)

    @property
    def scope(self) -> str:
        """Says which races the page covers."""
        where = f"{self.distance} m" if self.distance else "all distances"
        return " · ".join(filter(None, (where, self.selection.words)))

    @cached_property
    def races(self) -> list[SeasonRace]:
        at_distance = (r for r in self.every_race if self.distance in (None, r.race.distance))
        return [each for each in at_distance if self.selection.takes(each.race.facts)]

    @property
    def relays(self) -> list[RelayStart]:
        """They count in none of the other figures."""
        return [each for each in self.every_relay if self.selection.takes(each.race.race.facts)]

    @property
    def starts(self) -> list[SeasonRace]:
        return races_started(self.races, self.person.id)

    @property
    def why_empty(self) -> str:
        """Explains why no race is selected, and what there is to choose from."""
        name, stage = self.person.name, self.selection.round
        if self.distance and self.distance not in self.distances:
            raced = ", ".join(map(str, sorted(self.distances)))
            return f"{name} has no race at {self.distance} m; the distances are {raced}"
        if stage and not self.at(None).within(Selection(round=stage)).races:
            rounds = f"the rounds are {', '.join(self.rounds)}" if self.rounds else "none is named"
            return f"{name} has no race in the round '{stage}'; {rounds}"
        days = [day for each in self.every_race if (day := each.race.facts.date)]
        span = f"their races run from {days[0]} to {days[-1]}" if days else "none has a date"
        return f"{name} has no race in this selection ({self.scope}); {span}"

    @cached_property
    def exits(self) -> Exits:
        return exits_of(self.races, self.person.id, self.cutoffs)

    @cached_property
    def penalty_reasons(self) -> dict[str, int]:
        return penalty_reasons(self.races, self.person.id)

    @property
    def penalty_words(self) -> str:
        """Sums up their penalties, or is empty if they had none."""
        reasons = self.penalty_reasons
        if not (count := sum(reasons.values())):
            return ""
        words = f"They had {count} {'penalty' if count == 1 else 'penalties'}"
        if (exits := self.exits.counts[Cause.PENALTY]) < count:
            words += f", of which {exits or 'none'} put them out of a round"
        if list(reasons) == [NOT_RECORDED]:
            return f"{words}. What for is not recorded."
        return f"{words}. What for: {', '.join(f'{why} ({n})' for why, n in reasons.items())}."

    def outcome_of(self, race: SeasonRace) -> str:
        """Returns their mark in that race, with why they went out or what a penalty was for."""
        own, cause = race.result_of(self.person.id), self.exits.causes.get(race.id)
        why = f"Penalty: {own.penalty_for}" if own.penalty_for else cause and CAUSE_WORDS[cause]
        return " · ".join(filter(None, (own.mark, why)))

    @cached_property
    def rivals(self) -> list[Rival]:
        return rivals_of(self.starts, self.person.id)

    @property
    def beaten_by(self) -> list[Rival]:
        return [rival for rival in self.rivals[:MOST_RIVALS] if rival.behind]

    def meetings_with(self, rival: Person) -> list[SeasonRace]:
        return meetings(self.starts, rival.id)

    @property
    def counts(self) -> dict[str, int]:
        results = [race.result_of(self.person.id) for race in self.starts]
        return {
            "starts": len(results),
            "wins": sum(result.place == 1 for result in results),
            "penalties": sum(result.status == "PEN" for result in results),
        }

    @property
    def ratings(self) -> list[int]:
        """Their rating after each race."""
        after = (r.ratings[r.athletes.index(self.person.id)] for r in self.races if r.ratings)
        return [rating for rating in after if rating]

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
    def habits(self) -> list[Pattern]:
        return patterns_of(self.races, self.person.id)

    @property
    def patterns(self) -> list[str]:
        return [habit.words for habit in self.habits]

    @cached_property
    def pattern_lines(self) -> list[str]:
        """The patterns, or why there are none."""
        if not self.rated:
            return [AWAITING_RATINGS]
        return self.patterns or [why_no_pattern(self.races, self.person.id)]

    @cached_property
    def figures(self) -> list[Figure]:
        return athlete_stats.figures_of(self.races, self.person.id)

    @cached_property
    def passes(self) -> list[LapPasses]:
        return athlete_stats.passes_of(self.races, self.person.id)

    @cached_property
    def lanes(self) -> list[LaneRecord]:
        return athlete_stats.by_lane(self.races, self.person.id)

    @cached_property
    def trend(self) -> str:
        return athlete_stats.trend_words(self.races, self.person.id)


def page_of(person: Person, progress: Progress = lambda _: None, at_once: bool = False) -> Page:
    """With `at_once`, it leaves out the ratings and the patterns if they would take time."""
    with reading(progress) as database:
        races, revision = races_of(database, person.id), revision_of(database)
        cutoffs = cutoffs_of(database, [race.id for race in races])
        relays = tuple(relays_of(database, person))
        rated = not at_once or not races_to_learn(database, person.invented)
    ratings = ratings_of([person], progress) if rated else {}
    races = [replace(race, ratings=tuple(ratings.get(race.id, ()))) for race in races]
    return Page(person, races, cutoffs, rated, revision=revision, every_relay=relays)
