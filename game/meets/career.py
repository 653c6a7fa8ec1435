"""A career: one skater climbs through four levels of invented meets, among recurring rivals."""

import datetime
from collections import Counter
from typing import Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, model_validator

from game.meets.entering import new_meet
from game.meets.meet import Meet
from game.meets.skaters import Competitor, invented_skaters
from game.meets.training import Condition, Focus
from game.racing.invented import CLUBS
from game.rink.bodies import relative
from game.rink.model import SEED_LIMIT
from game.settings.config import Config
from game.settings.stored import StoredBody
from game.sport.athlete import Athlete
from game.sport.ranking import ranking
from game.sport.rounds import FEWEST_ENTRIES, MOST_ENTRIES
from game.support.checked import Checked, Label
from game.support.errors import UserError

DISTANCES = 500, 1000, 1500  # m; the meets take these in turn
MAX_NAME_LENGTH = 40  # characters
YOU = 0  # the player's index among the entries of a meet


class Level(NamedTuple):
    name: str
    strength: float  # of its skaters, as a fraction of the usual body's
    temperature: float  # how randomly its skaters choose their tactics
    rivals: int
    points: int  # needed to move up


LEVELS = (
    Level("Club", 0.7, 0.03, 11, 100),
    Level("Regional", 0.8, 0.015, 14, 150),
    Level("National", 0.9, 0.005, 18, 150),
    Level("World", 1.0, 0.0, 23, 0),
)
STARTING_STRENGTH = 0.68


class MeetResult(Checked):
    """How one skater did in one meet."""

    name: Label
    rank: int = Field(ge=1)
    points: int = Field(ge=0)
    medal: Literal["gold", "silver", "bronze"] | None = None
    best_time: float | None = None  # s


class PastMeet(Checked):
    name: Label
    level: int = Field(ge=0, lt=len(LEVELS))
    distance: int  # m
    showings: tuple[MeetResult, ...] = Field(min_length=1)  # by entry, so the player's is first


class Career(Checked):
    format: Literal["inside-line-career"] = "inside-line-career"
    version: int = 1
    who: Athlete
    seed: int = Field(ge=0, lt=SEED_LIMIT)
    usual_body: StoredBody
    condition: Condition
    trained: bool = False  # whether training is done, so that the next meet is under way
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
        """The name of the next meet."""
        count = sum(meet.level == self.level for meet in self.past)
        return f"Invented {LEVELS[self.level].name} Cup {count + 1}"

    def distance(self, ahead: int = 0) -> int:
        """Return the distance of the next meet, or of the one `ahead` meets after it."""
        return DISTANCES[(len(self.past) + ahead) % len(DISTANCES)]

    def points(self) -> Counter[str]:
        """Return each skater's total at the current level, by name."""
        points = Counter({skater.who.name: 0 for skater in self.rivals[self.level]})
        for meet in self.past:
            if meet.level == self.level:
                points.update({result.name: result.points for result in meet.showings})
        return points

    def medals(self) -> Counter[str]:
        return Counter(medal for meet in self.past if (medal := meet.showings[YOU].medal))

    def best_time(self, distance: int) -> float | None:
        times = (meet.showings[YOU].best_time for meet in self.past if meet.distance == distance)
        return min(filter(None, times), default=None)

    def record(self, distance: int) -> MeetResult | None:
        """Return the fastest result over that distance in any meet of the current level."""
        meets = (m for m in self.past if (m.level, m.distance) == (self.level, distance))
        timed = (result for meet in meets for result in meet.showings if result.best_time)
        return min(timed, key=lambda result: result.best_time or 0, default=None)

    def head_to_head(self, name: str) -> tuple[int, int]:
        """Count the meets in which the player ranked ahead of that rival, and those behind."""
        gaps = [
            result.rank - meet.showings[YOU].rank
            for meet in self.past
            for result in meet.showings[1:]
            if result.name == name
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
        """Add a finished meet. With enough points, the player and the best rival move up."""
        past = PastMeet(
            name=meet.name,
            level=self.level,
            distance=meet.events[0].distance,
            showings=_meet_results(meet),
        )
        career = self.model_copy(update={"past": (*self.past, past), "trained": False})
        if self.at_the_top or career.points()[self.who.name] < LEVELS[self.level].points:
            return career
        return career._moved_up()

    def _moved_up(self) -> Self:
        points, rivals, above = self.points(), list(self.rivals), self.level + 1
        best = max(rivals[self.level], key=lambda rival: points[rival.who.name])
        # A promoted rival loses some of their lead, so that nobody outgrows the top level.
        gain = 0.97 * LEVELS[above].strength / LEVELS[self.level].strength
        rivals[above] += (best.model_copy(update={"body": relative(best.body, gain)}),)
        return self.model_copy(update={"level": above, "rivals": tuple(rivals)})


def _meet_results(meet: Meet) -> tuple[MeetResult, ...]:
    event = meet.events[0]

    def best_time(skater: int) -> float | None:
        results = filter(None, (each.outcomes.get(skater) for each in event.rounds))
        return min((result.time for result in results if result.time), default=None)

    return tuple(
        MeetResult.from_user_values(
            name=meet.skaters[row.skater].who.name,
            rank=row.rank,
            points=row.points,
            medal=row.medal,
            best_time=best_time(row.skater),
        )
        for row in sorted(ranking(event), key=lambda row: row.skater)
    )


def new_career(name: str, seed: int, config: Config) -> Career:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise UserError(f"Give your skater a name of up to {MAX_NAME_LENGTH} characters.")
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
        condition=Condition(strength=STARTING_STRENGTH),
        rivals=tuple(rivals),
    )
