"""The penalties, falls and hard touches of a simulated race, each with its ruling in words."""

import numpy as np

from game.recordings.facts import Incident, IncidentKind
from game.recordings.replay import Header
from game.rink.results import running_places
from game.rink.state import NOBODY, TICK, TOUCH_FALL_WINDOW, Foul, Phase
from game.sport.words import name_in_a_sentence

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
    Foul.FROM_THE_INFIELD: "had a skater come out in the way of {victim}",
    Foul.AFTER_THE_PUSH: "had a skater block {victim} after a push",
    Foul.EXCHANGE_LANE: "changed lane into an exchange of {victim}",
    Foul.NO_TOUCH: "exchanged without a touch",
    Foul.LATE_EXCHANGE: "exchanged within the last two laps",
    Foul.NOT_ALL_SKATED: "finished with a skater who had not raced",
}
SAME_INCIDENT = 2.0  # s within which incidents between the same two skaters count as one
TICKS_BEFORE_FOUL = 5  # how long before a foul the victim's place is read
PAD_SPEED_LOSS = 0.45  # m/s lost in one tick that only hitting the pads explains, and not braking


def incidents_of(header: Header, states: np.ndarray) -> tuple[Incident, ...]:
    """Return the incidents in order of time. Recalled starts are copied from the header."""
    racing = states["phase"] == Phase.RACING
    was_racing = np.concatenate([racing[:1], racing[:-1]])
    down = states["down"] > 0
    fell = down & ~np.concatenate([down[:1], down[:-1]]) & was_racing
    touched = (states["impact"] > header.conditions.rules.brush_speed) & racing & ~down

    found: list[Incident] = []
    for tick, seat in np.argwhere(states["called"]).tolist():
        penalty = _penalty(header, states, tick, seat)
        if not any(_repeats(penalty, each) and each.lanes == penalty.lanes for each in found):
            found.append(penalty)
    penalties = found.copy()
    for tick, seat in np.argwhere(fell).tolist():
        found.append(_fall(header, states, tick, seat, penalties))
    for tick, seat in np.argwhere(touched).tolist():
        other = int(states["met"][tick, seat])
        if other not in (NOBODY, seat) and racing[tick, other] and not down[tick, other]:
            words = "{skater} and {other} came together. No penalty"
            touch = incident_at(header, states, tick, "contact", words, seat, other)
            if not any(_repeats(touch, each) for each in found):
                found.append(touch)
    recalls = [incident for incident in header.incidents if incident.kind == "recall"]
    return tuple(sorted(recalls + found, key=lambda incident: incident.time))


def fouled_while_qualifying(header: Header, states: np.ndarray) -> set[int]:
    """Return the lanes of the skaters who were in a qualifying place when they were fouled."""
    lanes = set()
    for tick, seat in np.argwhere(states["called"]).tolist():
        victim, before = states["offended"][tick, seat], states[max(tick - TICKS_BEFORE_FOUL, 0)]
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
    """`words` is a template, in which {skater} and {other} stand for the two seats' names."""
    skater, names = states[tick, seat], [name_in_a_sentence(entry.name) for entry in header.entries]
    ruling = words.format(skater=names[seat], other=names[other])
    return Incident(
        time=round(tick * TICK, 1),
        kind=kind,
        lanes=tuple(header.lanes[each] for each in (seat, other) if each != NOBODY),
        where=header.place_in_race(skater) if tick else "At the start",
        x=round(float(skater["x"]), 1),
        y=round(float(skater["y"]), 1),
        ruling=ruling[0].upper() + ruling[1:] if ruling.startswith("you ") else ruling,
    )


def _repeats(new: Incident, old: Incident) -> bool:
    return set(old.lanes) == set(new.lanes) and abs(old.time - new.time) < SAME_INCIDENT


def _penalty(header: Header, states: np.ndarray, tick: int, seat: int) -> Incident:
    skater = states[tick, seat]
    words = "Penalty: {skater} " + FOUL_WORDS[Foul(skater["called"])].format(victim="{other}")
    return incident_at(header, states, tick, "penalty", words, seat, int(skater["offended"]))


def _fall(
    header: Header, states: np.ndarray, tick: int, seat: int, penalties: list[Incident]
) -> Incident:
    def fall(words: str, other: int = NOBODY) -> Incident:
        return incident_at(header, states, tick, "fall", words, seat, other)

    skater, before = states[tick, seat], states[tick - 1]
    other = int(skater["met"])
    if other == NOBODY or tick * TICK - skater["met_time"] > TOUCH_FALL_WINDOW:
        if header.fell_by_the_splits(header.lanes[seat], tick * TICK):
            return fall("{skater} has fallen, to judge by the splits")
        if skater["speed"] < before["speed"][seat] - PAD_SPEED_LOSS:
            return fall("{skater} ran into the pads and fell")
        return fall("{skater} lost an edge and fell")
    if other == seat:
        return fall("{skater} fell at an exchange")
    touch = fall("{skater} fell after a touch with {other}. No penalty", other)
    for penalty in penalties:
        if _repeats(touch, penalty):
            fouled = penalty.lanes[0] != header.lanes[seat]
            return fall("{other} brought {skater} down" if fouled else "{skater} fell", other)
    if before["phase"][other] != Phase.RACING:
        return fall("{skater} fell over {other}, whose race was over", other)
    if before["down"][other]:
        return fall("{other} fell and took {skater} down. No penalty", other)
    return touch
