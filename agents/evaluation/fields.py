"""Invented fields: all-scripted races in drawn bodies, and their statistics beside real ones."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from agents.scripts.scripted import ScriptedPilot
from game.rink.bodies import drawn_bodies
from game.rink.model import Body
from game.rink.observation import RinkPilot
from game.rink.piloted import PilotedRaces
from game.rink.race import Races
from game.rink.results import is_down
from game.rink.state import TICK, Foul
from game.settings.config import Config
from game.support import paths

IN_CONTENTION = 1.06  # the real figures count only races in which all finish within this factor
BREAKAWAY = 1.5  # s by which a leader is clear, at some crossing before the bell
LOST_LAP = 3.0  # s behind a lap's best, as the real fields' statistics count it


@dataclass(frozen=True)
class InventedRaces:
    splits: np.ndarray  # s [race, seat, crossing]; NaN where the line was not reached
    penalised: np.ndarray  # [race, seat]
    fell: np.ndarray  # [race, seat]

    @property
    def clean(self) -> np.ndarray:
        """[race, seat]: who finished without a penalty."""
        return np.asarray(np.isfinite(self.splits[:, :, -1]) & ~self.penalised)

    @property
    def counted(self) -> np.ndarray:
        """Which races pass the test that the real ones had to."""
        times = self.splits[:, :, -1]
        return np.asarray(self.clean.all(1) & (times.max(1) <= IN_CONTENTION * times.min(1)))


def invent_races(
    config: Config,
    body: Body,
    distance: int,
    seeds: np.ndarray,
    seats: int,
    pilot: RinkPilot | None = None,
) -> InventedRaces:
    """`pilot` skates every seat; by default the ordinary script."""
    bodies = drawn_bodies(body, config.field.spread, seeds, seats)
    return skated_races(config, bodies, distance, seeds, [pilot] if pilot else ())


def skated_races(
    config: Config,
    bodies: np.ndarray,
    distance: int,
    seeds: np.ndarray,
    pilots: Sequence[RinkPilot] = (),
    seating: ArrayLike = 0,
) -> InventedRaces:
    """`bodies` is BODY [race, seat]. The pilots are seated as in `PilotedRaces`."""
    races = Races.at_start(config.conditions, distance, seeds, bodies)
    piloted = PilotedRaces(races, pilots or [ScriptedPilot(ordinary=True)], seating)
    return to_the_finish(piloted, distance)


def to_the_finish(
    piloted: PilotedRaces, distance: int, after_each_tick: Callable[[], None] = lambda: None
) -> InventedRaces:
    races, shape = piloted.races, piloted.races.skaters.shape
    lines = np.append(races.conditions.track.line_crossings(distance), np.inf)
    splits = np.full((*shape, len(lines) - 1), np.nan)
    crossed, fell = np.zeros(shape, int), np.zeros(shape, bool)
    while races.racing.any():
        before, racing = races.skaters["progress"].copy(), races.racing
        piloted.step()
        after = races.skaters["progress"]
        over = np.nonzero(racing & (after >= lines[crossed]))
        early = (after[over] - lines[crossed[over]]) / (after[over] - before[over])
        splits[*over, crossed[over]] = (races.heats["tick"][0] - early) * TICK
        crossed[over] += 1
        fell |= is_down(races.skaters)
        after_each_tick()
    return InventedRaces(splits, races.skaters["foul"] != Foul.NONE, fell)


def statistics(races: InventedRaces) -> dict[str, Any]:
    """Lap times, wins and passes, under the keys of assets/real_fields.json."""
    splits = races.splits[races.counted]
    laps = np.diff(splits, prepend=0.0).reshape(-1, splits.shape[2])
    winners, seats = splits[:, :, -1].argmin(1), splits.shape[1]
    first_places = splits[:, :, 0].argsort(1).argsort(1)[np.arange(len(splits)), winners]
    ahead = splits[:, :, None] < splits[:, None, :]
    figures = {
        "split_median_s": np.median(laps, 0),
        "split_p5_s": np.percentile(laps, 5, 0),
        "split_p95_s": np.percentile(laps, 95, 0),
        "finish_p5_median_p95_s": np.percentile(splits[:, :, -1], (5, 50, 95)),
        "win_share_by_lane": np.bincount(winners, minlength=seats) / len(splits),
        "win_share_by_position_at_first_split": np.bincount(first_places, None, seats)
        / len(splits),
        "order_swaps_per_lap": (ahead[..., :-1] & ~ahead[..., 1:]).sum((1, 2)).mean(0),
    }
    return {"races": len(splits)} | {name: row.round(3).tolist() for name, row in figures.items()}


def breakaway_share(races: InventedRaces) -> float:
    leads = np.diff(np.sort(races.splits[:, :, :-2], 1)[:, :2], axis=1)
    return float((leads >= BREAKAWAY).any((1, 2)).mean())


def racecraft(races: InventedRaces) -> dict[str, Any]:
    """Breakaways, penalties, falls and lead changes. assets/real_racecraft.json has most keys."""
    laps = np.diff(races.splits, prepend=0.0)
    lost = np.asarray((laps - np.fmin.reduce(laps, 1, keepdims=True) > LOST_LAP).any(2))
    splits = races.splits[races.counted]
    leaders, first_two = splits.argmin(1), np.sort(splits[:, :, -1])[:, :2]
    figures = {
        "breakaways": breakaway_share(races),
        "first_to_last": np.median(np.ptp(splits, axis=1), 0),
        "penalised": races.penalised.mean(),
        "lost_3_s_in_a_lap": lost[races.clean].mean(),
        "fell": races.fell.mean(),
        "leader_wins": (leaders[:, :-1] == leaders[:, -1:]).mean(0),
        "lead_changes": (leaders[:, 1:] != leaders[:, :-1]).sum(1).mean(),
        "winning_margin_quartiles": np.percentile(np.diff(first_two), (25, 50, 75)),
    }
    counts = {"races": len(races.splits), "clean_races": len(splits)}
    return counts | {name: np.round(value, 3).tolist() for name, value in figures.items()}


def real_events() -> dict[str, dict[str, Any]]:
    """By names such as 500_men."""
    return _real("real_fields.json")


def real_racecraft() -> dict[str, dict[str, Any]]:
    """By distance."""
    return _real("real_racecraft.json")


def real_relays() -> dict[str, dict[str, Any]]:
    """By the Relay's name."""
    return _real("real_relays.json")


def _real(name: str) -> dict[str, dict[str, Any]]:
    return dict(json.loads((paths.ASSETS / name).read_text(encoding="utf-8"))["events"])
