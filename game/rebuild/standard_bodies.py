"""Makes bodies of a standard size for replays, so that a shared replay reveals nobody's size.

Only the body's overall strength is adjusted, until it skates the athlete's times. Keeping the exact
drag per kilogram, or any other ratio of two traits, would give away their mass and height.
"""

import math
from dataclasses import replace

import numpy as np

from game.recordings.facts import REBUILT
from game.recordings.replay import Header, Replay
from game.rink.bodies import ORDINARY_STRENGTH, STRONGEST, as_body, relative
from game.rink.model import Body, Conditions
from game.rink.optimiser import best_solo
from game.rink.pacing import solo_estimate
from game.rink.skater import drag_factor
from game.support.errors import UserError

Size = tuple[float, float]  # kg and m

STANDARD_SIZE: Size = 70.0, 1.75
POWERS = "aerobic_power", "peak_power", "reserve"  # the traits that grow with mass
MIN_STRENGTH = 0.02  # here every trait has reached its lower limit
TOLERANCE, MAX_ROUNDS = 0.001, 6  # the first is a fraction of the time


def size_of(body: Body) -> Size:
    return body.mass, body.height


def at_standard_size(body: Body) -> Body:
    """Return the body at the standard size, with the same powers per kilogram."""
    traits = body.record()
    traits["mass"], traits["height"] = STANDARD_SIZE
    for name in POWERS:
        traits[name] *= traits["mass"] / body.mass
    return as_body(traits)


def strength_for(base: Body, distance: int, time: float, conditions: Conditions) -> float:
    """Return the strength with which the body `base` skates the distance in `time` [s] alone. A
    quick estimate proposes it, and the optimiser corrects the estimate's error."""
    conditions.track.laps(distance)
    strengths = np.geomspace(STRONGEST, MIN_STRENGTH, 60)
    estimates = [solo_estimate(relative(base, each), distance, conditions) for each in strengths]
    target, tried = time, []
    for _ in range(MAX_ROUNDS):
        strength = float(np.interp(target, estimates, strengths))
        skated = best_solo(conditions, relative(base, strength), distance).time
        tried.append((abs(skated / time - 1), strength))
        if not math.isfinite(skated) or tried[-1][0] < TOLERANCE:
            break
        target *= time / skated
    error, strength = min(tried)
    if error > 10 * TOLERANCE:
        raise UserError(f"no body of the model skates {distance} m in {time:g} s")
    return strength


def prepare_for_simulation(replay: Replay) -> Replay:
    """Prepare a replay for simulating on from it. An imported race holds the weakest bodies that a
    perfect skater would need, so they are strengthened for pilots, who are not perfect."""
    if replay.relay:
        if replay.header.origin:
            raise UserError(
                "A real relay cannot be skated on, since its exchanges are only assumed."
            )
        return replay
    replay = _without_private_sizes(replay)
    if not replay.header.is_imported:
        return replay
    entries = tuple(
        entry.model_copy(update={"body": relative(entry.body, ORDINARY_STRENGTH)})
        for entry in replay.header.entries
    )
    return replace(replay, header=replay.header.model_copy(update={"entries": entries}))


def _without_private_sizes(replay: Replay) -> Replay:
    """Replace athletes' real sizes, which replays of older formats may hold, by the standard."""
    header, private = replay.header, _private_sizes(replay.header)
    if not private:
        return replay
    entries, states, strengths = list(header.entries), replay.states.copy(), dict[Size, float]()
    for seat, entry in enumerate(header.entries):
        if (size := size_of(entry.body)) in private:
            if size not in strengths:
                strengths[size] = _strength_to_match(entry.body, header)
            body = _rounded(relative(at_standard_size(entry.body), strengths[size]))
            entries[seat] = entry.model_copy(update={"body": body})
            states["drag"][:, seat] = drag_factor(body.record(), header.conditions.physics.record())
    header = header.model_copy(update={"entries": tuple(entries)})
    return replace(replay, header=header, states=states)


def _private_sizes(header: Header) -> set[Size]:
    sizes = {size_of(entry.body) for entry in header.entries if entry.fitted}
    if header.origin:  # a rerun does not mark a profile's body as fitted
        rebuilt = {size_of(entry.body) for entry in header.entries if entry.pilot == REBUILT}
        sizes |= {size_of(entry.body) for entry in header.entries} - rebuilt
    return sizes - {STANDARD_SIZE}


def _strength_to_match(body: Body, header: Header) -> float:
    time = best_solo(header.conditions, body, header.distance).time
    try:
        return strength_for(at_standard_size(body), header.distance, time, header.conditions)
    except UserError:  # it cannot finish alone, so there is no time to match
        return 1.0


def _rounded(body: Body) -> Body:
    """Round to three digits, since further digits could still reveal the original mass."""
    traits = body.record()
    for name, value in body:
        traits[name] = float(f"{value:.3g}")
    return as_body(traits)
