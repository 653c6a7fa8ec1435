"""The captions that say where a race comes from, and how a rerun compares with the original."""

from game.recordings.replay import Header
from game.rink.state import TICK, Tactic
from game.sport.words import moment_text, outcome, possessive


def provenance(header: Header) -> str:
    origin = header.origin
    fitted = any(entry.fitted for entry in header.entries)
    who = "athletes' estimated bodies" if fitted else "invented skaters"
    if header.parent:
        before = " of a rebuilt race" if origin else f", {who}"
        return f"Simulated from {moment_text(header.parent.tick * TICK)}{before}"
    if origin is None:
        return f"Simulated, {who} · seed {header.seed}"
    if origin.kind == "trajectories":
        return "Measured paths; fitness is an estimate"
    source = "invented splits" if origin.invented else "splits"
    if header.relay:
        return f"Rebuilt from {source}; exchanges are assumed, and paths and fitness are estimates"
    return f"Rebuilt from {source}; paths and fitness between the lines are estimates"


def tactic_words(tactic: Tactic, in_front: bool) -> str:
    """Name a tactic. The paper's "leading" and "following" would be mistaken for places."""
    if tactic == Tactic.FOLLOWING and in_front:
        return "holds the lead"
    return "attacking" if tactic == Tactic.LEADING else tactic.label


def falls_caption(header: Header) -> list[str]:
    """Return a line on who fell and where, or no line if nobody did."""
    falls = [
        f"{header.entries[header.seat_of(each.lanes[0])].name} ({each.where.lower()})"
        for each in header.incidents
        if each.kind == "fall" and each.lanes[0] in header.lanes
    ]
    return [f"Fell: {', '.join(falls)}"] if falls else []


def further_penalties(header: Header) -> list[str]:
    """A result gives the reason for a skater's first penalty. Return a line for each later one."""
    penalties = [each for each in header.incidents if each.kind == "penalty"]
    return [
        f"{each.ruling} ({each.where.lower()})"
        for n, each in enumerate(penalties)
        if any(earlier.lanes[0] == each.lanes[0] for earlier in penalties[:n])
    ]


def comparison(header: Header) -> list[str]:
    """Return a line that compares a rerun or a branch with the skater's original race."""
    real = header.origin.replaced if header.origin else None
    real = header.parent.result if header.parent else real
    if real is None:
        return []
    seat = "place, with their estimated strength" if header.origin else "place"
    line = "" if real.name == "You" else f"In {possessive(real.name)} {seat}. "
    line += f"The original: {outcome(real)}."
    for own in header.results:
        if own.lane == real.lane and own.time is not None and real.time is not None:
            gain = real.time - own.time
            gap = f"{abs(gain):.3f} s {'faster' if gain > 0 else 'slower'}"
            line += f" This one: {gap if round(gain, 3) else 'the same time'}."
    return [line]
