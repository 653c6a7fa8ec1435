"""`python -m benchmarks.chances`: how often the shipped agent's chances come true."""

import itertools
import time

import numpy as np

from agents.pilots import register_pilots
from agents.rink_models import load_model
from agents.tactics.chances import contenders, placed_within
from agents.tactics.pilot import TacticalPilot
from game.racing.pilots import RIVAL, load_pilot
from game.rink.bodies import drawn_bodies
from game.rink.piloted import PilotedRaces
from game.rink.race import Races
from game.rink.results import final_places
from game.rink.skill import Skill
from game.settings.config import Config
from game.settings.config_file import load_config
from game.support import paths

SEATS, BINS = 5, 10
MOMENT_EVERY = 53  # ticks; no simple share of a lap
FIELDS = {"five agents": SEATS, "one agent": 1, "no agent": 0}  # the rest are ordinary skaters


def _agent() -> TacticalPilot:
    agent = load_model(paths.SHIPPED_MODEL, "ddqn")
    assert isinstance(agent, TacticalPilot)
    return agent


def stated_and_actual(
    config: Config, distance: int, count: int, agents: int
) -> tuple[np.ndarray, np.ndarray]:
    """[moment, n]: for skaters who were still racing, the chance of the first n + 1 places, and
    whether it came true."""
    agent, rival, seeds, seen = _agent(), load_pilot(RIVAL), np.arange(count), []
    bodies = drawn_bodies(config.body(), config.field.spread, seeds, SEATS)
    races = Races.at_start(config.conditions, distance, seeds, bodies)
    own = (seeds[:, None] + np.arange(SEATS)) % SEATS < agents
    skills = np.where(own, Skill.AGENT, Skill.ORDINARY)
    piloted = PilotedRaces(races, [rival, agent], own)
    while races.racing.any():
        if races.heats["tick"][0] % MOMENT_EVERY == 0:
            racing = contenders(races)
            seen.append((*np.nonzero(racing), agent.chances(races, skills)[racing]))
        piloted.step()
    race, seat, stated = map(np.concatenate, zip(*seen, strict=True))
    return stated, placed_within(final_places(races.skaters)[race, seat])


def calibration_error(stated: np.ndarray, actual: np.ndarray) -> tuple[float, float]:
    """The gap between the two in ten bins of the stated chance: on average, and at its worst."""
    bins = np.minimum(stated * BINS, BINS - 1).astype(int)
    counts, gaps = np.bincount(bins), abs(np.bincount(bins, stated - actual))
    return gaps.sum() / counts.sum(), (gaps / np.maximum(counts, 1)).max()


def main() -> None:
    register_pilots()
    config = load_config()
    for (name, agents), distance in itertools.product(FIELDS.items(), (500, 1000, 1500)):
        stated, actual = stated_and_actual(config, distance, 1000, agents)
        errors = (100 * np.array(calibration_error(stated[:, n], actual[:, n])) for n in (0, 1))
        words = (f"{mean:.1f} points off, {worst:.1f} at worst" for mean, worst in errors)
        print("{:<12}{:>5} m: to win {}; to advance {}".format(name, distance, *words), flush=True)
    agent, races = _agent(), Races.at_start(config.conditions, 500, [0], config.same_bodies())
    began = time.perf_counter()
    for _ in range(1000):
        agent.chances(races, np.zeros(races.skaters.shape, int))
    print(f"one race's chances take {time.perf_counter() - began:.2f} ms")


if __name__ == "__main__":
    main()
