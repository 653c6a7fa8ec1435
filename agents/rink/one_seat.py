"""What the rink's Gymnasium environments share: races in which the learner has one seat."""

from pathlib import Path

import numpy as np

from agents.environments import Info
from agents.evaluation.seeds import LAST_SEED, TRAINING_SEEDS
from agents.pilots import register_pilots
from agents.rink.recording import Recording
from game.racing.pilots import RINK, SCRIPTED, load_pilot
from game.recordings.replay import Replay
from game.rink.observation import Observations, RinkPilot
from game.rink.orders import PILOT_STATE
from game.rink.piloted import PilotedRaces
from game.rink.race import Races
from game.settings.config_file import load_config
from game.support.errors import UserError

RIVALS, LEARNER = range(2)  # in the seating


class OneSeatRaces:
    """By default against the best script in the same body, each from a lane drawn by lot."""

    options = ("lane", "rivals")

    def __init__(
        self,
        count: int,
        recorded: bool,
        distance: int | None = None,
        body: str | None = None,
        skaters: int | None = None,
        rivals: str | RinkPilot = SCRIPTED,
        config: str | Path | None = None,
    ) -> None:
        register_pilots()
        self.settings = settings = load_config(Path(config) if config else None)
        self.distance, self.display = distance or settings.race.distance, settings.display
        self.bodies = settings.same_bodies(body, skaters)
        self.races = Races.at_start(settings.conditions, self.distance, range(count), self.bodies)
        self.usual_rivals = _pilot(rivals)
        self.piloted = PilotedRaces(self.races, [], np.zeros(self.races.skaters.shape, int))
        self.every_race, self.seats = np.arange(count), np.zeros(count, int)
        self._recorded, self._recordings = recorded, dict[int, Recording]()
        self.choose({})

    @property
    def own_view(self) -> Observations:
        return Observations(self.races, self.every_race, self.seats, self.piloted.pilot_states)

    def choose(self, options: Info) -> None:
        lane, lanes = options.get("lane"), range(1, len(self.bodies) + 1)
        if lane is not None and lane not in lanes:
            raise ValueError(f"lane is a number from 1 to {lanes[-1]}, not {lane!r}")
        self.piloted.pilots = [_pilot(options.get("rivals", self.usual_rivals))]
        self.lane = lane

    def start(self, which: np.ndarray, randoms: list[np.random.Generator]) -> None:
        by_lot = [random.integers(len(self.bodies)) for random in randoms]
        seeds = [random.integers(TRAINING_SEEDS, LAST_SEED) for random in randoms]
        self.seats[which] = by_lot if self.lane is None else self.lane - 1
        self.races.start(which, self.distance, seeds, self.bodies)
        self.piloted.pilot_states[which] = np.zeros((), PILOT_STATE)
        self.piloted.seating[which] = RIVALS
        self.piloted.seating[which, self.seats[which]] = LEARNER
        for race in which.tolist() if self._recorded else ():
            self._recordings[race] = Recording(self.piloted, race, self.distance, self.seats[race])

    def record_tick(self) -> None:
        for recording in self._recordings.values():
            recording.catch_up()

    def so_far(self, race: int) -> Replay:
        return self._recordings[race].replay()


def _pilot(rivals: str | RinkPilot) -> RinkPilot:
    try:
        return load_pilot(RINK.admit(rivals)) if isinstance(rivals, str) else rivals
    except UserError as error:
        raise ValueError(str(error)) from None
