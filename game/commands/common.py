"""What the commands share: their context, usual options, and ways of printing."""

import json
import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import Progress

from game.athletes.entrants import entrant_of, entrants
from game.athletes.profile import Profile
from game.athletes.store import find
from game.racing.lineup import Entrant, Lineup, Start, fresh_seed
from game.racing.pilots import RINK, RIVAL, ROAD
from game.racing.rerun import Rerun
from game.rink.goal import Goal
from game.rink.model import MAX_SKATERS, SEED_LIMIT
from game.settings.config import Config
from game.settings.config_file import load_config
from game.support.errors import UserError
from game.support.files import check_free


def admit_pilot(name: str) -> str:
    return RINK.admit(name)


def _admit_rider(name: str | None) -> str | None:
    return name and ROAD.admit(name)


Distance = Annotated[
    int | None, typer.Option(metavar="M", help="Metres, such as 500, 1000 or 1500.")
]
Lane = Annotated[int | None, typer.Option(metavar="N", help="From 1, the inside. Default: by lot.")]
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
        help="ddqn, scripted, rival, a tactic, a model's path, or module:Class.",
    ),
]
Rivals = Annotated[
    str, typer.Option(metavar="Q", callback=admit_pilot, help="The pilot of the other seats.")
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
RealRace = Annotated[
    Path | None,
    typer.Option("--race", metavar="FILE", help="An imported race, to skate in --lane's place."),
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
Athletes = Annotated[
    list[str] | None,
    typer.Option(
        "--athlete",
        metavar="[LANE=]FILE",
        help="A profile's file or name, for the chosen seat or that lane. May be given again.",
    ),
]
Keep = Annotated[
    str | None, typer.Option("--athlete", metavar="NAME", help="Keep the result in this profile.")
]
Date = Annotated[
    str, typer.Option(metavar="DAY", help="For the profile. Default: the file's, or today.")
]
Pdf = Annotated[Path | None, typer.Option(metavar="REPORT.pdf", help="A report to write.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Force = Annotated[bool, typer.Option("--force", help="Overwrite what is there.")]


@dataclass
class Setting:
    """Every command finds this as `context.obj`."""

    config_file: Path | None = None

    @cached_property
    def config(self) -> Config:
        return load_config(self.config_file)

    def distance(self, given: int | None) -> int:
        distance = self.config.race.distance if given is None else given
        self.config.track.laps(distance)
        return distance

    def lineup(
        self,
        distance: int | None,
        lane: int | None,
        seed: int | None,
        pilot: str,
        body: str | None,
        skaters: int | None,
        real: Path | None,
        athletes: list[str] | None,
        rivals: str,
        goal: Goal,
        difficulty: str | None = None,
    ) -> Start:
        seed = fresh_seed() if seed is None else seed
        own, seated = athletes_of(athletes, body)
        lineup = Lineup(
            *(self.distance(distance), seed, lane, pilot),
            assist=self.config.play.assist,
            difficulty=difficulty,
            body=body,
            skaters=skaters,
            athlete=own,
            seated=seated,
            rivals=rivals,
            goal=goal,
        )
        if real and (distance or body or skaters or athletes):
            raise UserError("--race has its own --distance, --body, --skaters and --athlete")
        if real and (rivals, goal) != (RIVAL, Goal.WIN):
            raise UserError(
                "--race is raced to win, among its real skaters: drop --rivals and --goal"
            )
        return Rerun.of(lineup, real, entrants()) if real else lineup


def athletes_of(
    given: list[str] | None, body: str | None
) -> tuple[Entrant | None, dict[int, Entrant]]:
    """The chosen seat's athlete, and others by lane."""
    seated: dict[int, Entrant] = {}
    for text in given or ():
        parts = re.fullmatch(r"([1-9])=(.+)", text)
        lane, name = (int(parts[1]), parts[2]) if parts else (0, text)
        if lane in seated or (body and not lane):
            raise UserError(
                f"--athlete {text}: that seat has a body already; name a lane, as in 2={name}"
            )
        seated[lane] = entrant_of(Profile.load(find(name)))
    return seated.pop(0, None), seated


def check_replay_name(out: Path, force: bool) -> None:
    if out.suffix.lower() in (".gif", ".mp4", ".png", ".csv"):
        raise UserError(f"{out}: this writes a replay, such as heat.replay; `export` converts one")
    check_free(out, force)


def check_ending(out: Path, suffix: str, force: bool) -> None:
    if out.suffix.lower() != suffix:
        raise UserError(f"{out}: the name must end in {suffix}")
    check_free(out, force)


def check_minutes(minutes: float | None) -> None:
    if minutes is not None and not 0 < minutes < math.inf:
        raise UserError(f"--minutes {minutes:g}: must be a number above 0")


def progress_bar() -> Progress:
    console = Console(stderr=True)
    return Progress(
        console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False
    )


@contextmanager
def reporting(work: str) -> Iterator[Callable[[float], None]]:
    """A progress bar that is told the share done."""
    with progress_bar() as progress:
        task = progress.add_task(work, total=1)
        yield lambda share: progress.update(task, completed=share)


def report(figures: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print(json.dumps(figures, indent=1, allow_nan=False))
        return
    width = max(map(len, figures))
    for name, value in figures.items():
        print(f"{name.replace('_', ' '):<{width}}  {value}")
