"""One road race, recorded as it is ridden."""

import numpy as np

from game.racing.pilots import HUMAN, SHIPPED_AGENT
from game.racing.road_lineup import RoadLineup
from game.recordings.road_replay import RoadEntry, RoadHeader, RoadReplay
from game.road.observation import RoadObservations
from game.road.race import RoadRaces
from game.road.rules import PLAYER, RIVAL
from game.settings.config import Config

NAMES = {HUMAN: "You", SHIPPED_AGENT: "Agent", "optimal": "Solver", "sprint": "Kamikaze"}


class LiveRoadRace:
    def __init__(self, lineup: RoadLineup, config: Config) -> None:
        rules, self.riders, random = lineup.line_up(config)
        self.races = RoadRaces(rules, 1)
        self.races.start(self.races.every_race, random)
        own, rivals = (rider.name for rider in self.riders)
        rivals_name = NAMES.get(rivals, "Rival") if rivals != own else "Rival"
        entries = (
            RoadEntry(name=NAMES.get(own, "Rider"), pilot=own),
            RoadEntry(name=rivals_name, pilot=rivals),
        )
        self.header = RoadHeader.now(
            seed=lineup.seed, rules=rules, turn_time=config.road.turn_time, entries=entries
        )
        self.hinted = False

    @property
    def turn(self) -> int:
        return int(self.races.turns[0])

    @property
    def over(self) -> bool:
        return bool(self.races.over[0])

    def step(self) -> None:
        views = (RoadObservations(self.races, self.races.every_race, s) for s in (PLAYER, RIVAL))
        moves = [rider.act(view) for rider, view in zip(self.riders, views, strict=True)]
        self.races.step(np.stack(moves, axis=1))

    def run(self) -> RoadReplay:
        while not self.over:
            self.step()
        return self.replay()

    def replay(self) -> RoadReplay:
        """The race so far."""
        own, rivals = self.races.riders["row"][0].tolist()
        outcome = {"complete": self.over, "lead": own - rivals, "hinted": self.hinted}
        states = self.races.history[0, : self.turn + 1]
        return RoadReplay(self.header.model_copy(update=outcome), states)
