"""Calls the kernels that the window will need, so that they are in the cache when it does."""

from contextlib import suppress

import numpy as np

from agents.pilots import register_pilots
from agents.tactics.guessing import KINDS
from game.racing.keyboard import KeyboardPilot
from game.racing.pilots import load_pilot
from game.rink.observation import Observations
from game.rink.orders import PILOT_STATE
from game.rink.race import Races
from game.settings.config import Config
from game.settings.config_file import load_config
from game.support import paths
from game.support.compiling_ahead import lower_priority
from game.support.errors import UserError


def warm_up() -> None:
    config = load_config()
    register_pilots()
    _step_and_pilots(config)
    lower_priority()
    _import_and_review(config)
    _relay(config)


def _step_and_pilots(config: Config) -> None:
    """The window compiles the line-up and the agent first, so this takes the rest of a race. The
    search imagines every kind of rival. The keyboard is last, since Watch can begin without it."""
    races = Races(config.conditions, 1, config.race.skaters)
    races.bodies[0] = config.same_bodies()
    races.step(np.zeros(races.skaters.shape))
    first = np.zeros(1, np.int64)
    keyboard = KeyboardPilot(assist=True, steady_pace=config.play.steady_pace)
    keyboard.hold("hold_wheel")
    for pilot in (*map(load_pilot, KINDS[1:]), keyboard):
        pilot.act(Observations(races, first, first, np.zeros(races.skaters.shape, PILOT_STATE)))


def _import_and_review(config: Config) -> None:
    # Imported here, so that the race's kernels need not wait for these modules.
    from game.coaching.review import review
    from game.racing.lineup import Lineup
    from game.racing.live import LiveRace
    from game.readers.formats import read_file
    from game.readers.source import Source
    from game.rebuild.importing import RebuildableRace, races_in

    tables, _ = read_file(paths.SAMPLE_SHEET, None)  # open_source would open the user's files too
    races = races_in(Source("sample", "sample", tables), config).races
    rebuilt = next(race for race in races if isinstance(race, RebuildableRace)).build()
    for replay in (LiveRace(Lineup(config.race.distance, 0), config).run(), rebuilt):
        review(replay, 0)


def _relay(config: Config) -> None:
    from game.racing.live import LiveRace
    from game.racing.relay_lineup import RelayLineup
    from game.sport.relay import Relay

    with suppress(UserError):  # The rink may be too large or small for it.
        level = config.play.difficulty
        LiveRace(
            RelayLineup(Relay.MIXED.distance, 0, relay=Relay.MIXED, difficulty=level), config
        ).step()
