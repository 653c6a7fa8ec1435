"""A career: one skater's climb through four levels of invented meets, among rivals who last."""

import datetime
from collections import Counter
from typing import Final, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, model_validator

from game.meets.entering import new_meet
from game.meets.meet import Meet
from game.meets.skaters import CLUBS, Competitor, invented_skaters
from game.meets.training import Condition, Focus
from game.rink.model import SEED_LIMIT
from game.settings.config import Config
from game.settings.stored import StoredBody
from game.sport.athlete import Athlete
from game.sport.ranking import ranking
from game.sport.rounds import FEWEST_ENTRIES, MOST_ENTRIES
from game.support.checked import Checked, Label
from game.support.errors import UserError

FORMAT: Final = "inside-line-career"
DISTANCES = 500, 1000, 1500  # m, a meet at each in turn
LONGEST_NAME = 40  # characters
YOU = 0  # among the entries of each meet


class Level(NamedTuple):
    name: str
    strength: float  # of its skaters, as a share of the usual body's
    temperature: float  # of their choices
    rivals: int
    points: int  # that it takes to move up


LEVELS = (
    Level("Club", 0.7, 0.03, 11, 100),
    Level("Regional", 0.8, 0.015, 14, 150),
    Level("National", 0.9, 0.005, 18, 150),
    Level("World", 1.0, 0.0, 23, 0),
)
FIRST_STRENGTH = 0.68


class Showing(Checked):
    """One skater's, in a meet."""

    name: Label
    rank: int = Field(ge=1)
    points: int = Field(ge=0)
    medal: Literal["gold", "silver", "bronze"] | None = None
    best_time: float | None = None  # s


class PastMeet(Checked):
    name: Label
    level: int = Field(ge=0, lt=len(LEVELS))
    distance: int  # m
    showings: tuple[Showing, ...] = Field(min_length=1)  # by entry, so the player's is first


class Career(Checked):
    format: Literal["inside-line-career"] = FORMAT
    version: int = 1
    who: Athlete
    seed: int = Field(ge=0, lt=SEED_LIMIT)
    usual_body: StoredBody
    condition: Condition
    trained: bool = False  # for the next meet, which is then on
    level: int = Field(default=0, ge=0, lt=len(LEVELS))
    rivals: tuple[tuple[Competitor, ...], ...]  # by level
    past: tuple[PastMeet, ...] = ()

    @model_validator(mode="after")
    def _a_field_at_each_level(self) -> Self:
        full = [FEWEST_ENTRIES <= len(field) + 1 <= MOST_ENTRIES for field in self.rivals]
        if len(full) != len(LEVELS) or not all(full):
            raise ValueError("it lacks a field of rivals for some level")
        return self

    @property
    def at_the_top(self) -> bool:
        return self.level == len(LEVELS) - 1

    @property
    def meet_name(self) -> str:
        """Of the next."""
        count = sum(meet.level == self.level for meet in self.past)
        return f"Invented {LEVELS[self.level].name} Cup {count + 1}"

    def distance(self, ahead: int = 0) -> int:
        """Of the next meet, or of the one so many after it."""
        return DISTANCES[(len(self.past) + ahead) % len(DISTANCES)]

    def points(self) -> Counter[str]:
        """By name, at this level."""
        points = Counter({skater.who.name: 0 for skater in self.rivals[self.level]})
        for meet in self.past:
            if meet.level == self.level:
                points.update({showing.name: showing.points for showing in meet.showings})
        return points

    def medals(self) -> Counter[str]:
        return Counter(medal for meet in self.past if (medal := meet.showings[YOU].medal))

    def best_time(self, distance: int) -> float | None:
        times = (meet.showings[YOU].best_time for meet in self.past if meet.distance == distance)
        return min(filter(None, times), default=None)

    def record(self, distance: int) -> Showing | None:
        """The fastest in any meet of this level."""
        meets = (m for m in self.past if (m.level, m.distance) == (self.level, distance))
        timed = (showing for meet in meets for showing in meet.showings if showing.best_time)
        return min(timed, key=lambda showing: showing.best_time or 0, default=None)

    def head_to_head(self, name: str) -> tuple[int, int]:
        """In how many meets the player was ranked ahead of that rival, and behind."""
        gaps = [
            showing.rank - meet.showings[YOU].rank
            for meet in self.past
            for showing in meet.showings[1:]
            if showing.name == name
        ]
        return sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps)

    def with_training(self, focus: Focus) -> Self:
        condition = self.condition.trained(focus, LEVELS[self.level].strength)
        return self.model_copy(update={"condition": condition, "trained": True})

    def next_meet(self, date: datetime.date, config: Config) -> Meet:
        body, suit = self.condition.body(self.usual_body), CLUBS.get(self.who.club)
        skaters = [
            Competitor(who=self.who, body=body, suit=suit, player=1),
            *self.rivals[self.level],
        ]
        seed = int(np.random.default_rng([self.seed, len(self.past)]).integers(SEED_LIMIT))
        temperature, assist = LEVELS[self.level].temperature, config.play.assist
        return new_meet(
            self.meet_name, date, skaters, [self.distance()], seed, config, temperature, assist
        )

    def after(self, meet: Meet) -> Self:
        """With enough points the player moves up, and the best of the others goes with them."""
        past = PastMeet(
            name=meet.name,
            level=self.level,
            distance=meet.events[0].distance,
            showings=_showings(meet),
        )
        career = self.model_copy(update={"past": (*self.past, past), "trained": False})
        if self.at_the_top or career.points()[self.who.name] < LEVELS[self.level].points:
            return career
        return career._moved_up()

    def _moved_up(self) -> Self:
        from game.rink.bodies import relative  # brings in numba

        points, rivals, above = self.points(), list(self.rivals), self.level + 1
        best = max(rivals[self.level], key=lambda rival: points[rival.who.name])
        # They keep less than their lead over the field, so they never outgrow the top level.
        gain = 0.97 * LEVELS[above].strength / LEVELS[self.level].strength
        rivals[above] += (best.model_copy(update={"body": relative(best.body, gain)}),)
        return self.model_copy(update={"level": above, "rivals": tuple(rivals)})


def _showings(meet: Meet) -> tuple[Showing, ...]:
    event = meet.events[0]

    def best_time(skater: int) -> float | None:
        results = filter(None, (each.outcomes.get(skater) for each in event.rounds))
        return min((result.time for result in results if result.time), default=None)

    return tuple(
        Showing.model_validate(
            {
                "name": meet.skaters[row.skater].who.name,
                "rank": row.rank,
                "points": row.points,
                "medal": row.medal,
                "best_time": best_time(row.skater),
            }
        )
        for row in sorted(ranking(event), key=lambda row: row.skater)
    )


def new_career(name: str, seed: int, config: Config) -> Career:
    from game.rink.bodies import relative  # brings in numba

    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise UserError(f"Give your skater a name of up to {LONGEST_NAME} characters.")
    for distance in DISTANCES:
        config.track.laps(distance)
    usual, taken, rivals = config.body(config.field.men), [name], []
    for n, level in enumerate(LEVELS):
        field = invented_skaters(level.rivals, relative(usual, level.strength), seed + n, taken)
        taken += [rival.who.name for rival in field]
        rivals.append(tuple(field))
    return Career(
        who=Athlete(name=name, club=list(CLUBS)[seed % len(CLUBS)]),
        seed=seed,
        usual_body=usual,
        condition=Condition(strength=FIRST_STRENGTH),
        rivals=tuple(rivals),
    )
