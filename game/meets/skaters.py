"""The competitors of a meet: players, a coach's athletes and invented skaters."""

from collections.abc import Collection

import numpy as np
from pydantic import Field

from game.racing.invented import CLUBS, STYLES, Style, invented_names
from game.racing.pilots import HUMAN
from game.recordings.simulation import Suit
from game.rink.bodies import relative
from game.rink.model import Body
from game.settings.stored import StoredBody
from game.sport.athlete import Athlete
from game.support.checked import Checked

HOW_TO_BEAT: dict[Style, str] = {
    "all-rounder": "Races by the situation, with no habit to prey on.",
    "quick starter": "Goes for the first corner, and pays for it late. Stay close and wait.",
    "late kicker": "Sits in until the last laps. Be in front by then, with something left.",
    "front-runner": "Wants the lead, and does the work there. Take the draft, and pass late.",
}
STRENGTH_SD, MAX_Z = 0.04, 1.5  # as a fraction; and the most standard deviations from the mean


class Competitor(Checked):
    who: Athlete
    body: StoredBody
    style: Style = "all-rounder"
    suit: Suit | None = None
    player: int = Field(default=0, ge=0, le=2)  # the human player, or 0 for an agent
    fitted: bool = False  # whether the body is fitted to a real athlete's results

    @property
    def pilot(self) -> str:
        return HUMAN if self.player else STYLES[self.style][0]

    @property
    def about(self) -> str:
        kind = "player" if self.player else "estimated body" if self.fitted else self.style
        return " · ".join(filter(None, (self.who.club, kind)))


def invented_skaters(
    count: int, level: Body, seed: int, taken: Collection[str] = ()
) -> list[Competitor]:
    """Invent skaters whose strength varies around the body `level`, the strongest first. Surnames
    are unique, also against `taken`. The same seed gives the same skaters."""
    random = np.random.default_rng(seed)
    names = invented_names(count, random, taken)
    strengths = np.exp(STRENGTH_SD * random.normal(size=count).clip(-MAX_Z, MAX_Z))
    styles, skaters = random.permutation(np.resize(list(STYLES), count)).tolist(), []
    for name, strength, style in zip(names, sorted(strengths)[::-1], styles, strict=True):
        club = str(random.choice(list(CLUBS)))
        body = relative(level, strength, STYLES[style][1])
        who = Athlete(name=name, club=club)
        skaters.append(Competitor(who=who, body=body, style=style, suit=CLUBS[club]))
    return skaters
