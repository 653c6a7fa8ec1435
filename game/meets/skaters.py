"""The competitors of a meet: players, a coach's athletes and invented skaters."""

from collections.abc import Collection
from typing import Literal

import numpy as np
from pydantic import Field

from game.racing.pilots import FRONT_RUNNER, HUMAN, LATE_KICKER, QUICK_STARTER, SHIPPED_AGENT
from game.recordings.simulation import Suit
from game.rink.bodies import relative
from game.rink.model import Body
from game.settings.stored import StoredBody
from game.sport.athlete import Athlete
from game.support.checked import Checked

Style = Literal["all-rounder", "quick starter", "late kicker", "front-runner"]
# For each style: its pilot, and the factor by which the body trades reserve for a quick start.
STYLES: dict[Style, tuple[str, float]] = {
    "all-rounder": (SHIPPED_AGENT, 1.0),
    "quick starter": (QUICK_STARTER, 1.07),
    "late kicker": (LATE_KICKER, 1.0),
    "front-runner": (FRONT_RUNNER, 0.96),
}
HOW_TO_BEAT: dict[Style, str] = {
    "all-rounder": "Races by the situation, with no habit to prey on.",
    "quick starter": "Goes for the first corner, and pays for it late. Stay close and wait.",
    "late kicker": "Sits in until the last laps. Be in front by then, with something left.",
    "front-runner": "Wants the lead, and does the work there. Take the draft, and pass late.",
}
STRENGTH_SD, MAX_Z = 0.04, 1.5  # as a fraction; and the most standard deviations from the mean

CLUBS: dict[str, Suit] = {  # invented clubs, and the colour of their suits
    "Northmere": (24, 48, 112),
    "Kestrel Bay": (176, 32, 44),
    "Frostholm": (120, 72, 40),
    "Alder Vale": (20, 96, 60),
    "Ironbrook": (44, 46, 54),
    "Sunfell": (250, 190, 40),
    "Heron Point": (104, 56, 150),
    "Westmarsh": (30, 160, 170),
}
_GIVEN_NAMES = (
    "Ada Ari Bo Cai Dara Eli Fen Gil Hana Ilo Jin Kai Lio Mika Noa Oli Pia Quin Ren Sol Tove Uma "
    "Vik Wen Xan Yuri Zia Remy Sasha Toni Lou Nuri"
)
_SURNAME_STARTS = (
    "Vel Quar Brin Tor Hal Osk Dren Mar Sil Kes Nor Fal Jas Wyn Zel Cor Ald Bex Cal Dov Elm Gar "
    "Ist Lun Mor Pel Ryn Sar Tam Ul Yar Ev"
)
_SURNAME_ENDS = "wick dane miro vek holt sten tari mund"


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
    random, used = np.random.default_rng(seed), {word for name in taken for word in name.split()}
    starts, ends, given = (
        random.permutation(part.split()) for part in (_SURNAME_STARTS, _SURNAME_ENDS, _GIVEN_NAMES)
    )
    # Every first syllable is used once before any is repeated, so that the names look different.
    surnames = (
        f"{start}{ends[(n + turn) % len(ends)]}"
        for turn in range(len(ends))
        for n, start in enumerate(starts)
    )
    free = [name for name in surnames if name not in used]
    strengths = np.exp(STRENGTH_SD * random.normal(size=count).clip(-MAX_Z, MAX_Z))
    styles, skaters = random.permutation(np.resize(list(STYLES), count)).tolist(), []
    for n, (strength, style) in enumerate(zip(sorted(strengths)[::-1], styles, strict=True)):
        name = f"{given[(n + n // len(given)) % len(given)]} {free[n]}"
        club = str(random.choice(list(CLUBS)))
        body = relative(level, strength, STYLES[style][1])
        who = Athlete(name=name, club=club)
        skaters.append(Competitor(who=who, body=body, style=style, suit=CLUBS[club]))
    return skaters
