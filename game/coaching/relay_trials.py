"""Skates relay line-ups in bulk: alone and without luck, or among the same rivals."""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from game.racing.pilots import RIVAL, load_team
from game.racing.relay_lineup import TeamPlace
from game.rink.model import BODY, SEED_LIMIT, Body, Conditions
from game.rink.piloted import skate_on
from game.rink.race import Races
from game.rink.relay.bodies import drawn_teams
from game.rink.relay.legs import USUAL_LEG
from game.rink.results import clean_finish, final_places
from game.rink.state import Phase
from game.settings.config import Config
from game.sport.relay import TEAM_SIZE, USUAL_TEAMS, Relay
from game.support.parallel import WORKERS, Progress, in_parallel

Plan = tuple[TeamPlace, ...]  # in the order of skating

SOLO_TRIES = 2  # times that each line-up is skated alone. Its pace and exchanges still vary
FAR_BEHIND = 5.0  # s; a greater margin, or a penalty, counts as this much
NO_FALLS = 1e-9  # falls a second


class RelayTrials:
    """Skates the line-ups of one squad."""

    def __init__(
        self, squad: Sequence[TeamPlace], relay: Relay, distance: int, config: Config
    ) -> None:
        self.relay, self.distance, self.config = relay, distance, config
        self.bodies = {place.entrant: place.entrant.fitted(config) for place in squad}

    def _teams(self, plans: Sequence[Plan]) -> list[np.ndarray]:
        """The bodies, the usual legs and the fitness, each as [plan, member]."""
        bodies = [[self.bodies[place.entrant].record() for place in plan] for plan in plans]
        legs = [[round(2 * place.laps) for place in plan] for plan in plans]
        fitness = [[place.fitness for place in plan] for plan in plans]
        return [np.array(bodies, BODY), np.array(legs), np.array(fitness)]

    def _skated(
        self,
        conditions: Conditions,
        seeds: np.ndarray,
        field: Sequence[np.ndarray],
        progress: Progress,
    ) -> np.ndarray:
        """The racers [race, seat] at the end."""

        def skate(rows: np.ndarray) -> np.ndarray:
            bodies, legs, fitness = (each[rows] for each in field)
            start = conditions, self.distance, seeds[rows], bodies, legs, self.relay == Relay.MIXED
            races = Races.relays_at_start(*start, fitness).snapshot()
            return skate_on(races, [load_team(RIVAL)], 0, _is_over).skaters

        batches = np.array_split(np.arange(len(seeds)), WORKERS * (1 + len(seeds) // 400))
        ends = []
        for end in in_parallel(partial(skate, rows) for rows in batches if len(rows)):
            ends.append(end)
            progress(len(ends) / len(batches))
        return np.concatenate(ends)

    def alone(self, plans: Iterable[Plan], progress: Progress) -> list[Plan]:
        """Return the plans, the fastest first."""
        plans, config = list(plans), self.config
        if len(plans) == 1:
            return plans
        field = [each.repeat(SOLO_TRIES, 0) for each in self._teams(plans)]
        field[0]["unevenness"] = 0
        calm = Conditions(
            track=config.track,
            physics=config.physics.model_copy(update={"fall_rate": NO_FALLS}),
            rules=config.rules.model_copy(update={"form_spread": 0.0}),
        )
        seeds = SEED_LIMIT + np.tile(np.arange(SOLO_TRIES), len(plans))
        times = self._skated(calm, seeds, field, progress)["end_time"].reshape(len(plans), -1)
        return [plans[n] for n in np.argsort(times.mean(1), kind="stable")]

    def among_rivals(
        self, plans: Sequence[Plan], level: Sequence[Body], seeds: np.ndarray, progress: Progress
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the wins, the times and the margins [s] over the best rival, each as [plan, race].
        The lanes take turns."""
        count, config = len(seeds), self.config
        rivals = drawn_teams(level, config.relay.within_a_race, seeds, USUAL_TEAMS)
        rivals = np.tile(rivals, (len(plans), 1))
        field = rivals, np.full(rivals.shape, USUAL_LEG), np.ones(rivals.shape)
        rows = np.arange(len(rivals))
        own = rows, rows % count % USUAL_TEAMS
        for everyone, team in zip(field, self._teams(plans), strict=True):
            everyone.reshape(len(rows), USUAL_TEAMS, TEAM_SIZE)[own] = team.repeat(count, 0)
        ends = self._skated(config.conditions, np.tile(seeds, len(plans)), field, progress)
        others = np.where(clean_finish(ends), ends["end_time"], np.inf)
        times, others[own] = others[own], np.inf
        margins = np.where(np.isinf(times), -np.inf, others.min(1) - ends["end_time"][own])
        columns = final_places(ends)[own] == 1, times, margins.clip(-FAR_BEHIND, FAR_BEHIND)
        wins, times, margins = (each.reshape(len(plans), count) for each in columns)
        return wins, times, margins


def _is_over(racers: np.ndarray) -> np.ndarray:
    return np.asarray((racers["phase"] != Phase.RACING).all(1))
