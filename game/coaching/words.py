"""A choice in a coach's words, which say only what was measured to differ."""

import numpy as np

from game.recordings.replay import Header, Replay
from game.rink.actions import BRAKE, EFFORT_OF, HOLD
from game.rink.results import STAGES, stage_of
from game.rink.state import Foul, Phase

OTHER_LINE, ABREAST = 0.25, 0.3  # m on average; and m to the side, of a pass
OTHER_EFFORT = 0.1  # share of flat out
LESS_STRAIN = 0.04  # share of the grip
MORE_SHELTER = 0.04  # share of drag
PARTED_LINE, PARTED_SPEED = 0.25, 0.08  # m and m/s by which two ways have visibly parted
COASTING, BRAKING = 6, 3  # ticks


def named(header: Header, seat: int) -> str:
    return header.entries[seat].name


def lap_words(to_go: int) -> str:
    """Of the lap that begins with so many to go."""
    return "On the last lap" if to_go == 1 else f"With {to_go} laps to go"


def when(replay: Replay, seat: int, tick: int) -> str:
    header, skater = replay.header, replay.states[tick, seat]
    if skater["progress"] < 3:
        return "At the start"
    lap, laps = (
        header.lap_number(skater["progress"]),
        len(header.conditions.track.line_crossings(header.distance)),
    )
    place = ("on the straight", "into the corner", "out of the corner")[
        stage_of(skater) % len(STAGES)
    ]
    return f"{'On the opening lap' if lap == 1 else lap_words(laps + 1 - lap)}, {place}"


def what_to_do(header: Header, better: np.ndarray, usual: np.ndarray, seat: int) -> str:
    """`better` and `usual` are SKATER [step, seat] through the choice. Empty if no coach could tell
    them apart, or if the difference is somebody's luck."""
    own, before = better[:, seat], usual[:, seat]
    if _troubles(better)[seat] or np.delete(_troubles(better) & ~_troubles(usual), seat).any():
        return ""
    if before["foul"][-1] not in (Foul.NONE, Foul.JUDGED):
        victim = int(before["fouled"][-1])
        if before["foul"][-1] == Foul.INSIDE_BLOCKS:
            return "keep outside the blocks"
        return f"leave room for {named(header, victim)}, and avoid the penalty"
    if before["down"].any():
        # The same luck on another line is no advice, unless that line was less of a risk.
        tick = int(np.argmax(before["down"] > 0)) - 1
        safer = own["strain"][tick] < before["strain"][tick] - LESS_STRAIN
        return "take the corner with more grip in hand" if safer else ""
    how, what_for = _how(header, better, usual, seat), _what_for(header, better, usual, seat)
    return ", and ".join(filter(None, (" and ".join(how[:2]), what_for)))


def _troubles(states: np.ndarray) -> np.ndarray:
    """[seat]: who falls or is penalised in them."""
    fell = (states["down"] > 0).any(0) & (states["down"][0] == 0)
    return np.asarray(fell | (states["foul"][-1] != states["foul"][0]))


def _how(header: Header, better: np.ndarray, usual: np.ndarray, seat: int) -> list[str]:
    racing = usual["phase"][:, seat] == Phase.RACING
    own, before = better[racing, seat], usual[racing, seat]
    wider, harder, sheltered = (
        float(np.mean(own[name] - before[name])) for name in ("offset", "exertion", "shelter")
    )
    efforts, was = EFFORT_OF[own["action"]], EFFORT_OF[before["action"]]
    parts = []
    if before["speed"][0] < 1 and (own["speed"][:15] - before["speed"][:15]).max() > 0.8:
        parts.append("go hard from the gun")
    elif (was == BRAKE).sum() - (efforts == BRAKE).sum() >= BRAKING:
        parts.append("stay off the brake")
    elif harder > 0 and (was < HOLD).sum() - (efforts < HOLD).sum() >= COASTING:
        parts.append("keep pushing instead of gliding")
    elif abs(harder) > OTHER_EFFORT:
        parts.append("push harder" if harder > 0 else "save your legs")
    gaps = better["progress"] - better["progress"][:, seat, None]
    wheel = int(np.bincount(np.where(gaps > 0, gaps, np.inf).argmin(1)).argmax())
    if sheltered > MORE_SHELTER and wheel != seat and abs(wider) < 2 * OTHER_LINE:
        parts.append(f"sit right behind {named(header, wheel)}")
    elif abs(wider) > OTHER_LINE:
        parts.append(f"skate {abs(wider):.1f} m {'wider' if wider > 0 else 'tighter'}")
    return parts


def _what_for(header: Header, better: np.ndarray, usual: np.ndarray, seat: int) -> str:
    """A place that is won or kept."""
    leads, were = (
        states["progress"][:, seat, None] - states["progress"] for states in (better, usual)
    )
    gained = np.flatnonzero((leads[-1] > 0) & (were[-1] < 0))
    if not len(gained):
        return ""
    rival = int(gained[np.argmax(leads[-1, gained])])
    if leads[0, rival] >= 0 or better["progress"][0, seat] < 3:
        return f"keep {named(header, rival)} behind you"
    level = better[np.argmax(leads[:, rival] > 0)]
    outside_by, side = level["offset"][seat] - level["offset"][rival], ""
    if abs(outside_by) > ABREAST:
        side = " on the outside" if outside_by > 0 else " on the inside"
    return f"pass {named(header, rival)}{side}"


def parting_step(better: np.ndarray, usual: np.ndarray) -> int:
    """For one skater's states [step]: the last step before the two ways part."""
    parted = abs(better["offset"] - usual["offset"]) > PARTED_LINE
    parted |= abs(better["speed"] - usual["speed"]) > PARTED_SPEED
    return max(int(parted.argmax()) - 1, 0)
