"""What a rider observes in the road race, and the two kinds of image that networks get of it."""

from dataclasses import dataclass

import numpy as np

from game.road.race import RoadRaces, least_energy
from game.road.rules import RoadRules
from game.support.pilot import Pilot

BARS = ("rows to go", "energy", "rival's energy", "rival ahead", "rival to the right", "column")
OWN_SHADE, RIVAL_SHADE, ENERGY_SHADE = 4, 2, 1  # in quarters of full brightness


@dataclass(frozen=True)
class RoadObservations:
    """What the rider in `seat` sees, in each of the races whose indices are in `race`."""

    races: RoadRaces
    race: np.ndarray
    seat: int

    @property
    def riders(self) -> np.ndarray:
        """The RIDER records [race, seat]. Random energy is secret, so the rival's is given as the
        least that they can have."""
        races, riders, other = self.races, self.races.riders[self.race], 1 - self.seat
        if races.rules.energy_lot:
            least = least_energy(races.rules, races.history[self.race, :, other])
            riders["energy"][:, other] = least[np.arange(len(riders)), races.turns[self.race]]
        return np.asarray(riders)

    def image(self, kind: str) -> np.ndarray:
        races = self.races
        if kind == "bars":
            return bars(races.rules, self.riders, self.seat)
        return stacked(races.rules, races.history[self.race], races.turns[self.race], self.seat)


RoadPilot = Pilot[RoadObservations]


def image_shape(rules: RoadRules, kind: str) -> tuple[int, ...]:
    if kind == "bars":
        return len(BARS), max(rules.rows, 2 * rules.columns)
    return rules.rows, rules.rows, rules.columns + 1


def bars(rules: RoadRules, riders: np.ndarray, seat: int) -> np.ndarray:
    """Return an int8 image [race, bar, cell], with each of BARS as a row of lit cells. The two that
    can be negative grow from the middle."""
    own, other = riders[:, seat], riders[:, 1 - seat]
    cells = np.arange(image_shape(rules, "bars")[1])
    lengths = (
        rules.finish - own["row"],
        own["energy"],
        other["energy"],
        other["row"] - own["row"],
        other["column"] - own["column"],
        own["column"],
    )
    starts = len(cells) // 2 * np.array([[0], [0], [0], [1], [1], [0]])
    ends = starts + np.stack(lengths, axis=1)[..., None]
    return np.asarray((cells < starts) != (cells < ends)).view(np.int8)


def stacked(rules: RoadRules, history: np.ndarray, turns: np.ndarray, seat: int) -> np.ndarray:
    """Return an int8 image [race, turn, row, column] of the road after each turn, with the rider's
    energy as a bar beside it. Turns still to come are black."""
    image = np.zeros((len(turns), *image_shape(rules, "stacked")), np.int8)
    race, turn = np.nonzero(np.arange(rules.rows) <= turns[:, None])
    own, other = history[race, turn, seat], history[race, turn, 1 - seat]
    image[race, turn, :, -1] = ENERGY_SHADE * (np.arange(rules.rows) < own["energy"][:, None])
    for rider, shade in ((other, RIVAL_SHADE), (own, OWN_SHADE)):
        image[race, turn, rider["row"].clip(max=rules.finish), rider["column"]] = shade
    return image
