"""`fields`: all-scripted races beside real ones. `invent`: a split sheet of such races."""

import csv
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from numpy.typing import ArrayLike

from agents.evaluation.fields import (
    invent_races,
    racecraft,
    real_events,
    real_racecraft,
    statistics,
    to_the_finish,
)
from agents.relay.evaluation import invented_relays
from game.commands.context import LazyConfig
from game.commands.options import (
    BodyName,
    Distance,
    Force,
    Json,
    PilotName,
    RelayKind,
    Seed,
    Skaters,
)
from game.commands.output import check_suffix, progress_bar, report
from game.racing.pilots import RIVAL, load_pilot, load_team
from game.rink.model import SEED_LIMIT
from game.rink.piloted import PilotedRaces
from game.support.errors import UserError
from game.support.files import atomic_write

FITTED = ("median laps", "the leader's wins", "lead changes", "penalties", "laps that lose 3 s")
NOT_FITTED = ("wins by lane", "wins by first split but the leader's", "swaps", "winning margins")

Count = Annotated[int, typer.Option(min=1, max=20_000, metavar="N", help="Races.")]


def fields(
    context: typer.Context, count: Count = 1000, seed: Seed = 0, as_json: Json = False
) -> None:
    """Compare all-scripted races with real ones, at each distance and for men and women."""
    config = context.obj.config
    seeds = np.random.default_rng(seed).integers(SEED_LIMIT, size=count)
    events, crafts = {}, {}
    with progress_bar() as progress:
        for name, real in progress.track(real_events().items(), description="Racing"):
            distance, sex = name.split("_")
            body, seats = config.body(getattr(config.field, sex)), round(real["mean_starters"])
            races = invent_races(config, body, int(distance), seeds, seats)
            if not races.counted.any():
                raise UserError(f"--count {count}: no race of {distance} m was clean and close")
            events[name] = {"scripted": statistics(races), "real": real}
            if sex == "men":
                crafts[distance] = {
                    "scripted": racecraft(races),
                    "real": real_racecraft()[distance],
                }
    if as_json:
        fitted = {"fitted": FITTED, "not_fitted": NOT_FITTED}
        report({"events": events, "racecraft": crafts} | fitted, as_json=True)
        return
    for name, event in events.items():
        _print_event(name.replace("_", " m, "), event["scripted"], event["real"])
    for distance, craft in crafts.items():
        _print_racecraft(distance, craft["scripted"], craft["real"])
    print(f"Fitted to the real figures, so no prediction: {', '.join(FITTED)}.")
    print(f"Not fitted: {', '.join(NOT_FITTED)}.")


def _line(label: str, values: ArrayLike, style: str) -> None:
    print(f"{label:<28}" + "".join(f"{value:{style}}".rjust(7) for value in np.ravel(values)))


def _print_racecraft(distance: str, scripted: dict[str, Any], real: dict[str, Any]) -> None:
    print(
        f"{distance} m, racecraft: {scripted['races']} scripted races of men, "
        f"{real['races']} real of men and women"
    )
    for key, label, style in (
        ("leader_wins", "leader wins, by crossing", ".0%"),
        ("lead_changes", "lead changes", ".2f"),
        ("winning_margin_quartiles", "winning margin, quartiles", ".3f"),
        ("penalised", "starts penalised", ".1%"),
        ("lost_3_s_in_a_lap", "starts losing 3 s in a lap", ".1%"),
    ):
        _line(label, scripted[key], style)
        _line("  real", real[key], style)
    _line("starts with a fall", scripted["fell"], ".1%")
    print()


def _print_event(title: str, scripted: dict[str, Any], real: dict[str, Any]) -> None:
    print(f"{title}: {scripted['races']} scripted races, {real['races']} real")
    for key, label, style in (
        ("split_median_s", "median lap", ".2f"),
        ("win_share_by_lane", "wins by lane", ".0%"),
        ("win_share_by_position_at_first_split", "wins by first split", ".0%"),
        ("order_swaps_per_lap", "swaps a lap", ".2f"),
    ):
        _line(label, scripted[key], style)
        _line("  real", real[key], style)
        if key == "split_median_s" and len(scripted[key]) == len(real[key]):
            _line("  difference", list(np.divide(scripted[key], real[key]) - 1), "+.1%")
    print()


def invent(
    context: typer.Context,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The CSV to write.")],
    count: Count = 16,
    pilot: PilotName = RIVAL,
    distance: Distance = None,
    body: BodyName = None,
    skaters: Skaters = None,
    relay: RelayKind = None,
    seed: Seed = 0,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write a split sheet of invented races, in drawn bodies, with one pilot in every seat."""
    setting: LazyConfig = context.obj
    config, event = setting.config, "Invented"
    check_suffix(out, ".csv", force)
    seeds = np.random.default_rng(seed).integers(SEED_LIMIT, size=count)
    if relay:
        distance, event = distance or relay.distance, f"Invented {relay.adjective} relay"
        start = invented_relays(config, relay, seeds, distance, body, skaters)
        races = to_the_finish(PilotedRaces(start, [load_team(pilot)]), distance)
    else:
        distance, seats = setting.distance(distance), skaters or config.race.skaters
        races = invent_races(config, config.body(body), distance, seeds, seats, load_pilot(pilot))
    laps = np.diff(races.splits.round(3), prepend=0.0)
    with atomic_write(out, force) as draft, draft.open("w", newline="", encoding="utf-8") as file:
        sheet = csv.writer(file, lineterminator="\n")
        splits = (f"Lap {n + 1}" for n in range(laps.shape[2]))
        sheet.writerow(("Event", "Distance", "Group", "Lane", "Name", "Result", *splits))
        for (group, seat), time in np.ndenumerate(races.splits[:, :, -1]):
            result = "DNF" if np.isnan(time) else f"{time:.3f}"
            if races.penalised[group, seat]:
                result = "PEN"
            name = f"{'Team' if relay else 'Skater'} {group + 1}{'ABCDEFGH'[seat]}"
            times = ("" if np.isnan(lap) else f"{lap:.3f}" for lap in laps[group, seat])
            sheet.writerow((event, distance, group + 1, seat + 1, name, result, *times))
    report({"file": str(out), "races": count}, as_json)
