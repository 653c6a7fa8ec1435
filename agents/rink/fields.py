"""Invented fields: all-scripted races in drawn bodies, and their statistics beside real ones."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np

from agents.rink.scripted import ScriptedPilot
from game.rink.bodies import drawn_bodies
from game.rink.model import Body
from game.rink.observation import choose_actions
from game.rink.race import Races
from game.rink.results import clean_finish
from game.rink.state import TICK
from game.settings.config import Config
from game.support import paths

IN_CONTENTION = 1.06  # the real figures count only races in which all finish within this factor


@dataclass(frozen=True)
class InventedRaces:
    splits: np.ndarray  # s [race, seat, crossing]; NaN where the line was not reached
    clean: np.ndarray  # [race, seat]

    @property
    def counted(self) -> np.ndarray:
        """Which races pass the test that the real ones had to."""
        times = self.splits[:, :, -1]
        return np.asarray(self.clean.all(1) & (times.max(1) <= IN_CONTENTION * times.min(1)))


def invent_races(
    config: Config, body: Body, distance: int, seeds: np.ndarray, seats: int
) -> InventedRaces:
    bodies = drawn_bodies(body, config.field.spread, seeds, seats)
    races = Races.at_start(config.conditions, distance, seeds, bodies)
    lines = np.append(config.track.line_crossings(distance), np.inf)
    splits = np.full((*bodies.shape, len(lines) - 1), np.nan)
    crossed, seating = np.zeros((2, *bodies.shape), int)
    rivals = ScriptedPilot(ordinary=True)
    while races.racing.any():
        before = races.skaters["progress"].copy()
        races.step(choose_actions(races, [rivals], seating))
        after = races.skaters["progress"]
        over = np.nonzero(after >= lines[crossed])
        early = (after[over] - lines[crossed[over]]) / (after[over] - before[over])
        splits[*over, crossed[over]] = (races.heats["tick"][0] - early) * TICK
        crossed[over] += 1
    return InventedRaces(splits, clean_finish(races.skaters))


def statistics(races: InventedRaces) -> dict[str, Any]:
    """Under the names of the real ones."""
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


def real_events() -> dict[str, dict[str, Any]]:
    """By names such as 500_men."""
    text = (paths.ASSETS / "real_fields.json").read_text(encoding="utf-8")
    return dict(json.loads(text)["events"])
