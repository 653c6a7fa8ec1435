"""Lines up one race of a meet at the start."""

from dataclasses import dataclass, field
from typing import Self

from game.meets.meet import Meet, Slot
from game.meets.skaters import Competitor
from game.racing.branch import snapshot_at
from game.racing.lineup import Start
from game.recordings.replay import Header, Replay
from game.recordings.simulation import Entry, Role
from game.rink.race import Races
from game.settings.config import Config
from game.sport.qualifying import Rule
from game.support.checked import MAX_LABEL_LENGTH
from game.support.errors import UserError


def _role(skater: Competitor, played: bool) -> Role:
    """A coach's athletes get the role "agent", so that their names are shown on the ice."""
    if skater.player:
        return "human" if played else "agent"
    return "agent" if skater.fitted else "rival"


@dataclass(frozen=True, kw_only=True)
class MeetStart(Start):
    meet: Meet = field(repr=False)
    slot: Slot
    played: bool = True  # if false, the agent skates in the place of any player
    adjourned: Replay | None = field(default=None, repr=False)  # as far as it was skated

    @classmethod
    def of(cls, meet: Meet, slot: Slot, played: bool = True) -> Self:
        distance = meet.events[slot.event].distance
        return cls(
            distance, meet.seed_of(slot), assist=meet.assist, meet=meet, slot=slot, played=played
        )

    @property
    def by_hand(self) -> bool:
        return self.played and self.meet.is_played(self.slot)

    def past(self) -> Replay | None:
        return self.adjourned

    def original(self) -> None:
        """Every result comes from this race."""

    def stand_in(self, entry: Entry) -> str:
        return self.pilot if entry.role == "human" else entry.pilot

    def check(self, config: Config) -> None:
        if self.slot not in self.meet.waiting():
            raise UserError(f"{self.meet.title_of(self.slot)} is not waiting to be skated.")

    def line_up(self, config: Config) -> tuple[Header, Races]:
        self.check(config)
        meet, this_round = self.meet, self.meet.round_at(self.slot)
        places = this_round.places
        rule = Rule(places, this_round.by_time, heats=len(this_round.races))
        numbers = meet.race_at(self.slot).skaters
        entries = [
            Entry(
                lane=lane,
                name=skater.who.name,
                pilot=self.pilot if skater.player and not self.played else skater.pilot,
                role=_role(skater, self.played),
                body=skater.body,
                fitted=skater.fitted,
                places=min(max(places, 1), max(len(numbers) - 1, 1)),
                by_time=rule.share_by_time,
                temperature=meet.temperature,
                player=max(skater.player, 1),
                suit=skater.suit,
                habit="" if skater.player or skater.fitted else skater.style,
            )
            for lane, skater in enumerate((meet.skaters[n] for n in numbers), 1)
        ]
        rules = meet.conditions.rules.model_copy(update={"qualifying_places": places})
        conditions = meet.conditions.model_copy(update={"rules": rules})
        header = Header.now(
            name=f"{meet.title_of(self.slot)} · {meet.name}"[:MAX_LABEL_LENGTH],
            distance=self.distance,
            seed=self.seed,
            conditions=conditions,
            entries=entries,
        )
        if past := self.adjourned:
            header = header.model_copy(update={"incidents": past.header.incidents})
            return header, Races.from_snapshot(snapshot_at(past, [len(past.states) - 1]))
        races = Races.at_start(conditions, self.distance, [self.seed], header.bodies)
        races.skaters["fitness"] = [meet.fitness[n] for n in numbers]
        return header, races
