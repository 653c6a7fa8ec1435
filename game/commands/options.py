"""The options that several commands take, as types to annotate their parameters with."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from game.racing.pilots import RINK, ROAD
from game.rink.goal import Goal
from game.rink.model import MAX_SKATERS, SEED_LIMIT
from game.sport.qualifying import MOST_BY_TIME, MOST_HEATS
from game.sport.relay import Relay
from game.support.errors import UserError

Advance = Annotated[
    int | None,
    typer.Option(min=1, max=MAX_SKATERS, metavar="N", help="So many go through from each heat."),
]
ByTime = Annotated[
    int | None,
    typer.Option(min=0, max=MOST_BY_TIME, metavar="N", help="And so many by time, from all heats."),
]
Heats = Annotated[
    int | None,
    typer.Option(min=1, max=MOST_HEATS, metavar="N", help="In the round, if the sheet lacks some."),
]


@dataclass
class RuleOptions:
    """How many skaters of a round qualify for the next."""

    advance: Advance = None
    by_time: ByTime = None
    heats: Heats = None


def admit_pilot(name: str) -> str:
    """If the name is `module:Class`, import that class so that it can race. Return the name."""
    return RINK.admit(name)


def _admit_rider(name: str | None) -> str | None:
    return name and ROAD.admit(name)


Distance = Annotated[
    int | None, typer.Option(metavar="M", help="Metres, such as 500, 1000 or 1500.")
]
Seed = Annotated[
    int | None,
    typer.Option(
        min=0, max=SEED_LIMIT - 1, metavar="N", help="The same seed gives the same result."
    ),
]
PilotName = Annotated[
    str,
    typer.Option(
        metavar="P",
        callback=admit_pilot,
        help="ddqn, lookahead, scripted, rival, a tactic, a model's path, or module:Class.",
    ),
]
Rivals = Annotated[
    str, typer.Option(metavar="Q", callback=admit_pilot, help="The pilot of the other seats.")
]
RelayKind = Annotated[
    Relay | None,
    typer.Option("--relay", case_sensitive=False, help="A relay. --skaters then counts its teams."),
]
RaceGoal = Annotated[
    Goal,
    typer.Option(case_sensitive=False, help="Agents race to win, or for the qualifying places."),
]
ChosenGoal = Annotated[
    Goal | None,
    typer.Option(
        case_sensitive=False, help="Default: to advance in a qualifying round, else to win."
    ),
]
BodyName = Annotated[
    str | None, typer.Option(metavar="NAME", help="One of the settings' bodies, such as junior.")
]
Skaters = Annotated[
    int | None, typer.Option(min=1, max=MAX_SKATERS, metavar="N", help="1 is a time trial.")
]
RiderName = Annotated[
    str,
    typer.Option(
        metavar="P",
        callback=_admit_rider,
        help="ddqn, post, optimal, random, sprint, straight, a model's path, or module:Class.",
    ),
]
Duel = Annotated[bool, typer.Option("--duel", help="Both riders draft, under the same rules.")]
RivalName = Annotated[
    str | None, typer.Option(metavar="P", callback=_admit_rider, help="The other rider of a duel.")
]
SaveToProfile = Annotated[
    str | None, typer.Option("--athlete", metavar="NAME", help="Keep the result in this profile.")
]
ProfileDate = Annotated[
    str, typer.Option(metavar="DAY", help="For the profile. Default: the file's, or today.")
]
FirstDay = Annotated[
    str | None, typer.Option("--from", metavar="DAY", help="Only from this day on.")
]
LastDay = Annotated[str | None, typer.Option("--to", metavar="DAY", help="Only up to this day.")]
AsRaces = Annotated[
    bool, typer.Option("--as-races", help="They are races, although they look like training.")
]
DefaultDistance = Annotated[int | None, typer.Option(metavar="M", help="For races that give none.")]
ReplayOut = Annotated[Path, typer.Option(metavar="FILE", help="The replay to write.")]
ModelOut = Annotated[Path, typer.Option(metavar="MODEL", help="The model to write, as JSON.")]
Pdf = Annotated[Path | None, typer.Option(metavar="REPORT.pdf", help="A report to write.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Force = Annotated[bool, typer.Option("--force", help="Overwrite what is there.")]


def check_minutes(minutes: float | None) -> None:
    if minutes is not None and not 0 < minutes < math.inf:
        raise UserError(f"--minutes {minutes:g}: must be a number above 0")
