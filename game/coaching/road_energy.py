"""Where each rider of a road race won and lost energy, in words."""

import numpy as np

from game.recordings.road_replay import RoadReplay
from game.sport.words import counted


def turn_words(replay: RoadReplay, turn: int, seat: int) -> str:
    """Say what the rider's last move did to their energy."""
    own, other = replay.states[turn, seat], replay.states[turn, 1 - seat]
    if not turn:
        return ""
    parts = ["−1 for a sprint"] if replay.sprinted(seat)[turn] else []
    behind = int(other["row"] - own["row"])
    if own["regained"]:
        parts.append(f"+{own['regained']} in the slipstream, {counted(behind, 'row')} back")
    elif missed := int(replay.header.rules.regained(seat, behind, 0)):
        parts.append(f"missed {missed} by riding outside the slipstream")
    return ", ".join(parts)


def race_words(replay: RoadReplay, seat: int) -> str:
    own, other = replay.states[:, seat], replay.states[:, 1 - seat]
    offered = replay.header.rules.regained(seat, other["row"] - own["row"], 0)
    missed, sprints = offered - own["regained"], replay.sprinted(seat)
    parts = [f"began with {own['energy'][0]}"]
    for change, words in (
        (own["regained"], "won {} in the slipstream"),
        (missed, "missed {} by riding outside the slipstream"),
        (sprints, "spent {} on sprints"),
    ):
        if change.any():
            parts.append(f"{words.format(change.sum())} ({_turns(np.flatnonzero(change))})")
    parts.append(f"ended with {own['energy'][-1]}")
    return f"{replay.header.entries[seat].name} {', '.join(parts[:-1])}, and {parts[-1]}."


def _turns(turns: np.ndarray) -> str:
    """Such as "turns 2–4, 9"."""
    runs = np.split(turns, np.flatnonzero(np.diff(turns) > 1) + 1)
    spans = (f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"{'turns' if len(turns) > 1 else 'turn'} {', '.join(spans)}"
