"""Sets up a new meet: its entries, their seeding, and the draw for the first lanes."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.meets.meet import Meet
from game.meets.skaters import Competitor, invented_skaters
from game.racing.lineup import Entrant, player_names
from game.rink.bodies import relative
from game.rink.model import Body
from game.rink.pacing import solo_estimate
from game.settings.config import Config
from game.sport.athlete import Athlete
from game.sport.rounds import MOST_ENTRIES, new_event
from game.support.errors import UserError

USUAL_NAME, USUAL_ENTRIES = "Invented Cup", 16


def new_meet(
    name: str,
    date: datetime.date,
    skaters: Sequence[Competitor],
    distances: Sequence[int],
    seed: int,
    config: Config,
    temperature: float = 0.0,
    assist: bool = True,
) -> Meet:
    """The first round is seeded by how fast each body is over the distance."""
    random, events = np.random.default_rng(seed), []
    for distance in distances:
        config.track.laps(distance)
        times = [solo_estimate(skater.body, distance, config.conditions) for skater in skaters]
        seeded, draw = np.argsort(times, kind="stable"), random.permutation(len(skaters))
        events.append(new_event(distance, seeded.tolist(), draw.tolist()))
    return Meet(
        name=name,
        date=date,
        seed=seed,
        conditions=config.conditions,
        temperature=temperature,
        assist=assist,
        carry_over=config.meet.carry_over,
        skaters=tuple(skaters),
        fitness=(1.0,) * len(skaters),
        events=tuple(events),
    )


@dataclass(frozen=True)
class EntryList:
    """Who is to enter a meet. Invented skaters fill the field up to `count`."""

    count: int
    seed: int  # from which the invented skaters are made
    body: str | None = None  # by default the median athlete's, or else the usual body
    athletes: Sequence[Entrant] = ()
    players: int = 0
    strength: float = 1.0  # of the invented skaters, as a share of that body's

    def skaters(self, config: Config) -> list[Competitor]:
        if len(self.athletes) + self.players > MOST_ENTRIES:
            raise UserError(f"A meet has room for {MOST_ENTRIES} skaters.")
        athletes = [
            Competitor(who=athlete.who, body=athlete.fitted(config), fitted=True)
            for athlete in dict.fromkeys(self.athletes)
        ]
        typical = self._typical_body([athlete.body for athlete in athletes], config)
        own = [
            Competitor(who=Athlete(name=name), body=typical, player=n)
            for n, name in enumerate(player_names(self.players), 1)
        ] + athletes
        missing, taken = max(self.count - len(own), 0), [skater.who.name for skater in own]
        return own + invented_skaters(missing, relative(typical, self.strength), self.seed, taken)

    def _typical_body(self, athletes: list[Body], config: Config) -> Body:
        if self.body or not athletes:
            return config.body(self.body)
        athletes.sort(key=lambda body: solo_estimate(body, config.race.distance, config.conditions))
        return athletes[len(athletes) // 2]
