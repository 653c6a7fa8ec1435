"""A race as a skater can know it.

They see where everyone is, how they move and how tired they look, and they know the bodies. They
feel their own form and footing. They know nothing of anyone else's, of what the others intend, or
of the luck to come.
"""

import numpy as np

from game.rink.race import Races, Snapshot
from game.rink.state import NOBODY

USUAL_SLIP = 0.8  # times a body's unevenness; the mean size of a draw


def as_seen(races: Races, race: np.ndarray, seat: np.ndarray | None = None) -> Snapshot:
    """Return a copy of each `race` [row] as the skater in `seat` [row] knows it, or else as a
    spectator does. Whatever is hidden has its usual value, and the pilot states are blank."""
    seen, rules = races.snapshot(race), races.conditions.rules
    skaters, bodies = seen.skaters, seen.bodies
    others = np.arange(skaters.shape[1]) != (NOBODY if seat is None else seat[:, None])
    felt_only = {
        "form": 1.0,
        "slip": USUAL_SLIP * bodies["unevenness"],
        "surge": 0.0,
        "strain": np.minimum(abs(skaters["lean"]) / bodies["grip"], 1.0),
    }
    for name, usual in felt_only.items():
        skaters[name] = np.where(others, usual, skaters[name])
    usual_reaction = (rules.fastest_reaction + rules.slowest_reaction) / 2
    skaters["reaction"] = np.where(skaters["speed"] > 0, 0.0, usual_reaction)
    skaters["down"] = (skaters["down"] > 0) * races.conditions.physics.time_down / 2
    skaters["path"], seen.heats["seed"] = NOBODY, 0
    return seen
