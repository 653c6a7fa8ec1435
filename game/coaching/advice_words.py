"""Advice in a coach's words. It names only differences that were measured between the race as it
was skated (`actual`) and the race with the advice followed (`advised`)."""

from typing import NamedTuple

import numpy as np

from game.recordings.replay import Header, Replay
from game.rink.actions import BRAKE, EFFORT_OF, HOLD
from game.rink.results import STAGES, stage_of
from game.rink.state import Foul, Phase

# The smallest differences that are worth naming.
MIN_LINE_CHANGE = 0.25  # m to the side, on average
MIN_EFFORT_CHANGE = 0.1  # share of flat out
MIN_STRAIN_CHANGE = 0.04  # share of the grip
MIN_SHELTER_CHANGE = 0.04  # share of drag
MIN_GLIDE_TICKS = 6
MIN_BRAKE_TICKS = 3

TOO_CLOSE = 2.0  # m behind a rival within which braking is put down to them
SIDE_OFFSET = 0.3  # m to the side from which a pass is said to be on the inside or the outside
DIVERGED_OFFSET = 0.25  # m by which two versions of a skater's race visibly differ
DIVERGED_SPEED = 0.08  # m/s, likewise


def name_of(header: Header, seat: int) -> str:
    return header.entries[seat].name


def lap_words(to_go: int) -> str:
    """Name the lap that begins with so many laps to go."""
    return "On the last lap" if to_go == 1 else f"With {to_go} laps to go"


def side_words(outside_by: float, least: float) -> str:
    """Name the side of a pass, unless the two were less than `least` [m] apart sideways."""
    if abs(outside_by) < least:
        return ""
    return " on the outside" if outside_by > 0 else " on the inside"


def when(replay: Replay, seat: int, tick: int) -> str:
    header, skater = replay.header, replay.states[tick, seat]
    if skater["progress"] < 3:
        return "At the start"
    lap = header.lap_number(skater["progress"])
    which_lap = "On the opening lap" if lap == 1 else lap_words(len(header.crossings) + 1 - lap)
    stages = "on the straight", "into the corner", "out of the corner"
    return f"{which_lap}, {stages[stage_of(skater) % len(STAGES)]}"


class Difference(NamedTuple):
    advice: str  # such as "stay off the brake"
    done: str  # what the skater did instead, to follow "you": "braked"


def what_to_do(
    header: Header, advised: np.ndarray, actual: np.ndarray, seat: int
) -> Difference | None:
    """Word the advice, given both versions as SKATER [step, seat]. There is none if no coach could
    tell them apart, or if the difference comes from somebody's luck."""
    own, before = advised[:, seat], actual[:, seat]
    troubled = _falls_or_fouls(advised)
    if troubled[seat] or np.delete(troubled & ~_falls_or_fouls(actual), seat).any():
        return None
    if before["foul"][-1] not in (Foul.NONE, Foul.JUDGED):
        if before["foul"][-1] == Foul.INSIDE_BLOCKS:
            return Difference("keep outside the blocks", "went inside the blocks")
        victim = name_of(header, before["fouled"][-1])
        return Difference(f"leave room for {victim}, and avoid the penalty", f"impeded {victim}")
    if before["down"].any():
        # Staying upright may be mere luck, so it counts only if the advised line was less risky.
        tick = int(np.argmax(before["down"] > 0)) - 1
        safer = own["strain"][tick] < before["strain"][tick] - MIN_STRAIN_CHANGE
        return Difference("take the corner with more grip in hand", "fell") if safer else None
    how, gained = _how(header, advised, actual, seat), _place_gained(header, advised, actual, seat)
    if not how:
        return gained
    advice, done = (" and ".join(parts) for parts in zip(*how, strict=True))
    return Difference(f"{advice}, and {gained.advice}" if gained else advice, done)


def _falls_or_fouls(states: np.ndarray) -> np.ndarray:
    """Return whether each seat falls or is penalised during `states`."""
    fell = (states["down"] > 0).any(0) & (states["down"][0] == 0)
    return np.asarray(fell | (states["foul"][-1] != states["foul"][0]))


def _how(header: Header, advised: np.ndarray, actual: np.ndarray, seat: int) -> list[Difference]:
    """Return up to two phrases: one on the change of effort, and one on the change of line."""
    racing = actual["phase"][:, seat] == Phase.RACING
    own, before = advised[racing, seat], actual[racing, seat]
    wider, harder, sheltered = (
        float(np.mean(own[name] - before[name])) for name in ("offset", "exertion", "shelter")
    )
    efforts, old_efforts = EFFORT_OF[own["action"]], EFFORT_OF[before["action"]]
    parts = []
    if before["speed"][0] < 1 and (own["speed"][:15] - before["speed"][:15]).max() > 0.8:
        parts.append(Difference("go hard from the gun", "started slowly"))
    elif (old_efforts == BRAKE).sum() - (efforts == BRAKE).sum() >= MIN_BRAKE_TICKS:
        parts.append(Difference("stay off the brake", _braking_words(header, actual, seat)))
    elif harder > 0 and (old_efforts < HOLD).sum() - (efforts < HOLD).sum() >= MIN_GLIDE_TICKS:
        parts.append(Difference("keep pushing instead of gliding", "glided"))
    elif harder > MIN_EFFORT_CHANGE:
        parts.append(Difference("push harder", "held back"))
    elif harder < -MIN_EFFORT_CHANGE:
        parts.append(Difference("save energy", "worked hard"))
    gaps = advised["progress"] - advised["progress"][:, seat, None]
    followed = int(np.bincount(np.where(gaps > 0, gaps, np.inf).argmin(1)).argmax())
    if sheltered > MIN_SHELTER_CHANGE and followed != seat and abs(wider) < 2 * MIN_LINE_CHANGE:
        parts.append(Difference(f"sit right behind {name_of(header, followed)}", "took the wind"))
    elif abs(wider) > MIN_LINE_CHANGE:
        line, done = ("wider", "stayed inside") if wider > 0 else ("tighter", "cornered wide")
        parts.append(Difference(f"skate {abs(wider):.1f} m {line}", done))
    return parts


def _braking_words(header: Header, actual: np.ndarray, seat: int) -> str:
    """The assist brakes for a player who comes too close, so they may have pressed no key."""
    progress = actual["progress"][np.argmax(EFFORT_OF[actual["action"][:, seat]] == BRAKE)]
    gaps = np.where(progress > progress[seat], progress - progress[seat], np.inf)
    if gaps.min() > TOO_CLOSE:
        return "braked"
    return f"had to brake behind {name_of(header, int(gaps.argmin()))}"


def _place_gained(
    header: Header, advised: np.ndarray, actual: np.ndarray, seat: int
) -> Difference | None:
    """Name the rival whom the advice passes or keeps behind, if there is one."""
    leads = advised["progress"][:, seat, None] - advised["progress"]
    old_leads = actual["progress"][:, seat, None] - actual["progress"]
    gained = np.flatnonzero((leads[-1] > 0) & (old_leads[-1] < 0))
    if not len(gained):
        return None
    rival = int(gained[np.argmax(leads[-1, gained])])
    name = name_of(header, rival)
    if leads[0, rival] >= 0 or advised["progress"][0, seat] < 3:
        return Difference(f"stay ahead of {name}", f"let {name} by")
    offsets = advised["offset"][np.argmax(leads[:, rival] > 0)]
    side = side_words(offsets[seat] - offsets[rival], SIDE_OFFSET)
    return Difference(f"pass {name}{side}", f"stayed behind {name}")


def last_shared_step(advised: np.ndarray, actual: np.ndarray) -> int:
    """Return the last step before two versions of one skater's states [step] visibly differ."""
    diverged = abs(advised["offset"] - actual["offset"]) > DIVERGED_OFFSET
    diverged |= abs(advised["speed"] - actual["speed"]) > DIVERGED_SPEED
    return max(int(diverged.argmax()) - 1, 0)
