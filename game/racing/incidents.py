"""The penalties, falls and hard touches of a race skated here, each with its ruling in words."""

import numpy as np

from game.recordings.facts import Incident, IncidentKind
from game.recordings.replay import Header
from game.rink.results import running_places
from game.rink.state import NOBODY, SHAKEN, TICK, Foul, Phase

FOUL_WORDS = {
    Foul.INSIDE_BLOCKS: "went inside the blocks",
    Foul.FROM_BEHIND: "ran into {victim} from behind",
    Foul.LANE_CHANGE: "changed lane into {victim}",
    Foul.JUDGED: "penalised in the real race",
    Foul.BRAKING: "braked without cause in front of {victim}",
    Foul.WEAVING: "changed line twice to block {victim}",
    Foul.LATE_DIVE: "dived inside {victim} too late",
    Foul.LAPPED: "got in the way of {victim} while a lap behind",
    Foul.FALSE_START: "made the second false start",
}
SAME_INCIDENT = 2.0  # s within which more of the same between two skaters is not told again
BEFORE_THE_FOUL = 5  # ticks before it at which the victim's place is taken
JOLT = 0.45  # m/s lost in a tick: more than the brake takes, so it was the pads


def incidents_of(header: Header, states: np.ndarray) -> tuple[Incident, ...]:
    """In order of time. A recalled start leaves nothing in `states`, so it stays as it is."""
    racing = states["phase"] == Phase.RACING
    was_racing = np.concatenate([racing[:1], racing[:-1]])
    down = states["down"] > 0
    fell = down & ~np.concatenate([down[:1], down[:-1]]) & was_racing
    touched = (states["impact"] > header.conditions.rules.brush_speed) & racing & ~down

    found: list[Incident] = []
    for tick, seat in np.argwhere(states["called"]).tolist():
        penalty = _penalty(header, states, tick, seat)
        if not any(_repeats(penalty, told) and told.lanes == penalty.lanes for told in found):
            found.append(penalty)
    penalties = found.copy()
    found += [
        _fall(header, states, tick, seat, penalties) for tick, seat in np.argwhere(fell).tolist()
    ]
    for tick, seat in np.argwhere(touched).tolist():
        other = int(states["met"][tick, seat])
        if other != NOBODY and racing[tick, other] and not down[tick, other]:
            words = "{skater} and {other} came together. No penalty"
            touch = incident_at(header, states, tick, "contact", words, seat, other)
            if not any(_repeats(touch, told) for told in found):
                found.append(touch)
    recalls = [incident for incident in header.incidents if incident.kind == "recall"]
    return tuple(sorted(recalls + found, key=lambda incident: incident.time))


def fouled_while_qualifying(header: Header, states: np.ndarray) -> set[int]:
    """The lanes of those who lay in a qualifying place when they were fouled."""
    lanes = set()
    for tick, seat in np.argwhere(states["called"]).tolist():
        victim, before = states["offended"][tick, seat], states[max(tick - BEFORE_THE_FOUL, 0)]
        places = running_places(before)
        ahead = np.count_nonzero((places < places[victim]) & (before["foul"] == Foul.NONE))
        if victim != NOBODY and ahead < header.conditions.rules.qualifying_places:
            lanes.add(header.lanes[victim])
    return lanes


def incident_at(
    header: Header,
    states: np.ndarray,
    tick: int,
    kind: IncidentKind,
    words: str,
    seat: int,
    other: int = NOBODY,
) -> Incident:
    """`words` has the names of the two seats to fill in, as `skater` and `other`."""
    skater, names = states[tick, seat], [entry.name for entry in header.entries]
    return Incident(
        time=round(tick * TICK, 1),
        kind=kind,
        lanes=tuple(header.lanes[each] for each in (seat, other) if each != NOBODY),
        where=header.place_in_race(skater) if tick else "At the start",
        x=round(float(skater["x"]), 1),
        y=round(float(skater["y"]), 1),
        ruling=words.format(skater=names[seat], other=names[other]),
    )


def _repeats(incident: Incident, told: Incident) -> bool:
    return set(told.lanes) == set(incident.lanes) and abs(told.time - incident.time) < SAME_INCIDENT


def _penalty(header: Header, states: np.ndarray, tick: int, seat: int) -> Incident:
    skater = states[tick, seat]
    words = "Penalty: {skater} " + FOUL_WORDS[Foul(skater["called"])].format(victim="{other}")
    return incident_at(header, states, tick, "penalty", words, seat, int(skater["offended"]))


def _fall(
    header: Header, states: np.ndarray, tick: int, seat: int, penalties: list[Incident]
) -> Incident:
    def told(words: str, other: int = NOBODY) -> Incident:
        return incident_at(header, states, tick, "fall", words, seat, other)

    skater, before = states[tick, seat], states[tick - 1]
    other = int(skater["met"])
    if other == NOBODY or tick * TICK - skater["met_time"] > SHAKEN:
        if header.fell_by_the_splits(header.lanes[seat], tick * TICK):
            return told("{skater} has fallen, to judge by the splits")
        if skater["speed"] < before["speed"][seat] - JOLT:
            return told("{skater} ran into the pads and fell")
        return told("{skater} lost an edge and fell")
    touch = told("{skater} fell after a touch with {other}. No penalty", other)
    for penalty in penalties:
        if _repeats(touch, penalty):
            fouled = penalty.lanes[0] != header.lanes[seat]
            return told("{other} brought {skater} down" if fouled else "{skater} fell", other)
    if before["phase"][other] != Phase.RACING:
        return told("{skater} fell over {other}, whose race was over", other)
    if before["down"][other]:
        return told("{other} fell and took {skater} down. No penalty", other)
    return touch
