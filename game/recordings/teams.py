"""What a relay's replay holds beside its racers: all the skaters, and each team's legs."""

from typing import NamedTuple

import numpy as np

from game.rink.relay.state import Exchange, racer_seats
from game.rink.state import NOBODY, Phase
from game.sport.relay import TEAM_SIZE

PUSH_AT = 1.2  # m between the two at which a player should press, allowing for the delay
COMING_OUT = 6.0  # m ahead of the racer within which the next skater is watched
HANDED_OVER = [kind for kind in Exchange if kind not in (Exchange.NONE, Exchange.MISSED)]


class TeamStates(NamedTuple):
    members: np.ndarray  # SKATER [tick, 4 × seat + member]
    teams: np.ndarray  # TEAM [tick, seat]

    def until(self, tick: int) -> "TeamStates":
        return TeamStates(self.members[: tick + 1], self.teams[: tick + 1])

    def racers_at(self, tick: int) -> np.ndarray:
        """Where among the members each seat's racer is."""
        return racer_seats(self.teams[tick])

    def next_at(self, tick: int, seat: int) -> int:
        """Where among the members the seat's next skater is. On the last leg it is NOBODY."""
        member = int(self.teams["next"][tick, seat])
        return NOBODY if member == NOBODY else TEAM_SIZE * seat + member

    def gap_to_next(self, tick: int, seat: int) -> float:
        """Metres by which the next skater is ahead of the racer."""
        progress = self.members["progress"][tick]
        return float(progress[self.next_at(tick, seat)] - progress[self.racers_at(tick)[seat]])

    def is_coming_out(self, tick: int, seat: int) -> bool:
        """Whether the next skater is on the track, just ahead of a racer who could push them."""
        partner, racer = self.next_at(tick, seat), self.members[tick, self.racers_at(tick)[seat]]
        if partner == NOBODY or racer["phase"] != Phase.RACING or racer["down"]:
            return False
        out = self.members["phase"][tick, partner] == Phase.CHANGING
        return bool(out and 0 < self.gap_to_next(tick, seat) < COMING_OUT)

    def last_exchange(self, tick: int, seat: int, within: int) -> tuple[int, Exchange]:
        """Return the tick and the kind of a team's latest exchange, or attempt at one, among the
        last `within` ticks. With none, the tick is NOBODY."""
        first = max(tick + 1 - within, 0)
        kinds = self.teams["exchange"][first : tick + 1, seat]
        if not len(made := np.flatnonzero(kinds)):
            return NOBODY, Exchange.NONE
        return first + int(made[-1]), Exchange(kinds[made[-1]])
