"""A rider's record over many road races, and its habits: when it steers, and when it sprints."""

from collections.abc import Callable
from typing import Any

import numpy as np

from game.road.observation import RoadObservations, RoadPilot
from game.road.race import RoadRaces
from game.road.rules import PLAYER, RIVAL, Move, RoadRules
from game.support.intervals import share_interval

RACES_AT_ONCE = 500
QUARTERS = 4


def ride(
    rules: RoadRules,
    riders: tuple[RoadPilot, RoadPilot],
    count: int,
    random: np.random.Generator,
    on_turn: Callable[[int], None] = lambda _: None,
) -> RoadRaces:
    """`count` races, ridden to their end."""
    races = RoadRaces(rules, count)
    races.start(races.every_race, random)
    while len(going := np.flatnonzero(~races.over)):
        moves = np.zeros(races.riders.shape, int)
        for batch in np.array_split(going, -(-len(going) // RACES_AT_ONCE)):
            for seat, rider in enumerate(riders):
                moves[batch, seat] = rider.act(RoadObservations(races, batch, seat))
        races.step(moves)
        on_turn(int(races.turns.max()))
    return races


def record(races: RoadRaces) -> dict[str, Any]:
    wins, count = int(np.sum(races.results > 0)), len(races.results)
    figures: dict[str, Any] = {"races": count, "win_rate": _rounded(wins / count)}
    figures["interval"] = share_interval(wins, count)
    if races.rules.duel:
        figures["dead_heat_rate"] = _rounded(np.mean(races.results == 0))
    return figures


def habits(races: RoadRaces) -> dict[str, Any]:
    rules, count = races.rules, len(races.turns)
    race, turn = np.nonzero(np.arange(rules.finish) < races.turns[:, None])
    before, after = races.history[race, turn], races.history[race, turn + 1]
    own, now = before[:, PLAYER], after[:, PLAYER]

    aside = before["column"][:, RIVAL] - own["column"]
    behind = before["row"][:, RIVAL] - own["row"]
    beside_wheel = (rules.regained(PLAYER, behind, 0) > 0) & (abs(aside) > rules.slipstream_width)
    towards = (now["column"] - own["column"]) * aside > 0

    rival = after[:, RIVAL]
    unsteered = rules.regained(PLAYER, rival["row"] - now["row"], rival["column"] - own["column"])
    steered_in = (now["regained"] > 0) & (unsteered == 0)

    sprints = (now["move"] == Move.SPRINT) & (own["energy"] > 0)
    quarters = np.bincount(own["row"][sprints] * QUARTERS // rules.finish, minlength=QUARTERS)
    return {
        "steers_for_the_wheel": _rounded(towards[beside_wheel].mean())
        if beside_wheel.any()
        else None,
        "steered_in_per_race": _rounded(steered_in.sum() / count),
        "energy_regained_per_race": _rounded(now["regained"].sum() / count),
        "sprints_by_quarter": [_rounded(sprinted / count) for sprinted in quarters],
    }


def _rounded(value: float | np.floating) -> float:
    return round(float(value), 5)
