"""Who skates for which team in a new relay."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.racing.invented import CLUBS, invented_names
from game.racing.lineup import Entrant, Start, check_lanes, entry_for, player_names
from game.racing.pilots import RIVAL, load_team
from game.recordings.replay import Header
from game.recordings.simulation import Entry, Member, Role
from game.rink.bodies import as_body, median_body, relative
from game.rink.model import Body, Spread
from game.rink.observation import RinkPilot
from game.rink.race import Races
from game.rink.relay.bodies import drawn_teams
from game.rink.relay.legs import relay_laps
from game.rink.relay.state import MAX_TEAMS
from game.settings.config import Config
from game.sport.athlete import Athlete
from game.sport.relay import TEAM_SIZE, USUAL_TEAMS, Relay, check_team
from game.support.errors import UserError

OWN_TEAM = "Our team"
NO_SPREAD = Spread(heat=0, strength=0, burst=0)


class TeamPlace(NamedTuple):
    """One of the user's athletes in a relay team."""

    entrant: Entrant
    laps: float = 1.5  # of their usual leg
    fitness: float = 1.0  # at the gun

    @property
    def who(self) -> Athlete:
        return self.entrant.who

    def member(self, config: Config) -> Member:
        body = self.entrant.fitted(config)
        return Member(name=self.who.name, body=body, laps=self.laps, fitness=self.fitness)


def usual_team(config: Config, relay: Relay, body: str | None = None) -> list[Body]:
    """The body around which each of an invented team's skaters is drawn."""
    if body:
        return [config.body(body)] * TEAM_SIZE
    names = {"male": config.field.men, "female": config.field.women}
    return [relative(config.body(names[sex]), config.relay.strength) for sex in relay.sexes]


def level_with(bodies: Sequence[Body], sexes: Sequence[str | None], relay: Relay) -> list[Body]:
    """The same for the rivals of these athletes, who are as strong as the median of them."""
    if relay != Relay.MIXED:
        return [median_body(bodies)] * TEAM_SIZE
    pairs = list(zip(bodies, sexes, strict=True))
    return [median_body([body for body, own in pairs if own == sex]) for sex in relay.sexes]


def check_teams(config: Config, distance: int, teams: int) -> None:
    relay_laps(distance, config.track)
    if not 1 <= teams <= MAX_TEAMS:
        raise UserError(f"{teams} teams: a relay has at most {MAX_TEAMS}")


def relay_at_start(header: Header) -> Races:
    start = header.conditions, header.distance, [header.seed], header.member_bodies
    fitness = [member.fitness for member in header.members]
    return Races.relays_at_start(*start, header.usual_legs, header.relay == Relay.MIXED, fitness)


@dataclass(frozen=True, kw_only=True)
class RelayLineup(Start):
    relay: Relay
    difficulty: str | None = None  # None if the user only watches
    body: str | None = None  # the name of a body in the settings; None for those of `field`
    teams: int = USUAL_TEAMS
    athletes: tuple[TeamPlace, ...] = ()  # who skate in `lane`, in this order
    level: tuple[Body, ...] = ()  # of their rivals, if it is not their own
    rivals: str = RIVAL
    strength: float | None = None  # the rivals'; by default the difficulty sets it
    players: int = 1

    @property
    def by_hand(self) -> bool:
        return self.difficulty is not None

    def load(self, pilot: str) -> RinkPilot:
        return load_team(pilot)

    def stand_in(self, entry: Entry) -> str:
        return self.rivals

    def check(self, config: Config) -> None:
        check_teams(config, self.distance, self.teams)
        check_lanes([self.lane], self.teams)
        usual_team(config, self.relay, self.body)
        config.play.strength_at(self.difficulty)
        for pilot in (self.pilot, self.rivals):
            self.load(pilot)
        if self.athletes:
            check_team([each.who for each in self.athletes], self.relay)
        if self.by_hand and self.players > self.teams:
            raise UserError("two players need at least two teams")

    def line_up(self, config: Config) -> tuple[Header, Races]:
        self.check(config)
        random = np.random.default_rng(self.seed)
        lanes = sorted(random.permutation(self.teams) + 1, key=lambda lane: lane != self.lane)
        featured: list[Role] = ["agent"]
        if self.difficulty:
            featured = ["human", "agent"] if self.players == 1 else ["human", "human"]
        roles = dict(zip(lanes, featured, strict=False))
        clubs = random.permutation(list(CLUBS)).tolist()
        taken = [each.who.name for each in self.athletes]
        names = invented_names(TEAM_SIZE * self.teams, random, taken)
        temperature = config.play.temperatures.get(self.difficulty or "", 0.0)
        own, others = self._teams(config)
        entries = []
        for seat, lane in enumerate(range(1, self.teams + 1)):
            role, turn = roles.get(lane, "rival"), lanes.index(lane)
            seats = slice(TEAM_SIZE * seat, TEAM_SIZE * (seat + 1))
            bodies = own if turn == 0 or role == "human" else others[seats]
            members = [Member(name=n, body=b) for n, b in zip(names[seats], bodies, strict=True)]
            entry = entry_for(lane, role, self.rivals if role == "rival" else self.pilot, bodies[0])
            update: dict[str, object] = {"temperature": temperature}
            if role == "rival" or entry.pilot == RIVAL:
                update["name"] = clubs[seat]
            if role == "human":
                update |= {"name": player_names(self.players)[turn], "player": turn + 1}
            if turn == 0 and self.athletes:
                members = [each.member(config) for each in self._in_order]
                update |= {"fitted": True} | ({} if role == "human" else {"name": OWN_TEAM})
            entries.append(entry.model_copy(update=update | {"members": tuple(members)}))
        header = Header.now(
            distance=self.distance,
            seed=self.seed,
            conditions=config.conditions,
            entries=entries,
            relay=self.relay,
        )
        return header, relay_at_start(header)

    @property
    def _in_order(self) -> list[TeamPlace]:
        """In the mixed relay the women skate first."""
        mixed = self.relay == Relay.MIXED
        return sorted(self.athletes, key=lambda each: mixed and each.who.sex == "male")

    def _teams(self, config: Config) -> tuple[list[Body], list[Body]]:
        """Return the bodies of the user's team, and those of a whole field of rivals."""

        def drawn(usual: Sequence[Body], spread: Spread, teams: int) -> list[Body]:
            return [as_body(body) for body in drawn_teams(usual, spread, [self.seed], teams)[0]]

        if self.athletes:
            own = [each.entrant.fitted(config) for each in self._in_order]
            sexes = [each.who.sex for each in self._in_order]
            usual = list(self.level) or level_with(own, sexes, self.relay)
        else:
            usual = usual_team(config, self.relay, self.body)
            own = drawn(usual, NO_SPREAD, 1)
        strength = self.strength or config.play.strength_at(self.difficulty)
        level = [relative(body, strength) for body in usual]
        return own, drawn(level, config.relay.within_a_race, self.teams)
