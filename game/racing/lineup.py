"""How a live race begins (`Start`), and who takes which lane in a new one (`Lineup`)."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import cycle
from typing import Self

import numpy as np

from game.racing.agent import WithHabits
from game.racing.invented import CLUBS, STYLES, habit_of_body, invented_names
from game.racing.pilots import (
    HUMAN,
    LOOKAHEAD,
    RIVAL,
    SCRIPTED,
    SHIPPED_AGENT,
    STYLED,
    load_pilot,
    pilot_label,
)
from game.recordings.replay import Header, Replay
from game.recordings.simulation import Entry, Role
from game.rink.bodies import as_body, drawn_bodies, relative
from game.rink.goal import Goal
from game.rink.model import SEED_LIMIT, Body
from game.rink.observation import RinkPilot
from game.rink.race import Races
from game.settings.config import Config
from game.sport.athlete import Athlete
from game.sport.namesakes import namesakes_among
from game.support.errors import UserError

Named = tuple[str, Body]  # a skater's name and body


@dataclass(frozen=True)
class Entrant:
    """A person who can be entered in a race, with their body."""

    who: Athlete
    body: Body | Callable[[Config], Body]  # or a slow function that fits the body

    def fitted(self, config: Config) -> Body:
        return self.body if isinstance(self.body, Body) else self.body(config)

    def named(self, config: Config) -> Named:
        return self.who.name, self.fitted(config)


def labels_of(entrants: Sequence[Entrant]) -> dict[Entrant, str]:
    """Return labels for a list to choose from: the name, and what tells namesakes apart."""
    namesakes = namesakes_among(entrant.who for entrant in entrants)
    return {e: e.who.label if e.who in namesakes else e.who.name for e in entrants}


def player_names(players: int) -> list[str]:
    return ["You"] if players == 1 else [f"Player {n + 1}" for n in range(players)]


def fresh_seed() -> int:
    return secrets.randbelow(SEED_LIMIT)


def stand_in(entry: Entry) -> str:
    """Name the pilot that takes over a recorded seat. It is never a path from the file."""
    return entry.pilot if entry.pilot in (SHIPPED_AGENT, LOOKAHEAD, SCRIPTED, *STYLED) else RIVAL


def quick_stand_in(entry: Entry) -> str:
    """The same for many races at once, where a search in each would take too long."""
    return SHIPPED_AGENT if entry.pilot == LOOKAHEAD else stand_in(entry)


def usual_agent(config: Config, difficulty: str | None) -> str:
    """Name the agent that the window shows at a level of Play, or with None in Watch."""
    looks_ahead = difficulty is None or difficulty in config.play.looking_ahead
    return LOOKAHEAD if looks_ahead else SHIPPED_AGENT


def check_lanes(lanes: Iterable[int | None], seats: int) -> None:
    for lane in lanes:
        if lane is not None and not 1 <= lane <= seats:
            raise UserError(f"lane {lane}: a field of {seats} has lanes 1 to {seats}")


def entry_for(lane: int, role: Role, pilot: str, body: Body) -> Entry:
    pilot = HUMAN if role == "human" else pilot_label(pilot)
    name = {HUMAN: "You", SCRIPTED: "Script"}.get(pilot, "Agent")
    if role == "rival" or pilot == RIVAL:
        name = f"Rival {lane}"
    return Entry(lane=lane, name=name, pilot=pilot, role=role, body=body)


@dataclass(frozen=True)
class Start(ABC):
    """All that a live race begins from: a new field, a real race, or a moment of a replay."""

    distance: int  # m
    seed: int
    lane: int | None = None  # the human's in Play, else the agent's; None leaves it to the seed
    pilot: str = SHIPPED_AGENT  # a name or a model's path
    _: KW_ONLY
    assist: bool = True
    playing: bool = False  # whether the user skates `lane`, and does not just watch
    briefing: str = ""  # advice for a player who takes over, which is shown during the count

    @abstractmethod
    def check(self, config: Config) -> None: ...

    @abstractmethod
    def line_up(self, config: Config) -> tuple[Header, Races]: ...

    @property
    def by_hand(self) -> bool:
        return self.playing

    def with_new_seed(self) -> Self:
        return replace(self, seed=fresh_seed())

    def past(self) -> Replay | None:
        """Return the part of the race that has been skated already, if there is one."""
        return None

    def original(self) -> Replay | None:
        """Return the race whose results stand for any skater who is not simulated again."""
        return self.past()

    def stand_in(self, entry: Entry) -> str:
        return stand_in(entry)

    def load(self, pilot: str) -> RinkPilot:
        return load_pilot(pilot)

    def agent(self) -> RinkPilot:
        return self.load(self.pilot)


@dataclass(frozen=True, kw_only=True)
class Lineup(Start):
    difficulty: str | None = None  # None if the user only watches
    body: str | None = None  # the name of a body in the settings; None for the default
    skaters: int | None = None  # how many start; None for the default
    athlete: Entrant | None = None  # who skates in `lane`, instead of `body`
    seated: Mapping[int, Entrant] = field(default_factory=dict)  # by lane, other chosen skaters
    rivals: str = RIVAL  # the pilot of every other seat
    strength: float | None = None  # the rivals' strength; by default the difficulty sets it
    goal: Goal = Goal.WIN  # that every agent races for
    players: int = 1  # a second player gets the same body as the first, and a lane by lot
    named: bool = False  # whether the rivals get invented names, and their habits are told

    @property
    def by_hand(self) -> bool:
        return self.difficulty is not None

    def stand_in(self, entry: Entry) -> str:
        return entry.pilot if entry.pilot in STYLED else self.rivals

    def check(self, config: Config) -> None:
        seats = self.skaters or config.race.skaters
        config.track.laps(self.distance)
        config.body(self.body)
        check_lanes((self.lane, *self.seated), seats)
        if self.by_hand and self.players > seats:
            raise UserError("two players need a field of at least two skaters")
        config.play.strength_at(self.difficulty)

    def line_up(self, config: Config) -> tuple[Header, Races]:
        self.check(config)
        seats = self.skaters or config.race.skaters
        lanes = [int(lane) + 1 for lane in np.random.default_rng(self.seed).permutation(seats)]
        # The user's lane comes first, then the free lanes, and then those of the chosen skaters.
        lanes.sort(key=lambda lane: (lane != self.lane, lane in self.seated))
        entrants = ({lanes[0]: self.athlete} if self.athlete else {}) | dict(self.seated)
        athletes = {lane: entrant.named(config) for lane, entrant in entrants.items()}
        own = athletes[lanes[0]][1] if lanes[0] in athletes else config.body(self.body)
        strength = self.strength or config.play.strength_at(self.difficulty)
        level = own if strength == 1 else relative(own, strength)
        drawn = drawn_bodies(level, config.field.within_a_heat, [self.seed], seats)[0]

        featured: list[Role] = ["agent"]
        if self.difficulty:
            featured = ["human", "agent"] if self.players == 1 else ["human", "human"]
        roles = dict(zip(lanes, featured, strict=False))
        entries = []
        places = self.goal.places(config.rules, seats)
        temperature = config.play.temperatures.get(self.difficulty or "", 0.0)
        for lane in sorted(lanes):
            role = roles.get(lane, "rival")
            body = as_body(drawn[lane - 1]) if role == "rival" else own
            if role == "agent" and self.difficulty:
                body = level
            entry = entry_for(lane, role, self.rivals if role == "rival" else self.pilot, body)
            entry = entry.model_copy(update={"places": places, "temperature": temperature})
            if role == "human":
                player = lanes.index(lane) + 1
                name = player_names(self.players)[player - 1]
                entry = entry.model_copy(update={"name": name, "player": player})
            if lane in athletes:
                name, body = athletes[lane]
                entry = entry.model_copy(update={"name": name, "body": body, "fitted": True})
            entries.append(entry)
        if self.named:
            entries = self._with_names(entries, level)
        header = Header.now(
            distance=self.distance, seed=self.seed, conditions=config.conditions, entries=entries
        )
        return header, Races.at_start(config.conditions, self.distance, [self.seed], header.bodies)

    def _with_names(self, entries: list[Entry], level: Body) -> list[Entry]:
        """Agents take a meet's styles. Others have the habit that the seed or their body gives."""
        random, pilot = np.random.default_rng(self.seed), load_pilot(self.rivals)
        names = invented_names(len(entries), random, [entry.name for entry in entries])
        clubs, styles = (random.permutation(list(each)).tolist() for each in (CLUBS, STYLES))
        named = list(entries)
        rivals = [
            n for n, entry in enumerate(entries) if entry.role == "rival" and not entry.fitted
        ]
        for seat, club, style in zip(rivals, cycle(clubs), cycle(styles), strict=False):
            update = {"name": names[seat], "suit": CLUBS[club]}
            if self.rivals == SHIPPED_AGENT:
                update |= {"habit": style, "pilot": STYLES[style][0]}
            else:
                own = pilot.habit_of(self.seed, seat) if isinstance(pilot, WithHabits) else ""
                update["habit"] = habit_of_body(entries[seat].body, level) or own or "all-rounder"
            named[seat] = entries[seat].model_copy(update=update)
        return named
