"""What the commands share: their context, common options, checks of output files, and printing."""

import json
import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import Progress

from game.racing.pilots import RINK, ROAD
from game.rink.goal import Goal
from game.rink.model import MAX_SKATERS, SEED_LIMIT
from game.settings.config import Config
from game.settings.config_file import load_config
from game.support.errors import UserError
from game.support.files import check_free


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
SkaterLane = Annotated[
    int | None, typer.Option(metavar="N", help="Default: yours, the agent's or the winner's.")
]
DefaultDistance = Annotated[int | None, typer.Option(metavar="M", help="For races that give none.")]
ReplayOut = Annotated[Path, typer.Option(metavar="FILE", help="The replay to write.")]
ModelOut = Annotated[Path, typer.Option(metavar="MODEL", help="The model to write, as JSON.")]
Pdf = Annotated[Path | None, typer.Option(metavar="REPORT.pdf", help="A report to write.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Force = Annotated[bool, typer.Option("--force", help="Overwrite what is there.")]


@dataclass
class Setting:
    """The settings, loaded when a command first needs them. It is found as `context.obj`."""

    config_file: Path | None = None

    @cached_property
    def config(self) -> Config:
        return load_config(self.config_file)

    def distance(self, given: int | None) -> int:
        distance = self.config.race.distance if given is None else given
        self.config.track.laps(distance)
        return distance


class Context(typer.Context):
    obj: Setting


def check_replay_name(out: Path, force: bool) -> None:
    if out.suffix.lower() in (".gif", ".mp4", ".png", ".csv"):
        raise UserError(f"{out}: this writes a replay, such as heat.replay; `export` converts one")
    check_free(out, force)


def check_ending(out: Path | None, suffix: str, force: bool) -> None:
    """Refuse an output file, if one is asked for, that has the wrong suffix or exists already."""
    if out is None:
        return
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
    """Show a progress bar, and yield a function that takes the fraction of `work` done."""
    with progress_bar() as progress:
        task = progress.add_task(work, total=1)
        yield lambda share: progress.update(task, completed=share)


def print_json(*parts: Mapping[str, Any], **fields: Any) -> None:
    """Print one JSON object, with the keys of `parts` followed by `fields`."""
    merged = {key: value for part in (*parts, fields) for key, value in part.items()}
    print(json.dumps(merged, indent=1, allow_nan=False))


def report(figures: dict[str, Any], as_json: bool) -> None:
    """Print named values, as JSON or in two columns."""
    if as_json:
        print_json(figures)
        return
    width = max(map(len, figures))
    for name, value in figures.items():
        print(f"{name.replace('_', ' '):<{width}}  {value}")
