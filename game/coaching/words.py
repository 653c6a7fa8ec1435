"""A choice in a coach's words, which say only what was measured to differ."""

import numpy as np

from game.coaching.choices import AS_SKATED, ATTACK, EASE, FLAT, FOLLOW, WAIT_AND_PASS, Choice
from game.recordings.replay import Replay
from game.rink.actions import EFFORT_OF, HOLD
from game.rink.results import running_places
from game.rink.state import Phase

OTHER_LINE = 0.25  # m, on average
OTHER_EFFORT = 0.12  # share of flat out
LESS_STRAIN = 0.04  # share of the grip
MORE_SHELTER = 0.05  # share of drag
PARTED_LINE, PARTED_SPEED = 0.25, 0.08  # m and m/s by which two ways have visibly parted
COASTING, RAN_WIDE = 7, 0.6  # ticks, and m on average
ORDERS = {
    FOLLOW: "sit in and save fitness",
    ATTACK: "attack the skater ahead",
    FLAT: "go flat out",
    EASE: "ease off and save fitness",
}
INSTEAD = {FOLLOW: "instead of holding your place", ATTACK: "instead of attacking"}


def what_to_do(choice: Choice, better: np.ndarray, usual: np.ndarray, seat: int) -> str:
    """`better` and `usual` are SKATER [step, seat] through the choice. Empty if no coach could
    tell them apart."""
    racing = usual["phase"][:, seat] == Phase.RACING
    own, before = better[racing, seat], usual[racing, seat]
    wider, harder, sheltered = (
        float(np.mean(own[name] - before[name])) for name in ("offset", "exertion", "shelter")
    )
    if _lost_an_edge(before):
        # The same luck on another line is no advice, unless that line was less of a risk.
        tick = int(np.argmax(before["down"] > 0)) - 1
        safer = own["strain"][tick] < before["strain"][tick] - LESS_STRAIN
        return "take the corner with more grip in hand" if safer and not own["down"].any() else ""
    passes = running_places(better[-1])[seat] < running_places(usual[-1])[seat]
    if choice.instead_of != AS_SKATED:
        differs = passes or abs(harder) > OTHER_EFFORT / 2
        return f"{ORDERS[choice.way]}, {INSTEAD[choice.instead_of]}" if differs else ""
    if choice.way == WAIT_AND_PASS:
        gains = running_places(better[-1])[seat] < running_places(better[0])[seat]
        return "stay in the draft and pass on the next straight" if passes and gains else ""

    def in_trouble(states: np.ndarray) -> bool:
        return bool(states["foul"][-1, seat] or states["down"][-1, seat])

    parts = []
    if abs(wider) > OTHER_LINE:
        parts.append(f"skate {abs(wider):.1f} m {'wider' if wider > 0 else 'tighter'}")
    if abs(harder) > OTHER_EFFORT:
        parts.append("keep pushing" if harder > 0 else "ease off")
    if in_trouble(usual) and not in_trouble(better):
        parts.append("stay out of trouble")
    elif passes and parts:
        parts.append("come out ahead")
    elif sheltered > MORE_SHELTER:
        parts.append("get in the draft")
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def _lost_an_edge(states: np.ndarray) -> bool:
    """For one skater's states [step]: whether they fell in them with no touch."""
    return bool(not states["down"][0] and states["down"].any() and not states["impact"].any())


def mends_a_lapse(better: np.ndarray, usual: np.ndarray) -> bool:
    """For one skater's states [step]: whether they were slow off the line, coasted or ran wide."""
    coasted = (EFFORT_OF[usual["action"]] < HOLD) & (EFFORT_OF[better["action"]] >= HOLD)
    if usual["speed"][0] == 0:
        coasted = EFFORT_OF[usual["action"]] + 1 < EFFORT_OF[better["action"]]
    return bool(coasted.sum() >= COASTING or np.mean(usual["offset"] - better["offset"]) > RAN_WIDE)


def parting_step(better: np.ndarray, usual: np.ndarray) -> int:
    """For one skater's states [step]: the last step before the two ways part."""
    parted = abs(better["offset"] - usual["offset"]) > PARTED_LINE
    parted |= abs(better["speed"] - usual["speed"]) > PARTED_SPEED
    return max(int(parted.argmax()) - 1, 0)


def where(replay: Replay, seat: int, tick: int, by_lap: bool) -> str:
    if by_lap:  # a lap's choice begins just before the line
        return f"Lap {replay.header.lap_number(replay.states['progress'][tick + 2, seat])}"
    return replay.header.place_in_race(replay.states[tick, seat])
