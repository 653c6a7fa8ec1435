"""The options that set up a race on the rink, which `watch`, `play` and `race` share."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from game.athletes import store
from game.athletes.entrants import entrant_of, entrants
from game.athletes.profile import Profile
from game.commands.context import LazyConfig
from game.commands.options import (
    BodyName,
    Distance,
    PilotName,
    RaceGoal,
    RelayKind,
    Rivals,
    Seed,
    Skaters,
)
from game.racing.lineup import Entrant, Lineup, Start, fresh_seed
from game.racing.pilots import RIVAL, SHIPPED_AGENT
from game.racing.relay_lineup import RelayLineup, TeamPlace
from game.racing.rerun import Rerun
from game.rink.goal import Goal
from game.sport.relay import USUAL_TEAMS, Relay
from game.support.errors import UserError

Lane = Annotated[int | None, typer.Option(metavar="N", help="From 1, the inside. Default: by lot.")]
RealRace = Annotated[
    Path | None,
    typer.Option("--race", metavar="FILE", help="An imported race, to skate in --lane's place."),
]
Athletes = Annotated[
    list[str] | None,
    typer.Option(
        "--athlete",
        metavar="[LANE=]FILE",
        help="A profile's file or name, for the chosen seat or that lane. In a relay, give four.",
    ),
]


@dataclass
class RaceOptions:
    distance: Distance = None
    lane: Lane = None
    seed: Seed = None
    pilot: PilotName = ""
    body: BodyName = None
    skaters: Skaters = None
    real_race: RealRace = None
    athletes: Athletes = None
    rivals: Rivals = RIVAL
    goal: RaceGoal = Goal.WIN
    relay: RelayKind = None

    def lineup(
        self, setting: LazyConfig, difficulty: str | None = None, agent: str = SHIPPED_AGENT
    ) -> Start:
        """`agent` skates unless --pilot names another."""
        seed = fresh_seed() if self.seed is None else self.seed
        if self.relay:
            return self._relay(self.relay, setting, seed, difficulty)
        own, by_lane = entrants_from_option(self.athletes, self.body)
        lineup = Lineup(
            setting.distance(self.distance),
            seed,
            self.lane,
            self.pilot or agent,
            assist=setting.config.play.assist,
            difficulty=difficulty,
            body=self.body,
            skaters=self.skaters,
            athlete=own,
            seated=by_lane,
            rivals=self.rivals,
            goal=self.goal,
        )
        if not self.real_race:
            return lineup
        if self.distance or self.body or self.skaters or self.athletes:
            raise UserError("--race has its own --distance, --body, --skaters and --athlete")
        if (self.rivals, self.goal) != (RIVAL, Goal.WIN):
            raise UserError(
                "--race is raced to win, among its real skaters: drop --rivals and --goal"
            )
        return Rerun.of(lineup, self.real_race, entrants())

    def _relay(self, relay: Relay, setting: LazyConfig, seed: int, level: str | None) -> Start:
        if self.real_race or self.goal != Goal.WIN:
            raise UserError("--relay is a new race, for the win: drop --race and --goal")
        if self.athletes and self.body:
            raise UserError("--athlete gives a relay team its bodies: drop --body")
        lineup = RelayLineup(
            self.distance or relay.distance,
            seed,
            self.lane,
            self.pilot or SHIPPED_AGENT,
            assist=setting.config.play.assist,
            relay=relay,
            difficulty=level,
            body=self.body,
            teams=self.skaters or USUAL_TEAMS,
            athletes=tuple(TeamPlace(entrant_named(name)) for name in self.athletes or ()),
            rivals=self.rivals,
        )
        lineup.check(setting.config)
        return lineup


def entrant_named(name: str) -> Entrant:
    """`name` is a profile's file or name."""
    return entrant_of(Profile.load(store.find(name)))


def entrants_from_option(
    given: list[str] | None, body: str | None
) -> tuple[Entrant | None, dict[int, Entrant]]:
    """Read the values of --athlete. Return the one given without a lane, and the others by lane."""
    by_lane: dict[int, Entrant] = {}
    for text in given or ():
        parts = re.fullmatch(r"([1-9])=(.+)", text)
        lane, name = (int(parts[1]), parts[2]) if parts else (0, text)
        if lane in by_lane or (body and not lane):
            raise UserError(
                f"--athlete {text}: that seat has a body already; name a lane, as in 2={name}"
            )
        by_lane[lane] = entrant_named(name)
    return by_lane.pop(0, None), by_lane
