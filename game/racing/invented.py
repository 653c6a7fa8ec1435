"""The names, clubs and racing styles of invented skaters."""

from collections.abc import Collection
from typing import Literal

import numpy as np

from game.racing.pilots import FRONT_RUNNER, LATE_KICKER, QUICK_STARTER, SHIPPED_AGENT
from game.recordings.simulation import Suit
from game.rink.model import Body

Style = Literal["all-rounder", "quick starter", "late kicker", "front-runner"]
# For each style: its pilot, and the factor by which the body trades reserve for a quick start.
STYLES: dict[Style, tuple[str, float]] = {
    "all-rounder": (SHIPPED_AGENT, 1.0),
    "quick starter": (QUICK_STARTER, 1.07),
    "late kicker": (LATE_KICKER, 1.0),
    "front-runner": (FRONT_RUNNER, 0.96),
}

CLEAR_TRADE = 1.05  # the factor from which such a trade shows in a race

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


def habit_of_body(body: Body, usual: Body) -> str:
    """Name the habit of a body that clearly trades reserve for a quick start, or the reverse."""
    trade = (body.push / usual.push * usual.reserve / body.reserve) ** 0.5
    if trade > CLEAR_TRADE:
        return "quick starter"
    return "stayer" if trade < 1 / CLEAR_TRADE else ""


def invented_names(
    count: int, random: np.random.Generator, taken: Collection[str] = ()
) -> list[str]:
    """Surnames are unique, also against `taken`."""
    used = {word for name in taken for word in name.split()}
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
    return [f"{given[(n + n // len(given)) % len(given)]} {free[n]}" for n in range(count)]
