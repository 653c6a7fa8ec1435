"""The race that a plan is made for: the athlete, their lane and their rivals."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from game.racing.in_place import replaceable
from game.racing.lineup import Entrant, Named, check_lanes
from game.recordings.replay import Header
from game.rink.goal import Goal
from game.rink.pacing import solo_estimate
from game.settings.config import Config
from game.sport.athlete import Athlete, name_key
from game.sport.namesakes import distinct_people, mentions_of
from game.sport.qualifying import Rule

USUAL_LANE = 3


def invented_entrant(body: str | None, config: Config) -> Entrant:
    """Return an entrant with one of the bodies in the settings, or with the default body."""
    name = (body or config.race.body).lower().replace("_", " ")
    return Entrant(Athlete(name=name), config.body(body))


def skaters_of(header: Header) -> list[Entrant]:
    """Return, by lane, the skaters of a real race who finished with every split and no fall."""
    return [
        Entrant(result.who, header.entries[header.seat_of(result.lane)].body)
        for result in replaceable(header)
    ]


def median_entrants(skaters: Sequence[Entrant], distance: int, config: Config) -> list[Entrant]:
    """Return each person once, with the median of the bodies that were fitted to their races."""
    by_name = defaultdict(list)
    for person in distinct_people(skater.who for skater in skaters):
        for name in person.names:
            by_name[name].append(person)
    bodies = defaultdict(list)
    times = {e: solo_estimate(e.fitted(config), distance, config.conditions) for e in skaters}
    for skater in sorted(skaters, key=lambda skater: -times[skater]):
        fitting = [p for p in by_name[name_key(skater.who.name)] if p.may_be(skater.who)]
        if len(fitting) == 1:
            bodies[fitting[0]].append(skater.body)
    return [Entrant(who, own[len(own) // 2]) for who, own in bodies.items()]


@dataclass(frozen=True)
class NextRace:
    """The race to plan for. Without `rivals`, a typical field is drawn around the athlete."""

    distance: int  # m
    lane: int
    athlete: Named
    skaters: int  # how many start
    rivals: Sequence[Named] = ()  # from whom the free lanes are filled by lot
    seated: Mapping[int, Named] = field(default_factory=dict)  # by lane, skaters with a fixed lane
    pilots: Mapping[int, str] = field(default_factory=dict)  # by lane, if not the ordinary rival
    forecast: tuple[float, float] | None = None  # the season's chances of a win and of the top two
    rule: Rule | None = None  # the round's qualifying rule, if it is known
    forecast_through: float | None = None  # the season's chance of qualifying by that rule

    @classmethod
    def among(
        cls,
        distance: int,
        lane: int | None,
        athlete: Entrant,
        seats: int,
        rivals: Sequence[Entrant],
        seated: Mapping[int, Entrant],
        config: Config,
    ) -> Self:
        """Choose a lane if none is given, and drop from `rivals` anyone who already has one, though
        not their namesakes. With too few known rivals, the field is made smaller."""
        known = [rival.who for rival in rivals]
        present: set[Athlete] = set()
        for entrant in (athlete, *seated.values()):
            present |= {entrant.who} if entrant in rivals else mentions_of(entrant.who, known)
        others = [rival.named(config) for rival in rivals if rival.who not in present]
        if rivals:
            seats = min(seats, 1 + len(others) + len(seated.keys() - {lane}))
        free = [n for n in range(1, seats + 1) if n not in seated] or [1]
        lane = min(free, key=lambda n: abs(n - USUAL_LANE)) if lane is None else lane
        by_lane = {lane: entrant.named(config) for lane, entrant in seated.items()}
        return cls(distance, lane, by_lane.get(lane, athlete.named(config)), seats, others, by_lane)

    @property
    def usual_goal(self) -> Goal:
        return Goal.ADVANCE if self.rule else Goal.WIN

    def check(self, config: Config) -> None:
        config.track.laps(self.distance)
        check_lanes((self.lane, *self.seated), self.skaters)

    @property
    def description(self) -> str:
        rivals = "rivals fitted to their races" if self.rivals else "a typical, invented field"
        if self.forecast:
            rivals = "rivals as the season knows them"
        elif self.seated:
            rivals += f" and {len(self.seated)} chosen"
        return f"{self.athlete[0]}, {self.distance} m, lane {self.lane} of {self.skaters}, {rivals}"
