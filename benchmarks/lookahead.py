"""`python -m benchmarks.lookahead COUNT RIVALS...`: the search among four of each of those pilots.

Its races are slow, so each is measured in every way at once. Among `rival` the bodies are drawn as
in Watch, and among the others all are the same.
"""

import sys
from collections.abc import Sequence

import numpy as np

from agents.evaluation.fields import InventedRaces, breakaway_share, skated_races
from agents.pilots import register_pilots
from benchmarks.chances import MOMENT_EVERY, calibration_error
from benchmarks.packs import watch_bodies
from game.racing.pilots import LOOKAHEAD, RIVAL, load_pilot, shipped_searcher
from game.racing.skills import skills_of
from game.rink.observation import Observations
from game.settings.config import Config
from game.settings.config_file import load_config

FIRST_SEED = 800_000


class _Forecast:
    """Skates as `lookahead`, and at times notes the chance to win that the window would show."""

    name = LOOKAHEAD

    def __init__(self, skills: np.ndarray) -> None:
        self.searcher, self.skills = shipped_searcher(), skills
        self.races: list[int] = []
        self.stated: list[float] = []

    def act(self, observations: Observations) -> np.ndarray:
        races, own = observations.races, (observations.race, observations.seat)
        if races.heats["tick"][0] % MOMENT_EVERY == 0:
            self.races += observations.race.tolist()
            self.stated += self.searcher.chances(races, self.skills)[own][:, 0].tolist()
        return self.searcher.act(observations)


def figures_among(
    config: Config, rivals: str, distance: int, seeds: np.ndarray
) -> dict[str, float]:
    bodies, own = watch_bodies(config, seeds)
    if rivals != RIVAL:
        bodies[:] = config.body().record()
    forecast = _Forecast(skills_of([(rivals, 0), (LOOKAHEAD, 0)])[own.astype(int)])
    races = skated_races(config, bodies, distance, seeds, [load_pilot(rivals), forecast], own)
    won = _winners(races)[own]
    return {
        "wins": won.mean(),
        "falls": races.fell[own].mean(),
        "is penalised": races.penalised[own].mean(),
        "a rival falls": races.fell[~own].mean(),
        "a rival is penalised": races.penalised[~own].mean(),
        "breakaways": breakaway_share(races),
        "calibration error": calibration_error(np.array(forecast.stated), won[forecast.races])[0],
    }


def _winners(races: InventedRaces) -> np.ndarray:
    times = np.where(races.clean, races.splits[:, :, -1], np.inf)
    return np.asarray(races.clean & (times == times.min(1, keepdims=True)))


def main(count: str, fields: Sequence[str]) -> None:
    register_pilots()
    config, seeds = load_config(), FIRST_SEED + np.arange(int(count))
    for rivals in fields:
        for distance in (500, 1000, 1500):
            figures = figures_among(config, rivals, distance, seeds)
            words = ", ".join(f"{name} {share:.1%}" for name, share in figures.items())
            print(f"{rivals}, {distance} m: {words}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
