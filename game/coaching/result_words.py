"""What the result board says of one skater's race."""

import re
from typing import NamedTuple, Self

import numpy as np

from game.coaching.debrief import debrief_of
from game.coaching.leg_facts import exchanges_sentence
from game.coaching.skater_view import named
from game.recordings.replay import Header, Replay
from game.rink.state import Phase
from game.sport.words import name_in_a_sentence

DRAFTING = 0.1  # the fraction of drag saved that counts as being in a slipstream
LATE_START, CLEARLY_FURTHER = 0.15, 3.0  # s and m from which a difference is told


def why_words(header: Header, seat: int) -> str:
    """Return the debrief's sentence on what decided the race, with the skater as its subject."""
    if not (header.complete and len(header.results) > 1 and header.result_of(seat)):
        return ""
    name, why = header.entries[seat].name, debrief_of(header, header.lanes[seat]).why
    why = why[0].lower() + why[1:]
    if header.from_splits(seat):  # Such a sentence may be about the sheet.
        return f"{name}: {why}"
    if name == "You":
        why = re.sub(r"(^|[,;] |and |then )was\b", r"\1were", why)
    return f"{name} {why.replace('; ', f'. {name} ', 1)}"


def effort_words(replay: Replay, seat: int) -> str:
    """Set a player's start, line, drafting and fitness beside those of their best rival."""
    header = replay.header
    if replay.relay:
        result = header.result_of(seat)
        return exchanges_sentence(result.legs) if result else ""
    placed = (r for r in header.results if r.place and r.lane != header.lanes[seat])
    best = next((r for r in placed if r.lane in header.lanes), None)
    if not best or len(header.crossings) < 2 or replay.states["phase"][-1, seat] != Phase.FINISHED:
        return ""
    if header.from_splits(rival := header.seat_of(best.lane)):  # Their figures are only estimates.
        return ""
    own, theirs = _Effort.of(replay, seat), _Effort.of(replay, rival)
    further, later = own.metres - theirs.metres, own.reaction - theirs.reaction
    parts = [f"set off {later:.1f} s later"] if later >= LATE_START else []
    if abs(further) >= CLEARLY_FURTHER:
        parts.append(f"skated {abs(further):.0f} m {'further' if further > 0 else 'less'}")
    parts.append(f"drafted {own.drafted:.0%} of the time to {theirs.drafted:.0%}")
    fitness = f"had {own.fitness:.0%} fitness at the bell to {theirs.fitness:.0%}"
    who = name_in_a_sentence(header.entries[seat].name)
    return f"Against {named(best)}, {who} {', '.join(parts)}, and {fitness}."


class _Effort(NamedTuple):
    reaction: float  # s
    metres: float  # really skated, which a wide line adds to
    drafted: float  # the share of the race
    fitness: float  # at the bell

    @classmethod
    def of(cls, replay: Replay, seat: int) -> Self:
        own = replay.states[replay.states["phase"][:, seat] == Phase.RACING, seat]
        bell = np.argmax(own["progress"] >= replay.header.crossings[-2])
        metres = np.hypot(np.diff(own["x"]), np.diff(own["y"])).sum()
        metres += replay.header.length - own["progress"][-1]
        drafted = (own["shelter"] > DRAFTING).mean()
        return cls(own["reaction"][-1], metres, drafted, own["fitness"][bell])
