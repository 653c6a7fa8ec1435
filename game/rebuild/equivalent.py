"""Bodies for replays. Replays get passed around, so an athlete's has the standard mass and height,
and is made as strong as it must be to skate the athlete's times.

Keeping the athlete's drag for each kilogram would be exact, but that is an equation in their mass
and height. Here only the strength changes, in which all traits move together as they do between
the settings' bodies, so no ratio of two traits tells a size either."""

import math
from dataclasses import replace

import numpy as np

from game.recordings.replay import REBUILT, Header, Replay
from game.rink.bodies import ORDINARY_STRENGTH, STRONGEST, as_body, relative
from game.rink.model import Body, Conditions
from game.rink.optimiser import best_solo
from game.rink.pacing import solo_estimate
from game.rink.skater import drag_factor
from game.support.errors import UserError

Size = tuple[float, float]  # kg and m

STANDARD: Size = 70.0, 1.75
POWERS = "aerobic_power", "peak_power", "reserve"  # the traits that grow with mass
FEEBLEST = 0.02  # strength at which every trait has reached the least that a body may have
CLOSE_ENOUGH, MOST_ROUNDS = 0.001, 6  # share of the time, and of correcting the estimate


def size_of(body: Body) -> Size:
    return body.mass, body.height


def at_standard_size(body: Body) -> Body:
    """With the same powers for each kilogram."""
    traits = body.record()
    traits["mass"], traits["height"] = STANDARD
    for name in POWERS:
        traits[name] *= traits["mass"] / body.mass
    return as_body(traits)


def strength_for(shape: Body, distance: int, time: float, conditions: Conditions) -> float:
    """The factor on `shape` with which it skates `time` [s] alone. The quick estimate finds it,
    and the optimiser then takes out the estimate's error."""
    conditions.track.laps(distance)
    strengths = np.geomspace(STRONGEST, FEEBLEST, 60)
    estimates = [solo_estimate(relative(shape, each), distance, conditions) for each in strengths]
    aim, tried = time, []
    for _ in range(MOST_ROUNDS):
        strength = float(np.interp(aim, estimates, strengths))
        skated = best_solo(conditions, relative(shape, strength), distance).time
        tried.append((abs(skated / time - 1), strength))
        if not math.isfinite(skated) or tried[-1][0] < CLOSE_ENOUGH:
            break
        aim *= time / skated
    miss, strength = min(tried)
    if miss > 10 * CLOSE_ENOUGH:
        raise UserError(f"no body of the model skates {distance} m in {time:g} s")
    return strength


def ready_to_skate_on(replay: Replay) -> Replay:
    """For making a new replay from an old one. A real race holds the weakest bodies that a perfect
    skater would need, and whoever skates on in them is not perfect."""
    replay = _without_sizes(replay)
    if not replay.header.is_imported:
        return replay
    entries = tuple(
        entry.model_copy(update={"body": relative(entry.body, ORDINARY_STRENGTH)})
        for entry in replay.header.entries
    )
    return replace(replay, header=replay.header.model_copy(update={"entries": entries}))


def _without_sizes(replay: Replay) -> Replay:
    """An old replay may hold an athlete's own mass and height, and rivals of the same size. Any
    other replay is returned as it is."""
    header, private = replay.header, _private_sizes(replay.header)
    if not private:
        return replay
    entries, states, strengths = list(header.entries), replay.states.copy(), dict[Size, float]()
    for seat, entry in enumerate(header.entries):
        if (size := size_of(entry.body)) in private:
            if size not in strengths:
                strengths[size] = _strength_to_match(entry.body, header)
            body = _coarse(relative(at_standard_size(entry.body), strengths[size]))
            entries[seat] = entry.model_copy(update={"body": body})
            states["drag"][:, seat] = drag_factor(body.record(), header.conditions.physics.record())
    header = header.model_copy(update={"entries": tuple(entries)})
    return replace(replay, header=header, states=states)


def _private_sizes(header: Header) -> set[Size]:
    sizes = {size_of(entry.body) for entry in header.entries if entry.fitted}
    if header.origin:  # in a real race raced again, a profile's body is not marked as fitted
        rebuilt = {size_of(entry.body) for entry in header.entries if entry.pilot == REBUILT}
        sizes |= {size_of(entry.body) for entry in header.entries} - rebuilt
    return sizes - {STANDARD}


def _strength_to_match(body: Body, header: Header) -> float:
    time = best_solo(header.conditions, body, header.distance).time
    try:
        return strength_for(at_standard_size(body), header.distance, time, header.conditions)
    except UserError:  # it cannot finish alone, so there is no time to match
        return 1.0


def _coarse(body: Body) -> Body:
    """Three digits, since the last of five still show how a trait was rounded at its own mass."""
    traits = body.record()
    for name, value in body:
        traits[name] = float(f"{value:.3g}")
    return as_body(traits)
