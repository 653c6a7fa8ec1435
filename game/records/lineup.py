"""Who takes which lane in a new race."""

import secrets
import uuid
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Self

import numpy as np

from game.config import Config
from game.errors import UserError
from game.records.replay import Entry, Header, Role
from game.rink.model import SEED_LIMIT

SHIPPED_AGENT, SCRIPTED, HUMAN = "ddqn", "scripted", "human"


def fresh_seed() -> int:
    return secrets.randbelow(SEED_LIMIT)


def pilot_label(pilot: str) -> str:
    """A pilot's name for replays, which are passed around and so hold no paths."""
    path = Path(pilot)
    return (path.absolute().parent.name or path.stem) if path.stem == "model" else path.stem


@dataclass(frozen=True)
class Lineup:
    distance: int  # m
    seed: int
    lane: int | None = None  # the human's in Play, else the agent's; None leaves it to the seed
    pilot: str = SHIPPED_AGENT  # a name or a model's path
    difficulty: str | None = None  # None to watch
    assist: bool = True

    def with_new_seed(self) -> Self:
        return replace(self, seed=fresh_seed())

    def header(self, config: Config) -> Header:
        seats = config.race.skaters
        config.track.laps(self.distance)
        if self.lane is not None and not 1 <= self.lane <= seats:
            raise UserError(f"lane {self.lane}: a field of {seats} has lanes 1 to {seats}")
        if self.difficulty is not None and self.difficulty not in config.play.levels:
            levels = ", ".join(config.play.levels)
            raise UserError(f"difficulty '{self.difficulty}': the levels are {levels}")

        lanes = [int(lane) + 1 for lane in np.random.default_rng(self.seed).permutation(seats)]
        lanes.sort(key=lambda lane: lane != self.lane)
        featured: list[Role] = ["human", "agent"] if self.difficulty else ["agent"]
        roles = dict(zip(lanes, featured, strict=False))
        return Header(
            id=uuid.uuid4().hex,
            created=datetime.now().astimezone().replace(microsecond=0),
            distance=self.distance,
            seed=self.seed,
            conditions=config.conditions,
            entries=tuple(self._entry(n, roles.get(n, "rival"), config) for n in sorted(lanes)),
        )

    def _entry(self, lane: int, role: Role, config: Config) -> Entry:
        body = config.race.body
        if role == "human":
            return Entry(lane=lane, name="You", pilot=HUMAN, role=role, body=config.bodies[body])
        if self.difficulty:
            body = config.play.levels[self.difficulty]
        pilot = pilot_label(self.pilot) if role == "agent" else SCRIPTED
        name = f"Script {lane}" if pilot == SCRIPTED else "Agent"
        return Entry(lane=lane, name=name, pilot=pilot, role=role, body=config.bodies[body])
