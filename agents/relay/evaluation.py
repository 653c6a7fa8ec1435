"""Relays in bulk: invented ones, and one team's record among others in the same bodies."""

from collections.abc import Callable
from typing import Any

import numpy as np

from agents.evaluation.win_rates import lane_after_lane
from agents.relay.ordinary import OrdinaryTeams
from game.racing.relay_lineup import NO_SPREAD, check_teams, usual_team
from game.rink.observation import RinkPilot
from game.rink.race import Races
from game.rink.relay.bodies import drawn_teams
from game.settings.config import Config
from game.sport.relay import USUAL_TEAMS, Relay


def invented_relays(
    config: Config,
    relay: Relay,
    seeds: np.ndarray,
    distance: int | None = None,
    body: str | None = None,
    teams: int | None = None,
    equal: bool = False,
) -> Races:
    """Relays at the start, in drawn bodies. With `equal`, all its teams have the same four."""
    distance, teams, spread = distance or relay.distance, teams or USUAL_TEAMS, config.relay.spread
    check_teams(config, distance, teams)
    usual = usual_team(config, relay, body)
    if equal:
        within_a_team = NO_SPREAD.model_copy(update={"burst": spread.burst})
        bodies = np.tile(drawn_teams(usual, within_a_team, seeds, 1), teams)
    else:
        bodies = drawn_teams(usual, spread, seeds, teams)
    return Races.relays_at_start(
        config.conditions, distance, seeds, bodies, mixed=relay == Relay.MIXED
    )


def evaluate_team(
    pilot: RinkPilot,
    config: Config,
    relay: Relay,
    seeds: np.ndarray,
    distance: int | None = None,
    body: str | None = None,
    teams: int | None = None,
    rivals: RinkPilot | None = None,
    on_races_done: Callable[[int], None] = lambda _: None,
) -> dict[str, Any]:
    """`rivals` skates the other teams; by default they are ordinary."""

    def start(seeds: np.ndarray) -> Races:
        return invented_relays(config, relay, seeds, distance, body, teams, equal=True)

    pilots = [rivals or OrdinaryTeams(), pilot]
    return lane_after_lane(pilots, start, teams or USUAL_TEAMS, seeds, config, on_races_done)
