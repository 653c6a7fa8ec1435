"""The options that say how many skaters of a round qualify for the next."""

from typing import Annotated

import typer

from game.rink.model import MAX_SKATERS
from game.sport.qualifying import MOST_BY_TIME, MOST_HEATS

Advance = Annotated[
    int | None,
    typer.Option(min=1, max=MAX_SKATERS, metavar="N", help="So many go through from each heat."),
]
ByTime = Annotated[
    int | None,
    typer.Option(
        min=0, max=MOST_BY_TIME, metavar="N", help="And so many by time, from the whole round."
    ),
]
Heats = Annotated[
    int | None,
    typer.Option(
        "--heats",
        min=1,
        max=MOST_HEATS,
        metavar="N",
        help="The round's heats, if the sheet lacks some.",
    ),
]
