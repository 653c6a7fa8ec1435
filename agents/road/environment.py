"""The road race as Gymnasium environments. Importing this module registers them."""

from pathlib import Path

import numpy as np
from gymnasium.spaces import Box

from agents.environments import Actions, Info, register
from agents.road.registry import register_riders
from agents.road.rider import BRIGHTEST
from agents.road.simple_riders import RandomRider
from game.racing.pilots import ROAD, load_rider
from game.recordings.header import timestamp
from game.recordings.road_replay import RoadEntry, RoadHeader, RoadReplay
from game.road.observation import RoadObservations, image_shape
from game.road.race import RoadRaces
from game.road.rules import PLAYER, RIVAL, Move
from game.settings.config_file import load_config

ENVIRONMENT = "InsideLine/Road-v0"


class RoadBatch:
    options = ("rivals",)

    def __init__(
        self,
        count: int,
        recorded: bool,  # a road race always is
        image: str = "bars",
        duel: bool = False,
        rival: str = "random",
        config: str | Path | None = None,
    ) -> None:
        if image not in BRIGHTEST:
            raise ValueError(f"image is {' or '.join(BRIGHTEST)}, not {image!r}")
        settings = load_config(Path(config) if config else None)
        rules, self.display = settings.road.course.rules(duel), settings.display
        self.steps_a_second, self.usual_rival = 1 / settings.road.turn_time, rival
        self._ids = np.zeros(count, int)  # of each race, for its pictures
        self.races, self.image = RoadRaces(rules, count), image
        # Drawn ahead for a random rival, so that each race follows from its own seed alone.
        self._random_moves = np.zeros((count, rules.rows), int)  # [race, turn]
        self.random = np.random.default_rng()  # for a user's own rider
        register_riders()
        self.choose({})
        self.observation_space = Box(0, 1, image_shape(rules, image), np.float32)
        self.action_space = Actions(len(Move))

    def choose(self, options: Info) -> None:
        name = options.get("rivals", self.usual_rival)
        self.rival = load_rider(ROAD.admit(name), self.races.rules, self.random)

    def start(self, which: np.ndarray, randoms: list[np.random.Generator]) -> None:
        for race, random in zip(which, randoms, strict=True):
            self.races.start(np.array([race]), random)
            self._random_moves[race] = random.integers(len(Move), size=self.races.rules.rows)
        self._ids[which] += 1
        self.random.bit_generator.state = randoms[0].spawn(1)[0].bit_generator.state

    def step(self, actions: np.ndarray) -> np.ndarray:
        races = self.races
        if isinstance(self.rival, RandomRider):
            rival_moves = self._random_moves[races.every_race, races.turns]
        else:
            rival_moves = self.rival.act(self._view(RIVAL))
        races.step(np.stack([actions, rival_moves], axis=1))
        return races.results.astype(float)

    def observe(self) -> tuple[np.ndarray, np.ndarray, Info]:
        image = self._view(PLAYER).image(self.image) / np.float32(BRIGHTEST[self.image])
        return image, self.races.over, {"regained": self.races.riders["regained"][:, PLAYER].copy()}

    def so_far(self, race: int) -> RoadReplay:
        races = self.races
        own, rivals = races.riders["row"][race].tolist()
        header = RoadHeader(
            id=str(self._ids[race]),
            created=timestamp(),
            seed=0,
            rules=races.rules,
            turn_time=1 / self.steps_a_second,
            entries=(
                RoadEntry(name="Learner", pilot="learner"),
                RoadEntry(name="Rival", pilot="rival"),
            ),
            complete=bool(races.over[race]),
            lead=own - rivals,
        )
        return RoadReplay(header, races.history[race, : races.turns[race] + 1])

    def _view(self, seat: int) -> RoadObservations:
        return RoadObservations(self.races, self.races.every_race, seat)


register(ENVIRONMENT, RoadBatch)
