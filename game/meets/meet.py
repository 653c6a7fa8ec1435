"""A meet as it is stored: who entered, and the rounds so far at each distance."""

import datetime
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, model_validator

from game.meets.skaters import Competitor
from game.recordings.results_sheet import INVENTED
from game.recordings.simulation import StoredTemperature
from game.rink.model import SEED_LIMIT
from game.settings.stored import StoredConditions
from game.sport.advancement import with_result
from game.sport.race import Race, RaceFacts
from game.sport.result import Result
from game.sport.rounds import FEWEST_ENTRIES, MOST_ENTRIES, Event, Round, RoundRace
from game.support.checked import Checked, Label
from game.support.errors import UserError

Share = Annotated[float, Field(ge=0, le=1)]


class Slot(NamedTuple):
    """Identifies one race of a meet, by three indices. An event is one distance."""

    event: int
    round: int
    race: int


class Meet(Checked):
    format: Literal["inside-line-meet"] = "inside-line-meet"
    version: int = 1
    name: Label
    date: datetime.date
    seed: int = Field(ge=0, lt=SEED_LIMIT)
    conditions: StoredConditions
    temperature: StoredTemperature = 0.0  # how randomly its agents choose
    assist: bool = True
    carry_over: Share  # fraction of a race's fatigue that is left in the next round
    skaters: tuple[Competitor, ...] = Field(min_length=FEWEST_ENTRIES, max_length=MOST_ENTRIES)
    fitness: tuple[Share, ...]  # by skater, at their next start
    events: tuple[Event, ...] = Field(min_length=1, max_length=10)

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        everyone = list(range(len(self.skaters)))
        for event in self.events:
            try:
                self.conditions.track.laps(event.distance)
            except UserError as error:
                raise ValueError(str(error)) from None
            fields = [
                sorted(s for race in each.races for s in race.skaters) for each in event.rounds
            ]
            if fields[0] != everyone or any(set(field) - set(everyone) for field in fields):
                raise ValueError(f"the races over {event.distance} m do not match the entries")
            if event.rounds[-1].places:
                raise ValueError(f"the rounds over {event.distance} m do not end in a final")
        if len(self.fitness) != len(everyone):
            raise ValueError("its fitness does not match the entries")
        return self

    @property
    def is_over(self) -> bool:
        return all(event.is_over for event in self.events)

    @property
    def distances(self) -> str:
        return f"{', '.join(str(event.distance) for event in self.events)} m"

    def slots(self) -> Iterator[Slot]:
        """Yield every race that has been drawn, in the order in which they are skated."""
        for e, event in enumerate(self.events):
            for r, each in enumerate(event.rounds):
                yield from (Slot(e, r, n) for n in range(len(each.races)))

    def waiting(self) -> list[Slot]:
        """Return the races of the current round that have not been skated yet."""
        left = [slot for slot in self.slots() if not self.race_at(slot).results]
        return [slot for slot in left if slot[:2] == left[0][:2]]

    def round_at(self, slot: Slot) -> Round:
        return self.events[slot.event].rounds[slot.round]

    def race_at(self, slot: Slot) -> RoundRace:
        return self.round_at(slot).races[slot.race]

    def is_played(self, slot: Slot) -> bool:
        return any(self.skaters[skater].player for skater in self.race_at(slot).skaters)

    def title_of(self, slot: Slot) -> str:
        """Return a title such as "Semi-finals, heat 2" or "A final"."""
        this_round, race = self.round_at(slot), self.race_at(slot)
        return f"{this_round.name}, {race.name.lower()}" if this_round.places else race.name

    def seed_of(self, slot: Slot) -> int:
        return int(np.random.default_rng([self.seed, *slot]).integers(SEED_LIMIT))

    def after(self, slot: Slot, results: Sequence[Result], fitness_left: Sequence[float]) -> Self:
        """Add a race's results. `fitness_left` is by lane. Every distance is begun fully rested."""
        events, fitness = list(self.events), list(self.fitness)
        events[slot.event] = with_result(events[slot.event], slot.race, results)
        for skater, left in zip(self.race_at(slot).skaters, fitness_left, strict=True):
            fitness[skater] = round(1 - self.carry_over * (1 - left), 4)
        if events[slot.event].is_over:
            fitness = [1.0] * len(fitness)
        return self.model_copy(update={"events": tuple(events), "fitness": tuple(fitness)})

    def races(self) -> Iterator[Race]:
        """Yield the races that have been skated, as a results sheet would list them."""
        for slot in self.slots():
            this_round, race = self.round_at(slot), self.race_at(slot)
            facts = RaceFacts(
                competition=self.name,
                date=self.date,
                category=INVENTED,
                round=this_round.name if this_round.places else race.name,
                heat=str(slot.race + 1) if this_round.places else "1",
            )
            results = tuple(
                result.model_copy(update={"athlete": self.skaters[skater].who})
                for skater, result in race.outcomes.items()
            )
            if results:
                distance = self.events[slot.event].distance
                yield Race(self.title_of(slot), distance, results, facts, invented=True)
