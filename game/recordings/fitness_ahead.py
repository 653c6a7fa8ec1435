"""Where a skater's fitness will stand at the finish, if they keep up their present effort."""

import math

from game.recordings.replay import Replay
from game.rink.state import TICK, Phase

RECENT = 23  # ticks over which the effort is taken. A corner and a straight take about twice this
SLOWEST = 5.0  # m/s below which the time to the finish cannot be told


def fitness_at_the_finish(replay: Replay, tick: int, seat: int) -> float | None:
    """In a relay it is None, since a leg is too short for this to be steady."""
    now, ticks = replay.states[tick, seat], min(tick, RECENT)
    skating = now["phase"] == Phase.RACING and not now["down"] and now["speed"] >= SLOWEST
    if replay.relay or not (ticks and skating):
        return None
    body, before = replay.header.entries[seat].body, replay.states[tick - ticks, seat]
    fitness, to_go = float(now["fitness"]), replay.header.length - now["progress"]
    skated = (now["progress"] - before["progress"]) / (ticks * TICK)
    seconds = to_go / max((skated + now["speed"]) / 2, SLOWEST)
    drain = (before["fitness"] - fitness) / (ticks * TICK)  # a second
    if drain <= 0:  # The emptier the reserve, the faster it refills.
        return 1 - (1 - fitness) * math.exp(drain / max(1 - fitness, 1e-6) * seconds)
    # Power falls with the reserve, so below some fitness even flat out drains it more slowly.
    decay = now["form"] * (body.peak_power - body.aerobic_power) / body.reserve
    limit = min(drain / max(decay, 1e-9), fitness)
    steady = min((fitness - limit) / drain, seconds)
    return float((fitness - drain * steady) * math.exp(-decay * (seconds - steady)))
