"""What a skater races for."""

from enum import StrEnum

from game.rink.model import Rules


class Goal(StrEnum):
    WIN = "win"
    ADVANCE = "advance"

    def places(self, rules: Rules, starters: int) -> int:
        """How many places meet the goal. If everyone would advance, only winning counts."""
        places = rules.qualifying_places
        return places if self == Goal.ADVANCE and 0 < places < starters else 1
