"""One distance of a meet: its rounds, and who skates in which race and lane.

A skater is their number among the meet's entries, from 0.
"""

import math
from collections.abc import Sequence
from typing import Self

from pydantic import Field, model_validator

from game.sport.result import Result
from game.support.checked import Checked, Label

FEWEST_ENTRIES, MOST_ENTRIES, MOST_STARTERS = 8, 64, 8
LARGE_FIELDS_FROM = 1500  # m
QUALIFYING_SHARE = 0.6  # places by time are added until this share of a round goes through
ROUND_NAMES = "Finals", "Semi-finals", "Quarter-finals", "Heats", "Preliminaries"  # backwards
A_FINAL, B_FINAL = "A final", "B final"


class RoundRace(Checked):
    name: Label
    skaters: tuple[int, ...] = Field(min_length=1, max_length=MOST_STARTERS)  # from lane 1
    results: tuple[Result, ...] = ()  # none until it has been skated

    @model_validator(mode="after")
    def _a_result_for_each_lane(self) -> Self:
        lanes = sorted(result.lane for result in self.results)
        if lanes and lanes != list(range(1, len(self.skaters) + 1)):
            raise ValueError("its results do not match its lanes")
        return self

    @property
    def outcomes(self) -> dict[int, Result]:
        """The results by skater, in order of finishing."""
        return {self.skaters[result.lane - 1]: result for result in self.results}


class Round(Checked):
    name: Label
    count: int = Field(ge=1, le=MOST_ENTRIES)  # races planned; the finals count as one
    places: int = Field(ge=0, le=MOST_STARTERS)  # in each race that go through; none in the finals
    by_time: int = Field(ge=0, le=MOST_ENTRIES)  # the fastest at the next place, who go through too
    races: tuple[RoundRace, ...] = ()  # none until the round before is over

    @property
    def is_over(self) -> bool:
        return all(race.results for race in self.races)

    @property
    def outcomes(self) -> dict[int, Result]:
        return {skater: result for race in self.races for skater, result in race.outcomes.items()}


class Event(Checked):
    distance: int  # m
    rounds: tuple[Round, ...] = Field(min_length=2, max_length=len(ROUND_NAMES))

    @property
    def current(self) -> int:
        """The index of the last round that has been drawn."""
        return max((n for n, each in enumerate(self.rounds) if each.races), default=0)

    @property
    def is_over(self) -> bool:
        return all(each.is_over for each in self.rounds)

    def with_races(self, index: int, races: Sequence[RoundRace]) -> Self:
        rounds = list(self.rounds)
        rounds[index] = rounds[index].model_copy(update={"races": tuple(races)})
        return self.model_copy(update={"rounds": tuple(rounds)})


def usual_field(distance: int) -> range:
    """Returns the usual numbers of starters in a race."""
    return range(5, 8) if distance >= LARGE_FIELDS_FROM else range(4, 6)


def planned_rounds(entries: int, distance: int) -> tuple[Round, ...]:
    field = usual_field(distance)
    ladder = (1, 2, 3, 6) if distance >= LARGE_FIELDS_FROM else (1, 2, 4, 8)  # races in a round
    count, plans = math.ceil(entries / field[-1]), []
    while count > 1:
        # Three from each of three races would be too many for a final.
        places = 3 if entries / count > 5.5 and count != 3 else 2
        following = next(n for n in ladder if n * field[-1] >= places * count)
        wanted = max(following * field[0], math.ceil(QUALIFYING_SHARE * entries), places * count)
        entries = min(wanted, following * field[-1], (places + 1) * count)
        plans.append((count, *divmod(entries, count)))
        count = following
    plans.append((1, 0, 0))
    names = ROUND_NAMES[len(plans) - 1 :: -1]
    return tuple(
        Round(name=name, count=count, places=places, by_time=by_time)
        for name, (count, places, by_time) in zip(names, plans, strict=True)
    )


def serpentine(seeded: Sequence[int], lane_order: Sequence[int], count: int) -> list[RoundRace]:
    """The best are dealt into `count` races, back and forth. Whoever comes earlier in
    `lane_order` starts further inside."""
    fields: list[list[int]] = [[] for _ in range(count)]
    for n, skater in enumerate(seeded):
        sweep, step = divmod(n, count)
        fields[count - 1 - step if sweep % 2 else step].append(skater)
    in_lanes = (tuple(sorted(field, key=lane_order.index)) for field in fields)
    return [RoundRace(name=f"Heat {n}", skaters=skaters) for n, skaters in enumerate(in_lanes, 1)]


def new_event(distance: int, seeded: Sequence[int], lot: Sequence[int]) -> Event:
    """Draws the first round. `seeded` has the best first, and `lot` is the draw for lanes."""
    rounds = planned_rounds(len(seeded), distance)
    event = Event(distance=distance, rounds=rounds)
    return event.with_races(0, serpentine(seeded, lot, rounds[0].count))
