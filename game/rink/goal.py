"""What a skater races for."""

from enum import StrEnum

from game.rink.model import Rules


class Goal(StrEnum):
    WIN = "win"
    ADVANCE = "advance"

    def places(self, rules: Rules, starters: int) -> int:
        """How many reach it. Where all would advance, winning is all that is left to race for."""
        places = rules.qualifying_places
        return places if self == Goal.ADVANCE and 0 < places < starters else 1
