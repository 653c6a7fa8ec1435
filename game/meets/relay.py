"""A meet's relay, between teams made from its entries. It counts for no ranking."""

from dataclasses import dataclass, field
from typing import Self

from game.meets.meet import Meet
from game.meets.skaters import Competitor
from game.racing.lineup import Start
from game.racing.pilots import HUMAN, load_team
from game.racing.relay_lineup import OWN_TEAM, check_teams, relay_at_start
from game.recordings.replay import Header
from game.recordings.simulation import Entry, Member, Role
from game.rink.observation import RinkPilot
from game.rink.race import Races
from game.rink.relay.state import MAX_TEAMS
from game.settings.config import Config
from game.sport.relay import TEAM_SIZE, Relay
from game.support.checked import MAX_LABEL_LENGTH
from game.support.errors import UserError

RELAY_FILE = "relay.replay"


def teams_of(meet: Meet) -> list[list[Competitor]]:
    """Each player leads a team, and a coach's athletes stay together. The invented skaters, who are
    listed by strength, are dealt out to and fro."""
    teams = [list[Competitor]() for _ in range(min(len(meet.skaters) // TEAM_SIZE, MAX_TEAMS))]
    if len(teams) < 2:
        raise UserError(f"A relay needs a meet of at least {2 * TEAM_SIZE} skaters.")
    for skater in meet.skaters:
        if not (free := [team for team in teams if len(team) < TEAM_SIZE]):
            break
        turn = free[::-1] if min(map(len, free)) % 2 else free
        (free[0] if skater.fitted else min(turn, key=len)).append(skater)
    return teams


@dataclass(frozen=True, kw_only=True)
class MeetRelay(Start):
    meet: Meet = field(repr=False)

    @classmethod
    def of(cls, meet: Meet) -> Self:
        playing = any(skater.player for skater in meet.skaters)
        return cls(Relay.OPEN.distance, meet.seed, assist=meet.assist, playing=playing, meet=meet)

    def load(self, pilot: str) -> RinkPilot:
        return load_team(pilot)

    def stand_in(self, entry: Entry) -> str:
        return self.pilot

    def check(self, config: Config) -> None:
        check_teams(config, self.distance, len(teams_of(self.meet)))

    def line_up(self, config: Config) -> tuple[Header, Races]:
        self.check(config)
        meet = self.meet
        header = Header.now(
            name=f"Relay · {meet.name}"[:MAX_LABEL_LENGTH],
            distance=self.distance,
            seed=self.seed,
            conditions=meet.conditions,
            entries=[self._entry(lane, team) for lane, team in enumerate(teams_of(meet), 1)],
            relay=Relay.OPEN,
        )
        return header, relay_at_start(header)

    def _entry(self, lane: int, team: list[Competitor]) -> Entry:
        first, fitted = team[0], any(skater.fitted for skater in team)
        role: Role = "human" if first.player else "agent" if fitted else "rival"
        name = OWN_TEAM if fitted and lane == 1 else f"Team {first.who.name.split()[-1]}"
        return Entry(
            lane=lane,
            name=first.who.name if first.player else name[:MAX_LABEL_LENGTH],
            pilot=HUMAN if first.player else self.pilot,
            role=role,
            body=first.body,
            fitted=fitted,
            temperature=self.meet.temperature,
            player=max(first.player, 1),
            members=tuple(Member(name=skater.who.name, body=skater.body) for skater in team),
        )
